"""IR nodes for robot actions, and functions that traverse them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import assert_never

from nlrobot.ir.conditions import Condition
from nlrobot.ir.destinations import Destination, NavigationMode
from nlrobot.ir.expressions import Expression, Number, Parameter, VariableRef
from nlrobot.ir.quantities import Dimension, Quantity
from nlrobot.ir.query_topics import Topic

LEDS = ("left", "centre", "right")
ONE = Quantity(1.0)
HOME = "home"  # name of the start location


class Side(StrEnum):
    LEFT = auto()
    RIGHT = auto()

    @property
    def opposite(self) -> Side:
        return Side.LEFT if self is Side.RIGHT else Side.RIGHT


@dataclass(frozen=True, slots=True)
class Curve:
    side: Side  # side of the centre of curvature
    radius: Expression


@dataclass(frozen=True, slots=True)
class Drive:
    backward: bool | None = False  # None if the direction is unspecified, as in "don't move".
    quantity: Expression | None = None  # A length, duration or arc angle; None for an open-ended drive.
    speed: Number = 1.0  # a fraction of full speed
    curve: Curve | None = None


@dataclass(frozen=True, slots=True)
class Turn:
    side: Side | None
    quantity: Expression | None = None  # an angle or a time
    speed: Number = 1.0
    # Default for `quantity`: 90 for "turn", 360 for "spin", None for "keep turning".
    default_deg: float | None = None
    is_away: bool = False  # "turn away": in a rule, `side` is opposite to the sensor that fired


@dataclass(frozen=True, slots=True)
class Wheels:
    """Per-wheel speeds as fractions of full speed; negative is backward."""

    left: Number
    right: Number
    quantity: Expression | None = None  # a duration
    speed: Number = 1.0  # multiplier for `left` and `right`
    is_continuous: bool | None = False  # re-evaluated per tick, clamped to full speed; None: unspecified


@dataclass(frozen=True, slots=True)
class Face:
    heading_deg: float  # anticlockwise from east


@dataclass(frozen=True, slots=True)
class GoTo:
    destination: Destination
    mode: NavigationMode = NavigationMode.TO
    coordinates: tuple[Expression, ...] = ()  # x and y, if `destination` is POINT
    stop_distance: Expression | None = None  # Used only if `mode` is NavigationMode.SHORT_OF.
    speed: Number = 1.0


@dataclass(frozen=True, slots=True)
class ComeBack:
    """A return to the pose at which the last motion command started."""

    speed: Number = 1.0
    retraces: bool = False  # If True, reverse the recorded path; a standalone ComeBack reverses the entire path.


@dataclass(frozen=True, slots=True)
class RoundTrip:
    """`action`, followed by a return to the pose at which it started."""

    action: Action
    speed: Number = 1.0  # The speed of the return route.
    retraces: bool = False


Stroke = tuple[str, tuple[tuple[float, float], ...]]  # colour (or empty) and points


@dataclass(frozen=True, slots=True)
class Sketch:
    """A picture or text, drawn relative to the robot's current pose."""

    name: str  # the picture's name, or the text
    size: Expression
    size_type: str  # The dimension that `size` specifies: longer side, height, width or letter size.
    speed: Number = 1.0
    strokes: tuple[Stroke, ...] = field(default=(), compare=False, repr=False)  # normalised to size 1


@dataclass(frozen=True, slots=True)
class Stop:
    pass


@dataclass(frozen=True, slots=True)
class Wait:
    quantity: Expression | None = None
    holds_wheels: bool = False  # True for "stop for 2 seconds", not for "wait"


@dataclass(frozen=True, slots=True)
class Beep:
    seconds: Number = 0.2
    hz: Number = 880


@dataclass(frozen=True, slots=True)
class Say:
    text: str


@dataclass(frozen=True, slots=True)
class SayReading:
    topic: Topic


@dataclass(frozen=True, slots=True)
class SayValues:
    parts: tuple[str | Expression, ...]


@dataclass(frozen=True, slots=True)
class CountAloud:
    first: Expression
    last: Expression
    increment: Expression = ONE


@dataclass(frozen=True, slots=True)
class Assign:
    target: VariableRef | Parameter
    value: Expression


@dataclass(frozen=True, slots=True)
class Ask:
    """A prompt that blocks until the user's answer is assigned to `target`."""

    question: str
    target: VariableRef | Parameter


class StopwatchButton(StrEnum):
    START = auto()  # Resets the stopwatch to zero.
    HALT = auto()
    RESUME = auto()


@dataclass(frozen=True, slots=True)
class PressStopwatch:
    button: StopwatchButton


@dataclass(frozen=True, slots=True)
class Record:
    expressions: tuple[Expression, ...]
    quantities: tuple[Quantity, ...] = ()  # the evaluated `expressions`


@dataclass(frozen=True, slots=True)
class SetLights:
    leds: tuple[str, ...]
    on: bool
    colour: str = ""  # a CSS colour name


@dataclass(frozen=True, slots=True)
class Blink:
    leds: tuple[str, ...]
    colour: str = ""


@dataclass(frozen=True, slots=True)
class SetPen:
    down: bool


@dataclass(frozen=True, slots=True)
class SelectPen:
    """A change of pen colour or width; unspecified attributes are unchanged."""

    colour: str = ""  # a CSS colour name, or "random"
    width: Expression | None = None
    width_factor: float = 1  # multiplier for the current width


