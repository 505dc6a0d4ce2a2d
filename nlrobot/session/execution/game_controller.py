"""A session's games: holds the match, plays the robot's moves and emits game events."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple, assert_never

from nlrobot.files import FileError
from nlrobot.games import rock_paper_scissors, solver
from nlrobot.games.game import SetupError
from nlrobot.games.players.generic import Choice
from nlrobot.games.players.menace import LEARNERS
from nlrobot.games.registry import ENGINE, choose_move, is_fast_player, resolve_player_name
from nlrobot.graphics import VectorImage
from nlrobot.ir.conditions import Fact
from nlrobot.ir.games import HUMAN_OPPONENT, GameOperation
from nlrobot.language.errors import RejectionError
from nlrobot.session.events import EventLog
from nlrobot.session.games import charts, explanations, tournaments, training
from nlrobot.session.games.matches import BoardMatch, Match, Scores, ThrowMatch, merge_score, restore_score
from nlrobot.session.games.rendering import commentary
from nlrobot.session.games.rendering.names import format_count, format_player
from nlrobot.session.persistence.learner_repository import LearnerRepository
from nlrobot.session.planning.effects import GameEffect, RunGameRequest, RunTournament, RunTraining, SetMatch
from nlrobot.session.planning.state import GamePlanningState
from nlrobot.session.recording.image_store import PngProvider
from nlrobot.session.replies import Reply, make_answer
from nlrobot.session.scheduling.executor import WorkerError, Workers
from nlrobot.session.scheduling.jobs import Job, JobScheduler

MOVE_JOB, TOURNAMENT_JOB = "move", "contest"
_RESULT_FACTS = {"robot": Fact.WON, "you": Fact.LOST, "draw": Fact.DREW}


class GameJobResult(NamedTuple):
    text: str
    plot: VectorImage | None = None
    table: list[list[str]] | None = None  # tournament standings


class GameController:
    def __init__(
        self,
        events: EventLog,
        jobs: JobScheduler,
        workers: Workers,
        learners: LearnerRepository,
        on_result: Callable[[Fact | None], None],
        show_image: Callable[[PngProvider], None],
    ) -> None:
        self.match: Match | None = None
        self.scores: Scores = {}
        self._events, self._jobs, self._workers = events, jobs, workers
        self.learners, self._on_result, self._show_image = learners, on_result, show_image
        self._learner_name = "menace"
        self._throw_player: tuple[str, rock_paper_scissors.ThrowPlayer] | None = None

    @property
    def snapshot(self) -> GamePlanningState:
        return GamePlanningState(
            self.match, self._learner_name, self._jobs.find_job(TOURNAMENT_JOB) is not None, self.scores
        )

    def restore(self, match: Match | None, scores: Scores) -> None:
        """Restore `match` and `scores` from another session or the store, emitting no event."""
        self._jobs.cancel(MOVE_JOB)
        self.match, self.scores, self._throw_player = match, merge_score(match, scores), None
        self._on_result(None)
        if isinstance(match, BoardMatch):
            self._on_board_change(match, has_just_ended=False)

    def apply_effect(self, effect: GameEffect) -> None:
        match effect:
            case SetMatch(match):
                self._set_match(match, "")
            case RunTournament():
                self._start_report_job(partial(self._run_tournament, effect))
            case RunTraining():
                self._learner_name = effect.learner
                self._start_report_job(partial(self._run_training, effect))
            case RunGameRequest(GameOperation.PLOT_LEARNING):
                self._start_report_job(self._plot_learning_curve)
            case RunGameRequest(GameOperation.RESET_LEARNING):
                self._start_report_job(self._reset_learners)
            case RunGameRequest(request_type):
                task = partial(self.answer_slow_query, request_type, self.match)
                self._jobs.start("answer", lambda _: task(), self._events.add_reply, self._report_error)
            case _:
                assert_never(effect)

    def answer_slow_query(self, request_type: GameOperation, match: Match | None) -> Reply:
        """Answer a query that needs a search or the store. Call it with no lock held."""
        if request_type is GameOperation.IS_LEARNING:
            results = self.learners.load_learner(self._learner_name).results
            return training.assess_progress(self._learner_name, results)
        if request_type is GameOperation.MATCHBOX or not match:
            return make_answer(training.format_matchbox(self.learners.load_learner(self._learner_name), match))
        analyse = explanations.format_hint if request_type is GameOperation.HINT else explanations.assess_position
        return make_answer(self._workers.run(partial(analyse, match), slow=True))

    def clear_question(self) -> None:
        if isinstance(self.match, BoardMatch) and self.match.asked:
            self.match = replace(self.match, asked=None)

    def _set_match(self, match: Match | None, text: str) -> None:
        previous_match, self.match, self.scores = self.match, match, merge_score(match, self.scores)
        if isinstance(match, ThrowMatch) and match is not previous_match:
            self.match = self._commit_next_throw(match, previous_match)
        if (match and match.to_snapshot()) == (previous_match and previous_match.to_snapshot()):
            return
        self._jobs.cancel(MOVE_JOB)
        if match:
            self._events.add("game", text=text, **match.to_snapshot())
        has_just_ended = (
            match
            and match.result
            and match.is_scored
            and not (previous_match and previous_match.result and previous_match.score == match.score)
        )
        if has_just_ended or not (match and match.result):
            self._on_result(None)  # reset, so consecutive wins are separate events
        if match and has_just_ended and match.player != HUMAN_OPPONENT:
            self._on_result(_RESULT_FACTS[match.result or ""])
        if isinstance(match, BoardMatch):
            self._on_board_change(match, bool(has_just_ended))

    def _on_board_change(self, match: BoardMatch, has_just_ended: bool) -> None:
        if match.player in LEARNERS:
            self._learner_name = match.player
            if has_just_ended and not match.has_taught and (episode := training.extract_episode(match)):
                self.match = replace(match, has_taught=True)
                self.learners.queue_training(match.player, episode)
        searches_locally = self._jobs.realtime and self._workers.is_in_process
        if match.turn == "robot":
            callbacks = partial(self._choose_move, match), partial(self._play_move, match)
            self._jobs.start(MOVE_JOB, *callbacks, partial(self._on_move_failure, match))
        elif (match.name, match.player) == ("connect-four", "perfect") and searches_locally:
            self._jobs.submit_detached(MOVE_JOB, solver.warm_up)  # the first move reports any error

    def _choose_move(self, match: BoardMatch, job: Job) -> Choice:
        if match.player in LEARNERS:
            return self.learners.load_learner(match.player, job.seed)(match.board)
        task = partial(choose_move, match.game, match.player, match.board, job.seed, self._jobs.realtime)
        return self._workers.run(task, slow=not is_fast_player(match.name, match.player))

    def _play_move(self, match: BoardMatch, choice: Choice) -> None:
        if choice.move is None:
            resigned_match = replace(match, resigned=1 - match.seat)
            self._set_match(
                resigned_match, f"My matchbox is empty, so I resign. {commentary.format_ending(resigned_match)}"
            )
        else:
            updated_match = match.apply_move(choice.move, choice)
            self._set_match(updated_match, commentary.format_new_moves(match, updated_match))

    def _on_move_failure(self, match: BoardMatch, error: BaseException) -> None:
        self._report_error(error)
        if match.player == "medium":
            self._set_match(None, "")
        else:
            level = "hard" if match.player == ENGINE else "medium"
            fallback_match = restore_score(replace(match, player=level), match, self.scores)
            self._set_match(fallback_match, f"I'll play on {level} instead.")

    def _report_error(self, error: BaseException) -> None:
        is_expected = isinstance(
            error, FileError | solver.SolverMissingError | SetupError | RejectionError | WorkerError
        )
        text = str(error) if is_expected else f"Something went wrong in the game: {error!r}"
        self._events.add("error", text=text)

    def _commit_next_throw(self, match: ThrowMatch, previous_match: Match | None) -> ThrowMatch:
        name = resolve_player_name(match.name, match.player)
        if not self._throw_player or self._throw_player[0] != name:
            seed = self._jobs.generate_seed("throws")
            self._throw_player = name, rock_paper_scissors.make_player(name, seed)
        player = self._throw_player[1]
        if match.rounds and isinstance(previous_match, ThrowMatch) and match.rounds is not previous_match.rounds:
            player.observe(match.rounds[-1].robot_throw, match.rounds[-1].user_throw)
        throw = player.choose()
        return replace(match, committed=throw, expected=player.expected)

    def _start_report_job(self, task: Callable[[Job], GameJobResult]) -> None:
        self._jobs.start(TOURNAMENT_JOB, task, self._publish_result, self._report_error)

    def _publish_result(self, result: GameJobResult) -> None:
        text, plot, table = result
        self._events.add("report", text=text, **({"table": table} if table else {}))
        if plot:
            self._show_image(plot.to_png)

    def _run_tournament(self, effect: RunTournament, job: Job) -> GameJobResult:
        pairings = [pairing._replace(seed=job.seed) for pairing in effect.pairings]
        names = {name for pairing in pairings for name in (pairing.a, pairing.b) if name in LEARNERS}
        learners = {name: self.learners.load_learner(name) for name in names}
        task = partial(tournaments.play_pairings, pairings, effect.game_count, trained=learners)
        results = self._workers.run_with_progress(task, job.report_progress)
        table = tournaments.compute_standings(results) if results[1:] else None
        return GameJobResult(tournaments.format_report(results), charts.plot_results(results), table)

    def _run_training(self, effect: RunTraining, job: Job) -> GameJobResult:
        learner = self.learners.load_learner(effect.learner, job.seed)
        task = partial(training.play_training_games, learner, effect.opponent, effect.game_count, job.seed + 1)
        episodes = self._workers.run_with_progress(task, job.report_progress)
        job.report_progress(1)
        self.learners.train_learner(effect.learner, episodes)
        text = training.format_training_summary(episodes, effect.opponent)
        return GameJobResult(f"{text} Try: play against {format_player(effect.learner)}")

    def _plot_learning_curve(self, _: Job) -> GameJobResult:
        name = format_player(self._learner_name)
        if not (results := self.learners.load_learner(self._learner_name).results):
            return GameJobResult(f"{name} has played no games yet. Try: train against a random player")
        heading = f"{name} at tic-tac-toe, {format_count(len(results), 'game')}"
        text = f"{heading}: I {tournaments.format_outcome_rates(results)}."
        return GameJobResult(text, charts.plot_learning_curve(heading, results))

    def _reset_learners(self, _: Job) -> GameJobResult:
        backup_path = self.learners.reset_learners()
        backup_note = f" The old ones are in {backup_path}." if backup_path else ""
        return GameJobResult(f"My matchboxes are as good as new.{backup_note}")
