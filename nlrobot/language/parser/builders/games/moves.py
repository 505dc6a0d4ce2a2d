"""Builders for moves on a grid. They collect constraints, resolved later against the board."""

from dataclasses import dataclass, replace

from nlrobot.ir.games import (
    ConfigureGame,
    GameOperation,
    GameRequest,
    PlayMove,
    SquareConstraint,
    SquareConstraintType,
    SquareSelector,
)
from nlrobot.ir.statements import SmallTalk, Statement, Undo
from nlrobot.language.errors import RejectionError
from nlrobot.language.parser.builders.context import (
    BuildContext,
    StatementList,
    WeightedParse,
    builder,
    make_statements,
)
from nlrobot.language.parser.costs import Cost

_REGION_CONSTRAINTS = {
    "top": SquareConstraint(SquareConstraintType.ROW, 1),
    "bottom": SquareConstraint(SquareConstraintType.ROW, -1),
    "left": SquareConstraint(SquareConstraintType.COLUMN, 1),
    "right": SquareConstraint(SquareConstraintType.COLUMN, -1),
    "middle": SquareConstraint(SquareConstraintType.MIDDLE),
    "corner": SquareConstraint(SquareConstraintType.CORNER),
    "edge": SquareConstraint(SquareConstraintType.EDGE),
    "anywhere": SquareConstraint(SquareConstraintType.ANYWHERE),
}
_PIECE_CONSTRAINTS = {
    "your last": SquareConstraint(SquareConstraintType.YOUR_PIECE, -1),
    "my last": SquareConstraint(SquareConstraintType.MY_PIECE, -1),
    "last": SquareConstraint(SquareConstraintType.LAST_PIECE),
    "yours": SquareConstraint(SquareConstraintType.YOUR_PIECE),
    "mine": SquareConstraint(SquareConstraintType.MY_PIECE),
}
_MAX_COORDINATE = 9_999


@dataclass(frozen=True, slots=True)
class ParsedSquare:
    constraints: SquareSelector
    origin: SquareSelector = ()
    is_bare_side: bool = False


def _to_coordinate(number: float) -> int:
    if not (0 < number <= _MAX_COORDINATE and number.is_integer()):
        raise RejectionError("There is no such place on the board: they are numbered from 1.")
    return int(number)


def _parse_regions(names: str) -> SquareSelector:
    return tuple(_REGION_CONSTRAINTS[name] for name in names.removeprefix("far ").split())


def _get_axis(context: BuildContext) -> SquareConstraintType | None:
    """Return the axis being indexed, or None. "The second row from the left" is a column."""
    if origin_edge := context.get_value("COUNTED"):
        return _REGION_CONSTRAINTS[origin_edge].constraint_type
    return (
        SquareConstraintType.ROW
        if context.has_token("ROW")
        else SquareConstraintType.COLUMN
        if context.has_token("COLUMN")
        else None
    )


def _to_signed_index(number: int, context: BuildContext) -> int:
    is_from_end = context.get_value("COUNTED") in ("right", "bottom") or context.has_token("FROM_LAST")
    return -number if is_from_end and number > 0 else number


@builder
def build_adjacent_square(context: BuildContext) -> WeightedParse | None:
    constraint_type, anchor = (
        SquareConstraintType(context.get_value("NEXT_TO")),
        context.get_first(ParsedSquare).constraints,
    )
    if constraint_type in (SquareConstraintType.LEFT_OF, SquareConstraintType.RIGHT_OF) and [
        constraint.constraint_type for constraint in anchor
    ] == [SquareConstraintType.ROW]:
        # Reject left or right of a row: "the left of the top row" is a square in that row, not adjacent to it.
        return None
    distance = next(map(_to_coordinate, context.get_all(float)), 1)
    return WeightedParse(ParsedSquare((SquareConstraint(constraint_type, distance, anchor),)), Cost.BONUS)


