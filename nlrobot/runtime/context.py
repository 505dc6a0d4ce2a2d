"""State shared by all running actions: robot, clock, locations and trace."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any

from nlrobot import limits
from nlrobot.ir.actions import HOME, Action
from nlrobot.ir.analysis.prohibitions import Prohibitions
from nlrobot.ir.conditions import Condition
from nlrobot.robots.protocol import Odometry, Robot
from nlrobot.runtime.events import EvaluationFailed, RuntimeListener
from nlrobot.runtime.gauges import GaugeReader
from nlrobot.runtime.perception import Perception
from nlrobot.runtime.program import ProgramStore
from nlrobot.runtime.timed_step import TICKS_PER_SECOND, TimedStep
from nlrobot.runtime.trace import Cause, TraceEntry, create_trace
from nlrobot.world.geometry import Point
from nlrobot.world.pen import Pen


class RuntimeContext:
    def __init__(self, robot: Robot, listener: RuntimeListener, seed: int, program: ProgramStore[Any]) -> None:
        self.robot = robot
        self.listener = listener
        self.perception = Perception(robot)
        self.gauges = GaugeReader(robot, self.perception, seed)
        self.errors: list[
            EvaluationFailed
        ] = []  # Pending evaluation errors, which make the control loop stop all tasks.
        self.home: Point = robot.get_odometry()[:2]
        self.program = program
        self.departure = robot.get_odometry()  # odometry at the start of the last outbound command
        self.last_move_start: Odometry | None = (
            None  # Odometry at the start of the last motion command, including ComeBack.
        )
        self.last_duration_s: float | None = None  # The duration of the last command that took nonzero time.
        self.retraced_at_m = 0.0  # odometer value after the last retrace
        self.navigation_log: list[list[Action]] | None = None  # legs of each navigation; None: not logged
        self.pen = Pen()
        self.search_executor: Executor | None = (
            None  # If None, route searches run synchronously and take no robot time.
        )
        self.trace = create_trace()
        self.max_speed = 1.0  # fraction of full speed
        self.max_steps_per_tick = (
            limits.MAX_STEPS_PER_TICK
        )  # The maximum number of instant steps per action in one tick.
        self.ticks = 0
        self.t = 0.0

    @property
    def prohibitions(self) -> Prohibitions:
        return self.program.prohibitions

    @property
    def all_locations(self) -> dict[str, Point]:
        return {HOME: self.home} | self.program.locations

    def submit_search[T](self, search: Callable[[], T]) -> Future[T]:
        if self.search_executor:
            return self.search_executor.submit(search)
        future = Future[T]()
        future.set_result(search())
        return future

    def tick(self) -> None:
        self.ticks += 1
        self.t = self.ticks / TICKS_PER_SECOND

    def record_trace(
        self,
        action: Action,
        cause: Cause,
        deciding_condition: Condition | None = None,
        preempted: tuple[Cause, ...] = (),
        finished: bool = False,
        is_escape: bool = False,
        step: TimedStep | None = None,
    ) -> None:
        snapshot = self.perception.get_snapshot()
        entry = TraceEntry(self.t, action, cause, snapshot, deciding_condition, preempted, finished, is_escape, step)
        self.trace.append(entry)
