"""IR nodes for games: setup, moves and requests."""

from dataclasses import dataclass, fields, replace
from enum import StrEnum, auto

HUMAN_OPPONENT = "friend"  # player name for a game between two humans
PIECE_GAMES = ("chess", "checkers")  # These games use MoveDescription and have a separate grammar.


class SquareConstraintType(StrEnum):
    """The type of a square constraint. Numbers are 1-based; negative ones count from the end."""

    ROW = auto()  # 0 is the middle row
    COLUMN = auto()
    MIDDLE = auto()  # The middle of the axis that no other constraint specifies.
    NTH = auto()  # The nth position on the axis that no other constraint specifies.
    NUMBER = auto()
    CORNER = auto()
    EDGE = auto()
    ANYWHERE = auto()
    APPROXIMATE_COLUMN = "about_column"  # A column that may be off by one, as in "two from the left".
    ABOVE = auto()  # ABOVE through OPPOSITE select a square `number` squares from `anchor`.
    BELOW = auto()
    LEFT_OF = auto()
    RIGHT_OF = auto()
    BESIDE = auto()
    OPPOSITE = auto()
    MY_PIECE = auto()  # The user's piece: `number` is -1 for the most recent piece, or 0 for any.
    YOUR_PIECE = auto()
    LAST_PIECE = auto()
    BLOCK = auto()
    WIN = auto()
    ANY_OF = auto()  # `anchor` holds the alternative parses
    ALL_OF = auto()


@dataclass(frozen=True, slots=True)
class SquareConstraint:
    constraint_type: SquareConstraintType
    number: int = 0
    anchor: tuple[SquareConstraint, ...] = ()


SquareSelector = tuple[SquareConstraint, ...]  # Selects the squares that satisfy all of its constraints.


class MoveAttribute(StrEnum):
    """An attribute of a chess or checkers move. Squares are written as "e4" or "11"."""

    PIECE_TYPE = "kind"  # PIECE_TYPE through SIDE describe the moving or the captured piece.
    COLOUR = auto()
    SQUARE = auto()
    FILE = auto()
    RANK = auto()
    WING = auto()  # kingside or queenside
    HOME = auto()  # The piece's starting position, as in "king's pawn" or "queen's knight".
    SQUARE_COLOUR = "shade"  # light or dark
    IN_FRONT_OF = auto()  # The value is a piece type.
    REFERENCE = "that"  # The value "that" or "last" refers to the piece that moved last.
    SIDE = auto()  # The piece's position relative to the other matching pieces.
    TO = auto()  # target square or file; a rank if `count` is 1
    AT = auto()  # the origin or the target square
    DIRECTION = "way"  # `count` is the distance in squares, if given
    TAKES = auto()
    JUMPS = auto()  # number of captured pieces
    PROMOTION = "becomes"
    CASTLES = auto()
    EN_PASSANT = auto()
    CHECK = "gives"  # check or checkmate


@dataclass(frozen=True, slots=True)
class MoveConstraint:
    attribute: MoveAttribute
    value: str = ""
    is_of_captured: bool = False
    count: int = 0


MoveConstraints = tuple[MoveConstraint, ...]
PAWN, TAKES = MoveConstraint(MoveAttribute.PIECE_TYPE, "pawn"), MoveConstraint(MoveAttribute.TAKES)


@dataclass(frozen=True, slots=True)
class MoveDescription:
    constraints: MoveConstraints
    is_guess: bool = False  # fallback match; requires user confirmation

    @property
    def has_square(self) -> bool:
        return any(
            constraint.attribute in (MoveAttribute.TO, MoveAttribute.AT, MoveAttribute.SQUARE)
            for constraint in self.constraints
        )


