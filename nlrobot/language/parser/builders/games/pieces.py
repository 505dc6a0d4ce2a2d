"""Builders for the segments of a chess or checkers move: squares, pieces and verbs."""

import itertools
from dataclasses import dataclass, replace
from enum import Enum, auto

from nlrobot.ir.games import TAKES, MoveAttribute, MoveConstraint, MoveConstraints
from nlrobot.language.errors import RejectionError
from nlrobot.language.parser.builders.context import BuildContext, WeightedParse, builder
from nlrobot.language.parser.costs import Cost

FILES = "abcdefgh"
MOVE_OR_CAPTURE_VERBS = ("take", "jump")
_KING_AND_QUEEN = {"king", "queen"}


class SegmentRole(Enum):
    """The role of a move segment. Segment order determines origin and destination."""

    PIECE = auto()
    WITH = auto()
    BARE = auto()  # A square, rank or file with no preposition. ON, FROM and TO are the same with a preposition.
    ON = auto()
    FROM = auto()
    TO = auto()
    CAPTURE = auto()
    DIRECTION = auto()
    NOTATION = auto()
    EXTRA = auto()


@dataclass(frozen=True, slots=True)
class ParsedTraits:
    details: MoveConstraints
    is_own_piece: bool = False


@dataclass(frozen=True, slots=True)
class MoveSegment:
    role: SegmentRole
    details: MoveConstraints = ()
    word: str = ""  # The capture verb, "mine" for the user's own piece, or the notation text.
    has_connective: bool = False


@dataclass(frozen=True, slots=True)
class SquareDistance:
    square_count: int
    has_unit: bool


def _get_file(context: BuildContext) -> str:
    """Return the file letter, or an empty string for the "i" of larger boards."""
    number = int(context.get_value("FILE_LETTER") or context.get_value("SPOKEN_FILE"))
    return FILES[number - 1 : number]


def _format_square_number(number: float) -> str:
    if not (0 < number < 100 and number.is_integer()):
        raise RejectionError("There is no such square on the board.")
    return f"{number:.0f}"


def _collect_details(context: BuildContext) -> MoveConstraints:
    return tuple(detail for child in context.get_all(ParsedTraits) for detail in child.details)


def has_trait(details: MoveConstraints, *traits: MoveAttribute) -> bool:
    return any(detail.attribute in traits for detail in details)


@builder
def build_cell_name(context: BuildContext) -> ParsedTraits | None:
    number = context.find_first(float)
    if not (file := _get_file(context)) or (context.has_token("SPOKEN_FILE") and (number or 0) > 8):
        return None
    rank = context.get_value("SPOKEN_RANK") if number is None else _format_square_number(number)
    return ParsedTraits((MoveConstraint(MoveAttribute.SQUARE, file + rank),))


@builder
def build_square_number(context: BuildContext) -> WeightedParse | None:
    if context.first_word == "with":
        return None  # Reject a number after "with", which identifies the moving piece, as in "jump with 6".
    # Penalise a square number, so that "a 4" is parsed as the square a4 and not as an article and a number.
    return WeightedParse(
        ParsedTraits((MoveConstraint(MoveAttribute.SQUARE, _format_square_number(context.get_first(float))),)),
        Cost.WEAK_PENALTY,
    )


@builder
def build_rank_or_file(context: BuildContext) -> WeightedParse | None:
    if not context.has_token("FILE_LETTER"):
        rank = context.get_value("ORDINAL") or _format_square_number(context.get_first(float))
        return WeightedParse(ParsedTraits((MoveConstraint(MoveAttribute.RANK, rank),)), Cost.NEUTRAL)
    may_be_article = _get_file(context) == "a" and not context.has_token("FILE_WORD")
    if not _get_file(context) or (may_be_article and not _may_be_file_a(context)):
        return None
    return WeightedParse(
        ParsedTraits((MoveConstraint(MoveAttribute.FILE, _get_file(context)),)),
        Cost.NEUTRAL if context.has_token("FILE_WORD") else Cost.WEAK_PENALTY,
    )


