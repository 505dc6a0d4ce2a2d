"""A snapshot of a session, as plain data for rendering."""

from typing import Any, Literal, NamedTuple

from nlrobot.ir.definitions import get_variables
from nlrobot.ir.statements import Allow, Prohibition
from nlrobot.language.rendering.quantities import format_spoken_value
from nlrobot.language.rendering.summaries import format_preference
from nlrobot.robots.protocol import Capabilities
from nlrobot.session.planning.state import DiscourseFocus
from nlrobot.session.recording.table import Recording
from nlrobot.session.rulebook.rules import Rulebook
from nlrobot.world.geometry import Point, Segment
from nlrobot.world.pen import Pen
from nlrobot.world.scene import Scene


class ScriptProgress(NamedTuple):
    # The stage is "going on" if all lines have run but one of the script's rules or commands is still active.
    stage: Literal["", "running", "going on", "failed"] = ""
    line: int = 0
    problem: str = ""


class RuleRow(NamedTuple):
    number: int
    sentence: str
    summary: str
    paused: bool
    rank: int  # 0 is the highest precedence


class ViewModel(NamedTuple):
    state: dict[str, Any]
    scene: Scene
    capabilities: Capabilities
    facts: dict[str, bool]  # by fact name; unknown facts are omitted
    brightness: float | None
    volts: float | None
    distances_m: dict[str, float]  # keyed by sensor direction
    beams: list[Segment]  # beams of the sensors that detect something
    rules: tuple[RuleRow, ...]
    firing_rules: list[int]  # rule numbers
    beeping: bool
    playing: bool  # a game is in progress or has just ended
    tournament_progress: float | None  # a fraction from 0 to 1
    check_progress: float | None
    time_speed: float
    rulebook: Rulebook  # same object until a rule or definition changes
    recording: Recording  # shared; may have grown since the snapshot
    recorded_row_count: int
    recording_version: int
    keys: list[str]  # keys monitored by a rule or command, such as "space"
    pen: Pen
    locations: dict[str, Point]  # defined by the world or the user
    led_colours: dict[str, str]  # only LEDs that are set to a colour
    script: ScriptProgress
    focus: DiscourseFocus

    @property
    def variables(self) -> list[tuple[str, str]]:
        """Each variable's name and formatted value."""
        return [
            (variable.name, format_spoken_value(variable.quantity)) for variable in get_variables(self.rulebook.lexicon)
        ]

    @property
    def prohibitions(self) -> list[tuple[str, str]]:
        """Each prohibition as a sentence, with the sentence that removes it."""
        return [
            (format_preference(Prohibition(action)), format_preference(Allow(action)))
            for action in self.rulebook.prohibitions
        ]

    @property
    def undo_scopes(self) -> dict[str, list[str]]:
        """The scopes, such as "world" and "rules", that have a change to undo or redo."""
        return {
            "undo": sorted({entry.scope for entry in self.focus.undo_stack}),
            "redo": sorted({entry.undo_entry.scope for entry in self.focus.redo_stack}),
        }
