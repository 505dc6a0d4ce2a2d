"""A front end's controls for the clock, the speed limit and the world."""

from nlrobot.ir.statements import SetTimeSpeed
from nlrobot.runtime.trace import SystemCause
from nlrobot.session.codecs.workspace_codec import encode_worlds
from nlrobot.session.dispatch.request_dispatcher import RequestDispatcher
from nlrobot.session.dispatch.stop_controller import NEVER_CANCELLED, StopController
from nlrobot.session.dispatch.tick_driver import TickDriver
from nlrobot.session.execution.effect_executor import EffectExecutor
from nlrobot.session.execution.state import SessionState
from nlrobot.session.planning.effects import LimitSpeed
from nlrobot.session.planning.requests import EnterWorld
from nlrobot.session.services.direct_control import DirectControl
from nlrobot.world.world import World


class ControlService:
    def __init__(
        self,
        state: SessionState,
        executor: EffectExecutor,
        requests: RequestDispatcher,
        stops: StopController,
        ticks: TickDriver,
    ) -> None:
        self._state, self._executor, self._requests, self._stops, self._ticks = state, executor, requests, stops, ticks

    @property
    def time_speed(self) -> float:
        """The simulator's clock speed, as a multiple of real time."""
        return self._state.time_speed or 1

    @property
    def top_speed(self) -> float:
        """The limit on wheel speed, as a fraction of full speed."""
        return self._state.loop.context.max_speed

    def set_time_speed(self, factor: float) -> None:
        self._executor.apply_host_effects(SetTimeSpeed(factor))

    def limit_speed(self, fraction: float) -> None:
        """Stop the robot and limit its speed to `fraction`.

        The stop is needed because a running motion keeps its speed.
        """
        with self._state.lock:
            self._stops.stop(permanent=True, reason=SystemCause.TEACHER)
            self._executor.apply_host_effects(LimitSpeed(fraction))

    def set_paused(self, is_paused: bool, reason: str = "") -> None:
        """Pause or resume real time. A non-empty `reason` rejects every line except a stop."""
        self._ticks.is_paused, self._stops.pause_reason = is_paused, reason

    def enter_world(self, world: World, sequence_number: int = NEVER_CANCELLED, reply: str = "") -> None:
        """Restart in `world`. Raises `RejectionError` or `StoppedError`."""
        request = EnterWorld(world, text=reply)
        with self._state.lock:
            self._requests.submit(request, sequence_number, publish_reply=True)
            self._state.log.replay.add_directive("world", lambda: encode_worlds(request.worlds))

    def wait_until_finished(self) -> None:
        """Wait like `Session.wait()`, but start the timeout at the commands' expected end time."""
        self._ticks.wait_for_commands(from_due_time=True)

    def start_direct_control(self) -> DirectControl:
        """Give a program direct control of the robot. No lines may be submitted afterwards."""
        with self._state.lock:
            return DirectControl(self._state, self._ticks)
