"""IR nodes for statements: commands, rules, questions and requests."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Literal, NamedTuple

from nlrobot.ir.actions import Action, Call, Side, StepSequence, Stop, get_children
from nlrobot.ir.conditions import Condition, Fact
from nlrobot.ir.definitions import Definition
from nlrobot.ir.destinations import Destination
from nlrobot.ir.expressions import Expression
from nlrobot.ir.games import GameStatement
from nlrobot.ir.quantities import Quantity, Unit
from nlrobot.ir.query_topics import Topic


@dataclass(frozen=True, slots=True)
class Command:
    action: Action
    queued: bool = False  # True if the sentence starts with "then".


@dataclass(frozen=True, slots=True)
class AwaitIdle:
    """A "then" before a question or request, which defers it until the robot is idle."""


@dataclass(frozen=True, slots=True)
class InputCorrections:
    """The corrections and ambiguities in the parse of the rest of the line."""

    typos: tuple[tuple[str, str], ...]  # (original, corrected) pairs
    alternatives: tuple[str, ...] = ()  # Input lines that express the other plausible parses.


@dataclass(frozen=True, slots=True)
class NegatedCommand:
    action: Action


@dataclass(frozen=True, slots=True)
class Prohibition:
    """A prohibition of every step that matches `action`."""

    action: Action


@dataclass(frozen=True, slots=True)
class Allow:
    """Removal of the prohibitions that match `action`, or of all if it is None."""

    action: Action | None = None


@dataclass(frozen=True, slots=True)
class SetUnit:
    unit: Unit | None  # default length unit; None: prompt the user


@dataclass(frozen=True, slots=True)
class StopAfter:
    """A limit on the current motion's remaining distance or angle."""

    quantity: Expression


@dataclass(frozen=True, slots=True)
class RejectParse:
    """The user's report that the previous line was parsed incorrectly."""


@dataclass(frozen=True, slots=True)
class ShowPicture:
    pass


@dataclass(frozen=True, slots=True)
class SetTimeSpeed:
    factor: float
    is_absolute: bool = True  # False: relative to the current speed


@dataclass(frozen=True, slots=True)
class Resume:
    defaults_to_drive: bool = False  # If True, drive when there is nothing to resume, as for "keep going".


@dataclass(frozen=True, slots=True)
class RepeatLast:
    times: int | Expression | None = 1
    speed_factor: float = 1  # The speed multiplier, as in "again, but slower".
    is_additional: bool = True  # If False, `times` may include the first execution, as in "do that 4 times".


@dataclass(frozen=True, slots=True)
class ExtendMotion:
    """A continuation of the last motion."""

    quantity: Expression | None = None  # None selects a small default increment.
    is_turn: bool | None = None  # whether the verb specified a turn or a drive
    side: Side | None = None
    factor: float | None = None  # The multiplier for the last quantity, as in "twice as far".
    backward: bool | None = None


@dataclass(frozen=True, slots=True)
class ReverseDirection:
    is_turn: bool | None = None
    side: Side | None = None  # The corrected side, as in "I meant right".
    is_whole_command: bool = False  # True to reverse the entire command, as in "the same, but the other way".


@dataclass(frozen=True, slots=True)
class Resize:
    """A repetition of the last shape, scaled by `factor`."""

    factor: float


@dataclass(frozen=True, slots=True)
class PressKey:
    key: Fact


@dataclass(frozen=True, slots=True)
class NameLastCommand:
    """A request to define the last command as the procedure `name`."""

    name: str


@dataclass(frozen=True, slots=True)
class ChangeSpeed:
    factor: float


@dataclass(frozen=True, slots=True)
class SetHeading:
    heading_deg: float


class Trigger(StrEnum):
    WHENEVER = auto()
    WHILE = auto()
    ONCE = auto()


@dataclass(frozen=True, slots=True)
class Rule:
    condition: Condition
    action: Action
    trigger: Trigger = Trigger.WHENEVER


@dataclass(frozen=True, slots=True)
class RuleFilter:
    """A filter that selects rules by `action`, `condition` or both."""

    action: Action | None
    condition: Condition | None
    expects_one: bool = False  # If True, multiple matches are ambiguous, as for "the rule about ...".