@builder
def build_square_constraint(context: BuildContext) -> ParsedSquare | None:
    axis, number = _get_axis(context), context.find_first(float)
    if region := context.get_value("WAY") or context.get_value("COMPASS_WAY"):
        if region == "middle" and axis:
            return ParsedSquare((SquareConstraint(axis, 0),))
        return ParsedSquare(_parse_regions(region), is_bare_side=region in ("left", "right") and not axis)
    if number is None:
        ordinal = int(
            context.get_value("ORDINAL") or -2 * context.has_token("LAST_BUT_ONE") - context.has_token("FINAL")
        )
        return ParsedSquare(
            (SquareConstraint(axis or SquareConstraintType.NTH, _to_signed_index(ordinal, context)),) if ordinal else ()
        )
    # Split a decimal into row and column, because the lexer parses "1,3" as one number.
    if not axis and 1 < number < 10 and not number.is_integer() and round(number, 1) == number:
        return _make_square(*divmod(round(10 * number), 10))
    return ParsedSquare(
        (SquareConstraint(axis or SquareConstraintType.NUMBER, _to_signed_index(_to_coordinate(number), context)),)
    )


@builder
def build_side_column(context: BuildContext) -> WeightedParse:
    """Build a column constraint. "The first on the left" and "the last on the left" select the same column."""
    ordinal = abs(int(context.get_value("ORDINAL")))
    column = SquareConstraint(
        SquareConstraintType.COLUMN, ordinal if context.get_value("ON_A_SIDE") == "left" else -ordinal
    )
    # This cost equals that of the parse as "the second one" plus "on the left", which indexes within a column.
    return WeightedParse(ParsedSquare((column,)), Cost.WEAK_PENALTY)


@builder
def build_offset_from_edge(context: BuildContext) -> ParsedSquare | None:
    axis, count = _get_axis(context), _to_coordinate(context.get_first(float))
    if context.get_value("COUNTED") in ("left", "right"):
        if count == 1:
            return ParsedSquare((SquareConstraint(SquareConstraintType.COLUMN, _to_signed_index(2, context)),))
        return ParsedSquare(
            (SquareConstraint(SquareConstraintType.APPROXIMATE_COLUMN, _to_signed_index(count, context)),)
        )
    return ParsedSquare((SquareConstraint(axis, _to_signed_index(count, context)),)) if axis else None


@builder
def build_column_offset(context: BuildContext) -> WeightedParse:
    return WeightedParse(
        ParsedSquare((SquareConstraint(SquareConstraintType.COLUMN, _to_coordinate(context.get_first(float))),)),
        Cost.WEAK_BONUS,
    )


def _make_square(row: int, column: int) -> ParsedSquare:
    return ParsedSquare(
        (SquareConstraint(SquareConstraintType.ROW, row), SquareConstraint(SquareConstraintType.COLUMN, column))
    )


@builder
def build_coordinate_pair(context: BuildContext) -> ParsedSquare:
    return _make_square(*map(_to_coordinate, context.get_all(float)))


@builder
def build_cell(context: BuildContext) -> ParsedSquare:
    return _make_square(_to_coordinate(context.get_first(float)), int(context.get_value("FILE_LETTER")))


def _merge_constraints(*groups: SquareSelector) -> SquareSelector:
    constraints = tuple(dict.fromkeys(constraint for group in groups for constraint in group))
    for constraint_type in (
        SquareConstraintType.ROW,
        SquareConstraintType.COLUMN,
        SquareConstraintType.NUMBER,
        SquareConstraintType.NTH,
    ):
        numbers = [constraint.number for constraint in constraints if constraint.constraint_type is constraint_type]
        # Allow one positive and one negative index, which may select the same square: "column 7, the last one".
        if {1, -1} <= {*numbers} or len([n for n in numbers if n > 0]) > 1:
            raise RejectionError("That names more than one place. Give me one move at a time.")
    return constraints


@builder
def build_constraint_list(context: BuildContext) -> ParsedSquare:
    squares = context.get_all(ParsedSquare)
    if len(context.children) == 1:
        return squares[0]
    return ParsedSquare(
        _merge_constraints(*(child.constraints for child in squares), _parse_regions(context.get_value("VERY")))
    )