def _may_be_file_a(context: BuildContext) -> bool:
    """Return whether "a" may be a file, as in "rook a to d1" and "rook a d1", and not an article, as in "a pawn"."""
    next_word = [*context.sentence.texts[context.span.stop : context.span.stop + 1], ""][0]
    return next_word in ("", "to", "takes", "captures", "x", ",", *FILES)


@builder
def build_piece_qualifier(context: BuildContext) -> ParsedTraits | None:
    if context.has_token("FILE_LETTER"):
        # "The a pawn" and "my a-pawn" specify the file, but "a pawn" is any pawn.
        index, words = context.span.stop - 1, context.sentence.words
        has_determiner = index and words[index - 1].text in ("the", "my", "your", "our")
        is_hyphenated = context.sentence.line[words[index].end :].startswith("-")
        if not _get_file(context) or (words[index].text == "a" and not (has_determiner or is_hyphenated)):
            return None
        return ParsedTraits((MoveConstraint(MoveAttribute.FILE, _get_file(context)),))
    return build_piece_location(context)


@builder
def build_piece_location(context: BuildContext) -> ParsedTraits:
    traits_by_token = {"PIECE_SIDE": MoveAttribute.SIDE, "WING": MoveAttribute.WING, "OF_THE": MoveAttribute.HOME}
    traits_by_token |= {
        "SHADE": MoveAttribute.SQUARE_COLOUR,
        "PIECE_COLOUR": MoveAttribute.COLOUR,
        "PIECE_KIND": MoveAttribute.IN_FRONT_OF,
    }
    details = [
        MoveConstraint(trait, word)
        for token_type, trait in traits_by_token.items()
        for word in context.get_values(token_type)
    ]
    details += [
        MoveConstraint(MoveAttribute.SQUARE, _format_square_number(number)) for number in context.get_all(float)
    ]
    return ParsedTraits((*details, *_collect_details(context)))


@builder
def build_piece(context: BuildContext) -> WeightedParse | None:
    details, piece_type, reference = (
        _collect_details(context),
        context.get_value("PIECE_KIND"),
        context.get_value("THAT_PIECE"),
    )
    home_files = {detail.value for detail in details if detail.attribute is MoveAttribute.HOME}
    if (home_files and piece_type in ("", *_KING_AND_QUEEN)) or (home_files - _KING_AND_QUEEN and piece_type != "pawn"):
        return None
    if (
        home_files - _KING_AND_QUEEN
    ):  # Before another piece name, "king" or "queen" gives the wing, as in "the queen's bishop's pawn".
        details = tuple(
            replace(detail, attribute=MoveAttribute.WING)
            if detail.attribute is MoveAttribute.HOME and detail.value in _KING_AND_QUEEN
            else detail
            for detail in details
        )
    if any(word in FILES and next_word == "one" for word, next_word in itertools.pairwise(context.texts)):
        return WeightedParse(
            ParsedTraits(details), Cost.STRONG_PENALTY
        )  # Penalise "one" as a pronoun after a file letter, so that "g one" is parsed as the square g1.
    details += (MoveConstraint(MoveAttribute.PIECE_TYPE, piece_type),) if piece_type else ()
    reference = reference or ("that" if context.has_token("THIS_ONE") else "")
    details += (MoveConstraint(MoveAttribute.REFERENCE, reference),) if reference else ()
    # Penalise a bare "one", which is more likely a number than a pronoun.
    return WeightedParse(
        ParsedTraits(details, context.has_token("MY_OWN")),
        Cost.STRONG_PENALTY if context.texts == ["one"] else Cost.NEUTRAL,
    )


@builder
def build_named_piece(context: BuildContext) -> MoveSegment:
    return MoveSegment(SegmentRole.PIECE, _collect_details(context))


@builder
def build_with_piece(context: BuildContext) -> MoveSegment:
    return MoveSegment(SegmentRole.WITH, _collect_details(context))


@builder
def build_at_square(context: BuildContext) -> WeightedParse:
    roles = {"ON_SQUARE": SegmentRole.ON, "FROM_SQUARE": SegmentRole.FROM, "ONTO": SegmentRole.TO}
    role = next((role for token_type, role in roles.items() if context.has_token(token_type)), SegmentRole.BARE)
    # Penalise a standalone ON segment, so that its square binds to a piece if possible.
    return WeightedParse(
        MoveSegment(role, _collect_details(context)), Cost.WEAK_PENALTY if role is SegmentRole.ON else Cost.NEUTRAL
    )


