"""Pure handlers for game statements, so that a line can be planned before commit."""

from dataclasses import replace

from nlrobot.games.game import SetupError
from nlrobot.games.pieces import PieceGame
from nlrobot.games.players import uci_engine
from nlrobot.games.registry import ENGINE, GAMES, LEVELS
from nlrobot.ir.games import HUMAN_OPPONENT, ConfigureGame, GameOperation, GameRequest, PlayMove, Throw
from nlrobot.language.errors import RejectionError
from nlrobot.language.rendering.actions import format_list
from nlrobot.session.games import move_log
from nlrobot.session.games.explanations import assess_position, explain_last_move, is_robot_ahead
from nlrobot.session.games.game_setup import NO_GAME, change_level, format_game_titles, handle_setup, swap_sides
from nlrobot.session.games.matches import BoardMatch, Match, ThrowMatch
from nlrobot.session.games.moves import piece_resolver
from nlrobot.session.games.moves.grid_resolver import MoveClarification, resolve_grid_move
from nlrobot.session.games.rendering import commentary
from nlrobot.session.games.rendering.diagram import render_ascii
from nlrobot.session.games.rendering.names import (
    format_count,
    format_instructions,
    format_move,
    format_play_style,
    format_player,
    get_game_title,
)
from nlrobot.session.replies import Reply, make_answer

GameTransition = tuple[Match | None, Reply]
_GAME_OVER = "That game is over.", "play again"


def handle_game_statement(
    match: Match | None, statement: PlayMove | Throw | ConfigureGame | GameRequest
) -> GameTransition:
    """Return the new match and the reply for `statement`. Raises `RejectionError`."""
    try:
        if isinstance(statement, ConfigureGame):
            return handle_setup(match, statement)
        if isinstance(statement, GameRequest):
            return _handle_request(match, statement)
    except SetupError as error:
        raise RejectionError(str(error)) from None
    if isinstance(statement, Throw):
        if not isinstance(match, ThrowMatch):
            raise RejectionError("We aren't playing that.", "play rock paper scissors")
        match_after_throw = match.apply_move(statement.name)
        return match_after_throw, Reply("ok", commentary.format_last_throw(match_after_throw))
    board_match = require_user_turn(match)
    game = board_match.game
    move = (
        piece_resolver.resolve_piece_move(statement, board_match, game)
        if isinstance(game, PieceGame)
        else resolve_grid_move(statement, board_match)
    )
    if statement.is_tentative and not isinstance(move, MoveClarification):
        move_name = format_move(game, move, board=board_match.board)
        modal_verb = "can only" if game.get_moves(board_match.board) == [move] else "can"
        verb_phrase = move_name if move_name.startswith("castle") else f"play {move_name}"
        move = MoveClarification(f"You {modal_verb} {verb_phrase}. Is that your move?", None, move_name)
    if isinstance(move, MoveClarification):
        suggestions = [move.suggestion] if move.suggestion else []
        return replace(board_match, asked=move.pending), Reply("question", move.question, None, suggestions)
    match_after_move = board_match.apply_move(move)
    return match_after_move, Reply("ok", commentary.format_new_moves(board_match, match_after_move))


def require_board_match(match: Match | None) -> BoardMatch:
    if not match:
        raise RejectionError(*NO_GAME)
    if not isinstance(match, BoardMatch):
        raise RejectionError("Rock-paper-scissors has no board, and a throw can't be taken back.")
    return match


def require_user_turn(match: Match | None) -> BoardMatch:
    board_match = require_board_match(match)
    if board_match.result:
        raise RejectionError(*_GAME_OVER)
    if board_match.turn == "robot":
        raise RejectionError("It is my move, and I am still thinking.")
    return board_match


def _handle_request(match: Match | None, request: GameRequest) -> GameTransition:
    game_name = request.game or (match and match.name)
    if request.operation is GameOperation.LIST_GAMES or (
        request.operation is GameOperation.HOW_TO_PLAY and not game_name
    ):
        return match, make_answer(f"I can play {format_game_titles('and')}. Try: {NO_GAME[1]}")
    if request.operation is GameOperation.HOW_TO_PLAY and game_name:
        return match, make_answer(format_instructions(game_name))
    if request.operation is GameOperation.LIST_PLAYERS:
        return match, make_answer("\n".join(map(_format_players, [game_name] if game_name else GAMES)))
    if not match:
        raise RejectionError(*NO_GAME)
    if game_name != match.name:
        raise RejectionError(f"Our game is {get_game_title(match.name)}.")
    match request.operation:
        case GameOperation.TAKE_BACK:
            return _handle_undo(require_board_match(match))
        case GameOperation.RESIGN | GameOperation.CLOSE_GAME:
            return _handle_resign(match, request.operation)
        case GameOperation.OFFER_DRAW | GameOperation.AGREE_DRAW | GameOperation.CLAIM_DRAW:
            return _handle_draw(require_board_match(match), request.operation)
        case GameOperation.SWAP_SIDES:
            return swap_sides(require_user_turn(match))
        case GameOperation.EASIER | GameOperation.HARDER:
            return change_level(match, 1 if request.operation is GameOperation.HARDER else -1)
        case GameOperation.YOUR_TURN if isinstance(match, BoardMatch) and not (match.turns or match.result):
            return handle_setup(match, ConfigureGame(user_first=False))
    return match, make_answer(_answer_query(match, request.operation))


