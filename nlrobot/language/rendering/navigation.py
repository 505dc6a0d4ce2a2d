"""Rendering of navigation, drawing and pen steps."""

from typing import assert_never

from nlrobot.ir.actions import HOME, GoTo, SelectPen, Sketch
from nlrobot.ir.destinations import POINT, Destination, NavigationMode
from nlrobot.ir.expressions import Expression, Parameter, VariableRef
from nlrobot.ir.quantities import Quantity, Unit
from nlrobot.language.rendering.quantities import format_number, format_quantity

_DETERMINERS = ("my", "our", "your", "his", "her", "their", "the", "this", "that")


def add_article(name: str) -> str:
    """Return `name` after "the", unless it starts with a determiner, as in "my house"."""
    first_word, _, remainder = name.partition(" ")
    return name if remainder and first_word in _DETERMINERS else f"the {name}"


def format_goal(goal: Destination, first_person: bool = True) -> str:
    if isinstance(goal, str):
        return goal if goal == HOME else add_article(goal)
    possessive, pronoun = ("my", "me") if first_person else ("your", "you")
    match goal.kind, goal.qualifier:
        case "named", name:
            # Quote the name in the second person, so that a saved rule parses in a world that does not define it.
            return add_article(name) if first_person else f'the place called "{name}"'
        case "part", "":
            return "the middle"
        case "part", region:
            return f"the {region} {'corner' if ' ' in region else 'edge'}"
        case "far side", _:
            return "the other side of the room"
        case "point", _:
            return "that point"
        case "back", _:
            return f"where {'I was' if first_person else 'you were'}"
        case landmark_type, "":
            return f"the {'nearest ' if landmark_type != 'obstacle' else ''}{landmark_type}"
        case landmark_type, side:
            sides = {"ahead": "ahead", "behind": f"behind {pronoun}"}
            return f"the {landmark_type} {sides.get(side, f'to {possessive} {side}')}"
    raise AssertionError(goal)


def format_navigation(step: GoTo, first_person: bool) -> tuple[str, str, str]:
    """Return the (verb, past-tense verb, complement) that describe `step`."""
    destination = format_goal(step.destination, first_person)
    if step.destination == POINT:
        destination = "x {} y {}".format(
            *(_format_coordinate(coordinate, first_person) for coordinate in step.coordinates)
        )
    if step.mode in (
        NavigationMode.PAST,
        NavigationMode.SHORT_OF,
    ):  # Omit "nearest", because these modes prefer the landmark ahead if there is one.
        destination = destination.replace("the nearest ", "the ")
    match step.mode:
        case NavigationMode.TO:
            return (
                "go",
                "went",
                f" {destination}" if destination == HOME and step.speed == 1 else f" to {destination}",
            )
        case NavigationMode.FACE:
            return "face", "faced", f" {destination}"
        case NavigationMode.BACK_TO:
            return "turn", "turned", f" {'my' if first_person else 'your'} back to {destination}"
        case NavigationMode.PAST:
            return "go", "went", f" around {destination}"
        case NavigationMode.AROUND:
            return "circle", "circled", f" {destination}"
        case NavigationMode.SHORT_OF:
            assert step.stop_distance
            clearance = format_quantity(step.stop_distance, first_person)
            return "go", "went", f" until {'I am' if first_person else 'you are'} {clearance} from {destination}"
        case _:
            assert_never(step.mode)


def _format_coordinate(coordinate: Expression, first_person: bool) -> str:
    is_in_metres = isinstance(coordinate, Quantity) and coordinate.unit is Unit.METRE
    return (
        format_number(coordinate.base_value)
        if isinstance(coordinate, Quantity) and is_in_metres
        else format_quantity(coordinate, first_person)
    )


def format_sketch(sketch: Sketch, first_person: bool) -> tuple[str, str, str]:
    size = format_quantity(sketch.size, first_person)
    # Parenthesise a variable, which may be named "size" or "length".
    size = f"({size})" if isinstance(sketch.size, VariableRef | Parameter) else size
    if sketch.size_type == "letters":
        return "write", "wrote", f' "{sketch.name}" in letters {size} high'
    size = f"of size {size}" if sketch.size_type == "size" else f"{size} {sketch.size_type}"
    starts_with_vowel = sketch.name.startswith(("a", "e", "i", "o", "8", "11-", "18-"))
    return "draw", "drew", f" {'an' if starts_with_vowel else 'a'} {sketch.name} {size}"


def format_pen(pen: SelectPen, first_person: bool) -> tuple[str, str, str]:
    colour = "random colour" if pen.colour == "random" else pen.colour
    widths = {Quantity(4, Unit.MILLIMETRE): "thin", Quantity(25, Unit.MILLIMETRE): "thick"}
    widths[Quantity(10, Unit.MILLIMETRE)] = "normal"
    width = {2: "thicker", 0.5: "thinner"}.get(pen.width_factor, "")
    if pen.width:
        width = widths.get(pen.width, "") if isinstance(pen.width, Quantity) else ""
        if not width:
            possessive = "my" if first_person else "your"
            return "set", "set", f" {possessive} pen width to {format_quantity(pen.width, first_person)}"
    description = f"{width} {colour}".strip()
    return "use", "used", f" {'an' if description[0] in 'aeiou' else 'a'} {description} pen"
