"""Effects: the operations that a plan consists of. Applying one is never rejected."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from nlrobot.games.tournament import Pairing
from nlrobot.ir.games import GameOperation
from nlrobot.ir.statements import (
    AskDid,
    AskWhy,
    ChangeSpeed,
    ClearDrawing,
    Command,
    GiveAnswer,
    Goodbye,
    NegatedCommand,
    PressKey,
    Question,
    Resume,
    Rule,
    SavePicture,
    SetHeading,
    SetTimeSpeed,
    ShowPicture,
    StopAfter,
    UseRecording,
    UseRobot,
)
from nlrobot.session.games.matches import Match
from nlrobot.session.persistence.learner_repository import LearnerRepository
from nlrobot.session.planning.requests import (
    CalibrationMove,
    Halt,
    PassiveRequest,
    ReplayDirective,
    Request,
    Script,
    SetChallengeProgress,
)
from nlrobot.session.planning.state import DiscourseFocus, PlanningState
from nlrobot.session.recording.table import Recording
from nlrobot.session.replies import Reply
from nlrobot.session.rulebook.rules import Rulebook
from nlrobot.world.geometry import Pose
from nlrobot.world.scene import Scene
from nlrobot.world.versions import WorldVersions


@dataclass(frozen=True)
class SetRulebook:
    rulebook: Rulebook
    text: str
    added_rule: Rule | None = None
    rules_may_move: bool | None = None  # None leaves the setting unchanged
    assigned_names: frozenset[str] = frozenset()  # other existing variables keep their values


@dataclass(frozen=True)
class SetWorld:
    worlds: WorldVersions
    text: str
    pose: Pose | None = None
    restart: bool = False  # if True, return to the start pose and clear commands, trail and ink
    saved_scene: Scene | None = None  # the scene whose trail and ink are restored
    reset_odometry: bool = False  # zero the distance travelled and angle turned


@dataclass(frozen=True)
class SetRecording:
    recording: Recording


@dataclass(frozen=True)
class WriteFile:
    path: Path
    data: bytes | Callable[[], bytes]  # a callable renders outside the session lock
    overwrite: bool
    text: str


@dataclass(frozen=True)
class SetMatch:
    match: Match | None


@dataclass(frozen=True)
class RunTournament:
    pairings: tuple[Pairing, ...]
    game_count: int


@dataclass(frozen=True)
class RunTraining:
    learner: str
    opponent: str
    game_count: int


@dataclass(frozen=True)
class RunGameRequest:
    """A game request that needs a search or the store."""

    request_type: GameOperation


@dataclass(frozen=True)
class DeferredRequest:
    """A placeholder in the reply for a request that is queued."""

    request: Request


@dataclass(frozen=True)
class CancelPending:
    """Discards the timed lines and any pending move clarification."""


@dataclass(frozen=True)
class DismissMoveQuestion:
    pass


@dataclass(frozen=True)
class LimitSpeed:
    fraction: float  # fraction of full speed


@dataclass(frozen=True)
class SetImages:
    images: dict[int, bytes]


@dataclass(frozen=True)
class SetLearners:
    learners: LearnerRepository


@dataclass(frozen=True)
class RestoreInk:
    scene: Scene


@dataclass(frozen=True)
class ClearUndoHistory:
    pass


@dataclass(frozen=True)
class ResetUser:
    """Installs `rulebook`, and clears the game, the lights, the recording and the history."""

    rulebook: Rulebook


# Effects that a front end can apply without planning.
HostEffect = (
    Halt
    | CancelPending
    | SetTimeSpeed
    | LimitSpeed
    | SetRecording
    | SetImages
    | SetLearners
    | RestoreInk
    | SetChallengeProgress
    | ClearUndoHistory
    | ResetUser
)
GameEffect = SetMatch | RunTournament | RunTraining | RunGameRequest
# Replies to the statements in this union are formatted when applied, from the outcome.
Effect = (
    Command
    | NegatedCommand
    | Resume
    | ChangeSpeed
    | SetHeading
    | StopAfter
    | SetTimeSpeed
    | ShowPicture
    | SavePicture
    | PressKey
    | CalibrationMove
    | ReplayDirective
    | Question
    | AskWhy
    | AskDid
    | GiveAnswer
    | UseRecording
    | Script
    | ClearDrawing
    | Goodbye
    | SetRulebook
    | SetWorld
    | SetRecording
    | WriteFile
    | GameEffect
    | DismissMoveQuestion
    | DeferredRequest
    | UseRobot
    | PassiveRequest
)
PlanResult = tuple[PlanningState, Sequence[Effect]]  # the predicted state, and the effects that produce it


class LinePlan(NamedTuple):
    effects: tuple[Effect, ...]
    focus: DiscourseFocus
    deferred: tuple[Request, ...] = ()  # planned again when the robot is idle
    has_started: bool = False  # if True, `deferred` precedes the queued lines

    @property
    def is_question(self) -> bool:
        return has_question(self.effects)

    @property
    def files(self) -> list[WriteFile]:
        return [effect for effect in self.effects if isinstance(effect, WriteFile)]


def has_question(effects: Sequence[Effect]) -> bool:
    return any(isinstance(effect, Reply) and effect.status == "question" for effect in effects)
