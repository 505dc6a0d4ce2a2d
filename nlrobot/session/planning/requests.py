"""Requests, the planner's input: statements, with any files that they name already loaded."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from nlrobot.errors import Diagnostic
from nlrobot.ir.actions import Action
from nlrobot.ir.statements import Rule, Statement
from nlrobot.runtime.trace import SystemCause
from nlrobot.session.games.matches import BoardMatch, Match, Scores
from nlrobot.session.planning.state import PlanningState
from nlrobot.session.replies import Reply
from nlrobot.session.rulebook.rules import Rulebook
from nlrobot.world.geometry import Pose
from nlrobot.world.versions import WorldVersions
from nlrobot.world.world import World


class RequestLine(NamedTuple):
    requests: tuple[Request, ...]
    text: str = ""  # source text, for a script line
    at_s: float | None = None  # offset from the script's start; None if queued
    acknowledged: bool = False  # True for the remainder of a line that already has a reply
    location: tuple[Path, int] | None = None  # script path and first line number
    replay_text: str = ""  # replaces `text` in a replay, if its meaning depends on the next line


@dataclass(frozen=True)
class Script:
    path: Path
    lines: tuple[RequestLine, ...]
    errors: tuple[Diagnostic, ...]  # includes those of nested scripts
    rulebook: Rulebook  # the rulebook predicted for the end of the script
    last_command: Action | None


@dataclass(frozen=True)
class EnterWorld:
    world: World
    original: World | None = None  # set if `world` has been edited
    erased: tuple[str, ...] = ()
    pose: Pose | None = None  # None selects the world's start pose
    text: str = ""  # overrides the default reply
    reset_odometry: bool = False  # zero the distance travelled and angle turned

    @property
    def worlds(self) -> WorldVersions:
        return WorldVersions(self.original or self.world, self.world, self.erased)


@dataclass(frozen=True)
class SaveFile:
    path: Path
    overwrite: bool
    subject: str = (
        "rules"  # "rules", "recording", "drawing", "map", "game", or a description of what `code` was exported from
    )
    code: str = ""  # exported Python source


@dataclass(frozen=True)
class OpenGame:
    """A request to open a match that was loaded from a file."""

    name: str
    match: BoardMatch
    has_more: bool


@dataclass(frozen=True)
class SavedRule:
    """A rule from a saved rulebook. It was saved with `preceding_rules`, so it may coexist with them."""

    rule: Rule
    preceding_rules: tuple[Rule, ...]
    paused: bool = False


@dataclass(frozen=True)
class ReplaceRulebook:
    """A request to replace the current rules and definitions with `rulebook`."""

    rulebook: Rulebook
    may_move: bool


@dataclass(frozen=True)
class Reseed:
    seed: int


@dataclass(frozen=True)
class Halt:
    """A stop with no reply."""

    permanent: bool = True  # if True, nothing can be resumed afterwards
    cause: SystemCause | None = None  # None if the user requested the stop


@dataclass(frozen=True)
class RestoreGames:
    match: Match | None
    scores: Scores


ReplayDirective = Reseed | Halt | RestoreGames  # replay requests with no English form


@dataclass(frozen=True)
class CalibrationMove:
    """A request to run `action`, then ask the user `question` about the result."""

    action: Action
    question: str


@dataclass(frozen=True)
class RevertLine:
    """A request to undo the reversible effects of a misinterpreted line."""

    previous_state: PlanningState  # the state before the reverted line
    actuators: frozenset[str]  # actuators used by the reverted line, such as "wheels" and "pen"
    played_move: bool


ChallengeProgress = dict[str, Any]  # JSON with "current", and "results" by name; copied on write


@dataclass(frozen=True)
class SetChallengeProgress:
    progress: ChallengeProgress


PassiveRequest = Reply | SetChallengeProgress  # Requests that affect neither the robot nor the dialogue.
# A Reply in this union is a precomputed reply.
Request = (
    Statement
    | Script
    | EnterWorld
    | SaveFile
    | OpenGame
    | SavedRule
    | ReplaceRulebook
    | CalibrationMove
    | RevertLine
    | ReplayDirective
    | PassiveRequest
)
