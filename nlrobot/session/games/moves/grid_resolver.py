"""Resolution of a move description to one legal move on a grid board."""

from dataclasses import replace
from typing import NamedTuple, assert_never

from nlrobot.games.game import Game, Move, MoveKind
from nlrobot.ir.games import PlayMove, SquareConstraintType
from nlrobot.language.errors import RejectionError
from nlrobot.language.rendering.actions import capitalise_sentence, format_list
from nlrobot.session.games.matches import BoardMatch
from nlrobot.session.games.moves.square_matcher import find_matching_squares
from nlrobot.session.games.rendering.names import format_move, format_square, get_example_move

MAX_LISTED_MOVES = 9


class MoveClarification(NamedTuple):
    question: str
    pending: PlayMove | None  # the partial move that the answer extends
    suggestion: str = ""  # the move played if the user answers "yes"


CORRECTION_PROMPT = MoveClarification(
    'To change your last move, first say "take that back". To play on, say just the move.', None
)


def resolve_grid_move(statement: PlayMove, match: BoardMatch) -> Move | MoveClarification:
    """Resolve `statement` to one legal move, or return a clarification request.

    Raises `RejectionError` if no legal move matches.
    """
    game, piece = match.game, match.get_piece(match.board.mover)
    if not statement.target:
        raise RejectionError("That is no move in this game.", get_example_move(game.name))
    if statement.piece not in ("", piece):
        raise RejectionError(f"You are {piece}, not {statement.piece}.")
    if statement.is_removal and match.move_kind is not MoveKind.LIFT:
        raise RejectionError("You can't take a piece off the board now.", "take back my move")
    if statement.is_correction and match.has_begun and not match.asked:
        return CORRECTION_PROMPT
    if match.asked and not statement.origin:
        if selected_move := _select_by_ordinal(statement, match, match.asked):
            return selected_move
        statement = _merge_answer(statement, match, match.asked)
    if statement.may_be_turn:
        side = "left" if statement.target[0].number > 0 else "right"
        move = f"far {side}" if game.has_gravity else f"top {side}"
        return MoveClarification(f'Is that a move, or should I turn? Try "{move}" or "turn {side}".', None)
    if not (moves := _find_legal_moves(statement, match)):
        raise RejectionError(f"{_explain_illegal_move(statement, match)} Have another go.")
    if len(moves) > 1:
        if game.has_gravity:
            statement = replace(
                statement,
                target=tuple(
                    constraint
                    for constraint in statement.target
                    if constraint.constraint_type is not SquareConstraintType.ROW
                ),
            )
        return MoveClarification(f"Which one: {_format_choices(game, moves)}?", statement)
    if game.has_gravity:
        _check_row(statement, game, moves[0])
    return moves[0]


def _select_by_ordinal(statement: PlayMove, match: BoardMatch, pending_move: PlayMove) -> Move | None:
    if [constraint.constraint_type for constraint in statement.target] != [SquareConstraintType.NTH]:
        return None
    moves, ordinal = _find_legal_moves(pending_move, match), statement.target[0].number
    return moves[ordinal - (ordinal > 0)] if abs(ordinal) <= len(moves) else None


def _merge_answer(statement: PlayMove, match: BoardMatch, pending_move: PlayMove) -> PlayMove:
    """Merge `statement` into `pending_move`, or return `statement` unchanged if they conflict.

    For example, "top row" followed by "middle" identifies one square.
    """
    merged_move = replace(pending_move, target=pending_move.target + statement.target)
    if find_matching_squares(merged_move.target, match):
        return merged_move
    jump = PlayMove(statement.target, pending_move.target)
    is_origin = match.move_kind.has_origin and not pending_move.origin
    return jump if is_origin and _find_legal_moves(jump, match) else statement


def _find_legal_moves(statement: PlayMove, match: BoardMatch) -> list[Move]:
    game, squares = match.game, find_matching_squares(statement.target, match)
    moves = game.get_moves(match.board)
    if statement.origin:
        origins = find_matching_squares(statement.origin, match)
        return [move for move in moves if move[1:] and move[0] in origins and move[-1] in squares]
    if game.has_gravity:
        return [move for move in moves if move[0] % game.columns in squares]
    return [move for move in moves if squares & {*move}]


def _format_choices(game: Game, moves: list[Move]) -> str:
    if game.has_gravity:
        return "column " + format_list([str(move[0] % game.columns + 1) for move in moves], "or")
    return format_alternatives([format_move(game, move) for move in moves])


def format_alternatives(names: list[str]) -> str:
    return format_list(names[:MAX_LISTED_MOVES] + ["another"] * (len(names) > MAX_LISTED_MOVES), "or")


def _check_row(statement: PlayMove, game: Game, move: Move) -> None:
    """Reject `move` unless it lands in the stated row, counted from either end."""
    row = move[0] // game.columns + 1
    for constraint in statement.target:
        if constraint.constraint_type is SquareConstraintType.ROW and abs(constraint.number) not in (
            1,
            row,
            game.rows + 1 - row,
        ):
            message = "A piece drops as far as it can, so it would not stop in that row."
            raise RejectionError(message, format_move(game, move))


def _explain_illegal_move(statement: PlayMove, match: BoardMatch) -> str:
    game, board, move_kind = match.game, match.board, match.move_kind
    squares, owners = sorted(find_matching_squares(statement.target, match)), game.get_owners(board)
    origins = sorted(find_matching_squares(statement.origin, match)) if statement.origin else []
    if statement.origin and not move_kind.has_origin:
        return f'Name just one place for now, such as "{get_example_move(game.name)}".'
    if not squares or (statement.origin and not origins):
        if statement.target[1:] or statement.target[0].anchor:
            return "There is no such square: nothing on this board fits all of that."
        if game.has_gravity:
            return f"There is no such column: they run from 1 to {game.columns}."
        return f"There is no such square: the board is {game.columns} by {game.rows}."
    square_names = capitalise_sentence(format_list([format_square(game, square) for square in squares]))
    verb = "are" if squares[1:] else "is"
    if move_kind is MoveKind.DROP:
        return f"{square_names} {verb} full."
    if move_kind is MoveKind.PLACE and all(owners[square] is not None for square in squares):
        return f"{square_names} {verb} taken."
    hint = f"You can play {_format_choices(game, game.get_moves(board))}."
    if origins and all(owners[square] != board.mover for square in origins):
        return f"You have no piece on {format_square(game, origins[0])}. {hint}"
    if origins and move_kind is not MoveKind.MOVE and all(owners[square] is not None for square in squares):
        return f"{square_names} {verb} not empty. {hint}"
    return f"{_format_violation(move_kind)} {hint}"


def _format_violation(move_kind: MoveKind) -> str:
    match move_kind:
        case MoveKind.LIFT:
            return "You can't lift that."
        case MoveKind.SLIDE:
            return "A piece of yours must slide along a line to the empty point."
        case MoveKind.JUMP:
            return "A stone must jump across or down, over the other player's, to a gap."
        case MoveKind.PLACE | MoveKind.DROP | MoveKind.MOVE:
            return "The rules don't allow that."
    assert_never(move_kind)
