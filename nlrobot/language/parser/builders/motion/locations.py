"""Builders for navigation to named locations, landmarks and coordinates."""

from dataclasses import dataclass

from nlrobot.ir.actions import ComeBack, Drive, GoTo, StepSequence
from nlrobot.ir.definitions import NamedLocation, find_definition
from nlrobot.ir.destinations import POINT, Destination, Landmark, NavigationMode
from nlrobot.ir.expressions import Expression, Number
from nlrobot.ir.quantities import Dimension, Quantity, Unit
from nlrobot.ir.statements import AskDistance
from nlrobot.language.errors import RejectionError
from nlrobot.language.parser.builders.context import (
    BuildContext,
    StatementList,
    Step,
    StepForm,
    WeightedParse,
    builder,
    make_statements,
)
from nlrobot.language.parser.builders.expressions.conditions import RelativePositions
from nlrobot.language.parser.builders.expressions.quantities import may_have_dimension
from nlrobot.language.parser.builders.motion.modifiers import Speed
from nlrobot.language.parser.costs import Cost
from nlrobot.language.parser.identifiers import validate_name

_SENSED_LANDMARKS = (
    "wall",
    "lamp",
    "line",
)  # A command such as "go to the wall" locates these landmarks with the sensors, not the map.


@dataclass(frozen=True, slots=True)
class Coordinates:
    components: tuple[Expression, ...]


def resolve_location(context: BuildContext) -> Destination:
    """Return the location named in `context`, or an empty string if there is none."""
    name = context.get_value("PLACE_NAME")
    definition = find_definition(context.environment.lexicon, name)
    return Landmark("named", name) if isinstance(definition, NamedLocation) and definition.is_world_defined else name


def _extract_goal(context: BuildContext) -> Destination:
    return POINT if context.get_all(Coordinates) else context.find_first(Landmark) or resolve_location(context)


def _extract_speed(context: BuildContext) -> Number:
    return context.get_first(Speed).fraction if context.get_all(Speed) else 1.0


def _make_navigation_step(context: BuildContext, mode: NavigationMode) -> Step:
    coordinates = context.get_first(Coordinates).components if context.get_all(Coordinates) else ()
    return context.make_step(GoTo(_extract_goal(context), mode, coordinates, context.quantity, _extract_speed(context)))


def make_landmark(landmark_type: str, context: BuildContext) -> Landmark | None:
    position_names = [name for group in context.get_all(RelativePositions) for name, _ in group.entries]
    if position_names[1:] or position_names[:1] == ["below"]:
        return None
    return Landmark(landmark_type, "" if position_names in ([], ["anywhere"]) else position_names[0])


@builder
def build_goal(context: BuildContext) -> Landmark | None:
    if name := context.find_first(str):
        return Landmark("named", " ".join(name.lower().split()))
    if context.has_token("LANDMARK"):
        return make_landmark(context.get_value("LANDMARK"), context)
    if (region := context.get_value("ROOM_PART")) in ("", "far side"):
        return Landmark(region or "corner")
    return Landmark("part", "" if region == "middle" else region)


@builder
def build_obstacle(context: BuildContext) -> Landmark | None:
    return make_landmark("obstacle", context)


@builder
def build_map_point(context: BuildContext) -> Coordinates | None:
    coordinates = tuple(
        Quantity(value, Unit.METRE) if isinstance(value, float) else value
        for value in context.children
        if isinstance(value, float | Expression)
    )
    lacks_separator = not (
        {",", "(", "x", "across", "position", "coordinates", "point"} & {*context.texts}
    )  # Require a separator or keyword, because "go to 3 1" may be a transcription of 31.
    is_point = all(may_have_dimension(value, Dimension.LENGTH) for value in coordinates) and not lacks_separator
    return Coordinates(coordinates) if is_point else None


def _is_sensor_goal(context: BuildContext) -> bool:
    target = _extract_goal(context)
    is_sensed = isinstance(target, Landmark) and target.kind in _SENSED_LANDMARKS
    is_nearest = {"nearest", "closest"} & {*context.texts}
    return is_sensed and isinstance(target, Landmark) and not (target.qualifier or is_nearest)


@builder
def build_navigation(context: BuildContext) -> WeightedParse | None:
    return (
        None
        if _is_sensor_goal(context)
        else WeightedParse(_make_navigation_step(context, NavigationMode.TO), _get_goal_cost(context))
    )


