"""Builders that assemble a chess or checkers move, resolved later against the board."""

import itertools
import re
from dataclasses import dataclass, replace

from nlrobot.ir.games import (
    PAWN,
    TAKES,
    GameOperation,
    GameRequest,
    MoveAttribute,
    MoveConstraint,
    MoveConstraints,
    MoveDescription,
    PlayMove,
)
from nlrobot.ir.statements import SmallTalk
from nlrobot.language.lexer.move_notation import NOTATION
from nlrobot.language.parser.builders.context import (
    BuildContext,
    StatementList,
    WeightedParse,
    builder,
    make_statements,
)
from nlrobot.language.parser.builders.games.pieces import (
    MOVE_OR_CAPTURE_VERBS,
    MoveSegment,
    ParsedTraits,
    SegmentRole,
    has_trait,
)
from nlrobot.language.parser.costs import Cost

_PIECE_TYPES = {"k": "king", "q": "queen", "r": "rook", "b": "bishop", "n": "knight", "p": "pawn"}
_MAX_SEGMENTS = 14  # The longest checkers jump has ten squares.
_ROLES_AFTER_NOTATION = SegmentRole.EXTRA, SegmentRole.WITH, SegmentRole.CAPTURE, SegmentRole.TO


@dataclass(frozen=True, slots=True)
class MovePhrase:
    segments: tuple[MoveSegment, ...]


@builder
def build_move_phrase(context: BuildContext) -> MovePhrase | None:
    preceding_segments = context.get_first(MovePhrase).segments if context.get_all(MovePhrase) else ()
    segment = replace(context.get_first(MoveSegment), has_connective=context.has_token("LINK"))
    if len(preceding_segments) >= _MAX_SEGMENTS or (
        preceding_segments and not _can_follow(preceding_segments, segment)
    ):
        return None
    return MovePhrase((*preceding_segments, segment))


def _can_follow(preceding_segments: tuple[MoveSegment, ...], segment: MoveSegment) -> bool:
    roles, last_segment = {other_segment.role for other_segment in preceding_segments}, preceding_segments[-1]
    if SegmentRole.NOTATION in roles or segment.role is SegmentRole.NOTATION:
        return (
            last_segment.role is SegmentRole.PIECE
            if segment.role is SegmentRole.NOTATION
            else segment.role in _ROLES_AFTER_NOTATION
        )
    if segment.role is SegmentRole.PIECE:
        return _is_promotion_piece(preceding_segments, segment) or (
            roles == {SegmentRole.EXTRA} and not segment.has_connective
        )
    if segment.role is SegmentRole.DIRECTION and segment.word == "number":
        return len(preceding_segments) == 1 and PAWN in last_segment.details and segment.details[0].count <= 2
    if segment.role is SegmentRole.DIRECTION:
        return last_segment.role is SegmentRole.DIRECTION or not segment.has_connective
    if segment.role is SegmentRole.BARE and not has_trait(segment.details, MoveAttribute.SQUARE):
        return roles == {SegmentRole.PIECE}
    return not (segment.role is SegmentRole.WITH and roles & {SegmentRole.PIECE, SegmentRole.WITH})


def _is_promotion_piece(preceding_segments: tuple[MoveSegment, ...], segment: MoveSegment) -> bool:
    """Return whether `segment` names a promotion piece, as in "e7 to e8 queen" or "promote, queen"."""
    last_details = preceding_segments[-1].details[-1:]
    is_piece_type = [detail.attribute for detail in segment.details] == [MoveAttribute.PIECE_TYPE]
    is_back_rank = has_trait(last_details, MoveAttribute.SQUARE) and re.fullmatch("[a-h][18]", last_details[0].value)
    return is_piece_type and bool(is_back_rank or has_trait(last_details, MoveAttribute.PROMOTION))


