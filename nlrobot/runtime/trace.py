"""The execution trace: steps and their causes, used to answer "why" queries."""

from collections import deque
from dataclasses import dataclass
from enum import Enum, auto

from nlrobot.ir.actions import Action
from nlrobot.ir.conditions import Condition
from nlrobot.ir.statements import Rule
from nlrobot.runtime.perception import SensorSnapshot
from nlrobot.runtime.timed_step import TimedStep

_MAX_ENTRIES = 500


class SystemCause(Enum):
    STALL_RECOVERY = auto()
    BLOCKED = auto()
    ERROR = auto()
    LINK = auto()  # LINK and the members after it are stops that the user did not request.
    TEACHER = auto()
    USER_AWAY = auto()
    CHANGED_ROBOTS = auto()
    SCRIPT_ENDED = auto()


Cause = Action | Rule | SystemCause  # an Action is a user command


@dataclass(frozen=True, slots=True)
class TraceEntry:
    t: float
    action: Action  # a leaf step
    cause: Cause
    snapshot: SensorSnapshot
    deciding_condition: Condition | None = None  # The condition of the If or Until that directly led to `action`.
    preempted: tuple[Cause, ...] = ()  # competing requests for the wheels
    finished: bool = False  # True for a Stop that occurred only because `cause` completed.
    is_escape: bool = False
    step: TimedStep | None = None  # of a motion; shared by the entries of one step

    @property
    def source_action(self) -> Action | None:
        """The action of the command or rule that caused this entry."""
        if isinstance(self.cause, SystemCause):
            return None
        return self.cause.action if isinstance(self.cause, Rule) else self.cause


def create_trace() -> deque[TraceEntry]:
    return deque(maxlen=_MAX_ENTRIES)
