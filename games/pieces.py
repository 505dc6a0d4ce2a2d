"""Base types for games that move and capture pieces on a chequered board."""

from abc import abstractmethod
from typing import NamedTuple

from nlrobot.games.game import Board, BoardStyle, Game, Move, MoveKind, SetupError

FILES = "abcdefgh"


class Piece(NamedTuple):
    seat: int
    kind: str


class MoveInfo(NamedTuple):
    """The attributes of a move that a description can refer to."""

    kind: str
    path: tuple[int, ...]  # the origin, then each landing square
    captured: tuple[int, ...] = ()  # squares of the captured pieces
    promotion: str = ""
    castling_rook: int | None = None  # the rook's square
    gives_check: bool = False


def get_square_name(square: int) -> str:
    return f"{FILES[square % 8]}{8 - square // 8}"


SQUARES = {get_square_name(square): square for square in range(64)}


class PieceGame(Game):
    """A game whose first player starts at the bottom. Each rule is identified by a key, such as "stalemate"."""

    rows = columns = 8
    style = BoardStyle.CHEQUERED
    colours: tuple[str, str]  # indexed by seat
    numbered_squares: tuple[int, ...] = ()  # square index for each notation number, if any

    @property
    def max_plies(self) -> int:
        return 20_000  # This limit is unreachable, because a game without progress is drawn earlier.

    def get_move_kind(self, board: Board) -> MoveKind:
        return MoveKind.MOVE

    def find_threats(self, board: Board) -> list[Move]:
        return []  # A threat in these games has no single square to block.

    def is_lost(self, board: Board) -> bool:
        return self.get_end_reason(board) in ("checkmate", "no moves")

    def is_drawn(self, board: Board) -> bool:
        return self.get_end_reason(board) not in ("", "checkmate", "no moves")

    def evaluate(self, board: Board) -> int:
        return sum(self.evaluate_terms(board).values())

    def get_path(self, move: Move) -> tuple[int, ...]:
        return move

    def find_checked_king(self, board: Board) -> int | None:
        return None

    def parse_move(self, board: Board, text: str) -> Move:
        """Parse `text` as standard or coordinate notation. Raises SetupError if illegal."""
        translation = str.maketrans("0", "O", "+#x-=")
        moves = self.get_moves(board)
        for move in moves:
            names = self.format_notation(board, move), self.format_coordinates(move)
            if text.translate(translation) in (name.translate(translation) for name in names):
                return move
        raise SetupError(f"It can be {', '.join(self.format_notation(board, move) for move in moves)}.")

    def format_coordinates(self, move: Move) -> str:
        return "".join(map(get_square_name, move))

    @abstractmethod
    def get_end_reason(self, board: Board) -> str:
        """Return the reason that the game is over, or "" if it is not."""

    @abstractmethod
    def evaluate_terms(self, board: Board) -> dict[str, int]:
        """Return the evaluation terms for the player to move; a pawn or man is 100."""

    @abstractmethod
    def get_pieces(self, board: Board) -> dict[int, Piece]: ...

    @abstractmethod
    def get_move_info(self, board: Board, move: Move) -> MoveInfo: ...

    @abstractmethod
    def format_notation(self, board: Board, move: Move) -> str: ...

    @abstractmethod
    def get_illegal_moves(self, board: Board) -> dict[Move, str]:
        """Map each pseudo-legal but illegal move to the key of the rule that it violates."""
