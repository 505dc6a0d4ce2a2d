"""What a session has run, as effects for export and grading, as a replay script, and as source locations."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from nlrobot import limits
from nlrobot.ir import statements as ir
from nlrobot.ir.actions import Action, Stop
from nlrobot.ir.definitions import get_variables
from nlrobot.ir.quantities import Quantity
from nlrobot.language.rendering.definitions import format_definition
from nlrobot.session.history.replay import Replay
from nlrobot.session.history.source_map import SourceMap
from nlrobot.session.planning.effects import Effect, SetMatch, SetRulebook, SetWorld
from nlrobot.session.planning.requests import RequestLine
from nlrobot.session.planning.state import PlanningState
from nlrobot.session.rulebook.rules import Rulebook
from nlrobot.world.geometry import Pose
from nlrobot.world.world import World

_LoggedEffect = (
    ir.Command
    | ir.NegatedCommand
    | ir.Resume
    | ir.ChangeSpeed
    | ir.StopAfter
    | ir.AskWhether
    | ir.AskValue
    | ir.PressKey
    | SetRulebook
    | SetWorld
    | SetMatch
)


class CommandLogEntry(NamedTuple):
    """One executed line and its effects."""

    text: str
    effects: tuple[Effect, ...]
    idle_s: float = 0  # time with no running command before this line
    location: str = ""  # script path and line number, such as "dance.txt:3"
    at_s: float = 0
    interrupts: bool = False  # True if a command was still running when the line executed


class InitialRobotState(NamedTuple):
    world: World
    pose: Pose
    full_speed_m_s: float
    full_spin_deg_s: float


class LastCommand(NamedTuple):
    action: Action
    text: str
    start: InitialRobotState
    variable_values: dict[str, Quantity]  # variable values before the command ran


def get_initial_state(state: PlanningState) -> InitialRobotState:
    capabilities = state.capabilities
    pose = state.pose or state.scene.pose
    return InitialRobotState(state.scene.world, pose, capabilities.full_speed_m_s, capabilities.full_spin_deg_s)


class CommandLog:
    """The log of executed lines.

    `entries` is cleared when the world is reset or switched. `replay` and `source_map` span the whole session.
    """

    def __init__(self, clock: Callable[[], float], world_name: str, seed: int, records_replay: bool) -> None:
        self.replay = Replay(clock, world_name, seed, records_replay)
        self.source_map = SourceMap()
        self._clock = clock
        self.clear_entries()

    def clear_entries(self) -> None:
        self.entries: list[CommandLogEntry] = []
        self.start: InitialRobotState | None = None
        self.last_command: LastCommand | None = None
        self.is_truncated = False
        self.began_at_start_pose = False  # false once the robot is repositioned
        self.last_busy_s = 0.0  # time of the last running command or input line

    @property
    def command_count(self) -> int:
        return sum(isinstance(effect, ir.Command) for entry in self.entries for effect in entry.effects)

    def record_source(self, line: RequestLine) -> None:
        self.source_map.add_requests(line.requests, line.location)

    def record_effects(
        self, text: str, effects: tuple[Effect, ...], previous_state: PlanningState, is_busy: bool
    ) -> None:
        """Log the line `text` before its `effects` are applied. `is_busy` is True if a command is still running."""
        now_s = self._clock()
        logged_effects = [_strip_undo_data(effect) for effect in effects if isinstance(effect, _LoggedEffect)]
        for effect in logged_effects:
            if isinstance(effect, SetWorld) and (effect.restart or effect.pose):
                is_at_start = effect.pose in (None, effect.worlds.current.start_pose)
                self.began_at_start_pose = effect.restart and is_at_start
        initial_state = get_initial_state(previous_state)
        for index, effect in reversed([*enumerate(logged_effects)]):
            if isinstance(effect, SetWorld) and effect.restart:
                self.entries, self.start, self.is_truncated = [], None, False
                world = effect.worlds.current
                initial_state = initial_state._replace(world=world, pose=effect.pose or world.start_pose)
                logged_effects = [
                    effect for effect in logged_effects[:index] if isinstance(effect, SetRulebook)
                ] + logged_effects[index + 1 :]
                break
        if not logged_effects:
            return
        if not self.start:
            self.start, self.entries = initial_state, [*make_rulebook_entries(previous_state.rulebook)]
        actions = [effect.action for effect in logged_effects if isinstance(effect, ir.Command)]
        if actions and actions != [Stop()]:
            variable_values = {
                variable.name: variable.quantity for variable in get_variables(previous_state.rulebook.lexicon)
            }
            command_text = "" if actions[1:] else text
            self.last_command = LastCommand(actions[-1], command_text, initial_state, variable_values)
        self.is_truncated |= len(self.entries) >= limits.MAX_JOURNAL_LINES
        if not self.is_truncated:
            self.entries.append(
                CommandLogEntry(text, tuple(logged_effects), now_s - self.last_busy_s, "", now_s, is_busy)
            )
        self.last_busy_s = now_s


def _strip_undo_data(effect: Effect) -> Effect:
    """Return `effect` without its undo data, which is large and not needed for export."""
    match effect:
        case SetRulebook(rulebook):
            return replace(effect, rulebook=Rulebook(table=rulebook.table, lexicon=rulebook.lexicon))
        case SetWorld():
            return replace(effect, saved_scene=None)
        case SetMatch():
            return SetMatch(None)
    return effect


def make_rulebook_entries(rulebook: Rulebook) -> tuple[CommandLogEntry, ...]:
    """Return log entries that define the lexicon and rules of `rulebook`."""
    definitions_only = Rulebook(lexicon=rulebook.lexicon)
    entries = [CommandLogEntry("", (SetRulebook(definitions_only, ""),))] if definitions_only.lexicon else []
    entries += [
        CommandLogEntry(
            format_definition(variable), (SetRulebook(definitions_only, "", assigned_names=frozenset({variable.name})),)
        )
        for variable in get_variables(definitions_only.lexicon)
    ]
    rules_effect = SetRulebook(replace(definitions_only, table=rulebook.table), "")
    return (*entries, *([CommandLogEntry("", (rules_effect,))] if rulebook.table else []))
