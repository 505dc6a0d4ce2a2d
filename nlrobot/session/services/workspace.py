"""Moves a user's data into and out of a live session, as when the user switches robots."""

from functools import partial
from pathlib import Path

from nlrobot.errors import Diagnostic
from nlrobot.runtime.trace import SystemCause
from nlrobot.session.codecs.match_codec import encode_games
from nlrobot.session.codecs.workspace_codec import PortableUserData
from nlrobot.session.dispatch.request_dispatcher import RequestDispatcher
from nlrobot.session.dispatch.script_reader import ScriptReader
from nlrobot.session.dispatch.stop_controller import NEVER_CANCELLED, StopController
from nlrobot.session.execution.effect_executor import EffectExecutor
from nlrobot.session.execution.state import SessionState
from nlrobot.session.games.move_log import from_pgn
from nlrobot.session.input.dialogue import DialogueHistory
from nlrobot.session.input.dialogue_state import DialogueState
from nlrobot.session.planning.effects import ResetUser, SetImages, SetLearners, SetRecording
from nlrobot.session.planning.requests import OpenGame, ReplaceRulebook, Reseed, RestoreGames, Script
from nlrobot.session.rulebook.rules import Rulebook
from nlrobot.session.scheduling.executor import Workers


class WorkspaceService:
    """Every method that changes the session may raise a `UserFacingError`."""

    def __init__(
        self,
        state: SessionState,
        executor: EffectExecutor,
        requests: RequestDispatcher,
        stops: StopController,
        reader: ScriptReader,
        dialogue_state: DialogueState,
        workers: Workers,
    ) -> None:
        self._state, self._executor, self._requests, self._stops = state, executor, requests, stops
        self._reader, self._dialogue_state, self._workers = reader, dialogue_state, workers

    def get_user_data(self) -> PortableUserData:
        state, games = self._state, self._state.games
        with state.lock:
            rulebook, images, recording = (
                state.program.get_snapshot(),
                state.image_store.images,
                state.recorder.recording,
            )
            return PortableUserData(rulebook, games.match, games.scores, games.learners, images, recording)

    def import_user_data(self, user_data: PortableUserData, may_move: bool) -> None:
        """Import `user_data`. Raises `RejectionError` naming a rule or definition that this robot can't run."""
        with self._state.lock:
            self.replace_rulebook(user_data.rulebook, may_move)
            self._executor.apply_host_effects(
                SetLearners(user_data.learners), SetImages(user_data.pictures), SetRecording(user_data.recording)
            )
            self.restore_games(RestoreGames(user_data.match, user_data.scores))

    def clear(self, reason: SystemCause) -> None:
        """Stop the robot for `reason`, and discard all of the current user's data."""
        state = self._state
        with state.lock:
            self._stops.stop(permanent=True, reason=reason)
            self._executor.apply_host_effects(ResetUser(Rulebook()), SetLearners(state.own_learners), SetImages({}))
            self._dialogue_state.history = DialogueHistory()
            state.log.replay.reset()
            self._requests.submit(Reseed(state.log.replay.seed))

    def open_pgn(self, text: str, name: str, sequence_number: int) -> None:
        pgn_result, games = self._workers.run(partial(from_pgn, text, name), slow=True), self._state.games
        with self._state.lock:
            self._requests.submit(OpenGame(name, *pgn_result), sequence_number, publish_reply=True)
            self._state.log.replay.add_directive("games", lambda: encode_games(games.match, games.scores))

    def add_rules(self, text: str) -> tuple[Diagnostic, ...]:
        """Add the rules and definitions in the script `text`, without running its commands or moving the robot."""
        script = self.parse_rules(text)
        self.replace_rulebook(script.rulebook, may_move=False)
        return script.errors

    def parse_rules(self, text: str) -> Script:
        """Parse the script `text`. A stop does not cancel this, since data would be lost."""
        return self._reader.read_script(Path("your rules"), text, NEVER_CANCELLED)

    def replace_rulebook(self, rulebook: Rulebook, may_move: bool) -> None:
        with self._state.lock:
            previous_rulebook = self._state.program.get_snapshot()
            self._requests.submit(ReplaceRulebook(rulebook, may_move))
            self._state.log.replay.add_rulebook(rulebook, previous_rulebook, may_move)

    def restore_games(self, request: RestoreGames) -> None:
        with self._state.lock:
            had_scores = bool(self._state.games.scores)
            self._requests.submit(request)
            if request.scores or had_scores:
                self._state.log.replay.add_directive("games", lambda: encode_games(request.match, request.scores))
