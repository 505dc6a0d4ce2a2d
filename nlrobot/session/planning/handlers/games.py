"""Plans game moves, tournaments and training."""

from collections.abc import Sequence
from dataclasses import replace

from nlrobot.games import tournament
from nlrobot.games.game import SetupError
from nlrobot.games.players.menace import LEARNERS
from nlrobot.games.registry import GAMES, has_player, resolve_player_name
from nlrobot.ir.games import ConfigureGame, GameOperation, GameRequest, GameStatement, PlayMove, PlayTournament, Train
from nlrobot.ir.statements import Command
from nlrobot.language.errors import RejectionError
from nlrobot.session.games import move_log, tournaments
from nlrobot.session.games.game_setup import NO_GAME, assign_opponent, resolve_game_name
from nlrobot.session.games.handlers import handle_game_statement, require_board_match, require_user_turn
from nlrobot.session.games.matches import ZERO_SCORE, BoardMatch, Match, ThrowMatch, merge_score, restore_score
from nlrobot.session.games.rendering import commentary
from nlrobot.session.games.rendering.board_drawing import plan_board_drawing
from nlrobot.session.games.rendering.names import format_count, format_player, get_game_title
from nlrobot.session.planning.effects import (
    Effect,
    PlanResult,
    RunGameRequest,
    RunTournament,
    RunTraining,
    SetMatch,
    WriteFile,
)
from nlrobot.session.planning.handlers import commands
from nlrobot.session.planning.requests import OpenGame, SaveFile
from nlrobot.session.planning.state import GamePlanningState, PlanningState
from nlrobot.session.replies import Reply

SLOW_QUERIES = (GameOperation.HINT, GameOperation.WHO_IS_WINNING, GameOperation.MATCHBOX, GameOperation.IS_LEARNING)
_LEARNING_REPLIES = {
    GameOperation.RESET_LEARNING: "I'll empty my matchboxes.",
    GameOperation.PLOT_LEARNING: "I'll plot how I have done at tic-tac-toe.",
}
_DEFAULT_TRAINING_GAMES = 200


def is_move_undo(state: PlanningState) -> bool:
    return state.grammar_start != "start" and (state.focus.undo_targets_move or not state.focus.undo_stack)


def plan_game_request(statement: GameStatement, state: PlanningState) -> PlanResult:
    effects: Sequence[Effect]
    if state.games and statement == GameRequest(GameOperation.DRAW_BOARD):
        draw_command = Command(plan_board_drawing(require_board_match(state.games.match).to_snapshot()))
        next_state, effects = commands.plan_command(draw_command, state)
        # This command cannot be formatted as English, so "call that..." must not refer to it.
        return next_state._replace(focus=next_state.focus._replace(last_command=state.focus.last_command)), effects
    is_move = state.focus.undo_targets_move or isinstance(statement, PlayMove | ConfigureGame)
    focus = state.focus._replace(game_is_latest=True, undo_targets_move=is_move)
    state = state._replace(focus=focus, grammar_start=state.context.apply_statement(statement).start_symbol)
    if isinstance(statement, ConfigureGame):
        state = state._replace(game_name=resolve_game_name(state.game_name, statement) or state.game_name)
    if not state.games:
        return state, []
    try:
        snapshot, effects = _plan_game_effects(statement, state.games)
    except SetupError as error:
        raise RejectionError(str(error)) from None
    # The robot's next throw or move is chosen only after this plan is committed.
    needs_choice = snapshot.match and (snapshot.match.turn == "robot" or isinstance(snapshot.match, ThrowMatch))
    is_busy = bool(needs_choice) or not isinstance(effects[0], SetMatch) or state.commands.occupied
    return state._replace(games=snapshot, commands=state.commands._replace(occupied=is_busy)), effects


def plan_save_game(request: SaveFile, state: PlanningState) -> PlanResult:
    if not state.games:
        return state, []
    data = move_log.to_pgn(state.games.match).encode()
    return state, [WriteFile(request.path, data, request.overwrite, f"I've saved the game to {request.path}.")]