def _get_goal_cost(context: BuildContext) -> Cost:
    """Return a penalty if a sensor parse ("the wall ahead") or a compass parse ("north-east") should rank higher."""
    is_ahead = getattr(_extract_goal(context), "qualifier", "") == "ahead"
    return Cost.STRONG_PENALTY if is_ahead or context.texts[-1] in ("east", "west") else Cost.NEUTRAL


@builder
def build_map_navigation(context: BuildContext) -> Step:
    return _make_navigation_step(context, NavigationMode.TO)


@builder
def build_face_goal(context: BuildContext) -> WeightedParse | None:
    if context.has_token(
        "BACK_TO_IT"
    ):  # Sensor goals are excluded, because "turn away from the wall" is executed with the sensors and not the map.
        return (
            None
            if _is_sensor_goal(context)
            else WeightedParse(_make_navigation_step(context, NavigationMode.BACK_TO), Cost.PENALTY)
        )
    is_lamp = _is_sensor_goal(context) and _extract_goal(context) == Landmark("lamp")
    return (
        None if is_lamp else WeightedParse(_make_navigation_step(context, NavigationMode.FACE), _get_goal_cost(context))
    )


@builder
def build_drive_toward(context: BuildContext) -> WeightedParse | None:
    """Build a turn toward the goal followed by a drive of the given length, as in "drive 80 cm to the door"."""
    step = context.get_first(Step)
    drive = step.action
    if drive == Drive(backward=True) and context.has_token("PLACE_NAME") and "into" in context.texts:
        raise RejectionError("I drive to places nose first. To reverse, tell me how far.", "back up 20 cm")
    if not (isinstance(drive, Drive) and drive.quantity and step.form is StepForm.FULL):
        return None
    if drive.curve or not may_have_dimension(drive.quantity, Dimension.LENGTH) or _is_sensor_goal(context):
        return None
    face_action = GoTo(_extract_goal(context), NavigationMode.BACK_TO if drive.backward else NavigationMode.FACE)
    return WeightedParse(Step(StepSequence((face_action, drive)), StepForm.GROUP), Cost.DECISIVE_PENALTY)


@builder
def build_circumnavigation(context: BuildContext) -> WeightedParse | None:
    target = _extract_goal(context)
    if isinstance(target, Landmark) and target.kind.split()[-1] not in (
        "box",
        "ball",
        "wall",
        "lamp",
        "obstacle",
        "named",
    ):
        return None
    if context.has_token("ONE_LAP"):
        context.discard_tokens("GO_ROUND")
    is_full_circuit = context.get_value("GO_ROUND") == "lap" or context.has_token("ONE_LAP")
    if (is_full_circuit and context.has_token("REJOIN")) or target == "home":
        return None
    return WeightedParse(
        _make_navigation_step(context, NavigationMode.AROUND if is_full_circuit else NavigationMode.PAST),
        Cost.DECISIVE_BONUS if context.has_token("REJOIN") else Cost.NEUTRAL,
    )


@builder
def build_stop_short(context: BuildContext) -> WeightedParse | None:
    if not may_have_dimension(context.quantities[0], Dimension.LENGTH) or context.get_value("DIRECTION") == "backward":
        return None
    if context.get_value("MOVE") not in ("", "go", "walk", "advance", "come", "continue", "up"):
        return None
    return WeightedParse(_make_navigation_step(context, NavigationMode.SHORT_OF), Cost.BONUS)


@builder
def build_retrace(context: BuildContext) -> WeightedParse:
    return WeightedParse(context.make_step(ComeBack(_extract_speed(context), retraces=True)), Cost.STRONG_BONUS)


@builder
def build_ask_distance(context: BuildContext) -> StatementList | None:
    if context.has_token("WHERE_IS") and _is_sensor_goal(context):
        return None
    return make_statements(AskDistance(_extract_goal(context)))


@builder
def build_landmark_name(context: BuildContext) -> StatementList | None:
    landmark, name = context.get_first(Landmark), context.get_first(str).removeprefix("the ")
    if landmark.kind in ("wall", "line") or name.split()[0] == "as" or name.endswith(" now"):
        return None
    validate_name(name)
    return make_statements(NamedLocation(name, landmark=landmark))
