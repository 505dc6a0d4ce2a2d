"""Resolution of a move description to one legal chess or checkers move."""

from dataclasses import replace

from nlrobot.games.game import Move
from nlrobot.games.pieces import PieceGame
from nlrobot.ir.games import PAWN, MoveAttribute, MoveConstraint, MoveConstraints, MoveDescription, PlayMove
from nlrobot.language.errors import RejectionError
from nlrobot.language.rendering.actions import format_list
from nlrobot.session.games.matches import BoardMatch
from nlrobot.session.games.moves.grid_resolver import (
    CORRECTION_PROMPT,
    MAX_LISTED_MOVES,
    MoveClarification,
    format_alternatives,
)
from nlrobot.session.games.moves.illegal_reasons import explain_illegal_move
from nlrobot.session.games.moves.piece_matcher import PIECE_TRAITS, PieceMatcher
from nlrobot.session.games.rendering.names import format_move, get_example_move

_PROMOTIONS = ("queen", "rook", "bishop", "knight")
_VAGUE_ATTRIBUTES = {MoveAttribute.TAKES, MoveAttribute.REFERENCE}


def resolve_piece_move(statement: PlayMove, match: BoardMatch, game: PieceGame) -> Move | MoveClarification:
    """Resolve `statement` to one legal move, or return a clarification request.

    Raises `RejectionError` if no legal move matches.
    """
    if statement.is_correction and match.has_begun and not match.asked:
        return CORRECTION_PROMPT
    matcher = PieceMatcher(match, game)
    valid_descriptions = tuple(filter(matcher.has_valid_squares, statement.descriptions))
    statement = replace(statement, descriptions=valid_descriptions or statement.descriptions)
    if match.asked and (answers := _merge_answer(statement, match.asked, matcher)):
        return _select_move(answers, matcher)
    if match.asked and any(_is_bare_square(candidate) for candidate in statement.descriptions):
        statement = (
            statement.to_guess()
        )  # Require confirmation: a bare square may be a mistyped answer rather than another piece's move.
    if not statement.descriptions:
        raise RejectionError("I can't tell which move that is.", get_example_move(game.name))
    if statement.may_be_turn:
        side = statement.descriptions[0].constraints[0].value
        return MoveClarification(f'Is that a move, or should I turn? Name the piece, or say "turn {side}".', None)
    candidates = [
        candidate for description in statement.descriptions for candidate in _expand_description(description, matcher)
    ]
    definite_candidates = [candidate for candidate in candidates if not candidate.is_guess]
    if _find_moves(definite_candidates, matcher):
        return _select_move(definite_candidates, matcher)
    if not (moves := _find_moves(candidates, matcher)):
        raise RejectionError(
            f"{explain_illegal_move((definite_candidates or candidates)[0].constraints, matcher)} Have another go."
        )
    if moves[1:]:
        return _select_move(candidates, matcher)
    move = format_move(game, moves[0], board=match.board)
    is_illegal = (
        definite_candidates and definite_candidates[0].constraints[:1] != (PAWN,) and len(statement.descriptions) > 1
    )
    reason = f"{explain_illegal_move(definite_candidates[0].constraints, matcher)} " if is_illegal else ""
    return MoveClarification(f"{reason}Do you mean {move}?", None, move)


def _expand_description(description: MoveDescription, matcher: PieceMatcher) -> list[MoveDescription]:
    """Return the interpretations of `description` in the current position."""
    constraints = matcher.resolve_squares(description.constraints)
    attributes = {constraint.attribute for constraint in constraints}
    resolved_description = replace(description, constraints=constraints)
    guess = replace(resolved_description, is_guess=True)
    if (
        attributes & {MoveAttribute.TO, MoveAttribute.SQUARE, MoveAttribute.CASTLES}
        and MoveAttribute.CHECK in attributes
    ):
        # A move identified by its square matches whether or not it gives check.
        non_check_constraints = tuple(
            constraint for constraint in description.constraints if constraint.attribute is not MoveAttribute.CHECK
        )
        is_exact = len(_find_moves([resolved_description], matcher)) == 1 and MoveAttribute.PIECE_TYPE in attributes
        return (
            [resolved_description]
            if is_exact
            else _expand_description(replace(description, constraints=non_check_constraints), matcher)
        )
    if not any(constraint.is_of_captured for constraint in constraints) and attributes <= {
        *PIECE_TRAITS,
        MoveAttribute.SIDE,
    }:
        return [guess]  # a piece alone specifies no destination
    if matcher.game.numbered_squares:
        was_just_crowned = any(
            matcher.game.get_move_info(previous_board, move).promotion
            for previous_board, move, _ in matcher.match.turns[-2:-1]
        )
        return [guess if was_just_crowned and attributes == {MoveAttribute.PROMOTION} else resolved_description]
    if _is_bare_square(description):
        # As in algebraic notation, a bare square is a pawn push.
        square = next(
            constraint for constraint in constraints if constraint.attribute in (MoveAttribute.TO, MoveAttribute.SQUARE)
        )
        pawn_push = (PAWN, MoveConstraint(MoveAttribute.FILE, square.value[0]), *constraints)
        return [guess, *[replace(description, constraints=pawn_push)] * (square.attribute is MoveAttribute.TO)]
    if (
        demonstrative := MoveConstraint(MoveAttribute.REFERENCE, "that", True)
    ) in constraints and attributes <= _VAGUE_ATTRIBUTES:
        last_moved_description = replace(description, constraints=(*constraints, replace(demonstrative, value="last")))
        return [resolved_description] if _find_moves([last_moved_description], matcher) else [guess]
    return [resolved_description]


