"""Checkers, by the rules of English draughts."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from nlrobot.games.game import Board, Move
from nlrobot.games.pieces import MoveInfo, Piece, PieceGame

MAX_QUIET_PLIES = 80  # draw after this many plies with no capture or man move
_MAN_VALUE, _KING_VALUE = 100, 150
_DARK_SQUARES = tuple(square for square in range(64) if sum(divmod(square, 8)) % 2)
_ROW_MASKS = [0xFF << 8 * row for row in range(8)]
_HOME_ROW_MASKS = _ROW_MASKS[7], _ROW_MASKS[0]  # indexed by seat
_FAR_HALF_MASKS = sum(_ROW_MASKS[:4]), sum(_ROW_MASKS[4:])
_CENTRE_MASK = 0x3C3C << 24
_UPWARD, _DOWNWARD, _BIDIRECTIONAL = range(
    3
)  # `_UPWARD` and `_DOWNWARD` equal the numbers of the seats whose men move in those directions.


def _get_diagonal_targets(square: int, direction: int, distance: int) -> list[int]:
    row, column = divmod(square, 8)
    rows = [(row - distance,), (row + distance,), (row - distance, row + distance)][direction]
    columns = column - distance, column + distance
    return [8 * r + c for r in rows for c in columns if 0 <= r < 8 and 0 <= c < 8]


_STEPS = [[_get_diagonal_targets(square, direction, 1) for square in range(64)] for direction in range(3)]
_JUMPS = [[_get_diagonal_targets(square, direction, 2) for square in range(64)] for direction in range(3)]


class _CheckersState(NamedTuple):
    kings: int = 0
    # Positions since the last capture or man move; no earlier one can repeat.
    earlier: tuple[tuple[int, int, int], ...] = ()


def _iter_squares(bits: int) -> Iterator[int]:
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def _get_jumped_squares(move: Move) -> tuple[int, ...]:
    return tuple((a + b) // 2 for a, b in pairwise(move) if abs(a - b) > 9)


@dataclass(frozen=True)
class Checkers(PieceGame):
    """English draughts. A move lists every square that the piece occupies, in order."""

    name = "checkers"
    colours = "black", "white"
    numbered_squares = _DARK_SQUARES[::-1]
    even_margin = 40
    nodes_per_second = 25_000
    must_capture = True

    @property
    def initial_board(self) -> Board:
        first_player_mask, second_player_mask = (
            sum(map(self.get_bit, squares)) for squares in (_DARK_SQUARES[20:], _DARK_SQUARES[:12])
        )
        return Board(first_player_mask, second_player_mask, 0, _CheckersState())

    def get_moves(self, board: Board) -> list[Move]:
        return self.get_captures(board) or list(self._generate_steps(board, board.mover))

    def get_captures(self, board: Board) -> list[Move]:
        jumps: list[Move] = []
        own_mask, opponent_mask, kings, seat = board.mine, board.theirs, board.extra.kings, board.mover

        def extend_jump(path: Move, capturable_mask: int, direction: int) -> None:
            # A man has no forward jump from the last row, so crowning ends the move.
            current_square, is_complete = path[-1], len(path) > 1
            for landing_square in _JUMPS[direction][current_square]:
                jumped_bit = 1 << (current_square + landing_square) // 2
                if jumped_bit & capturable_mask and (
                    landing_square == path[0] or not (own_mask | opponent_mask) >> landing_square & 1
                ):
                    is_complete = False
                    extend_jump((*path, landing_square), capturable_mask ^ jumped_bit, direction)
            if is_complete:
                jumps.append(path)

        for square in _iter_squares(
            own_mask & (opponent_mask << 7 | opponent_mask << 9 | opponent_mask >> 7 | opponent_mask >> 9)
        ):
            extend_jump((square,), opponent_mask, _BIDIRECTIONAL if kings >> square & 1 else seat)
        return jumps

    def apply_move(self, board: Board, move: Move) -> Board:
        kings, history = board.extra
        start_bit, end_bit = 1 << move[0], 1 << move[-1]
        captured_mask = sum(1 << square for square in _get_jumped_squares(move)) if abs(move[0] - move[1]) > 9 else 0
        is_quiet = kings & start_bit and not captured_mask
        history = (*history, (board.mine, board.theirs, kings)) if is_quiet else ()
        king_bit = end_bit if kings & start_bit else end_bit & _HOME_ROW_MASKS[1 - board.mover]
        state = _CheckersState(kings & ~start_bit & ~captured_mask | king_bit, history)
        return Board(board.theirs ^ captured_mask, board.mine ^ start_bit ^ end_bit, board.plies + 1, state)

    def is_lost(self, board: Board) -> bool:
        return not (any(self._generate_steps(board, board.mover)) or self.get_captures(board))

    def is_drawn(self, board: Board) -> bool:
        return bool(board.extra.earlier and self._get_draw_reason(board))

    def get_end_reason(self, board: Board) -> str:
        return "no moves" if self.is_lost(board) else self._get_draw_reason(board)

    def get_key(self, board: Board) -> Hashable:
        return *board[:3], board.extra.kings

    def evaluate_terms(self, board: Board) -> dict[str, int]:
        own_mask, opponent_mask, kings, seat = board.mine, board.theirs, board.extra.kings, board.mover
        own_men, opponent_men = own_mask & ~kings, opponent_mask & ~kings

        def count_difference(own: int, other: int) -> int:
            return own.bit_count() - other.bit_count()

        men_score, kings_score = (
            _MAN_VALUE * count_difference(own_men, opponent_men),
            _KING_VALUE * count_difference(own_mask & kings, opponent_mask & kings),
        )
        terms = {
            "men": men_score,
            "kings": kings_score,
            "men past halfway": 6
            * count_difference(own_men & _FAR_HALF_MASKS[seat], opponent_men & _FAR_HALF_MASKS[1 - seat]),
            "guarding the back row": 8
            * count_difference(own_men & _HOME_ROW_MASKS[seat], opponent_men & _HOME_ROW_MASKS[1 - seat]),
            "the centre": 5 * count_difference(own_mask & _CENTRE_MASK, opponent_mask & _CENTRE_MASK),
        }
        if lead_sign := (men_score + kings_score > 0) - (men_score + kings_score < 0):
            # The leading side wins by exchanging pieces, so reward its kings for approaching the opponent's pieces.
            attackers, defenders = (own_mask, opponent_mask)[::lead_sign]
            total_distance = sum(_get_min_distance(king, defenders) for king in _iter_squares(attackers & kings))
            terms["closing in"] = lead_sign * (4 * (12 - defenders.bit_count()) - 2 * total_distance)
        return terms

    def get_pieces(self, board: Board) -> dict[int, Piece]:
        return {
            square: Piece(seat, "king" if board.extra.kings >> square & 1 else "man")
            for square, seat in enumerate(self.get_owners(board))
            if seat is not None
        }

    def get_move_info(self, board: Board, move: Move) -> MoveInfo:
        if board.extra.kings >> move[0] & 1:
            return MoveInfo("king", move, _get_jumped_squares(move))
        is_crowned = _HOME_ROW_MASKS[1 - board.mover] >> move[-1] & 1
        return MoveInfo("man", move, _get_jumped_squares(move), "king" * is_crowned)

    def format_notation(self, board: Board, move: Move) -> str:
        return "-x"[bool(_get_jumped_squares(move))].join(
            str(self.numbered_squares.index(square) + 1) for square in move
        )

    def get_illegal_moves(self, board: Board) -> dict[Move, str]:
        backward_steps = self._generate_steps(board, 1 - board.mover)
        reasons = {move: "backward" for move in backward_steps if not board.extra.kings >> move[0] & 1}
        steps = self._generate_steps(board, board.mover) if self.get_captures(board) else ()
        return reasons | dict.fromkeys(steps, "must jump")

    def _generate_steps(self, board: Board, men_direction: int) -> Iterator[Move]:
        occupied_mask, kings = board.mine | board.theirs, board.extra.kings
        for square in _iter_squares(board.mine):
            for target in _STEPS[_BIDIRECTIONAL if kings >> square & 1 else men_direction][square]:
                if not occupied_mask >> target & 1:
                    yield square, target

    def _get_draw_reason(self, board: Board) -> str:
        kings, history = board.extra
        if history.count((board.mine, board.theirs, kings)) >= 2:
            return "repetition"
        return "no progress" if len(history) >= MAX_QUIET_PLIES else ""


def _get_min_distance(square: int, targets: int) -> int:
    """Return the Chebyshev distance from `square` to the nearest bit in `targets`."""
    row, column = divmod(square, 8)
    distances = (max(abs(target // 8 - row), abs(target % 8 - column)) for target in _iter_squares(targets))
    return min(distances, default=0)
