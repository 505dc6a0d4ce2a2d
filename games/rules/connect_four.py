"""Connect Four on bitboards. Each column's bits run upward, with a sentinel on top."""

from dataclasses import dataclass
from functools import cached_property

from nlrobot.games import solver
from nlrobot.games.game import Board, BoardStyle, Game, Move, MoveKind, SetupError

_SIZE_RANGE = range(4, 10)
_THREAT_SCORE, _PARITY_THREAT_SCORE = 12, 30  # For comparison, a piece scores at most 6 for centrality.


@dataclass(frozen=True)
class ConnectFour(Game):
    rows: int = 6
    columns: int = 7
    name = "connect-four"
    style = BoardStyle.RACK
    even_margin = 10

    def __post_init__(self) -> None:
        if self.rows not in _SIZE_RANGE or self.columns not in _SIZE_RANGE:
            raise SetupError(f"A Connect Four board is from {_SIZE_RANGE[0]} to {_SIZE_RANGE[-1]} squares each way.")

    def get_move_kind(self, board: Board) -> MoveKind:
        return MoveKind.DROP

    def resize_board(self, columns: int, rows: int) -> Game:
        return ConnectFour(rows, columns)

    def check_solvable(self) -> None:
        if self != ConnectFour():
            raise SetupError("Perfect play needs the usual board, 7 columns by 6 rows.")
        if not solver.is_installed():
            raise SetupError(f"Perfect Connect Four needs the solver. {solver.INSTALL_HINT}")

    def get_bit(self, square: int) -> int:
        return self._bits[square]

    def get_moves(self, board: Board) -> list[Move]:
        drop_mask = self.get_drop_mask(board.mine | board.theirs)
        return [self._move_by_bit[drop_mask & mask] for mask in self.column_masks if drop_mask & mask]

    def apply_move(self, board: Board, move: Move) -> Board:
        return Board(board.theirs, board.mine | self._bits[move[0]], board.plies + 1)

    def is_lost(self, board: Board) -> bool:
        stones = board.theirs
        for shift in self._shifts:
            pairs = stones & stones >> shift
            if pairs & pairs >> 2 * shift:
                return True
        return False

    def evaluate(self, board: Board) -> int:
        """Score centrality and threats. Odd-row threats favour the first player."""
        stones = board.mine | board.theirs
        own_threats, opponent_threats = (
            self.get_threat_mask(board.mine, stones),
            self.get_threat_mask(board.theirs, stones),
        )
        own_rows_mask = self._odd_rows_mask if board.mover == 0 else ~self._odd_rows_mask
        score = _THREAT_SCORE * (own_threats.bit_count() - opponent_threats.bit_count())
        score += _PARITY_THREAT_SCORE * (bool(own_threats & own_rows_mask) - bool(opponent_threats & ~own_rows_mask))
        for mask in self._centrality_masks:
            score += (board.mine & mask).bit_count() - (board.theirs & mask).bit_count()
        return score

    def get_ordered_moves(self, board: Board) -> list[Move]:
        stones = board.mine | board.theirs
        drop_mask = self.get_drop_mask(stones)
        candidate_mask = (
            drop_mask & self.get_threat_mask(board.mine, stones)
            or self.get_safe_mask(board.theirs, stones)
            or drop_mask
        )
        return [self._move_by_bit[candidate_mask & mask] for mask in self.centre_first_masks if candidate_mask & mask]

    def canonicalize(self, board: Board) -> Board:
        return min(board, Board(self._mirror_bits(board.mine), self._mirror_bits(board.theirs), board.plies))

    def get_winning_line(self, board: Board) -> tuple[int, ...]:
        stones, line = board.theirs, 0
        for shift in self._shifts:
            pairs = stones & stones >> shift
            starts = pairs & pairs >> 2 * shift
            line |= starts | starts << shift | starts << 2 * shift | starts << 3 * shift
        return tuple(square for square, bit in enumerate(self._bits) if bit & line)

    def get_drop_mask(self, stones: int) -> int:
        """Return the mask of the lowest empty cell in each non-full column."""
        return (stones + self._bottom_mask) & self._board_mask

    def get_threat_mask(self, own: int, stones: int) -> int:
        """Return the mask of empty cells that would complete four in a row for `own`."""
        threat_mask = own << 1 & own << 2 & own << 3
        for shift in self._shifts[1:]:
            shifted_up, shifted_down = own << shift, own >> shift
            threat_mask |= shifted_up & own << 2 * shift & (own << 3 * shift | shifted_down)
            threat_mask |= shifted_down & own >> 2 * shift & (own >> 3 * shift | shifted_up)
        return threat_mask & (self._board_mask ^ stones)

    def get_safe_mask(self, theirs: int, stones: int) -> int:
        """Return the mask of drops that give the opponent no immediate win."""
        drop_mask, threat_mask = self.get_drop_mask(stones), self.get_threat_mask(theirs, stones)
        if forced_mask := drop_mask & threat_mask:
            drop_mask = 0 if forced_mask & forced_mask - 1 else forced_mask
        return drop_mask & ~(threat_mask >> 1)

    def _mirror_bits(self, bits: int) -> int:
        height, last_column = self.rows + 1, self.columns - 1
        column_mask = self.column_masks[0]
        return sum((bits >> n * height & column_mask) << (last_column - n) * height for n in range(last_column + 1))

    @cached_property
    def column_masks(self) -> list[int]:
        return [(1 << self.rows) - 1 << n * (self.rows + 1) for n in range(self.columns)]

    @cached_property
    def centre_first_masks(self) -> list[int]:
        order = sorted(range(self.columns), key=lambda n: abs(2 * n + 1 - self.columns))
        return [self.column_masks[n] for n in order]

    @cached_property
    def _bits(self) -> list[int]:
        rows = range(self.rows - 1, -1, -1)
        return [1 << column * (self.rows + 1) + row for row in rows for column in range(self.columns)]

    @cached_property
    def _move_by_bit(self) -> dict[int, Move]:
        return {bit: (square,) for square, bit in enumerate(self._bits)}

    @cached_property
    def _shifts(self) -> tuple[int, ...]:
        return 1, self.rows, self.rows + 1, self.rows + 2

    @cached_property
    def _board_mask(self) -> int:
        return sum(self.column_masks)

    @cached_property
    def _bottom_mask(self) -> int:
        return sum(self._bits[-self.columns :])

    @cached_property
    def _odd_rows_mask(self) -> int:
        return sum(self._bottom_mask << row for row in range(0, self.rows, 2))

    @cached_property
    def _centrality_masks(self) -> list[int]:
        """Masks of the central 1, 3 and 5 columns, repeated according to their weight."""
        return [sum(self.centre_first_masks[:width]) for width in (1, 1, 1, 3, 3, 5)]