def _is_bare_square(description: MoveDescription) -> bool:
    return {constraint.attribute for constraint in description.constraints} - {
        MoveAttribute.PROMOTION,
        MoveAttribute.COLOUR,
    } == {MoveAttribute.AT}


def _find_moves(candidates: list[MoveDescription], matcher: PieceMatcher) -> list[Move]:
    legal_moves = matcher.game.get_moves(matcher.board)
    matching_moves = {
        move for candidate in candidates for move in matcher.filter_moves(candidate.constraints, legal_moves)
    }

    def get_sort_key(move: Move) -> tuple[list[tuple[int, int]], int]:
        move_info = matcher.get_move_info(move)
        return [(square % 8, -square) for square in move_info.path], (*_PROMOTIONS, move_info.promotion).index(
            move_info.promotion
        )

    return sorted(matching_moves, key=get_sort_key)


def _select_move(candidates: list[MoveDescription], matcher: PieceMatcher) -> Move | MoveClarification:
    moves = _find_moves(candidates, matcher)
    if len(moves) == 1:
        return moves[0]
    pending_move = PlayMove((), descriptions=tuple(candidates))
    if len({matcher.get_move_info(move).path for move in moves}) == 1:
        pieces = format_list([f"a {piece_type}" for piece_type in _PROMOTIONS], "or")
        return MoveClarification(f"What shall your pawn become: {pieces}?", pending_move)
    names = [format_move(matcher.game, move, board=matcher.board) for move in moves]
    return MoveClarification(f"Which one: {format_alternatives(names)}?", pending_move)


def _merge_answer(statement: PlayMove, pending_move: PlayMove, matcher: PieceMatcher) -> list[MoveDescription]:
    """Narrow the descriptions in `pending_move` by `statement`; return [] if none matches."""
    pending_moves = _find_moves([*pending_move.descriptions], matcher)
    answers = [candidate.constraints for candidate in statement.descriptions if not candidate.is_guess]
    if (
        0
        < (statement.choice_number if statement.choice_number >= 0 else len(pending_moves))
        <= min(len(pending_moves), MAX_LISTED_MOVES)
    ):
        move_info = matcher.get_move_info(pending_moves[statement.choice_number - (statement.choice_number > 0)])
        return [MoveDescription(matcher.describe_move(move_info))]
    if (
        statement.may_be_turn
    ):  # An answer such as "left" selects a piece if several can move, and otherwise a direction.
        answers = [answers[len({move[0] for move in pending_moves}) > 1]]
    if len({matcher.get_move_info(move).path for move in pending_moves}) == 1:
        answers = [*map(_to_promotion, answers)]
    elif not matcher.game.numbered_squares:
        answers = [*map(_to_piece_constraint, answers), *answers]
    merged_descriptions = (
        MoveDescription((*question.constraints, *answer))
        for question in pending_move.descriptions
        for answer in answers
    )
    matching_descriptions = [candidate for candidate in merged_descriptions if _find_moves([candidate], matcher)]
    return [
        candidate for candidate in matching_descriptions if _find_moves([candidate], matcher) != pending_moves
    ] or matching_descriptions


def _to_promotion(answer: MoveConstraints) -> MoveConstraints:
    letters = {MoveConstraint(MoveAttribute.FILE, "b"): "bishop"}
    if len(answer) == 1 and (answer[0].attribute is MoveAttribute.PIECE_TYPE or answer[0] in letters):
        return (MoveConstraint(MoveAttribute.PROMOTION, letters.get(answer[0], answer[0].value)),)
    return answer


def _to_piece_constraint(answer: MoveConstraints) -> MoveConstraints:
    """Reinterpret "kingside" as a rook's wing and "the knight" as a capture target."""
    if len(answer) == 1 and answer[0].attribute is MoveAttribute.CASTLES and answer[0].value:
        return (MoveConstraint(MoveAttribute.WING, answer[0].value),)
    has_piece_type = any(constraint.attribute is MoveAttribute.PIECE_TYPE for constraint in answer)
    if has_piece_type and all(
        constraint.attribute in (MoveAttribute.PIECE_TYPE, MoveAttribute.AT) for constraint in answer
    ):
        return tuple(
            replace(constraint, is_of_captured=constraint.attribute is MoveAttribute.PIECE_TYPE)
            for constraint in answer
        )
    return answer