def _parse_notation(text: str) -> list[MoveDescription]:
    """Return the move descriptions for the algebraic notation `text`.

    Lowercase b is the pawn's file and uppercase B is the bishop; the opposite interpretation needs confirmation.
    """
    notation_match = NOTATION.fullmatch(text)
    assert notation_match
    groups = {name: (value or "").lower() for name, value in notation_match.groupdict().items()}
    suffix: tuple[MoveConstraint, ...] = (
        (MoveConstraint(MoveAttribute.CHECK, "mate" if groups["gives"] == "#" else "check"),) if groups["gives"] else ()
    )
    if groups["castles"]:
        wing = "queen" if len(groups["castles"].replace("-", "")) == 3 else "king"
        return [MoveDescription((MoveConstraint(MoveAttribute.CASTLES, wing), *suffix))]
    if groups["path"]:
        origin_square, *destination_squares = re.findall("[a-h][1-8]", groups["path"])
        return [
            MoveDescription(
                (
                    MoveConstraint(MoveAttribute.SQUARE, origin_square),
                    *(MoveConstraint(MoveAttribute.TO, square) for square in destination_squares),
                )
            )
        ]
    destination = (
        MoveConstraint(MoveAttribute.SQUARE, groups["to"], True)
        if groups["takes"]
        else MoveConstraint(MoveAttribute.TO, groups["to"])
    )
    suffix += ((TAKES,) if groups["takes"] else ()) + (destination,)
    suffix += (MoveConstraint(MoveAttribute.PROMOTION, _PIECE_TYPES[groups["becomes"]]),) if groups["becomes"] else ()
    suffix += (MoveConstraint(MoveAttribute.EN_PASSANT),) if groups["passing"] else ()

    def make_description(piece_letter: str, file: str, needs_confirmation: bool = False) -> MoveDescription:
        rank = groups["rank"]
        prefix = (
            [MoveConstraint(MoveAttribute.PIECE_TYPE, _PIECE_TYPES[piece_letter or "p"])]
            if piece_letter or not rank
            else []
        )
        if file and rank:
            prefix += [MoveConstraint(MoveAttribute.SQUARE, file + rank)]
        elif file or rank:
            prefix += [MoveConstraint(MoveAttribute.FILE, file) if file else MoveConstraint(MoveAttribute.RANK, rank)]
        return MoveDescription((*prefix, *suffix), needs_confirmation)

    if groups["kind"] or groups["file"] != "b" or groups["becomes"]:
        return [make_description(groups["kind"], groups["file"])]
    if not groups["rank"] and groups["to"][0] not in "ac":
        return [
            make_description("b", ""),
            make_description("", "b", True),
        ]  # Prefer the bishop, because a b-pawn can capture only on the a and c files.
    is_capital = text[0] == "B" and not (groups["rank"] and "-" in text)
    is_ambiguous = text.isupper() or not (is_capital or groups["takes"] or groups["rank"])
    pawn, bishop = (
        make_description("", "b", is_capital and not is_ambiguous),
        make_description("b", "", not (is_capital or is_ambiguous)),
    )
    return [pawn, bishop] if groups["takes"] or groups["rank"] else [bishop, pawn]


def _resolve_segments(segments: tuple[MoveSegment, ...]) -> MoveConstraints | None:
    """Return the constraints of `segments` with a role for each square, or None if they are not a piece move."""
    details: list[MoveConstraint] = []
    for index, segment in enumerate(segments):
        preceding_segments, following_segments = segments[:index], segments[index + 1 :]
        if segment.role is SegmentRole.PIECE and _is_promotion_piece(
            preceding_segments or (MoveSegment(SegmentRole.PIECE),), segment
        ):
            details.append(MoveConstraint(MoveAttribute.PROMOTION, segment.details[0].value.replace("castle", "rook")))
        elif segment.role in (SegmentRole.PIECE, SegmentRole.BARE, SegmentRole.ON) and not _is_past_origin(
            preceding_segments
        ):
            is_origin = _has_destination(following_segments) or (
                segment.role is not SegmentRole.BARE
                and any(other_segment.role is SegmentRole.CAPTURE for other_segment in following_segments)
            )
            details += (
                replace(detail, attribute=MoveAttribute.AT)
                if detail.attribute is MoveAttribute.SQUARE and not is_origin
                else detail
                for detail in segment.details
            )
        elif segment.role in (SegmentRole.BARE, SegmentRole.ON, SegmentRole.TO):
            (location,) = segment.details
            if segment.role is not SegmentRole.TO and preceding_segments[-1].role is SegmentRole.CAPTURE:
                details.append(replace(location, is_of_captured=True))
            else:
                details.append(
                    MoveConstraint(MoveAttribute.TO, location.value, count=location.attribute is MoveAttribute.RANK)
                )
        else:
            details += segment.details
    return _normalise_details(tuple(dict.fromkeys(details)) if segments[:1] else (), segments)


def _is_past_origin(preceding_segments: tuple[MoveSegment, ...]) -> bool:
    """Return whether a square that follows `preceding_segments` cannot be the origin square."""
    return any(
        segment.role in (SegmentRole.CAPTURE, SegmentRole.TO, SegmentRole.DIRECTION, SegmentRole.NOTATION)
        or has_trait(segment.details, MoveAttribute.SQUARE, MoveAttribute.CASTLES)
        for segment in preceding_segments
    )