@dataclass(frozen=True, slots=True)
class TakePicture:
    pass


@dataclass(frozen=True, slots=True)
class StepSequence:
    steps: tuple[Action, ...]


@dataclass(frozen=True, slots=True)
class Repeat:
    action: Action
    times: int | Expression | None  # The iteration count; None for an infinite loop.


@dataclass(frozen=True, slots=True)
class Until:
    """`action`, terminated as soon as `condition` is true.

    If `is_pretest`, `action` is an infinite Repeat, and `condition` is tested only before each iteration.
    """

    action: Action
    condition: Condition
    is_pretest: bool = False


@dataclass(frozen=True, slots=True)
class If:
    """A branch whose `condition` is evaluated once, when execution reaches it."""

    condition: Condition
    action: Action
    otherwise: Action | None = None


@dataclass(frozen=True, slots=True)
class Parallel:
    """Two concurrent actions, at most one of which may use the wheels."""

    action: Action
    during: Action  # the clause after "while"


@dataclass(frozen=True, slots=True)
class Call:
    """A procedure call."""

    name: str
    action: Action  # the procedure body
    arguments: tuple[Expression | None, ...] = ()  # One argument per parameter; None marks a missing argument.
    speed: Number = 1.0  # multiplier for the defined speed
    parameters: tuple[Parameter, ...] = ()
    tempo: float = 1  # multiplier for the defined note tempo


@dataclass(frozen=True, slots=True)
class SelfReference:
    """The placeholder for a procedure's body in a recursive call."""


# These unions group the action types by execution mechanism. Each type also has a row in `action_traits`.
Motion = Drive | Turn | Wheels
Navigation = Face | GoTo | ComeBack | Sketch  # expanded to motions at run time
TimedAction = Motion | Wait | Beep | Blink | Stop  # executed over one or more ticks
DelegatedStep = Say | SayReading | SayValues | Record | TakePicture  # executed by the runtime's listener
InstantStep = SetLights | SetPen | SelectPen | DelegatedStep  # an output with zero duration
ValueStep = Assign | Ask | PressStopwatch | CountAloud  # executed by the interpreter itself
Compound = StepSequence | Repeat | Until | If | Parallel | Call | RoundTrip  # has child actions
Action = TimedAction | Navigation | InstantStep | ValueStep | Compound | SelfReference


def get_steps(action: Action) -> tuple[Action, ...]:
    return action.steps if isinstance(action, StepSequence) else (action,)


def make_sequence(actions: Iterable[Action]) -> Action:
    steps = tuple(step for action in actions for step in get_steps(action))
    return steps[0] if len(steps) == 1 else StepSequence(steps)


def make_pretest_loop(body: Action, exit_condition: Condition) -> Until:
    return Until(Repeat(body, None), exit_condition, is_pretest=True)


def get_children(action: Action) -> tuple[Action, ...]:
    if not isinstance(action, Compound):
        return ()
    match action:
        case StepSequence(steps):
            return steps
        case If(_, then, otherwise):
            return (then, otherwise) if otherwise else (then,)
        case Parallel(first, during):
            return first, during
        case Repeat() | Until() | Call() | RoundTrip():
            return (action.action,)
    assert_never(action)


def walk_action(action: Action) -> Iterator[Action]:
    """Yield `action` and all its descendants in pre-order."""
    stack = [action]  # An explicit stack avoids the O(depth) cost per node of a recursive generator.
    while stack:
        yield (node := stack.pop())
        stack += reversed(get_children(node))


def map_children(action: Action, transform: Callable[[Action], Action]) -> Action:
    if not isinstance(action, Compound):
        return action
    match action:
        case StepSequence(steps):
            return make_sequence([transform(step) for step in steps])
        case If(condition, then, otherwise):
            return If(condition, transform(then), otherwise and transform(otherwise))
        case Parallel(first, during):
            return Parallel(transform(first), transform(during))
        case Repeat() | Until() | Call() | RoundTrip():
            return replace(action, action=transform(action.action))
    assert_never(action)


def map_leaves(action: Action, transform: Callable[[Action], Action]) -> Action:
    """Return `action` with `transform` applied to each leaf step, in order."""
    if not get_children(action):
        return transform(action)
    return map_children(action, lambda child: map_leaves(child, transform))


def map_speeds(action: Action, transform: Callable[[Number], Number]) -> Action:
    """Return `action` with `transform` applied to the speed of each motion, route and sketch."""

    def map_speed(step: Action) -> Action:
        return replace(step, speed=transform(step.speed)) if isinstance(step, Motion | Sketch | GoTo) else step

    return map_leaves(action, map_speed)


def get_motions(action: Action) -> list[Motion | Navigation]:
    return [node for node in walk_action(action) if isinstance(node, Motion | Navigation)]


def get_assigned_targets(action: Action) -> list[VariableRef | Parameter]:
    return [node.target for node in walk_action(action) if isinstance(node, Assign | Ask)]


def get_conditions(action: Action) -> list[Condition]:
    return [node.condition for node in walk_action(action) if isinstance(node, Until | If)]


def is_rotation_only(action: Action) -> bool:
    """Return whether `action` only rotates by angles, so an open-ended drive can resume."""
    return all(
        isinstance(motion, Face)
        or (isinstance(motion, GoTo) and motion.mode.is_rotation)
        or (isinstance(motion, Turn) and motion.quantity and motion.quantity.dimension is not Dimension.TIME)
        for motion in get_motions(action)
    )