def plan_open_game(request: OpenGame, state: PlanningState) -> PlanResult:
    focus = state.focus._replace(game_is_latest=True, undo_targets_move=True)
    state = state._replace(focus=focus, grammar_start="in_game", game_name=request.match.name)
    if not state.games:
        return state, []
    previous_match, scores = state.games.match, state.games.scores
    match = assign_opponent(request.match, previous_match)
    # A match that had already ended is not scored.
    previous_score = scores.get((match.name, match.player), ZERO_SCORE)
    match = replace(match, earlier=previous_score, is_scored=not match.result)
    snapshot = state.games._replace(match=match, scores=merge_score(match, scores))
    command_status = state.commands._replace(occupied=state.commands.occupied or match.turn == "robot")
    reply = Reply("ok", commentary.format_loaded_game(match, previous_match, request.name, request.has_more))
    return state._replace(games=snapshot, commands=command_status), [SetMatch(match), reply]


def _check_can_answer(request_type: GameOperation, match: Match | None) -> None:
    """Reject `request_type`, one of SLOW_QUERIES, if `match` does not allow it."""
    if request_type not in (GameOperation.MATCHBOX, GameOperation.IS_LEARNING) and not match:
        raise RejectionError(*NO_GAME)
    if request_type is GameOperation.HINT and isinstance(match, BoardMatch):
        require_user_turn(match)


def _plan_game_effects(statement: GameStatement, snapshot: GamePlanningState) -> tuple[GamePlanningState, list[Effect]]:
    match = snapshot.match
    if isinstance(statement, GameRequest) and statement.operation in SLOW_QUERIES:
        _check_can_answer(statement.operation, match)
        return snapshot, [RunGameRequest(statement.operation), Reply("ok", "Let me see.")]
    if isinstance(statement, PlayTournament):
        effect, text = _plan_tournament(statement, match)
    elif isinstance(statement, Train):
        effect, text = _plan_training(statement, snapshot.learner)
    elif isinstance(statement, GameRequest) and statement.operation in _LEARNING_REPLIES:
        effect, text = RunGameRequest(statement.operation), _LEARNING_REPLIES[statement.operation]
    else:
        match, reply = handle_game_statement(match, statement)
        match = match and restore_score(match, snapshot.match, snapshot.scores)
        return snapshot._replace(match=match, scores=merge_score(match, snapshot.scores)), [SetMatch(match), reply]
    if snapshot.tournament_running:
        raise RejectionError("I am still busy with the last lot of games.", "stop")
    return snapshot._replace(tournament_running=True), [effect, Reply("ok", text)]


def _plan_tournament(statement: PlayTournament, match: Match | None) -> tuple[Effect, str]:
    game_names = [*([match.name] if match else []), *GAMES]
    supported_games = (name for name in game_names if all(has_player(name, player) for player in statement.players))
    game = statement.game or next(supported_games, game_names[0])
    if statement.players:
        pairings = [tournament.Pairing(game, statement.players[0], statement.players[1])]
        pairings[0].generate_results()  # raises if the game does not support one of the players
    else:
        pairings = tournament.schedule_round_robin(game)
    game_count = statement.game_count or tournaments.get_default_game_count(pairings)
    players_text = " play ".join(map(format_player, statement.players)) or "every two players play"
    text = f"I'll let {players_text} at {get_game_title(game)} for {format_count(game_count, 'game')}."
    if any(name in LEARNERS for pairing in pairings for name in (pairing.a, pairing.b)):
        text += " MENACE starts from what it has learnt, and won't remember these games."
    return RunTournament(tuple(pairings), game_count), text


def _plan_training(statement: Train, last_learner: str) -> tuple[Effect, str]:
    name, game_count = statement.learner or last_learner, statement.game_count or _DEFAULT_TRAINING_GAMES
    if name not in LEARNERS:
        raise RejectionError("Only MENACE can be trained.", "train against a random player")
    opponent = resolve_player_name("tic-tac-toe", statement.opponent)
    opponent_text = f"against {format_player(opponent)} for {format_count(game_count, 'game')}"
    text = f"I'll train {format_player(name)} at tic-tac-toe, {opponent_text}."
    return RunTraining(name, opponent, game_count), text
