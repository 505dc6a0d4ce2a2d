"""Konane: players jump over opposing stones until one has no legal move."""

from dataclasses import dataclass
from functools import cached_property

from nlrobot.games.game import Board, BoardStyle, Game, Move, MoveKind, SetupError

_SIZE_RANGE = range(4, 9)
_DIRECTIONS = ((-1, 0), (0, -1), (0, 1), (1, 0))


@dataclass(frozen=True)
class Konane(Game):
    """Konane rules. The first player owns the top left corner, and each player's first move removes a stone."""

    rows: int = 6
    columns: int = 6
    name = "konane"
    style = BoardStyle.STONES

    def __post_init__(self) -> None:
        if self.rows not in _SIZE_RANGE or self.columns not in _SIZE_RANGE:
            raise SetupError(f"A Konane board is from {_SIZE_RANGE[0]} to {_SIZE_RANGE[-1]} squares each way.")

    @property
    def initial_board(self) -> Board:
        squares = range(self.rows * self.columns)
        first_stones = sum(self.get_bit(square) for square in squares if sum(divmod(square, self.columns)) % 2 == 0)
        return Board(first_stones, sum(map(self.get_bit, squares)) - first_stones)

    @property
    def max_plies(self) -> int:
        return self.rows * self.columns + 1  # This limit is unreachable, because each move removes a stone.

    def get_move_kind(self, board: Board) -> MoveKind:
        return MoveKind.LIFT if board.plies < 2 else MoveKind.JUMP

    def resize_board(self, columns: int, rows: int) -> Game:
        return Konane(rows, columns)

    def check_solvable(self) -> None:
        if self != Konane(4, 4):
            raise SetupError(f"Perfect play of {self.name} needs a 4 by 4 board.")

    def get_bit(self, square: int) -> int:
        # A sentinel column stops shifted bits from wrapping into the next row.
        return 1 << square + square // self.columns

    def get_moves(self, board: Board) -> list[Move]:
        if board.plies < 2:
            return [(square,) for square in self._get_removable_squares(board) if self.get_bit(square) & board.mine]
        empty_mask, jumps = self._board_mask ^ board.mine ^ board.theirs, []
        jumper_mask = 0
        for mask in self._get_jumper_masks(board.mine, board.theirs):
            jumper_mask |= mask
        while jumper_mask:
            bit = jumper_mask & -jumper_mask
            jumper_mask ^= bit
            for path in self._jump_paths[bit]:
                for move, jumped_bit, landing_bit in path:
                    if not (jumped_bit & board.theirs and landing_bit & empty_mask):
                        break
                    jumps.append(move)
        return jumps

    def apply_move(self, board: Board, move: Move) -> Board:
        move_mask = sum(map(self.get_bit, move))
        return Board(board.theirs & ~self._capture_masks.get(move, 0), board.mine ^ move_mask, board.plies + 1)

    def is_lost(self, board: Board) -> bool:
        return board.plies >= 2 and not any(self._get_jumper_masks(board.mine, board.theirs))

    def evaluate(self, board: Board) -> int:
        """Return the mover's available jumps minus the opponent's."""
        own_jump_count, opponent_jump_count = (
            sum(mask.bit_count() for mask in self._get_jumper_masks(own, other))
            for own, other in (board[:2], board[1::-1])
        )
        return own_jump_count - opponent_jump_count

    def find_threats(self, board: Board) -> list[Move]:
        return []  # A threat in Konane has no square to block.

    def _get_jumper_masks(self, own_stones: int, opponent_stones: int) -> tuple[int, ...]:
        """Return, for each direction, the mask of `own_stones` that can jump over `opponent_stones`."""
        empty_mask, row_shift = self._board_mask ^ own_stones ^ opponent_stones, self.columns + 1
        return (
            own_stones & opponent_stones >> 1 & empty_mask >> 2,
            own_stones & opponent_stones << 1 & empty_mask << 2,
            own_stones & opponent_stones >> row_shift & empty_mask >> 2 * row_shift,
            own_stones & opponent_stones << row_shift & empty_mask << 2 * row_shift,
        )

    def _get_removable_squares(self, board: Board) -> list[int]:
        rows, columns = self.rows, self.columns
        cells = [divmod(square, columns) for square in range(rows * columns)]
        if board.plies:
            row, column = cells[self.get_owners(board).index(None)]
            return [square for square, (r, c) in enumerate(cells) if abs(r - row) + abs(c - column) == 1]
        return [
            square
            for square, (r, c) in enumerate(cells)
            if (r in (0, rows - 1) and c in (0, columns - 1))
            or (abs(2 * r + 1 - rows) <= 1 and abs(2 * c + 1 - columns) <= 1)
        ]

    @cached_property
    def _board_mask(self) -> int:
        return self.initial_board.mine | self.initial_board.theirs

    @cached_property
    def _jump_paths(self) -> dict[int, list[list[tuple[Move, int, int]]]]:
        """(move, jumped bit, landing bit) sequences, by origin bit and direction."""
        paths: dict[int, list[list[tuple[Move, int, int]]]] = {}
        for start in range(self.rows * self.columns):
            row, column = divmod(start, self.columns)
            for row_step, column_step in _DIRECTIONS:
                step = row_step * self.columns + column_step
                ends = [
                    start + distance * step
                    for distance in range(2, _SIZE_RANGE[-1], 2)
                    if 0 <= row + distance * row_step < self.rows
                    and 0 <= column + distance * column_step < self.columns
                ]
                path = [((start, end), self.get_bit(end - step), self.get_bit(end)) for end in ends]
                paths.setdefault(self.get_bit(start), []).append(list(path))
        return paths

    @cached_property
    def _capture_masks(self) -> dict[Move, int]:
        return {
            move: sum(jumped_bit for _, jumped_bit, _ in path[: n + 1])
            for paths in self._jump_paths.values()
            for path in paths
            for n, (move, _, _) in enumerate(path)
        }
