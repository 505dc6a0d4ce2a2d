"""Achi: place four pieces each on the tic-tac-toe points, and then slide them along the lines."""

import itertools
from dataclasses import dataclass

from nlrobot.games.game import Board, BoardStyle, Move, MoveKind
from nlrobot.games.rules.tic_tac_toe import LINES, TicTacToe

PIECES_PER_PLAYER = 4
_ADJACENT_PAIRS = {frozenset(pair) for line in LINES for pair in itertools.pairwise(line)}


@dataclass(frozen=True)
class Achi(TicTacToe):
    """House rules: a blocked player passes, and the game is drawn after 25 moves each."""

    name = "achi"
    style = BoardStyle.POINTS

    @property
    def max_plies(self) -> int:
        return 50

    def get_move_kind(self, board: Board) -> MoveKind:
        return MoveKind.PLACE if board.plies < 2 * PIECES_PER_PLAYER else MoveKind.SLIDE

    def get_moves(self, board: Board) -> list[Move]:
        placements = super().get_moves(board)
        if board.plies < 2 * PIECES_PER_PLAYER:
            return placements
        ((empty_square,),) = placements
        own_squares = (square for square in range(9) if board.mine >> square & 1)
        return [(square, empty_square) for square in own_squares if {square, empty_square} in _ADJACENT_PAIRS] or [()]

    def apply_move(self, board: Board, move: Move) -> Board:
        move_mask = sum(1 << square for square in move)
        return Board(board.theirs, board.mine ^ move_mask, board.plies + 1)

    def find_threats(self, board: Board) -> list[Move]:
        # After the last placement the opponent must slide, so there is no placement to block.
        return super().find_threats(board) if board.plies != 2 * PIECES_PER_PLAYER - 1 else []
