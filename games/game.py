"""The board game interface, used by search, move parsing and rendering."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from enum import StrEnum, auto
from typing import Any, NamedTuple

# Squares are zero-based, row-major. A move is (square,), (from, ..., to) or () to pass.
Move = tuple[int, ...]


class Board(NamedTuple):
    """A position as bitboards, from the perspective of the player to move."""

    mine: int = 0
    theirs: int = 0
    plies: int = 0  # moves made so far, by both players
    extra: Any = None  # game-specific state, such as which pieces are kings

    @property
    def mover(self) -> int:
        """The seat to move: 0 for the first player, 1 for the second."""
        return self.plies % 2


class SetupError(ValueError):
    """An invalid game, board size or player. The message lists the valid values."""


class MoveKind(StrEnum):
    PLACE = auto()
    DROP = auto()  # Drop a piece into a column; the move specifies only the column.
    LIFT = auto()  # remove a piece from the board
    SLIDE = auto()  # Slide a piece along a line to an empty point.
    JUMP = auto()
    MOVE = auto()  # any other square-to-square move or capture

    @property
    def has_origin(self) -> bool:
        return self in (MoveKind.SLIDE, MoveKind.JUMP, MoveKind.MOVE)


class BoardStyle(StrEnum):
    GRID = auto()  # marks in a grid of squares
    RACK = auto()  # discs in a vertical frame
    POINTS = auto()  # counters on 3 by 3 points, joined by lines
    STONES = auto()  # black and white stones, no grid lines
    CHEQUERED = auto()  # as in chess; rows are numbered from the bottom


class Game(ABC):
    """Game rules. Subclasses are frozen dataclasses, because a game is a search cache key."""

    name: str
    rows: int
    columns: int
    style = BoardStyle.GRID
    is_small = False  # whether an exhaustive search takes only milliseconds
    even_margin = 1  # An evaluation within this margin of 0 counts as an even position.
    nodes_per_second = 40_000  # approximate search speed
    forced_win_plies = 0  # a timed search first checks for wins within this depth
    must_capture = False
    side_names: tuple[str, str] | None = None  # indexed by seat; None for X and O

    @property
    def initial_board(self) -> Board:
        return Board()

    @property
    def max_plies(self) -> int:
        """The ply count at which a game with no winner is drawn."""
        return self.rows * self.columns

    @property
    def has_gravity(self) -> bool:
        return self.get_move_kind(self.initial_board) is MoveKind.DROP

    @abstractmethod
    def get_moves(self, board: Board) -> list[Move]:
        """Return the legal moves on `board`, which must not be a finished game."""

    @abstractmethod
    def apply_move(self, board: Board, move: Move) -> Board: ...

    @abstractmethod
    def is_lost(self, board: Board) -> bool:
        """Return whether the player to move has lost."""

    @abstractmethod
    def evaluate(self, board: Board) -> int:
        """Return a heuristic score of an unfinished `board` for the player to move."""

    def get_move_kind(self, board: Board) -> MoveKind:
        """Return the kind of move to be made on `board`."""
        return MoveKind.PLACE

    def resize_board(self, columns: int, rows: int) -> Game:
        """Return this game with `columns` by `rows` squares. Raises SetupError if invalid."""
        if (columns, rows) != (self.columns, self.rows):
            raise SetupError(f"The board for {self.name} is always {self.columns} by {self.rows}.")
        return self

    def check_playable(self) -> None:  # noqa: B027
        """Raise SetupError if a required dependency is not installed."""

    def check_solvable(self) -> None:
        """Raise SetupError unless perfect play is available."""
        if not self.is_small:
            raise SetupError(f"There are too many positions in {self.name} for perfect play.")

    def get_ordered_moves(self, board: Board) -> list[Move]:
        """Return at least one move, best first. Dominated moves may be omitted."""
        return self.get_moves(board)

    def get_captures(self, board: Board) -> list[Move]:
        """Return the moves that quiescence search must resolve before evaluating `board`."""
        return []

    def get_key(self, board: Board) -> Hashable:
        """Return the transposition table key of `board`."""
        return board

    def canonicalize(self, board: Board) -> Board:
        """Return the canonical form of `board` under rotation and reflection."""
        return board

    def get_winning_line(self, board: Board) -> tuple[int, ...]:
        return ()

    def get_bit(self, square: int) -> int:
        return 1 << square

    def is_drawn(self, board: Board) -> bool:
        """Return whether `board`, which must not be lost, is drawn."""
        return board.plies >= self.max_plies

    def is_over(self, board: Board) -> bool:
        return self.is_lost(board) or self.is_drawn(board)

    def get_letters(self, board: Board) -> str:
        """Return one letter per square, or "" if the pieces are only X and O."""
        return ""

    def get_winner(self, board: Board) -> int | None:
        return 1 - board.mover if self.is_lost(board) else None

    def get_owners(self, board: Board) -> list[int | None]:
        """Return the seat that occupies each square, or None if it is empty."""
        bits = map(self.get_bit, range(self.rows * self.columns))
        mover = board.mover
        return [mover if bit & board.mine else 1 - mover if bit & board.theirs else None for bit in bits]

    def find_winning_moves(self, board: Board) -> list[Move]:
        return [move for move in self.get_moves(board) if self.is_lost(self.apply_move(board, move))]

    def find_threats(self, board: Board) -> list[Move]:
        """Return the moves with which the opponent would win if it were their turn."""
        return self.find_winning_moves(Board(board.theirs, board.mine, board.plies + 1))
