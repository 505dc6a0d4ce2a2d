"""The table of traits for each action type, which the generic analyses read."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, cast, get_args

from nlrobot import limits
from nlrobot.ir import actions as a
from nlrobot.ir.expressions import Expression, get_literal_value
from nlrobot.ir.slot_roles import SlotRole

GAP_AFTER_BEEP_S = 0.1
BLINK_S = 0.25  # duration of each on and off phase
COUNT_INTERVAL_S = 0.5  # interval between spoken numbers


class Timing(Enum):
    """How long an action delays the step after it."""

    INSTANT = auto()
    FIXED = auto()  # The duration is known before execution.
    VARIABLE = auto()  # The duration is known only at run time.
    OPEN_ENDED = auto()  # The action runs until interrupted, and does not delay the next step.
    COMPOUND = auto()  # The duration is determined by the child actions.


type Trait[A, T] = T | Callable[[A], T]  # a constant, or a function of the action's fields


@dataclass(frozen=True, slots=True)
class ActionTraits[A: a.Action]:
    """The traits of `action_type` itself, excluding those of its children."""

    action_type: type[A]
    timing: Trait[A, Timing]
    resources: Trait[A, Iterable[str]]  # Two rules conflict if they share a resource.
    can_prohibit: Trait[A, bool]  # Whether a prohibition ("never ...") of the action can be enforced.
    slots: Mapping[str, SlotRole] = field(default_factory=dict)  # the fields that hold expressions
    duration_s: Trait[A, float] = (
        0  # For motions, sketches and compound actions, `ir.duration` computes the duration instead.
    )
    is_one_shot: bool = False  # skipped when a "whenever" rule restarts its action within one firing


def resolve_trait[A, T](trait: Trait[A, T], action: A) -> T:
    return trait(action) if callable(trait) else trait


def expand_count(count: a.CountAloud) -> list[float]:
    """Return the numbers that `count` speaks, truncated to one more than the repeat limit."""
    first, last, increment = (get_literal_value(bound) for bound in (count.first, count.last, count.increment))
    step = math.copysign(increment or 1, last - first)
    last_index = math.floor(min((last - first) / step + 1e-9, limits.MAX_REPEATS))
    return [first + n * step for n in range(last_index + 1)]


def _get_motion_timing(motion: a.Motion) -> Timing:
    if motion.quantity is None:
        return Timing.INSTANT if isinstance(motion, a.Turn) and motion.default_deg is not None else Timing.OPEN_ENDED
    is_continuous = isinstance(motion, a.Wheels) and motion.is_continuous
    return Timing.VARIABLE if is_continuous or isinstance(motion.speed, Expression) else Timing.FIXED


_WHEELS, _VOICE = ("wheels",), ("voice",)
_SPEED = {"speed": SlotRole.SPEED}
_ROWS = (
    ActionTraits(
        a.Drive,
        _get_motion_timing,
        _WHEELS,
        can_prohibit=True,
        slots={"quantity": SlotRole.TRAVEL, **_SPEED, "curve": SlotRole.RADIUS},
    ),
    ActionTraits(a.Turn, _get_motion_timing, _WHEELS, can_prohibit=True, slots={"quantity": SlotRole.TURN, **_SPEED}),
    ActionTraits(
        a.Wheels,
        _get_motion_timing,
        _WHEELS,
        can_prohibit=False,
        slots={"left": SlotRole.WHEEL, "right": SlotRole.WHEEL, "quantity": SlotRole.TIME, **_SPEED},
    ),
    # Any turn may face north and any drive may reach home, so navigation cannot be prohibited.
    ActionTraits(a.Face, Timing.VARIABLE, _WHEELS, can_prohibit=False),
    ActionTraits(
        a.GoTo,
        Timing.VARIABLE,
        _WHEELS,
        can_prohibit=False,
        slots={"coordinates": SlotRole.COORDINATE, "stop_distance": SlotRole.RADIUS, **_SPEED},
    ),
    ActionTraits(a.ComeBack, Timing.VARIABLE, _WHEELS, can_prohibit=False, slots=_SPEED),
    ActionTraits(
        a.SetPen, Timing.INSTANT, ("pen",), can_prohibit=lambda step: step.down
    ),  # Only pen-down can be prohibited, because a stop lifts the pen.
    ActionTraits(
        a.Sketch, Timing.VARIABLE, ("wheels", "pen"), can_prohibit=False, slots={"size": SlotRole.RADIUS, **_SPEED}
    ),
    ActionTraits(a.SelectPen, Timing.INSTANT, ("ink",), can_prohibit=False, slots={"width": SlotRole.RADIUS}),
    ActionTraits(a.Stop, Timing.INSTANT, _WHEELS, can_prohibit=True),
    ActionTraits(
        a.Wait,
        lambda wait: Timing.FIXED if wait.quantity else Timing.VARIABLE,
        lambda wait: _WHEELS if wait.holds_wheels else (),
        can_prohibit=True,
        slots={"quantity": SlotRole.TIME},
        duration_s=lambda wait: get_literal_value(wait.quantity or 0),
    ),
    ActionTraits(
        a.Beep,
        Timing.FIXED,
        ("speaker",),
        can_prohibit=True,
        slots={"seconds": SlotRole.BEEP, "hz": SlotRole.PITCH},
        duration_s=lambda beep: get_literal_value(beep.seconds) + GAP_AFTER_BEEP_S,
        is_one_shot=True,
    ),
    ActionTraits(a.SetLights, Timing.INSTANT, lambda step: step.leds, can_prohibit=lambda step: step.on),
    ActionTraits(
        a.Blink, Timing.FIXED, lambda step: step.leds, can_prohibit=True, duration_s=2 * BLINK_S, is_one_shot=True
    ),
    ActionTraits(a.TakePicture, Timing.INSTANT, ("camera",), can_prohibit=True, is_one_shot=True),
    ActionTraits(a.Say, Timing.INSTANT, _VOICE, can_prohibit=True, is_one_shot=True),
    ActionTraits(a.SayReading, Timing.INSTANT, _VOICE, can_prohibit=True, is_one_shot=True),
    ActionTraits(
        a.SayValues, Timing.INSTANT, _VOICE, can_prohibit=True, slots={"parts": SlotRole.ANY}, is_one_shot=True
    ),
    ActionTraits(
        a.CountAloud,
        Timing.VARIABLE,
        _VOICE,
        can_prohibit=True,
        slots=dict.fromkeys(("first", "last", "increment"), SlotRole.NUMBER),
        duration_s=lambda count: COUNT_INTERVAL_S * len(expand_count(count)),
    ),
    ActionTraits(a.Ask, Timing.VARIABLE, _VOICE, can_prohibit=True),
    ActionTraits(
        a.Assign,
        Timing.INSTANT,
        lambda step: [f"value {step.target.name}"],
        can_prohibit=False,
        slots={"value": SlotRole.ANY},
        is_one_shot=True,
    ),
    ActionTraits(
        a.Record,
        Timing.INSTANT,
        lambda step: [f"record {hash(expression)}" for expression in step.expressions],
        can_prohibit=True,
        slots={"expressions": SlotRole.ANY},
        is_one_shot=True,
    ),
    ActionTraits(a.PressStopwatch, Timing.INSTANT, (), can_prohibit=False),
    ActionTraits(a.StepSequence, Timing.COMPOUND, (), can_prohibit=False),
    ActionTraits(
        a.Repeat,
        lambda loop: Timing.OPEN_ENDED if loop.times is None else Timing.COMPOUND,
        (),
        can_prohibit=False,
        slots={"times": SlotRole.COUNT},
    ),
    ActionTraits(a.Until, Timing.VARIABLE, (), can_prohibit=False),
    ActionTraits(a.If, Timing.COMPOUND, (), can_prohibit=False),
    ActionTraits(a.Parallel, Timing.COMPOUND, (), can_prohibit=False),
    ActionTraits(a.RoundTrip, Timing.COMPOUND, (), can_prohibit=False, slots=_SPEED),
    ActionTraits(a.Call, Timing.COMPOUND, (), can_prohibit=True, slots={"arguments": SlotRole.ANY, **_SPEED}),
    ActionTraits(a.SelfReference, Timing.COMPOUND, (), can_prohibit=True),
)
ACTION_TRAITS = {row.action_type: row for row in cast(tuple[ActionTraits[Any], ...], _ROWS)}
if _missing_types := {*get_args(a.Action)} - ACTION_TRAITS.keys():
    raise TypeError(f"ACTION_TRAITS has no row for {_missing_types}")