@builder
def build_anchor(context: BuildContext) -> ParsedSquare | None:
    piece_constraints = [_PIECE_CONSTRAINTS[name] for name in context.get_values("ON_THE_BOARD")]
    constraints = (
        *piece_constraints,
        *(constraint for child in context.get_all(ParsedSquare) for constraint in child.constraints),
    )
    if not constraints or any(constraint.anchor for constraint in constraints):
        return None
    return ParsedSquare(constraints)


@builder
def build_slide_move(context: BuildContext) -> ParsedSquare | WeightedParse | None:
    origin, *other_selectors = (child.constraints for child in context.get_all(ParsedSquare))
    destination = (
        other_selectors[0]
        if other_selectors
        else (SquareConstraint(SquareConstraintType(context.get_value("HEADING")), 0, origin),)
    )
    if not (origin and destination):
        return None
    # Penalise a partial origin, so that "middle left" and "the top row to the right" are parsed as one square.
    is_full_square = (
        SquareConstraintType.NUMBER in {constraint.constraint_type for constraint in origin} or len(origin) > 1
    )
    return WeightedParse(
        ParsedSquare(destination, origin), Cost.NEUTRAL if is_full_square and other_selectors else Cost.DECISIVE_PENALTY
    )


@builder
def build_directed_slide(context: BuildContext) -> WeightedParse:
    origin = context.get_first(ParsedSquare).constraints
    return WeightedParse(
        ParsedSquare((SquareConstraint(SquareConstraintType(context.get_value("HEADING")), 0, origin),), origin),
        Cost.WEAK_BONUS,
    )


@builder
def build_move_target(context: BuildContext) -> ParsedSquare | WeightedParse | None:
    square = context.find_first(ParsedSquare) or ParsedSquare(())
    if square.origin:
        return square
    tactic_constraints = tuple(SquareConstraint(SquareConstraintType(name)) for name in context.get_values("TACTIC"))
    constraints = _merge_constraints(tactic_constraints, _parse_regions(context.get_value("VERY")), square.constraints)
    merged_square = replace(
        square, constraints=constraints, is_bare_side=square.is_bare_side and constraints == square.constraints
    )
    return (
        WeightedParse(merged_square, Cost.WEAK_BONUS if context.has_token("VERY") else Cost.NEUTRAL)
        if constraints
        else None
    )


@builder
def build_move(context: BuildContext) -> StatementList:
    square = context.get_first(ParsedSquare)
    may_be_turn = square.is_bare_side and not context.has_token("MY_PIECE")
    return make_statements(
        PlayMove(
            square.constraints, square.origin, context.get_value("MY_PIECE"), may_be_turn, context.has_token("LIFT")
        )
    )


@builder
def build_wrapped_move(context: BuildContext) -> StatementList:
    return context.get_first(StatementList)


@builder
def build_in_game_request(context: BuildContext) -> StatementList | None:
    """Build one request from synonymous phrases, as in "oops, wrong square, undo", or return None if they differ."""
    requests: set[Statement] = {statement for child in context.get_all(StatementList) for statement in child.statements}
    names = (
        context.get_values("IN_GAME_REQUEST")
        + context.get_values("GAME_REQUEST")
        + (["undo"] if context.has_token("UNDO") else [])
    )
    if context.is_question and "you win" in names:
        return None
    names = ["resign" if name == "you win" else name for name in names]
    requests |= {Undo() if name == "undo" else GameRequest(GameOperation(name)) for name in names}
    for specific_operation, general_request in (
        (GameOperation.TAKE_BACK, Undo()),
        (GameOperation.RESIGN, GameRequest(GameOperation.CLOSE_GAME)),
    ):
        if GameRequest(specific_operation) in requests:
            requests.discard(general_request)
    return make_statements(*requests) if len(requests) == 1 else None


@builder
def build_selected_request(context: BuildContext) -> WeightedParse:
    request = context.find_first(StatementList) or make_statements(SmallTalk("game"))
    # The negative cost ranks "undo my last move" above the parse as undoing a rule.
    return WeightedParse(
        request, Cost.WEAK_BONUS if request == make_statements(GameRequest(GameOperation.TAKE_BACK)) else Cost.NEUTRAL
    )


@builder
def build_rematch_request(context: BuildContext) -> StatementList:
    return make_statements(ConfigureGame(starts=True, rematch=True))
