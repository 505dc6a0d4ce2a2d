"""Explanations of why no legal chess or checkers move matches a description."""

from nlrobot.games.pieces import FILES, get_square_name
from nlrobot.ir.games import MoveAttribute, MoveConstraint, MoveConstraints
from nlrobot.language.rendering.actions import capitalise_sentence
from nlrobot.session.games.moves.grid_resolver import format_alternatives
from nlrobot.session.games.moves.piece_matcher import PIECE_TRAITS, PieceMatcher
from nlrobot.session.games.rendering.names import format_move, get_game_messages

_EFFECT_ATTRIBUTES = MoveAttribute.PROMOTION, MoveAttribute.CHECK


def explain_illegal_move(details: MoveConstraints, matcher: PieceMatcher) -> str:
    game, attributes = matcher.game, {constraint.attribute for constraint in details}
    messages, illegal_moves = get_game_messages(game.name, "faults"), game.get_illegal_moves(matcher.board)
    violations = [illegal_moves[move] for move in matcher.filter_moves(details, illegal_moves)]
    if "must jump" in violations:
        jumps = format_alternatives([format_move(game, move) for move in game.get_moves(matcher.board)])
        return f"{messages['must jump']} You can play {jumps}."
    if MoveAttribute.CASTLES in attributes:
        if len({*violations}) > 1:
            return " ".join(dict.fromkeys(messages[violation] for violation in violations))
        moves = (*illegal_moves, *game.get_moves(matcher.board))
        if not any(matcher.get_move_info(move).castling_rook is not None for move in moves):
            return messages["castling after moving"]
        return messages[violations[0]] if violations else "You can't castle like that."
    if not attributes & {MoveAttribute.TO, MoveAttribute.DIRECTION}:
        violations = [violation for violation in violations if violation != "backward" and "castling" not in violation]
    if violations:
        return messages[violations[0]]
    if not (origins := matcher.find_origins(details)):
        return _explain_missing_piece(details, matcher)
    if MoveAttribute.EN_PASSANT in attributes:
        return messages["no en passant"]
    return _explain_occupied_square(details, matcher) or _explain_unreachable(details, origins, matcher)


def _get_attribute_value(constraints: MoveConstraints, attribute: MoveAttribute, is_captured: bool = False) -> str:
    return next(
        (
            constraint.value
            for constraint in constraints
            if (constraint.attribute, constraint.is_of_captured) == (attribute, is_captured)
        ),
        "",
    )


def _get_destinations(constraints: MoveConstraints) -> list[str]:
    return [
        constraint.value
        for constraint in constraints
        if constraint.attribute is MoveAttribute.TO and not constraint.count and constraint.value not in FILES
    ]


def _format_square_label(name: str, matcher: PieceMatcher) -> str:
    """Return `name`, followed by its algebraic square if it is a checkers number."""
    return f"{name} ({get_square_name(matcher.parse_square(name))})" if name.isdigit() else name


def _explain_missing_piece(constraints: MoveConstraints, matcher: PieceMatcher) -> str:
    piece_type, square_name = (
        _get_attribute_value(constraints, MoveAttribute.PIECE_TYPE),
        _get_attribute_value(constraints, MoveAttribute.SQUARE),
    )
    own_colour = matcher.game.colours[matcher.board.mover]
    if _get_attribute_value(constraints, MoveAttribute.COLOUR) not in ("", own_colour):
        return f"You are playing {own_colour}."
    if square_name:
        piece = matcher.pieces.get(matcher.parse_square(square_name))
        if piece and piece.seat != matcher.board.mover:
            return f"The {piece.kind} on {_format_square_label(square_name, matcher)} is not yours."
        piece_name = piece_type or ("such piece" if piece else "piece")
        return f"You have no {piece_name} on {_format_square_label(square_name, matcher)}."
    if piece_type and not matcher.find_origins((MoveConstraint(MoveAttribute.PIECE_TYPE, piece_type),)):
        return f"You have no {piece_type}."
    return f"You have no such {piece_type or 'piece'}."


def _explain_occupied_square(constraints: MoveConstraints, matcher: PieceMatcher) -> str:
    destinations, capture_square = (
        _get_destinations(constraints),
        _get_attribute_value(constraints, MoveAttribute.SQUARE, is_captured=True),
    )
    for square_name in filter(None, [*destinations, capture_square]):
        piece = matcher.pieces.get(matcher.parse_square(square_name))
        if piece and piece.seat == matcher.board.mover:
            return f"Your own {piece.kind} is on {_format_square_label(square_name, matcher)}."
        if piece and square_name in destinations and matcher.game.numbered_squares:
            label = _format_square_label(square_name, matcher)
            return f"{capitalise_sentence(label)} is not empty. To take a piece, jump it."
    return ""


