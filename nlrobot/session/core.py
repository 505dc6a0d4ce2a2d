"""The session core, which constructs the stages from injected dependencies and starts no thread."""

import contextlib
from collections.abc import Callable
from typing import Any, Self

from nlrobot.robots.protocol import Robot
from nlrobot.session.challenges.challenge import Challenge
from nlrobot.session.challenges.grader import Verdict
from nlrobot.session.challenges.progress import ChallengeTracker
from nlrobot.session.challenges.submissions import Submission
from nlrobot.session.dispatch.line_dispatcher import LineDispatcher
from nlrobot.session.dispatch.request_dispatcher import RequestDispatcher
from nlrobot.session.dispatch.script_reader import ScriptReader
from nlrobot.session.dispatch.stop_controller import StopController
from nlrobot.session.dispatch.tick_driver import TickDriver
from nlrobot.session.events import Event
from nlrobot.session.execution.effect_executor import EffectExecutor
from nlrobot.session.execution.event_adapter import handle_loop_event
from nlrobot.session.execution.line_runner import LineRunner
from nlrobot.session.execution.state import SessionState
from nlrobot.session.input.calibration_dialogue import load_saved_calibration
from nlrobot.session.input.dialogue_state import DialogueState
from nlrobot.session.persistence.terminal_repositories import PartRepository, RulebookRepository
from nlrobot.session.replies import Reply
from nlrobot.session.services.controls import ControlService
from nlrobot.session.services.editing import EditingService
from nlrobot.session.services.exports import ExportService
from nlrobot.session.services.monitor import MonitorService
from nlrobot.session.services.scripts import ScriptService
from nlrobot.session.services.storage import StorageService
from nlrobot.session.services.view_builder import ViewModelBuilder
from nlrobot.session.services.workspace import WorkspaceService
from nlrobot.session.settings import SessionSettings


class SessionCore:
    """The methods are the documented API. The attributes are services for nlrobot's front ends, and may change."""

    def __init__(
        self, robot: Robot, settings: SessionSettings, grade: Callable[[Challenge, Submission], Verdict]
    ) -> None:
        workers, dialogue_state = settings.workers, DialogueState()
        self._state = state = SessionState(robot, settings, handle_loop_event)
        executor = EffectExecutor(state)
        runner = LineRunner(state, executor)
        self.stops = stops = StopController(state, executor, dialogue_state)
        requests = RequestDispatcher(state, runner, stops, workers)
        reader = ScriptReader(state, dialogue_state, stops, workers)
        self._ticks = TickDriver(state, runner, stops, settings.reconnects)
        self._view_builder = ViewModelBuilder(state)

        self.is_simulated = robot.capabilities.is_simulated
        self.lock = state.lock  # hold it to make several calls atomic
        self.challenges = ChallengeTracker(
            lambda: state.challenge_progress,
            grade,
            lambda: len(state.games.learners.load_learner("menace").results),
            PartRepository(settings.database) if settings.policy.may_use_files else None,
        )
        self.input = LineDispatcher(state, settings, dialogue_state, stops, requests, reader, self.challenges)
        self.editing = EditingService(state, workers)
        self.monitor = MonitorService(state, self._ticks, reader, self._view_builder)
        self.controls = ControlService(state, executor, requests, stops, self._ticks)
        self.scripts = ScriptService(state, reader, self.input, requests, self.controls, self.challenges)
        self.exports = ExportService(state, reader, workers)
        self.workspace = WorkspaceService(state, executor, requests, stops, reader, dialogue_state, workers)
        chat_store = RulebookRepository(settings.database)
        self.storage = StorageService(state, settings, executor, requests, dialogue_state, self.workspace, chat_store)

        for warning in load_saved_calibration(robot, settings.database):
            state.warn_once(warning)
        self._ticks.start(settings.scheduler, self._on_tick_failure)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def events(self) -> list[Event]:
        """The event history, oldest first. At least the latest 10,000 events are retained."""
        return self._state.events.history

    def tell(self, text: str) -> Reply:
        """Submit the line `text` and return the reply immediately. It never raises, whatever `text` is."""
        return self.input.submit_line(text)

    def wait(self, seconds: float | None = None) -> None:
        """Advance robot time by `seconds`, or if None, until all commands have finished.

        It does not wait for rules, open-ended motion or answers. Raises TimeoutError after an hour.
        """
        if seconds is None:
            self._ticks.wait_for_commands(from_due_time=False)
        else:
            self._ticks.wait(seconds)
        self._state.own_learners.wait_for_save()

    def state(self) -> dict[str, Any]:
        """Return the robot's pose, outputs, rules, definitions and game."""
        with self.lock:
            return self._view_builder.build_state()

    def drawing(self) -> list[dict[str, Any]]:
        """Return a dict for each continuous ink stroke: `colour`, `width` and `points`."""
        with self.lock:
            scene = self._state.robot.get_scene()
        return [
            {"colour": pen.colour, "width": pen.width_m, "points": [[*point] for point in points]}
            for pen, points in scene.get_strokes()
        ]

    def recording(self) -> list[dict[str, float | None]]:
        """Return a dict for each recorded row: `time`, and one key per recorded column."""
        with self.lock:
            return self._state.recorder.recording.to_dicts()

    def close(self) -> None:
        """Stop the motors and add the `end` event. Idempotent."""
        state = self._state
        if not self.is_simulated:
            state.robot.close()  # Close the robot before acquiring the lock, which a blocked listener may hold.
        with self.lock:
            if state.is_closed:
                return
            state.is_closed = True
            state.loop.actuators.stop_all()
            state.jobs.close()
            self.lock.notify_all()
        if self._ticks.ticker:
            self._ticks.ticker.stop()
        state.finish_background_work()
        self.storage.save_rulebook()
        state.learner_database.close()
        self.storage.database.close()
        with self.lock:
            self._ticks.forward_notices()
            state.events.add("end", **self.state())

    def _on_tick_failure(self, error: Exception) -> None:
        # If a listener caused the failure, as with a closed pipe, it will raise again here.
        with self.lock, contextlib.suppress(Exception):
            self._state.loop.actuators.stop_all()
            self._state.events.add("error", text=f"Something went wrong, so I have stopped: {error!r}")
        with contextlib.suppress(Exception):
            self.close()
