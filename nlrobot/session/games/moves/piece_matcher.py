"""Matching of chess and checkers moves against a description."""

from collections.abc import Iterable

from nlrobot.games.game import Move
from nlrobot.games.pieces import FILES, SQUARES, MoveInfo, PieceGame, get_square_name
from nlrobot.ir.games import TAKES, MoveAttribute, MoveConstraint, MoveConstraints, MoveDescription
from nlrobot.language.errors import RejectionError
from nlrobot.session.games.matches import BoardMatch

PIECE_TRAITS = (
    *(
        MoveAttribute.PIECE_TYPE,
        MoveAttribute.COLOUR,
        MoveAttribute.SQUARE,
        MoveAttribute.FILE,
        MoveAttribute.RANK,
        MoveAttribute.WING,
        MoveAttribute.HOME,
    ),
    *(MoveAttribute.SQUARE_COLOUR, MoveAttribute.IN_FRONT_OF, MoveAttribute.REFERENCE),
)
_HOME_FILES = {"rook": "ah", "knight": "bg", "bishop": "cf", "queen": "d", "king": "e"}
_HORIZONTAL_DIRECTIONS = ("left", "right")


class PieceMatcher:
    """Matches descriptions against a position, with the user's side at the bottom."""

    def __init__(self, match: BoardMatch, game: PieceGame) -> None:
        self.match, self.game, self.board = match, game, match.board
        self.pieces = game.get_pieces(self.board)
        self.own_squares = [square for square, piece in self.pieces.items() if piece.seat == self.board.mover]
        self.last_moved = game.get_path(match.turns[-1].move)[-1] if match.turns else None
        self._move_info_cache: dict[Move, MoveInfo] = {}

    def get_move_info(self, move: Move) -> MoveInfo:
        if move not in self._move_info_cache:
            self._move_info_cache[move] = self.game.get_move_info(self.board, move)
        return self._move_info_cache[move]

    def parse_square(self, name: str) -> int:
        """Return the index of the square `name`. Raises `RejectionError` if it is invalid."""
        numbers = self.game.numbered_squares
        if name.isdigit() and 0 < int(name) <= len(numbers):
            return numbers[int(name) - 1]
        if name not in SQUARES:
            number_range_text = f", or from 1 to {len(numbers)}" if numbers else ""
            raise RejectionError(f"There is no square {name}: they run from a1 to h8{number_range_text}.")
        return SQUARES[name]

    def has_valid_squares(self, description: MoveDescription) -> bool:
        try:
            self.filter_moves(self.resolve_squares(description.constraints), self.game.get_moves(self.board))
        except RejectionError:
            return False
        return True

    def resolve_squares(self, details: MoveConstraints) -> MoveConstraints:
        """Assign each bare square in `details` a role: origin if the mover occupies it."""
        is_capture = any(constraint.attribute is MoveAttribute.TAKES for constraint in details)

        def resolve_constraint(constraint: MoveConstraint) -> MoveConstraint:
            is_rank = constraint.value in tuple("12345678") and not self.game.numbered_squares
            if constraint.attribute is MoveAttribute.SQUARE and is_rank and not constraint.is_of_captured:
                return MoveConstraint(MoveAttribute.RANK, constraint.value)
            if constraint.attribute is not MoveAttribute.AT:
                return constraint
            if self.parse_square(constraint.value) in self.own_squares:
                return MoveConstraint(MoveAttribute.SQUARE, constraint.value)
            return (
                MoveConstraint(MoveAttribute.SQUARE, constraint.value, True)
                if is_capture
                else MoveConstraint(MoveAttribute.TO, constraint.value)
            )

        return tuple(map(resolve_constraint, details))

    def filter_moves(self, details: MoveConstraints, moves: Iterable[Move]) -> list[Move]:
        matching_moves = [
            move for move in moves if all(self._matches_constraint(constraint, move, details) for constraint in details)
        ]
        for side in (constraint for constraint in details if constraint.attribute is MoveAttribute.SIDE):
            matching_moves = self._filter_by_side(side, details, matching_moves)
        # A fully specified jump matches neither a longer jump nor its own reverse.
        square_names = [
            constraint.value
            for constraint in details
            if constraint.attribute is MoveAttribute.TO or _is_capture_square(constraint)
        ]
        landing_squares = tuple(
            self.parse_square(name) for name in square_names if name[1:] or self.game.numbered_squares
        )
        return [
            move for move in matching_moves if self.get_move_info(move).path[1:] == landing_squares
        ] or matching_moves

    def describe_move(self, move_info: MoveInfo) -> MoveConstraints:
        start_square, *landing_squares = map(get_square_name, move_info.path)
        promotion = (MoveConstraint(MoveAttribute.PROMOTION, move_info.promotion),) if move_info.promotion else ()
        return (
            MoveConstraint(MoveAttribute.SQUARE, start_square),
            *(MoveConstraint(MoveAttribute.TO, name) for name in landing_squares),
            *promotion,
        )

    def find_origins(self, details: MoveConstraints) -> list[int]:
        """Return the squares of the mover's pieces that match `details`."""
        piece_constraints = [
            constraint
            for constraint in details
            if constraint.attribute in PIECE_TRAITS and not constraint.is_of_captured
        ]
        return [
            square
            for square in self.own_squares
            if all(self.matches_piece(constraint, square) for constraint in piece_constraints)
        ]

    def matches_piece(self, detail: MoveConstraint, square: int) -> bool:
        """Return whether the piece on `square` matches `detail`."""
        value, piece, name = detail.value, self.pieces[square], get_square_name(square)
        match detail.attribute:
            case MoveAttribute.PIECE_TYPE:
                return piece.kind == value or {piece.kind, value} == {"pawn", "man"}
            case MoveAttribute.COLOUR if value == "theirs":
                return piece.seat != self.board.mover
            case MoveAttribute.COLOUR:
                return self.game.colours[piece.seat] == value
            case MoveAttribute.SQUARE:
                return square == self.parse_square(value)
            case MoveAttribute.FILE | MoveAttribute.RANK:
                return value in tuple(name)
            case MoveAttribute.SQUARE_COLOUR:
                return sum(divmod(square, 8)) % 2 == (value == "dark")
            case MoveAttribute.HOME if piece.kind == "pawn":
                return name[0] in _HOME_FILES[value]
            case MoveAttribute.HOME | MoveAttribute.WING:
                start = square if piece.kind == "pawn" else self._find_initial_square(square)
                return (start % 8 > 3) == (value == "king")
            case MoveAttribute.IN_FRONT_OF:
                piece_type = value.replace("castle", "rook")
                reference_squares = (n for n, occupant in self.pieces.items() if occupant == (piece.seat, piece_type))
                forward_sign = -1 if piece.seat else 1
                return any(n % 8 == square % 8 and (n - square) * forward_sign > 0 for n in reference_squares)
        return value == "that" or square == self.last_moved

    def _matches_constraint(self, constraint: MoveConstraint, move: Move, constraints: MoveConstraints) -> bool:
        move_info, value = self.get_move_info(move), constraint.value
        if _is_capture_square(constraint):
            return bool(move_info.captured) and self.parse_square(value) in (*move_info.captured, *move_info.path[1:])
        if constraint.attribute in PIECE_TRAITS:
            squares = (
                move_info.captured if constraint.is_of_captured else self._get_moving_squares(move_info, constraints)
            )
            return any(self.matches_piece(constraint, square) for square in squares)
        match constraint.attribute:
            case MoveAttribute.TO if constraint.count or value in tuple(FILES):
                return value in tuple(get_square_name(move_info.path[-1]))
            case MoveAttribute.TO:
                return self.parse_square(value) in move_info.path[1:]
            case MoveAttribute.AT:
                return self.parse_square(value) in (*move_info.path, *move_info.captured)
            case MoveAttribute.TAKES:
                return bool(move_info.captured)
            case MoveAttribute.JUMPS:
                return len(move_info.captured) == int(value)
            case MoveAttribute.PROMOTION:
                return bool(move_info.promotion) and value in ("", move_info.promotion)
            case MoveAttribute.CASTLES:
                wing = "king" if move_info.path[1] > move_info.path[0] else "queen"
                return move_info.castling_rook is not None and value in ("", wing)
            case MoveAttribute.EN_PASSANT:
                return move_info.kind == "pawn" and move_info.captured not in ((), move_info.path[1:])
            case MoveAttribute.CHECK if value == "mate":
                is_legal = move in self.game.get_moves(self.board)
                return is_legal and self.game.is_lost(self.game.apply_move(self.board, move))
            case MoveAttribute.CHECK:
                return move_info.gives_check
            case MoveAttribute.DIRECTION:
                return self._matches_direction(constraint, move_info, constraints)
        return True  # SIDE constraints are applied later, by `_filter_by_side`

    def _get_moving_squares(self, move_info: MoveInfo, constraints: MoveConstraints) -> tuple[int, ...]:
        """Return the origin squares of the moving pieces. If `constraints` specify castling, include the rook's."""
        is_castling = any(constraint.attribute is MoveAttribute.CASTLES for constraint in constraints)
        rook = move_info.castling_rook
        return (move_info.path[0], rook) if is_castling and rook in self.pieces else move_info.path[:1]

    def _get_offset(self, direction: str, start: int, end: int) -> int:
        """Return the signed distance from `start` to `end` along `direction`."""
        row_delta, column_delta = end // 8 - start // 8, end % 8 - start % 8
        seat = self.board.mover if direction in ("forward", "front", "back") else self.match.seat
        sign = -1 if direction in ("left", "forward", "front", "up", "top") else 1
        return (column_delta if direction in _HORIZONTAL_DIRECTIONS else row_delta) * sign * (-1 if seat else 1)

    def _matches_direction(self, direction: MoveConstraint, move_info: MoveInfo, constraints: MoveConstraints) -> bool:
        start, end = move_info.path[:2]
        row_distance, column_distance = (abs(self._get_offset(item, start, end)) for item in ("up", "left"))
        directions = {item.value for item in constraints if item.attribute is MoveAttribute.DIRECTION} - {""}
        is_straight = not (row_distance and column_distance)
        # Assume an orthogonal move unless the piece type or `constraints` require otherwise.
        is_diagonal = self.game.numbered_squares or move_info.kind in ("knight", "bishop") or TAKES in constraints
        if not (is_straight or is_diagonal or len(directions) > 1 or "diagonally" in directions):
            return False
        if direction.value in ("", "diagonally"):
            return direction.count in (0, max(row_distance, column_distance)) and (
                row_distance == column_distance or not direction.value
            )
        distance = self._get_offset(direction.value, start, end)
        return distance > 0 and direction.count in (0, distance)

    def _filter_by_side(self, side: MoveConstraint, constraints: MoveConstraints, moves: list[Move]) -> list[Move]:
        def get_side_offset(move: Move) -> int:
            move_info = self.get_move_info(move)
            squares = (
                move_info.captured if side.is_of_captured else self._get_moving_squares(move_info, constraints)[-1:]
            )
            return self._get_offset(side.value, 0, squares[0])

        offsets = {move: get_side_offset(move) for move in moves}
        if len({*offsets.values()}) > 1 or not moves:
            return [move for move in moves if offsets[move] == max(offsets.values())]
        # All offsets are equal, so only reject moves that are on the wrong side.
        origins = [] if side.is_of_captured else self.find_origins(constraints)
        if not side.is_of_captured and len(origins) <= 2:
            max_offset = max(self._get_offset(side.value, 0, square) for square in origins or [0])
            return [move for move in moves if offsets[move] >= max_offset]
        sign = 1 if side.is_of_captured else -1
        return [move for move in moves if sign * self._get_offset(side.value, *self.get_move_info(move).path[:2]) >= 0]

    def _find_initial_square(self, square: int) -> int:
        for board, move, _ in reversed(self.match.turns):
            path = self.game.get_path(move)
            if path[-1] == square:
                square = path[0]
            elif sum(path) == 2 * square and abs(path[0] - path[1]) == 2:
                rook = self.game.get_move_info(board, move).castling_rook
                square = square if rook is None else rook
        return square


def _is_capture_square(constraint: MoveConstraint) -> bool:
    return constraint.attribute is MoveAttribute.SQUARE and constraint.is_of_captured
