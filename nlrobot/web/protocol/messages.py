"""The type of every message in a page's event stream. The `event` key is the discriminator."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypedDict

from nlrobot.session.games.matches import GameSnapshot
from nlrobot.world.geometry import Point, Segment

type BackupType = Literal["script", "world", "file"]


class _Event(TypedDict):
    t: float  # robot time, in seconds
    n: NotRequired[int]  # the event's sequence number, set by `EventStream`
    past: NotRequired[bool]  # set if replayed from the chat history


class TextEvent(_Event):
    event: Literal["typed", "heard", "say", "notice", "warning", "error"]
    text: str


class ReplyEvent(_Event):
    event: Literal["reply"]
    status: Literal["ok", "answer", "question", "refused"]
    text: str
    value: bool | float | str | None
    suggestions: list[str]
    line: NotRequired[str]  # the script line that is replied to


class ReportEvent(_Event):
    event: Literal["report"]
    text: str
    table: NotRequired[object]  # a tournament's results


class BeepEvent(_Event):
    event: Literal["beep"]
    seconds: float
    hz: float


class RuleEvent(_Event):
    event: Literal["rule"]
    rule: str
    phase: Literal["start", "end"]


class CollisionEvent(_Event):
    event: Literal["collision"]
    x: float
    y: float


class PictureEvent(_Event):
    event: Literal["picture", "shown"]
    path: str


class LinkEvent(_Event):
    event: Literal["link"]
    state: Literal["lost", "restored"]
    text: str


class GameEvent(_Event):
    """A change to the game. It also has the keys of a `GameSnapshot`."""

    event: Literal["game"]
    text: str


class BackupEvent(_Event):
    """A backup of an overwritten script, world or file."""

    event: Literal["spare"]
    text: str
    of: BackupType
    name: str
    content: str


class StateEvent(_Event):
    """A change to the rulebook, or the end of the session. The latter also has the keys of `Session.state()`."""

    event: Literal["changed", "end"]


type LogEvent = (
    TextEvent
    | ReplyEvent
    | ReportEvent
    | BeepEvent
    | RuleEvent
    | CollisionEvent
    | PictureEvent
    | LinkEvent
    | GameEvent
    | BackupEvent
    | StateEvent
)


class _Section(TypedDict):
    """A section of the page's state, which is sent in full whenever it changes."""

    t: NotRequired[float]  # robot time, set when the section is sent


class RuleItem(TypedDict):
    number: int
    text: str
    paused: bool


class ProhibitionItem(TypedDict):
    text: str
    lift: str  # the sentence that removes the prohibition


class RulesSection(_Section):
    event: Literal["rules"]
    rules: list[RuleItem]  # highest precedence first
    promises: list[ProhibitionItem]


class RobotShape(TypedDict):
    outline: Sequence[Point]
    beams: Mapping[str, Sequence[Segment]]


class WorldSection(_Section):
    event: Literal["world"]
    name: str
    size: Point | None
    dark: bool
    start: list[float]  # x, y, heading
    marks: Sequence[Sequence[Point]]
    things: dict[str, Sequence[Sequence[Point]]]  # by object type
    paints: dict[str, Sequence[str | None]]  # parallel to `things`
    lacks: list[str]  # facts that the robot cannot sense
    shape: NotRequired[RobotShape]  # absent if the robot is circular


class VariablesSection(_Section):
    event: Literal["values"]
    values: list[tuple[str, str]]


class UndoSection(_Section):
    event: Literal["undoable"]
    undo: list[str]
    redo: list[str]


class BoardSection(_Section):
    event: Literal["board"]
    game: GameSnapshot | None
    playing: bool
    contest: float | None  # the fraction of a tournament that is done
    reading: float | None  # the fraction of a script that is checked


class ScriptSection(_Section):
    event: Literal["script"]
    stage: Literal["", "running", "going on", "failed"]
    line: int
    problem: str


class NamesSection(_Section):
    event: Literal["names"]
    places: dict[str, Point]
    keys: list[str]


class RobotSection(_Section):
    event: Literal["robot"]
    name: str
    real: bool
    offered: bool  # the user holds the lease on the physical robot
    speed: float
    top_speed: float
    frozen: bool
    unsaved: bool


class EditorState(TypedDict):
    text: str
    version: int


class EditorSection(_Section, EditorState):
    event: Literal["editor"]


class CourseSection(_Section):
    event: Literal["course"]
    title: str | None
    task: str | None
    passed: bool
    star: bool
    done: int


type Section = (
    RulesSection
    | WorldSection
    | VariablesSection
    | UndoSection
    | BoardSection
    | ScriptSection
    | NamesSection
    | RobotSection
    | EditorSection
    | CourseSection
)

# These types replace the items from index "from". That key is a Python keyword, hence the functional syntax.
RecordingMessage = TypedDict(
    "RecordingMessage",
    {
        "event": Literal["recording"],
        "t": float,
        "from": int,
        "headings": list[str],
        "rows": Sequence[Sequence[float | None]],
    },
)
StrokeUpdate = TypedDict(
    "StrokeUpdate",
    {"from": int, "stretches": list[list[float]], "whole": bool, "pens": NotRequired[list[tuple[str, float]]]},
)


class StrokeUpdates(TypedDict, total=False):
    trail: StrokeUpdate
    ink: StrokeUpdate


class PoseMessage(StrokeUpdates):
    event: Literal["pose"]
    t: float
    x: float
    y: float
    heading: float
    moving: bool
    leds: dict[str, bool]
    pen_down: bool
    travelled: float
    collisions: int
    sensed: list[str]
    firing: list[int]  # rule numbers
    led_colours: dict[str, str]
    ahead_m: float | None
    colour: str
    route: list[list[float]]


type StreamMessage = LogEvent | Section | RecordingMessage | PoseMessage
