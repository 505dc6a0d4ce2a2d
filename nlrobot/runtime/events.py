"""The events that the control loop emits. The listener formats them as text."""

from collections.abc import Callable
from dataclasses import dataclass

from nlrobot.ir.actions import Action, Beep, DelegatedStep
from nlrobot.ir.conditions import Condition
from nlrobot.ir.errors import EvaluationError
from nlrobot.ir.statements import Rule
from nlrobot.runtime.trace import Cause


@dataclass(frozen=True, slots=True)
class RuleFiring:
    rule: Rule
    started: bool  # True when the firing starts, False when it ends.


@dataclass(frozen=True, slots=True)
class Bumped:
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class MotionEnded:
    travelled_m: float
    turned_deg: float
    stopped_by: Rule | None = None


@dataclass(frozen=True, slots=True)
class Blocked:
    travelled_m: float


@dataclass(frozen=True, slots=True)
class EvaluationFailed:
    """An evaluation error that occurred at run time."""

    error: EvaluationError
    node: Action | Condition
    procedure_name: str  # the enclosing procedure, or empty
    cause: Cause


RuntimeEvent = Beep | DelegatedStep | RuleFiring | Bumped | MotionEnded | Blocked | EvaluationFailed
RuntimeListener = Callable[[RuntimeEvent], None]
