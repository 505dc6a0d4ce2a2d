"""Plans and commits requests. Slow operations run first, outside the session lock."""

from collections.abc import Callable
from functools import partial

from nlrobot.errors import StoppedError
from nlrobot.ir.actions import GoTo, Stop, walk_action
from nlrobot.ir.games import GameRequest, GameStatement, PlayMove
from nlrobot.ir.statements import Command, InputCorrections, UseRobot, is_stop_command
from nlrobot.language.errors import RejectionError
from nlrobot.session.dispatch.stop_controller import NEVER_CANCELLED, StopController
from nlrobot.session.execution.game_controller import MOVE_JOB
from nlrobot.session.execution.line_runner import LineRunner, ReplyPublisher, stage_files
from nlrobot.session.execution.state import SessionState
from nlrobot.session.planning.effects import DismissMoveQuestion, LinePlan
from nlrobot.session.planning.handlers.games import SLOW_QUERIES
from nlrobot.session.planning.handlers.navigation import find_navigation_error
from nlrobot.session.planning.requests import PassiveRequest, Request, RequestLine, SaveFile
from nlrobot.session.queries.robot_state import get_query_sensors
from nlrobot.session.replies import Reply
from nlrobot.session.scheduling.executor import Workers

_SENSOR_TIMEOUT_S = 3  # a link that exceeds this timeout is treated as failed

# Callback that applies a `UseRobot` effect and publishes the reply. Its argument is True for the real robot.
RobotSwitcher = Callable[[bool], Reply]


class RequestDispatcher:
    """Every method may raise `RejectionError` or `StoppedError`."""

    def __init__(self, state: SessionState, runner: LineRunner, stops: StopController, workers: Workers) -> None:
        self._state, self._runner, self._stops, self._workers = state, runner, stops, workers

    def submit(self, request: Request, sequence_number: int = NEVER_CANCELLED, publish_reply: bool = False) -> None:
        """Execute a `request` that comes from a front end, not from a line."""

        def publish(reply: Reply) -> Reply:
            if publish_reply:
                self._state.events.add_reply(reply)
            return reply

        self.execute(RequestLine((request,)), sequence_number, publish)

    def execute(
        self,
        line: RequestLine,
        sequence_number: int,
        publish: ReplyPublisher,
        switch_robot: RobotSwitcher | None = None,
    ) -> Reply:
        """Plan and commit `line`, and pass its reply through `publish`."""
        line = line._replace(requests=self._prepare_game_requests(line.requests, sequence_number))
        self._check_routes(line.requests)
        robot = self._state.robot
        if sensors := get_query_sensors(line.requests, robot.capabilities):
            robot.refresh(sensors).wait(_SENSOR_TIMEOUT_S)
        with self._state.lock:
            plan = self._plan_requests(line.requests, sequence_number)
            switch = next((effect for effect in plan.effects if isinstance(effect, UseRobot)), None)
            if not (plan.files or switch):
                return self._commit_plan(line, plan, sequence_number, publish)
        if switch:
            if not switch_robot:
                raise RejectionError("There is no real robot here, so I am the simulated one.")
            return switch_robot(switch.real)
        # The state can change while files are written, so plan again afterwards.
        with stage_files(plan):
            self._stops.check_not_cancelled(sequence_number)
        with self._state.lock:
            return self._commit_plan(
                line, self._plan_requests(line.requests, sequence_number), sequence_number, publish
            )

    def _plan_requests(self, requests: tuple[Request, ...], sequence_number: int) -> LinePlan:
        self._stops.check_not_cancelled(sequence_number)
        is_only_a_stop = Command(Stop()) in requests and all(
            isinstance(request, InputCorrections | Reply) or request == Command(Stop()) for request in requests
        )
        if self._stops.pause_reason and not (is_only_a_stop or sequence_number == NEVER_CANCELLED):
            raise StoppedError(self._stops.pause_reason)
        return self._runner.plan_requests(requests, typed=True)

    def _commit_plan(self, line: RequestLine, plan: LinePlan, sequence_number: int, publish: ReplyPublisher) -> Reply:
        if any(map(is_stop_command, plan.effects)):
            self._stops.cancel_earlier_lines(sequence_number)
        elif not any(isinstance(request, PlayMove | PassiveRequest) for request in line.requests):
            plan = plan._replace(effects=(DismissMoveQuestion(), *plan.effects))
        return self._runner.commit_typed_line(line, plan, publish)

    def _check_routes(self, requests: tuple[Request, ...]) -> None:
        """Raise `RejectionError` if a destination in `requests` is unreachable."""
        steps = (step for request in requests if isinstance(request, Command) for step in walk_action(request.action))
        if not any(isinstance(step, GoTo) for step in steps):
            return
        robot, first_request = self._state.robot, requests[0]
        with self._state.lock:
            map_arguments = robot.world, robot.get_odometry().pose, self._state.loop.context.all_locations
            if self._state.is_busy and isinstance(first_request, Command) and first_request.queued:
                return  # the start pose is not known yet
        if message := self._workers.run(partial(find_navigation_error, requests, *map_arguments), slow=True):
            has_map = robot.capabilities.is_simulated or robot.world.solids
            raise RejectionError(message if has_map else f'{message} To give me a map, start me with "--world".')

    def _prepare_game_requests(self, requests: tuple[Request, ...], sequence_number: int) -> tuple[Request, ...]:
        """Finish the robot's move if `requests` concern the game, and replace a slow game query by its reply."""
        state = self._state
        index = next((index for index, request in enumerate(requests) if isinstance(request, GameStatement)), None)
        if index is None and not any(
            isinstance(request, SaveFile) and request.subject == "game" for request in requests
        ):
            return requests
        state.jobs.run_pending(MOVE_JOB)
        with state.lock:
            state.jobs.deliver_results(MOVE_JOB)
            query = None if index is None else requests[index]
            if index is None or not (isinstance(query, GameRequest) and query.operation in SLOW_QUERIES):
                return requests
            self._plan_requests(requests, sequence_number)
            match = state.games.match
        return *requests[:index], state.games.answer_slow_query(query.operation, match), *requests[index + 1 :]
