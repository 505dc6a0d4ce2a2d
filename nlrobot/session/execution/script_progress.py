"""Tracks the progress of the script run from the web editor."""

from pathlib import Path

from nlrobot.runtime.control_loop import ControlLoop
from nlrobot.runtime.trace import SystemCause
from nlrobot.session.events import EventLog
from nlrobot.session.view_model import ScriptProgress

EDITOR_SCRIPT_PATH = Path("your script")
_SCRIPT_ENDED_MESSAGE = (
    "Your script has ended, so I have stopped. "
    'To go further, say how far or for how long, as in "go forward for 5 seconds".'
)


class ScriptTracker:
    def __init__(self, loop: ControlLoop, events: EventLog) -> None:
        self.progress = ScriptProgress()
        self._loop, self._events = loop, events
        self._controls_wheels = False  # False if a motion was typed after the script's last line

    def on_line(self, location: tuple[Path, int] | None) -> None:
        if location and location[0] == EDITOR_SCRIPT_PATH:
            self.progress, self._controls_wheels = ScriptProgress("running", location[1]), True

    def on_typed_motion(self) -> None:
        self._controls_wheels = False

    def on_failure(self, location: tuple[Path, int] | None, message: str) -> None:
        if location and location[0] == EDITOR_SCRIPT_PATH:
            self.progress = ScriptProgress("failed", location[1], message)

    def finish(self) -> bool:
        """Update the progress once the queue is empty. Return True if this stopped the robot.

        With no active rule, a final "go forward" is stopped, since it would end in a collision.
        """
        if self.progress.stage not in ("running", "going on"):
            return False
        tasks = self._loop.tasks
        has_rules = any(not entry.paused for entry in self._loop.table)
        should_stop = bool(tasks.background_motion) and self._controls_wheels and not (has_rules or tasks.interpreters)
        if should_stop:
            self._loop.stop(cause=SystemCause.SCRIPT_ENDED)
            self._events.add("report", text=_SCRIPT_ENDED_MESSAGE)
        is_active = self._controls_wheels and (tasks.all_interpreters or self._loop.firing_monitors)
        self.progress = self.progress._replace(stage="going on") if is_active else ScriptProgress()
        return should_stop