def _explain_unreachable(constraints: MoveConstraints, origins: list[int], matcher: PieceMatcher) -> str:
    attributes, piece_types = (
        {item.attribute for item in constraints},
        {matcher.pieces[square].kind for square in origins},
    )
    piece_type = next(iter(piece_types)) if len(piece_types) == 1 else "piece"
    selectors = {constraint.attribute for constraint in constraints if not constraint.is_of_captured} & {
        *PIECE_TRAITS,
        MoveAttribute.SIDE,
    } - {MoveAttribute.PIECE_TYPE}
    prefix = f"No {'such ' if selectors else ''}{piece_type} of yours can"
    if not origins[1:]:
        prefix = f"Your {piece_type} on {get_square_name(origins[0])} can't"
    base_constraints = tuple(item for item in constraints if item.attribute not in _EFFECT_ATTRIBUTES)
    if matcher.filter_moves(base_constraints, matcher.game.get_moves(matcher.board)):
        if MoveAttribute.PROMOTION in attributes:
            return get_game_messages(matcher.game.name, "faults")["no promotion"]
        is_mate = _get_attribute_value(constraints, MoveAttribute.CHECK) == "mate"
        return f"{prefix} give check{'mate' if is_mate else ''} {'like that' if base_constraints[1:] else 'now'}."
    if MoveAttribute.JUMPS in attributes:
        jump_count = _get_attribute_value(constraints, MoveAttribute.JUMPS)
        return f"{prefix} take {jump_count} pieces{' like that' if base_constraints[1:] else ''}."
    if MoveAttribute.TAKES in attributes:
        return _explain_illegal_capture(base_constraints, prefix, matcher)
    hint = get_game_messages(matcher.game.name, "pieces").get(piece_type, "")
    if not (destinations := _get_destinations(constraints)):
        qualifier = " like that" if attributes & {MoveAttribute.DIRECTION, MoveAttribute.TO} else ""
        return f"{prefix} move{qualifier}. {hint}".strip()
    hint = next(filter(None, (_explain_obstruction(item, destinations[-1], matcher) for item in origins)), hint)
    qualifier = " like that" if destinations[1:] or MoveAttribute.DIRECTION in attributes else ""
    return f"{prefix} get to {_format_square_label(destinations[-1], matcher)}{qualifier}. {hint}".strip()


def _explain_illegal_capture(constraints: MoveConstraints, prefix: str, matcher: PieceMatcher) -> str:
    piece_type = _get_attribute_value(constraints, MoveAttribute.PIECE_TYPE, is_captured=True)
    verb = "jump" if matcher.game.numbered_squares else "take"
    qualifier = (
        " like that"
        if any(constraint.attribute in (MoveAttribute.TO, MoveAttribute.DIRECTION) for constraint in constraints)
        else ""
    )
    target_constraints = [constraint for constraint in constraints if constraint.is_of_captured]
    squares = [constraint.value for constraint in target_constraints if constraint.attribute is MoveAttribute.SQUARE]
    if not squares:
        target_text = (
            "anything"
            if not target_constraints
            else f"a {piece_type}"
            if piece_type and not target_constraints[1:]
            else "that"
        )
        return f"{prefix} {verb} {target_text}{qualifier}."
    square_name, piece = squares[0], matcher.pieces.get(matcher.parse_square(squares[0]))
    if not (piece or matcher.game.numbered_squares):
        return f"There is nothing on {square_name} to take."
    if (
        piece
        and piece_type
        and not matcher.matches_piece(
            MoveConstraint(MoveAttribute.PIECE_TYPE, piece_type), matcher.parse_square(square_name)
        )
    ):
        return f"The piece on {square_name} is a {piece.kind}, not a {piece_type}."
    if squares[1:]:
        return f"{prefix} {verb} like that."
    target_text = f"the {piece.kind} on" if piece else "to"
    return f"{prefix} {verb} {target_text} {_format_square_label(square_name, matcher)}{qualifier}."


def _explain_obstruction(start_square: int, square_name: str, matcher: PieceMatcher) -> str:
    end_square, piece_type = matcher.parse_square(square_name), matcher.pieces[start_square].kind
    row_delta, column_delta = end_square // 8 - start_square // 8, end_square % 8 - start_square % 8
    is_straight, is_diagonal = not (row_delta and column_delta), abs(row_delta) == abs(column_delta)
    forward_distance = row_delta * (1 if matcher.board.mover else -1)
    can_slide = {"rook": is_straight, "bishop": is_diagonal, "queen": is_straight or is_diagonal}
    if not (can_slide | {"pawn": not column_delta and forward_distance in (1, 2)}).get(piece_type):
        return ""
    step = (end_square - start_square) // max(abs(row_delta), abs(column_delta))
    for square in range(start_square + step, end_square + step * (piece_type == "pawn"), step):
        if square in matcher.pieces:
            return f"The {matcher.pieces[square].kind} on {get_square_name(square)} is in the way."
    return ""