NEWEST_RULE = -1
# 1-based rule numbers (or NEWEST_RULE), or a filter. An empty tuple selects all rules.
RuleSelector = tuple[int, ...] | RuleFilter


class RuleEditType(StrEnum):
    DELETE = "forget"
    PAUSE = auto()
    RESUME = auto()


@dataclass(frozen=True, slots=True)
class EditRules:
    edit_type: RuleEditType
    selector: RuleSelector


@dataclass(frozen=True, slots=True)
class SetPriority:
    number: int
    priority: int


@dataclass(frozen=True, slots=True)
class Outrank:
    winner: int
    loser: int


@dataclass(frozen=True, slots=True)
class RankRules:
    numbers: tuple[int, ...]  # highest priority first


@dataclass(frozen=True, slots=True)
class RewriteRule:
    """A replacement of a rule's action, or of the entire rule."""

    selector: RuleSelector
    replacement: Action | Rule


@dataclass(frozen=True, slots=True)
class Undo:
    scope: str = ""  # "world", "rules", or empty for the scope that changed most recently.


@dataclass(frozen=True, slots=True)
class Redo:
    scope: str = ""


@dataclass(frozen=True, slots=True)
class Restore:
    """A request to restore the last deleted rules, or else the previous session's."""


@dataclass(frozen=True, slots=True)
class DeleteDefinition:
    name: str = ""  # empty: all definitions
    only_variables: bool = False


@dataclass(frozen=True, slots=True)
class ExplainDefinition:
    name: str = ""  # empty: list all definitions


@dataclass(frozen=True, slots=True)
class ExplainAction:
    action: Action


@dataclass(frozen=True, slots=True)
class AskWhy:
    """A query for why `subject` happened or, if `happened` is False, why it did not."""

    subject: Action | RuleSelector | Literal[Fact.STUCK] | None = None  # None: the most recent action
    happened: bool = True


class PastAspect(Enum):
    WHETHER = auto()
    COUNT = auto()
    WHEN = auto()


@dataclass(frozen=True, slots=True)
class AskDid:
    """A query about the past: of an action that ran, or a condition that became true."""

    subject: Action | Condition
    aspect: PastAspect = PastAspect.WHETHER


@dataclass(frozen=True, slots=True)
class ListRules:
    selector: RuleSelector = ()


@dataclass(frozen=True, slots=True)
class AskWhether:
    condition: Condition
    is_yes_no: bool = True  # False for an open question, such as "what is on your left?".


@dataclass(frozen=True, slots=True)
class AskAbout:
    topic: Topic


@dataclass(frozen=True, slots=True)
class AskValue:
    value: Expression


@dataclass(frozen=True, slots=True)
class AskDistance:
    destination: Destination


@dataclass(frozen=True, slots=True)
class AskCount:
    """A query for the number of occurrences of `condition` that a rule has counted."""

    condition: Condition | None  # None selects the condition of the newest counting rule.


@dataclass(frozen=True, slots=True)
class ListVariables:
    pass


@dataclass(frozen=True, slots=True)
class GiveAnswer:
    """The user's answer to an Ask step."""

    quantity: Quantity


class RecordingRequest(StrEnum):
    SHOW = auto()
    PLOT = auto()
    CLEAR = auto()


@dataclass(frozen=True, slots=True)
class UseRecording:
    request: RecordingRequest
    expression: Expression | None = None  # If set, an expression that the recording is expected to contain.


@dataclass(frozen=True, slots=True)
class AskOutput:
    """A query for whether the lights in `outputs` are on (or the pen is down), or the inverse."""

    outputs: tuple[str, ...]
    on: bool
    is_yes_no: bool = True  # False for "is your pen up or down?"


@dataclass(frozen=True, slots=True)
class SwitchWorld:
    name: str  # a built-in name or a path


@dataclass(frozen=True, slots=True)
class ResetWorld:
    pass


@dataclass(frozen=True, slots=True)
class PlaceObject:
    object_type: str  # wall, box, ball, lamp or line
    direction: str  # ahead, behind, left or right
    distance: Expression | None = None
    colour: str = ""  # for a box or a ball