def _format_players(game: str) -> str:
    spec = GAMES[game]
    names = dict.fromkeys(
        "lookahead N" if player.startswith("lookahead") else format_player(player) for player in spec.players
    )
    levels = (f"{level} is {format_player(player)}" for level, player in zip(LEVELS[:3], spec.levels, strict=False))
    text = f"For {get_game_title(game)}: {format_list(list(names))}; {', '.join(levels)}."
    if ENGINE in spec.players:
        engine_status = "is installed, and is my strongest level" if uci_engine.find_engine() else "is not installed"
        text += f" A chess engine such as Stockfish {engine_status}."
    return text


def _answer_query(match: Match, operation: GameOperation) -> str:
    if operation is GameOperation.WHY:
        return explain_last_move(match)
    if operation is GameOperation.SCORE:
        is_in_progress = isinstance(match, ThrowMatch) and match.has_begun and not match.result
        return assess_position(match) if is_in_progress else commentary.format_score(match)
    if operation is GameOperation.MOVE_HISTORY:
        return move_log.format_move_log(match)
    if operation is GameOperation.PGN:
        return move_log.to_pgn(match).rstrip()
    if operation is GameOperation.LIST_MOVES:
        return _format_legal_moves(require_user_turn(match))
    if operation is GameOperation.SHOW_BOARD:
        return f"{commentary.format_status(match)}\n{render_ascii(match.to_snapshot())}"
    text = commentary.format_status(match)
    if match.player != HUMAN_OPPONENT:
        text += f" You are {match.get_side_name(match.seat)}." if isinstance(match, BoardMatch) else ""
        text += f" I'm playing {format_play_style(match.player)}."
    return text


def _format_legal_moves(match: BoardMatch) -> str:
    game, board = match.game, match.board
    names = [
        game.format_notation(board, move)
        if isinstance(game, PieceGame) and not game.numbered_squares
        else format_move(game, move)
        for move in game.get_moves(board)
    ]
    return f"You have {format_count(len(names), 'move')}: {format_list(names, 'or')}."


def _handle_draw(match: BoardMatch, operation: GameOperation) -> GameTransition:
    if match.result == "draw":
        return match, make_answer(commentary.format_status(match))
    require_user_turn(match)
    if operation is GameOperation.CLAIM_DRAW:
        text = "It is not a draw. I call one as soon as the rules allow, but you can offer one."
        return match, make_answer(text)
    if match.player == HUMAN_OPPONENT and operation is GameOperation.OFFER_DRAW:
        return match, Reply("question", "Do you both agree to a draw?", None, ["we agree to a draw"])
    if match.player != HUMAN_OPPONENT and is_robot_ahead(match):
        return match, make_answer(f"No, thank you: I think that I am ahead. {commentary.format_status(match)}")
    drawn_match = replace(match, agreed=True)
    return drawn_match, Reply("ok", f"Agreed. {commentary.format_ending(drawn_match)}")


def _handle_undo(match: BoardMatch) -> GameTransition:
    may_resume = match.resigned == match.seat or match.player == HUMAN_OPPONENT or not match.is_scored
    if match.agreed or (match.resigned is not None and may_resume):
        resumed_match = replace(match, resigned=None, agreed=False, is_scored=True)
        return resumed_match, Reply("ok", f"OK, the game goes on. {commentary.format_status(resumed_match)}")
    if not match.has_begun:
        raise RejectionError("You have no move to take back.")
    reverted_match = match.undo_move()
    undone_turns = match.turns[len(reverted_match.turns) :]
    text = f"I've taken back {format_move(match.game, undone_turns[0].move, board=undone_turns[0].before)}"
    text += ", and my answer to it" if any(turn.move for turn in undone_turns[1:]) else ""
    return reverted_match, Reply("ok", f"{text}. {commentary.format_status(reverted_match)}")


def _handle_resign(match: Match, operation: GameOperation) -> GameTransition:
    is_single_throw = isinstance(match, ThrowMatch) and not match.best_of
    if operation is GameOperation.CLOSE_GAME and (match.result or is_single_throw or not match.has_begun):
        return match if match.result else None, Reply("ok", "OK, no more for now.")
    if match.result and not is_single_throw:
        raise RejectionError(*_GAME_OVER)
    finished_match: Match
    if isinstance(match, BoardMatch):
        finished_match = replace(match, resigned=match.board.mover if match.opponent == HUMAN_OPPONENT else match.seat)
    else:
        finished_match = replace(match, resigned=True, earlier=match.score)
    return finished_match, Reply("ok", f"You resign. {commentary.format_ending(finished_match)}")