def _has_destination(following_segments: tuple[MoveSegment, ...]) -> bool:
    return any(
        segment.role in (SegmentRole.TO, SegmentRole.DIRECTION, SegmentRole.NOTATION)
        or (
            segment.role in (SegmentRole.BARE, SegmentRole.ON, SegmentRole.CAPTURE)
            and has_trait(segment.details, MoveAttribute.SQUARE)
        )
        for segment in following_segments
    )


def _normalise_details(details: MoveConstraints, segments: tuple[MoveSegment, ...]) -> MoveConstraints | None:
    first_segment, mover_details = segments[0], tuple(detail for detail in details if not detail.is_of_captured)
    if MoveConstraint(MoveAttribute.PIECE_TYPE, "castle") in mover_details and first_segment.role is SegmentRole.PIECE:
        directions = {
            detail.value for detail in mover_details if detail.attribute is MoveAttribute.DIRECTION and not detail.count
        }
        has_target = has_trait(
            mover_details,
            MoveAttribute.AT,
            MoveAttribute.TO,
            MoveAttribute.TAKES,
            MoveAttribute.CHECK,
            MoveAttribute.DIRECTION,
        )
        if not has_target or directions & {"left", "right"}:
            return None  # Reject "castle" as a name for the rook, because here it is the verb.
    lacks_target = not has_trait(mover_details, MoveAttribute.TO, MoveAttribute.AT, MoveAttribute.TAKES)
    if (
        lacks_target
        and first_segment.role is SegmentRole.PIECE
        and first_segment.details == (MoveConstraint(MoveAttribute.REFERENCE, "that"),)
    ):
        return None  # Reject a pronoun with no target, because "move it forward" may be a robot command.
    may_be_non_capture = MoveConstraint(MoveAttribute.DIRECTION, "back") in mover_details or not has_trait(
        details, MoveAttribute.PIECE_TYPE
    )
    if first_segment.word == "take" and has_trait(mover_details, MoveAttribute.DIRECTION) and may_be_non_capture:
        # Reject "take" with a direction where it is not a capture, as in "take a left" or "take the knight back".
        return None
    if (
        first_segment.role is SegmentRole.BARE
        and has_trait(mover_details[:1], MoveAttribute.FILE)
        and has_trait(mover_details, MoveAttribute.TAKES, MoveAttribute.TO)
    ):
        details += (PAWN,) * (not has_trait(mover_details, MoveAttribute.PIECE_TYPE))
    return tuple(
        replace(detail, value="rook") if detail.value == "castle" else detail
        for detail in details
        if detail.is_of_captured or detail.attribute is not MoveAttribute.REFERENCE
    )


def _make_descriptions(phrase: MovePhrase, source_text: str) -> list[MoveDescription]:
    segments, first_segment = phrase.segments, phrase.segments[0]
    notation = [item.word for item in segments if item.role is SegmentRole.NOTATION]
    variants = [] if any(item.word == "mine" for item in segments) else [segments]
    variants += _reinterpret_as_non_capture(segments)
    resolved_variants = [details for details in map(_resolve_segments, variants) if details is not None]
    if notation:
        candidates = _parse_notation(notation[0])
        if (
            first_segment.role is SegmentRole.PIECE
            and MoveConstraint(MoveAttribute.PIECE_TYPE, "bishop") not in first_segment.details
        ):
            # After a piece name other than "bishop", interpret the letter b as a file.
            file_candidates = [item for item in candidates if item.constraints[0].value != "bishop"]
            candidates = [MoveDescription(item.constraints) for item in file_candidates] or candidates
        pairs = itertools.product(candidates, resolved_variants)
        return [_merge_details(item, extra_details) for item, extra_details in pairs]
    descriptions = [MoveDescription(details) for details in resolved_variants]
    if (
        first_segment.role is SegmentRole.BARE
        and first_segment.details == (MoveConstraint(MoveAttribute.FILE, "b"),)
        and segments[1:]
    ):
        bishop_details = _resolve_segments(
            (MoveSegment(SegmentRole.PIECE, (MoveConstraint(MoveAttribute.PIECE_TYPE, "bishop"),)), *segments[1:])
        )
        descriptions += [MoveDescription(bishop_details, "B" not in source_text)] if bishop_details else []
    return descriptions


def _reinterpret_as_non_capture(segments: tuple[MoveSegment, ...]) -> list[tuple[MoveSegment, ...]]:
    """Return the non-capturing variant of `segments`, or [] if there is none.

    Examples are "take my bishop to c4" and "my knight jumps to f3".
    """
    first_segment = segments[0]
    if not any(item.role in (SegmentRole.TO, SegmentRole.CAPTURE) for item in segments[1:]):
        return []
    if first_segment.word in (*MOVE_OR_CAPTURE_VERBS, "mine") and (
        mover_details := [detail for detail in first_segment.details if detail != TAKES]
    ):
        piece = MoveSegment(SegmentRole.PIECE, tuple(replace(item, is_of_captured=False) for item in mover_details))
        segments = (piece, *segments[1:])
    filtered_segments = tuple(item for item in segments if (item.word, item.details) != ("jump", (TAKES,)))
    return (
        [filtered_segments]
        if filtered_segments[0].role is SegmentRole.PIECE and filtered_segments != (first_segment, *segments[1:])
        else []
    )


