"""The state that planning depends on. In a predicted state, unknown fields are None."""

from dataclasses import dataclass
from typing import NamedTuple

from nlrobot import limits
from nlrobot.ir.actions import HOME, Action, Drive, Motion, Navigation, Turn
from nlrobot.ir.conditions import Fact
from nlrobot.ir.definitions import NamedLocation, Synonym
from nlrobot.ir.quantities import Dimension
from nlrobot.language.context import LineContext
from nlrobot.robots.protocol import Capabilities
from nlrobot.session.games.matches import Match, Scores
from nlrobot.session.policy import SessionPolicy
from nlrobot.session.recording.table import Recording
from nlrobot.session.rulebook.rules import Rulebook
from nlrobot.world.geometry import Pose
from nlrobot.world.scene import Scene
from nlrobot.world.versions import WorldVersions


class CommandStatus(NamedTuple):
    """Status of running commands. Unknown flags are true, so no valid request is rejected."""

    moving: bool = False  # a command is turning the wheels
    cruising: bool = False  # the motion continues indefinitely
    driving: bool = False  # a finite wheel command is unfinished
    occupied: bool = False  # other work is unfinished, such as a beep or search
    running_count: int = 0
    queued_count: int = 0  # number of queued lines
    constant_dimension: Dimension | None = None  # length during a turn, angle during a straight drive


def get_constant_dimension(motion_steps: list[Motion | Navigation]) -> Dimension | None:
    if all(isinstance(motion, Turn) for motion in motion_steps):
        return Dimension.LENGTH
    is_straight = all(isinstance(motion, Drive) and not motion.curve for motion in motion_steps)
    return Dimension.ANGLE if is_straight else None


class PendingQuestion(NamedTuple):
    """A question that a running step is blocked on."""

    text: str
    dimensions: tuple[Dimension, ...]  # dimensions accepted by the next step that uses the answer


class GamePlanningState(NamedTuple):
    match: Match | None
    learner: str  # name of the learner that last played or trained
    tournament_running: bool
    scores: Scores


@dataclass(frozen=True, eq=False)
class UndoEntry:
    """One undoable change. A world edit stores the prior state; a rulebook has its own history."""

    is_world_edit: bool = False
    worlds: WorldVersions | None = None
    pose: Pose | None = None  # set if the change moved the robot
    saved_scene: Scene | None = None  # set if the change erased the trail and ink
    variable_names: frozenset[str] = frozenset()  # variables assigned by the change
    recording: Recording | None = None  # set if the change cleared the recording

    @property
    def scope(self) -> str:
        return "world" if self.is_world_edit else "rules" if self.recording is None else "recording"


class RedoEntry(NamedTuple):
    """An undone change, and the state while it was applied."""

    undo_entry: UndoEntry
    rulebook: Rulebook
    worlds: WorldVersions | None
    pose: Pose | None


class DiscourseFocus(NamedTuple):
    """The referents of "again", "why?" and "undo"."""

    last_command: Action | None = None
    game_is_latest: bool = False  # no command has followed the last game statement
    undo_targets_move: bool = False
    undo_stack: tuple[UndoEntry, ...] = ()  # oldest first
    redo_stack: tuple[RedoEntry, ...] = ()  # oldest first
    last_figure: Action | None = None  # the figure that a resize request, such as "bigger", scales
    key_action: Action | None = None  # arrow-key steps since the last other command

    def push_undo(self, entry: UndoEntry) -> DiscourseFocus:
        undo_stack = (*self.undo_stack, entry)[-limits.MAX_UNDO_DEPTH :]
        redo_stack = tuple(redo_entry for redo_entry in self.redo_stack if redo_entry.undo_entry.scope != entry.scope)
        return self._replace(undo_stack=undo_stack, redo_stack=redo_stack, undo_targets_move=False)


class PlanningState(NamedTuple):
    policy: SessionPolicy
    capabilities: Capabilities
    connected: bool
    rulebook: Rulebook
    focus: DiscourseFocus
    grammar_start: str
    commands: CommandStatus
    worlds: WorldVersions | None
    pose: Pose | None
    games: GamePlanningState | None
    scene: Scene
    switches: dict[str, bool | str]
    last_picture: str  # file path
    time_speed: float | None  # None if the clock speed is fixed
    recording: Recording
    question: PendingQuestion | None
    keys: frozenset[Fact]  # keys monitored by a rule or a command
    is_predicted: bool = False
    game_name: str = ""  # name of the latest game; set even if `games` is None

    @property
    def context(self) -> LineContext:
        # Unparsable stored definitions get placeholders, so that they can be deleted by name.
        lexicon = self.rulebook.lexicon
        lexicon += tuple(Synonym(name, "unreadable") for name in self.rulebook.unreadable)
        used_names = {HOME, *(definition.name for definition in lexicon)} if self.scene.world.names else set()
        names = (pair for pair in self.scene.world.names if pair[0] not in used_names)
        lexicon += tuple(NamedLocation(name, point, is_world_defined=True) for name, point in names)
        speed_m_s = self.capabilities.full_speed_m_s
        return LineContext(
            lexicon,
            self.focus.last_command,
            self.grammar_start,
            speed_m_s,
            self.rulebook.unit,
            has_buttons=self.capabilities.has_buttons,
            has_coloured_lights=self.capabilities.has_coloured_lights,
            has_distance_sensor=bool(self.capabilities.distance_range_m),
            game_name=self.game_name,
        )

    @property
    def is_blocked(self) -> bool:
        return self.commands.driving or self.commands.occupied

    def predict_idle_state(self) -> PlanningState:
        """Predict the state after the running commands have ended."""
        commands, games = self.commands, self.games
        is_robot_turn = games and games.match and games.match.turn == "robot"
        return self._replace(
            commands=CommandStatus(commands.cruising, commands.cruising),
            pose=None if commands.moving or commands.driving else self.pose,
            games=games._replace(tournament_running=False) if games and not is_robot_turn else None,
            question=None,
            is_predicted=True,
        )

    def to_script_state(self) -> PlanningState:
        """Return the state for a script line, where only the rulebook is predictable."""
        unknown_status = CommandStatus(moving=True, cruising=True)
        return self._replace(
            connected=True, commands=unknown_status, worlds=None, pose=None, games=None, is_predicted=True
        )