@builder
def build_misheard_to(context: BuildContext) -> MoveSegment:
    return MoveSegment(SegmentRole.TO, _collect_details(context))


@builder
def build_at_line(context: BuildContext) -> WeightedParse:
    return build_at_square(context)


@builder
def build_capture(context: BuildContext) -> WeightedParse | None:
    details, verb = _collect_details(context), context.get_value("CAPTURES")
    if context.first_word == context.texts[-1] == "over":
        return None  # Reject a bare "over", which is not a capture in "it is over".
    if context.has_token("FILE_LETTER"):
        if not _get_file(context) or (_get_file(context) == "a" and not context.is_sentence_end):
            return None
        details = (MoveConstraint(MoveAttribute.FILE, _get_file(context)),)
    if any(child.is_own_piece for child in context.get_all(ParsedTraits)):
        return (
            WeightedParse(MoveSegment(SegmentRole.CAPTURE, details, "mine"), Cost.NEUTRAL)
            if verb in MOVE_OR_CAPTURE_VERBS
            else None
        )
    details += (MoveConstraint(MoveAttribute.REFERENCE, "last"),) * (verb == "back")
    captured_details = tuple(replace(detail, is_of_captured=True) for detail in details)
    # Prefer the parse in which the verb's object is the captured piece.
    return WeightedParse(
        MoveSegment(SegmentRole.CAPTURE, (TAKES, *captured_details), verb),
        Cost.WEAK_BONUS if context.get_all(ParsedTraits) else Cost.NEUTRAL,
    )


@builder
def build_promotion(context: BuildContext) -> MoveSegment:
    piece_type = context.get_value("PIECE_KIND") or context.get_value("PROMOTES")
    mover_details = tuple(
        detail for detail in _collect_details(context) if detail.attribute is not MoveAttribute.REFERENCE
    )
    located_details = tuple(
        replace(detail, attribute=MoveAttribute.AT) if detail.attribute is MoveAttribute.SQUARE else detail
        for detail in mover_details
    )
    return MoveSegment(
        SegmentRole.EXTRA,
        (MoveConstraint(MoveAttribute.PROMOTION, piece_type.replace("castle", "rook")), *located_details),
    )


@builder
def build_move_segment(context: BuildContext) -> MoveSegment:
    traits_by_token = {
        "CASTLES": MoveAttribute.CASTLES,
        "CASTLES_WING": MoveAttribute.CASTLES,
        "WING": MoveAttribute.CASTLES,
    }
    traits_by_token |= {
        "EN_PASSANT": MoveAttribute.EN_PASSANT,
        "GIVES": MoveAttribute.CHECK,
        "SO_MANY_JUMPS": MoveAttribute.JUMPS,
    }
    token_type = next(filter(context.has_token, traits_by_token))
    return MoveSegment(
        SegmentRole.EXTRA, (MoveConstraint(traits_by_token[token_type], context.get_value(token_type)),), token_type
    )


@builder
def build_square_distance(context: BuildContext) -> SquareDistance | None:
    number = next(iter(context.get_all(float)), 1.0)
    has_unit = context.has_token("SQUARES") or context.has_token("ONE_SQUARE")
    return SquareDistance(int(number), has_unit) if number in range(1, 8) else None


@builder
def build_move_direction(context: BuildContext) -> MoveSegment:
    distance = context.find_first(SquareDistance)
    detail = MoveConstraint(
        MoveAttribute.DIRECTION, context.get_value("PIECE_WAY"), count=distance.square_count if distance else 0
    )
    is_bare_number = distance and not (distance.has_unit or context.has_token("PIECE_WAY"))
    return MoveSegment(SegmentRole.DIRECTION, (detail,), "number" if is_bare_number else "")


@builder
def build_move_notation(context: BuildContext) -> MoveSegment:
    return MoveSegment(SegmentRole.NOTATION, word=context.get_value("WRITTEN_MOVE"))
