"""Matching of board squares against a description."""

from typing import assert_never

from nlrobot.ir.games import SquareConstraint, SquareConstraintType, SquareSelector
from nlrobot.language.errors import RejectionError
from nlrobot.session.games.matches import BoardMatch

Cell = tuple[int, int]  # zero-based (row, column)
_DIRECTIONS = {
    SquareConstraintType.ABOVE: (-1, 0),
    SquareConstraintType.BELOW: (1, 0),
    SquareConstraintType.LEFT_OF: (0, -1),
    SquareConstraintType.RIGHT_OF: (0, 1),
}


def find_matching_squares(constraints: SquareSelector, match: BoardMatch) -> set[int]:
    """Return the squares that satisfy `constraints`, whether occupied or not.

    In a game with gravity, return each column's top square. Raises `RejectionError`.
    """
    return {row * match.game.columns + column for row, column in _GridMatcher(match).find_cells(constraints)}


def _resolve_ordinal(ordinal: int, length: int) -> set[int]:
    if not ordinal:
        return {(length - 1) // 2, length // 2}
    return {ordinal - 1 if ordinal > 0 else length + ordinal}


def _get_constraint_types(constraints: SquareSelector) -> set[SquareConstraintType]:
    """Return the constraint types present in every interpretation of `constraints`."""
    constraint_types = {constraint.constraint_type for constraint in constraints}
    for constraint in (
        candidate for candidate in constraints if candidate.constraint_type is SquareConstraintType.ANY_OF
    ):
        constraint_types |= set.intersection(
            *(_get_constraint_types(alternative.anchor) for alternative in constraint.anchor)
        )
    return constraint_types


class _GridMatcher:
    def __init__(self, match: BoardMatch) -> None:
        self._match, self._game = match, match.game
        self._has_gravity = match.game.has_gravity
        self._row_count, self._column_count = 1 if self._has_gravity else match.game.rows, match.game.columns
        self._all_cells = {(r, c) for r in range(self._row_count) for c in range(self._column_count)}

    def find_cells(self, constraints: SquareSelector) -> set[Cell]:
        cells = set(self._all_cells)
        constraint_types = _get_constraint_types(constraints) | (
            {SquareConstraintType.ROW} if self._has_gravity else set()
        )
        for constraint in constraints:
            cells &= self._match_constraint(constraint, constraint_types)
        return cells

    def _match_constraint(self, constraint: SquareConstraint, constraint_types: set[SquareConstraintType]) -> set[Cell]:
        number = constraint.number
        match constraint.constraint_type:
            case SquareConstraintType.ROW:
                return self._all_cells if self._has_gravity else self._get_line(0, number)
            case SquareConstraintType.COLUMN:
                return self._get_line(1, number)
            case SquareConstraintType.APPROXIMATE_COLUMN:
                return self._get_line(1, number) | self._get_line(1, number + (1 if number > 0 else -1))
            case SquareConstraintType.MIDDLE | SquareConstraintType.NTH:
                return self._match_free_axis(number, constraint_types)
            case SquareConstraintType.NUMBER:
                return {divmod(index, self._column_count) for index in _resolve_ordinal(number, len(self._all_cells))}
            case SquareConstraintType.CORNER:
                return self._get_outer_lines(0) & self._get_outer_lines(1)
            case SquareConstraintType.EDGE:
                return (
                    self._get_outer_lines(1)
                    if self._has_gravity
                    else self._get_outer_lines(0) ^ self._get_outer_lines(1)
                )
            case SquareConstraintType.ANYWHERE:
                return self._all_cells
            case SquareConstraintType.ANY_OF:
                return {cell for alternative in constraint.anchor for cell in self.find_cells(alternative.anchor)}
            case SquareConstraintType.ALL_OF:
                return self.find_cells(constraint.anchor)
            case SquareConstraintType.BLOCK | SquareConstraintType.WIN:
                return self._match_tactic(constraint.constraint_type)
            case SquareConstraintType.MY_PIECE | SquareConstraintType.YOUR_PIECE | SquareConstraintType.LAST_PIECE:
                return self._match_pieces(constraint)
            case (
                SquareConstraintType.ABOVE
                | SquareConstraintType.BELOW
                | SquareConstraintType.LEFT_OF
                | SquareConstraintType.RIGHT_OF
                | SquareConstraintType.BESIDE
                | SquareConstraintType.OPPOSITE
            ):
                anchors = self.find_cells(constraint.anchor)
                return {cell for anchor in anchors for cell in self._match_relative(anchor, constraint)}
        assert_never(constraint.constraint_type)

    def _get_line(self, axis: int, number: int) -> set[Cell]:
        indices = _resolve_ordinal(number, (self._row_count, self._column_count)[axis])
        return {cell for cell in self._all_cells if cell[axis] in indices}

    def _get_outer_lines(self, axis: int) -> set[Cell]:
        return self._get_line(axis, 1) | self._get_line(axis, -1)

    def _match_free_axis(self, number: int, constraint_types: set[SquareConstraintType]) -> set[Cell]:
        """Apply the ordinal `number` along the unconstrained axis.

        "Top, the second one" counts columns; "left, the middle one" counts rows.
        """
        has_row, has_column = (
            SquareConstraintType.ROW in constraint_types,
            SquareConstraintType.COLUMN in constraint_types,
        )
        if has_row and has_column and not number and not self._has_gravity:
            return self._get_line(0, 0) | self._get_line(1, 0)
        if (has_row != has_column) or self._has_gravity:
            return self._get_line(int(has_row), number)
        if not number and SquareConstraintType.EDGE in constraint_types:
            return self._get_line(0, 0) | self._get_line(1, 0)
        if not number:
            return self._get_line(0, 0) & self._get_line(1, 0)
        # "The second corner" has no standard order, so match all and request clarification.
        is_unordered = constraint_types & {SquareConstraintType.CORNER, SquareConstraintType.EDGE} and not has_row
        return (
            self._all_cells
            if is_unordered
            else self._match_constraint(SquareConstraint(SquareConstraintType.NUMBER, number), constraint_types)
        )

    def _to_cell(self, square: int) -> Cell:
        row, column = divmod(square, self._column_count)
        return 0 if self._has_gravity else row, column

    def _match_tactic(self, tactic: SquareConstraintType) -> set[Cell]:
        find_moves = self._game.find_threats if tactic is SquareConstraintType.BLOCK else self._game.find_winning_moves
        if not (moves := [move for move in find_moves(self._match.board) if move]):
            reason = "nothing to block" if tactic is SquareConstraintType.BLOCK else "no move that wins at once"
            raise RejectionError(f"There is {reason}.")
        return {self._to_cell(move[-1]) for move in moves}

    def _match_pieces(self, constraint: SquareConstraint) -> set[Cell]:
        board = self._match.board
        seats = {SquareConstraintType.MY_PIECE: [board.mover], SquareConstraintType.YOUR_PIECE: [1 - board.mover]}.get(
            constraint.constraint_type, [0, 1]
        )
        if constraint.number or constraint.constraint_type is SquareConstraintType.LAST_PIECE:
            turns = [turn for turn in self._match.turns if turn.move and turn.before.mover in seats]
            squares = [turn.move[-1] for turn in turns[-1:]]
        else:
            squares = [square for square, owner in enumerate(self._game.get_owners(board)) if owner in seats]
        if not squares:
            raise RejectionError("There is no such piece on the board yet.")
        return set(map(self._to_cell, squares))

    def _match_relative(self, anchor: Cell, constraint: SquareConstraint) -> set[Cell]:
        row, column = anchor
        if constraint.constraint_type is SquareConstraintType.OPPOSITE:
            return {(self._row_count - 1 - row, self._column_count - 1 - column)}
        if self._has_gravity and constraint.constraint_type is SquareConstraintType.ABOVE:
            return {anchor}
        directions = (
            [_DIRECTIONS[constraint.constraint_type]]
            if constraint.constraint_type in _DIRECTIONS
            else _DIRECTIONS.values()
        )
        distances = [constraint.number] if constraint.number else range(1, max(self._row_count, self._column_count))
        return {
            (row + distance * row_step, column + distance * column_step)
            for row_step, column_step in directions
            for distance in distances
        }
