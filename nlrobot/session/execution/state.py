"""The mutable state of a session. Effects change it, and `lock` guards it."""

import itertools
import threading
from collections.abc import Callable
from functools import partial

from nlrobot.ir.actions import get_motions
from nlrobot.robots.protocol import Robot
from nlrobot.runtime.control_loop import ControlLoop
from nlrobot.runtime.events import RuntimeEvent
from nlrobot.runtime.program import ProgramStore
from nlrobot.session.events import EventLog
from nlrobot.session.execution import commands
from nlrobot.session.execution.game_controller import TOURNAMENT_JOB, GameController
from nlrobot.session.execution.line_queue import PendingLineQueue
from nlrobot.session.execution.script_progress import ScriptTracker
from nlrobot.session.games.matches import BoardMatch
from nlrobot.session.history.command_log import CommandLog
from nlrobot.session.persistence.database import Database
from nlrobot.session.persistence.learner_repository import LearnerRepository
from nlrobot.session.planning.requests import ChallengeProgress
from nlrobot.session.planning.state import DiscourseFocus, PendingQuestion, PlanningState
from nlrobot.session.recording.image_store import create_image_store
from nlrobot.session.recording.recorder import Recorder
from nlrobot.session.rulebook.rules import Rulebook
from nlrobot.session.scheduling.jobs import JobScheduler
from nlrobot.session.settings import SessionSettings
from nlrobot.world.versions import WorldVersions

_MAX_LOOKAHEAD_LINES = 20  # maximum number of queued lines searched for a use of a pending answer


class SessionState:
    def __init__(
        self, robot: Robot, settings: SessionSettings, on_loop_event: Callable[[SessionState, RuntimeEvent], None]
    ) -> None:
        policy, scheduler = settings.policy, settings.scheduler
        self.robot, self.policy = robot, policy
        self.lock = threading.Condition()  # notified on each real-time tick
        self.events = EventLog(lambda: self.loop.t, policy.event_capacity)
        self.program = ProgramStore(Rulebook())
        self.loop: ControlLoop = ControlLoop(robot, partial(on_loop_event, self), settings.seed, self.program)
        self.loop.context.max_steps_per_tick = policy.max_steps_per_tick
        self.loop.context.search_executor = scheduler.create_executor() if scheduler.is_realtime else None
        self.jobs = JobScheduler(scheduler, settings.seed)
        self.save_executor = scheduler.create_executor()  # unlike a job, a save completes on close
        self.image_store = create_image_store(settings, self.add_event)
        self.learner_database = settings.database if policy.may_use_files else Database(None)
        self.own_learners = LearnerRepository(self.learner_database, self.save_executor, self.warn_once)
        self.games = GameController(
            self.events, self.jobs, settings.workers, self.own_learners, self.loop.set_game_result, self.image_store.add
        )
        self.recorder = Recorder(self.events, self.image_store.add)
        self.log = CommandLog(lambda: self.loop.t, settings.world_name, settings.seed, policy.records_replay)
        self.queue = PendingLineQueue()
        self.script_tracker = ScriptTracker(self.loop, self.events)
        self.focus = DiscourseFocus()
        self.worlds = WorldVersions(robot.world, robot.world)
        self.on_world_exit: Callable[[WorldVersions], None] = lambda worlds: None
        self.challenge_progress: ChallengeProgress = {"current": "", "results": {}}
        self.last_picture = ""
        # None if the clock speed is fixed.
        self.time_speed: float | None = 1 if scheduler.is_realtime and robot.capabilities.is_simulated else None
        self.due_s = 0.0  # expected end time of the commands so far
        self.error_count = 0  # number of run-time evaluation errors
        self.exit_requested = self.is_closed = False
        self._reported_warnings: set[str] = set()

    @property
    def is_busy(self) -> bool:
        """Whether a line, a finite command or a job is unfinished."""
        return bool(self.queue.timed or self.queue.queued) or self.has_running_work

    @property
    def has_running_work(self) -> bool:
        return bool(self.jobs.pending) or self.loop.tasks.is_busy

    @property
    def is_running(self) -> bool:
        """Whether a command, rule, timer, script or tournament is running or waiting to run."""
        has_lines = bool(self.queue.timed or self.queue.queued)
        has_timer = self.has_armed_rules and not self.loop.is_idle
        return has_lines or has_timer or self.loop.is_active or bool(self.jobs.find_job(TOURNAMENT_JOB))

    @property
    def has_armed_rules(self) -> bool:
        """Whether a rule would move the wheels if its condition became true."""
        rules = (entry.rule for entry in self.program.table if not entry.paused)
        return self.loop.tasks.rules_may_move and any(get_motions(rule.action) for rule in rules)

    @property
    def question(self) -> PendingQuestion | None:
        queued_lines = itertools.islice(self.queue.queued, _MAX_LOOKAHEAD_LINES)
        return commands.get_pending_question(self.loop, (request for line in queued_lines for request in line.requests))

    @property
    def grammar_start(self) -> str:
        match = self.games.match
        if isinstance(match, BoardMatch) and not match.result:
            return "in_game"
        return "after_game" if match and self.focus.game_is_latest else "start"

    def get_planning_state(self) -> PlanningState:
        with self.lock:
            return PlanningState(
                self.policy,
                self.robot.capabilities,
                self.robot.is_connected,
                self.program.get_snapshot(),
                self.focus,
                self.grammar_start,
                commands.get_command_status(self.loop, bool(self.jobs.pending), len(self.queue.queued)),
                self.worlds,
                self.robot.get_odometry().pose,
                self.games.snapshot,
                self.robot.get_scene(),
                self.loop.actuators.switches,
                self.last_picture,
                self.time_speed,
                self.recorder.recording,
                self.question,
                self.loop.monitored_keys,
                game_name=self.games.match.name if self.games.match else "",
            )

    def add_event(self, event_type: str, **fields: object) -> None:
        """Publish an event from any thread."""
        with self.lock:
            if event_type == "picture":
                self.last_picture = str(fields["path"])
            self.events.add(event_type, **fields)

    def warn_once(self, text: str) -> None:
        if text not in self._reported_warnings:
            self._reported_warnings.add(text)
            self.add_event("warning", text=text)

    def finish_background_work(self) -> None:
        """Cancel route searches, and wait for pending pictures and saves. Call it with no lock held."""
        if search_executor := self.loop.context.search_executor:
            search_executor.shutdown(wait=False, cancel_futures=True)
        self.image_store.close()
        self.save_executor.shutdown()