@dataclass(frozen=True, slots=True)
class RemoveObject:
    object_type: str


@dataclass(frozen=True, slots=True)
class EditWorld:
    """A world edit by map coordinates, in metres."""

    operation: str  # put, move, remove or "remove all"
    object_type: str  # wall, box, ball, lamp, line or robot
    points: tuple[tuple[float, float], ...]  # optional for a ball or a coloured box
    heading_deg: float | None = None
    colour: str = ""


@dataclass(frozen=True, slots=True)
class SetDark:
    dark: bool


@dataclass(frozen=True, slots=True)
class ClearDrawing:
    pass


@dataclass(frozen=True, slots=True)
class Load:
    path: str


@dataclass(frozen=True, slots=True)
class Save:
    path: str
    overwrite: bool = False
    content_type: str = "rules"  # One of "rules", "recording", "drawing" or "map".


@dataclass(frozen=True, slots=True)
class ExportPython:
    scope: str  # "rules" (with definitions), "chat", or "that" (last command and dependencies)
    path: str = ""  # empty: display without saving
    overwrite: bool = False


@dataclass(frozen=True, slots=True)
class SavePicture:
    """A request to save a picture in the robot's picture directory, under the next unused name."""

    content_type: str  # "drawing" or "map"


@dataclass(frozen=True, slots=True)
class Calibrate:
    pass


@dataclass(frozen=True, slots=True)
class UseRobot:
    """A switch between the pupil's simulator and the classroom's real robot."""

    real: bool


@dataclass(frozen=True, slots=True)
class Help:
    topic: str = "start"


@dataclass(frozen=True, slots=True)
class SmallTalk:
    kind: str


class CourseOperation(StrEnum):
    START = auto()
    NEXT = auto()
    LIST = auto()
    TASK = auto()
    HINT = auto()
    RETRY = "again"
    CHECK = auto()
    WATCH = auto()
    LEAVE = auto()


@dataclass(frozen=True, slots=True)
class CourseRequest:
    operation: CourseOperation
    number: int | None = None  # the challenge to start


@dataclass(frozen=True, slots=True)
class Goodbye:
    pass


RuleChange = Rule | EditRules | SetPriority | Outrank | RankRules | RewriteRule | Undo | Redo
DefinitionChange = Definition | DeleteDefinition
PreferenceChange = Prohibition | Allow | SetUnit
FollowUp = RepeatLast | ExtendMotion | ReverseDirection | NameLastCommand
Question = AskWhether | AskAbout | AskOutput | AskValue | AskDistance
SceneChange = SwitchWorld | ResetWorld | PlaceObject | RemoveObject | EditWorld | SetDark | ClearDrawing
Statement = (
    Command
    | AwaitIdle
    | InputCorrections
    | NegatedCommand
    | PreferenceChange
    | StopAfter
    | RejectParse
    | ShowPicture
    | SetTimeSpeed
    | Resume
    | FollowUp
    | ChangeSpeed
    | Resize
    | PressKey
    | SavePicture
    | SetHeading
    | RuleChange
    | Restore
    | ListRules
    | DefinitionChange
    | ExplainDefinition
    | ExplainAction
    | AskWhy
    | AskDid
    | Question
    | AskCount
    | ListVariables
    | GiveAnswer
    | UseRecording
    | SceneChange
    | GameStatement
    | Load
    | Save
    | ExportPython
    | Calibrate
    | UseRobot
    | CourseRequest
    | Help
    | SmallTalk
    | Goodbye
)


class LocatedStatement(NamedTuple):
    statement: Statement
    column: int  # start column of its sentence


def is_stop_command(statement: object) -> bool:
    """Return whether `statement` is a command whose first step, through any calls, is Stop."""
    if not isinstance(statement, Command):
        return False
    step = statement.action
    while isinstance(step, StepSequence | Call):
        step = get_children(step)[0]
    return step == Stop()


def has_leading_stop(statements: Iterable[Statement]) -> bool:
    first_statement = next((statement for statement in statements if not isinstance(statement, InputCorrections)), None)
    return is_stop_command(first_statement) and isinstance(first_statement, Command) and not first_statement.queued