def _merge_details(notation: MoveDescription, extra_details: MoveConstraints) -> MoveDescription:
    """Add `extra_details` to `notation`, dropping the implied pawn if a piece is named ("knight bd2")."""
    has_piece_type = any(
        detail.attribute is MoveAttribute.PIECE_TYPE and not detail.is_of_captured for detail in extra_details
    )
    filtered_details = (detail for detail in notation.constraints if not (has_piece_type and detail == PAWN))
    return replace(notation, constraints=(*filtered_details, *extra_details))


@builder
def build_piece_move(context: BuildContext) -> StatementList | WeightedParse | None:
    phrase = context.get_first(MovePhrase)
    first_segment, has_verb = phrase.segments[0], context.has_token("PLAYS") or context.has_token("I_PLAY")
    if first_segment.role is SegmentRole.DIRECTION and not {"square", "squares", "space", "spaces"} & {*context.texts}:
        # Accept only a bare side, which may answer a clarification question. Other direction phrases are robot
        # commands.
        side = first_segment.details[0]
        is_side = side.value in ("left", "right") and not side.count
        if has_verb or phrase.segments[1:] or not is_side or first_segment.word or "go" in context.texts:
            return None
        side_descriptions = (
            MoveDescription((side,)),
            MoveDescription((MoveConstraint(MoveAttribute.SIDE, side.value),)),
        )
        return make_statements(PlayMove((), descriptions=side_descriptions, may_be_turn=True))
    if not (
        descriptions := _make_descriptions(
            phrase, context.sentence.get_source_text(context.span.start, context.span.stop)
        )
    ):
        return None
    details = descriptions[0].constraints
    if colour := context.get_value("PIECE_COLOUR"):
        descriptions = [
            replace(item, constraints=(*item.constraints, MoveConstraint(MoveAttribute.COLOUR, colour)))
            for item in descriptions
        ]
    move = PlayMove((), descriptions=tuple(descriptions))
    if details and all(item.attribute is MoveAttribute.CHECK for item in details) and len(context.texts) < 3:
        # Mark a bare "check" as a guess, since it may only announce the last move. Outside a game it refers to a
        # challenge.
        return WeightedParse(make_statements(move.to_guess()), Cost.STRONG_BONUS)
    if context.has_token("AIMS") and not descriptions[0].has_square:
        return None  # A purpose clause is not verified, so reject a move that has one but names no square.
    context.discard(*context.get_all(ParsedTraits))  # the piece that the purpose names
    return make_statements(move)


@builder
def build_explicit_piece_move(context: BuildContext) -> StatementList | WeightedParse | None:
    """Build a piece move, if it is explicit: a bare number or side after a command is an argument."""
    first_segment = context.get_first(MovePhrase).segments[0]
    is_explicit = first_segment.role is SegmentRole.NOTATION or has_trait(
        first_segment.details, MoveAttribute.PIECE_TYPE, MoveAttribute.CASTLES
    )
    has_square = any(detail.value[:1].isalpha() for detail in first_segment.details)
    return build_piece_move(context) if is_explicit or (context.has_token("I_PLAY") and has_square) else None


@builder
def build_negated_move(context: BuildContext) -> StatementList | None:
    """Build a negated move, so that "don't play e4" is not parsed as a musical note."""
    (move,) = (negated := context.get_first(StatementList)).statements
    context.discard(negated)
    is_move = isinstance(move, PlayMove) and any(description.has_square for description in move.descriptions)
    return make_statements(SmallTalk("no move")) if is_move else None


@builder
def build_nth_move(context: BuildContext) -> WeightedParse | None:
    """Build a move from an ordinal that selects one of the moves listed in a clarification question."""
    if context.texts[-2:] == ["a", "second"]:
        return None
    return WeightedParse(
        make_statements(PlayMove((), choice_number=int(context.get_value("ORDINAL") or -1))), Cost.WEAK_BONUS
    )


@builder
def build_piece_game_request(context: BuildContext) -> StatementList | None:
    if (name := context.get_value("PIECE_REQUEST")) == "draw":
        return make_statements(GameRequest(GameOperation.OFFER_DRAW)) if context.is_question else None
    return make_statements(GameRequest(GameOperation(name)))
