"""Tic-tac-toe rules."""

from dataclasses import dataclass
from functools import cache

from nlrobot.games.game import Board, Game, Move

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
LINE_MASKS = tuple(sum(1 << square for square in line) for line in LINES)
CENTRE = 4
_QUARTER_TURN, _MIRROR = (2, 5, 8, 1, 4, 7, 0, 3, 6), (2, 1, 0, 5, 4, 3, 8, 7, 6)
_HAS_LINE = [any(bits & mask == mask for mask in LINE_MASKS) for bits in range(512)]


def _permute_bits(bits: int, permutation: tuple[int, ...]) -> int:
    return sum(1 << permutation[square] for square in range(9) if bits >> square & 1)


@cache
def _get_symmetries(bits: int) -> tuple[int, ...]:
    """Return `bits` under each of the board's eight symmetries."""
    rotations = [bits]
    for _ in range(3):
        rotations.append(_permute_bits(rotations[-1], _QUARTER_TURN))
    return (*rotations, *(_permute_bits(rotation, _MIRROR) for rotation in rotations))


@dataclass(frozen=True)
class TicTacToe(Game):
    name = "tic-tac-toe"
    rows = columns = 3
    is_small = True

    def get_moves(self, board: Board) -> list[Move]:
        occupied_mask = board.mine | board.theirs
        return [(square,) for square in range(9) if not occupied_mask >> square & 1]

    def apply_move(self, board: Board, move: Move) -> Board:
        return Board(board.theirs, board.mine | 1 << move[0], board.plies + 1)

    def is_lost(self, board: Board) -> bool:
        return _HAS_LINE[board.theirs]

    def evaluate(self, board: Board) -> int:
        """Return the mover's open lines minus the opponent's."""
        return sum(bool(mask & board.mine) - bool(mask & board.theirs) for mask in LINE_MASKS)

    def canonicalize(self, board: Board) -> Board:
        own_mask, opponent_mask = min(zip(_get_symmetries(board.mine), _get_symmetries(board.theirs), strict=True))
        return Board(own_mask, opponent_mask, board.plies)

    def get_winning_line(self, board: Board) -> tuple[int, ...]:
        complete_lines = (line for line, mask in zip(LINES, LINE_MASKS, strict=True) if board.theirs & mask == mask)
        return tuple(square for line in complete_lines for square in line)