@dataclass(frozen=True, slots=True)
class PlayMove:
    target: SquareSelector
    origin: SquareSelector = ()  # The source square of a slide or a jump.
    piece: str = ""  # X or O, if specified
    may_be_turn: bool = False  # True if the input could also be a turn command, such as "left" alone.
    is_removal: bool = False  # True if the move removes a piece, as in "remove c3".
    is_correction: bool = False  # True if the move corrects the previous move, as in "I meant 9".
    is_tentative: bool = False  # True if the move is phrased as a question, as in "should I play 9?".
    descriptions: tuple[MoveDescription, ...] = ()  # replaces `target` in chess and checkers
    choice_number: int = 0  # selects among the moves listed in a prompt

    def to_guess(self) -> PlayMove:
        guesses = (replace(description, is_guess=True) for description in self.descriptions)
        return replace(self, descriptions=tuple(guesses))

    def add_annotation(self, annotation: PlayMove) -> PlayMove | None:
        """Merge `annotation` into this move, or return None if it is a separate move.

        Example: "Queen to h5. Check!"
        """
        extra_constraints = annotation.descriptions[0].constraints if annotation.descriptions else ()
        if not extra_constraints or any(
            item.attribute not in (MoveAttribute.CHECK, MoveAttribute.PROMOTION) for item in extra_constraints
        ):
            return None
        merged_descriptions = (
            replace(item, constraints=item.constraints + extra_constraints) for item in self.descriptions
        )
        return replace(self, descriptions=tuple(merged_descriptions))


@dataclass(frozen=True, slots=True)
class Throw:
    name: str


@dataclass(frozen=True, slots=True)
class ConfigureGame:
    """A request to start or reconfigure a game. Fields that are None are unchanged."""

    game: str | None = None
    starts: bool | None = None
    rematch: bool | None = None
    player: str | None = None
    piece: str | None = None  # the user's piece
    user_first: bool | None = None
    size: tuple[int, int] | None = None  # columns, rows
    best_of: int | None = None

    def merge(self, other: ConfigureGame) -> ConfigureGame | None:
        """Return the union of these settings and `other`, or None if they conflict."""
        specified_fields = {f.name: v for f in fields(other) if (v := getattr(other, f.name)) is not None}
        is_compatible = all(getattr(self, name) in (None, value) for name, value in specified_fields.items())
        return replace(self, **specified_fields) if is_compatible else None


@dataclass(frozen=True, slots=True)
class PlayTournament:
    players: tuple[str, ...] = ()  # two names, or empty for a round robin
    game_count: int | None = None
    game: str | None = None


@dataclass(frozen=True, slots=True)
class Train:
    opponent: str = "random"
    game_count: int | None = None
    learner: str | None = None


class GameOperation(StrEnum):
    TAKE_BACK = auto()
    RESIGN = auto()
    CLOSE_GAME = "put_away"
    YOUR_TURN = auto()
    EASIER = auto()
    HARDER = auto()
    HINT = auto()
    WHO_IS_WINNING = auto()
    WHY = auto()
    SHOW_BOARD = auto()
    DRAW_BOARD = auto()
    SCORE = auto()
    WHOSE_TURN = auto()
    HOW_TO_PLAY = auto()
    LIST_GAMES = auto()
    LIST_PLAYERS = auto()
    MATCHBOX = auto()
    IS_LEARNING = auto()
    PLOT_LEARNING = auto()
    RESET_LEARNING = "forget_learning"
    OFFER_DRAW = auto()
    AGREE_DRAW = auto()
    CLAIM_DRAW = auto()
    SWAP_SIDES = auto()
    LIST_MOVES = auto()
    MOVE_HISTORY = "moves_so_far"
    PGN = auto()


@dataclass(frozen=True, slots=True)
class GameRequest:
    operation: GameOperation
    game: str | None = None


GameStatement = PlayMove | Throw | ConfigureGame | PlayTournament | Train | GameRequest


def is_pgn(file_name: str) -> bool:
    return file_name.lower().endswith(".pgn")


def merge_move_parses(moves: list[PlayMove]) -> PlayMove:
    """Merge alternative parses into one move; no prompt is needed if they select one square."""
    if possible_turn := next((move for move in moves if move.may_be_turn), None):
        return possible_turn
    if descriptions := [description for move in moves for description in move.descriptions]:
        return replace(moves[0], descriptions=tuple(dict.fromkeys(descriptions)))
    alternatives = tuple(SquareConstraint(SquareConstraintType.ALL_OF, anchor=move.target) for move in moves)
    return replace(moves[0], target=(SquareConstraint(SquareConstraintType.ANY_OF, anchor=alternatives),))
