"""Observation of a session: its status, its events and snapshots for rendering."""

from collections.abc import Callable

from nlrobot.session.dispatch.script_reader import ScriptReader
from nlrobot.session.dispatch.tick_driver import TickDriver
from nlrobot.session.events import EventListener
from nlrobot.session.execution.state import SessionState
from nlrobot.session.planning.handlers.help import format_greeting
from nlrobot.session.services.view_builder import ViewModelBuilder
from nlrobot.session.view_model import ViewModel
from nlrobot.world.versions import WorldVersions


class MonitorService:
    def __init__(
        self, state: SessionState, ticks: TickDriver, scripts: ScriptReader, view_builder: ViewModelBuilder
    ) -> None:
        self._state, self._ticks, self._scripts, self._view_builder = state, ticks, scripts, view_builder

    @property
    def has_ended(self) -> bool:
        return self._ticks.has_ended or self._state.exit_requested

    @property
    def is_busy(self) -> bool:
        """Whether a command is pending or a rule is running."""
        return self._state.is_busy or self._state.loop.is_active

    @property
    def is_running(self) -> bool:
        """Whether a stop would end anything, including a timer or a queued line."""
        with self._state.lock:
            return self._state.is_running

    @property
    def link_failed(self) -> bool:
        return self._ticks.link_failed

    @property
    def question(self) -> str:
        """The question that a running step is blocked on, or ""."""
        with self._state.lock:
            return question.text if (question := self._state.question) else ""

    @property
    def monitored_keys(self) -> list[str]:
        """The keys that rules or commands monitor, such as "space" and "up"."""
        return sorted(key.removesuffix("_key") for key in self._state.loop.monitored_keys)

    @property
    def greeting(self) -> str:
        return format_greeting(self._state.robot.capabilities.description)

    @property
    def pictures(self) -> dict[int, bytes]:
        """The latest images by number, if the policy disallows files."""
        return self._state.image_store.images

    @property
    def worlds(self) -> WorldVersions:
        return self._state.worlds

    def get_view(self, previous_view: ViewModel | None = None) -> ViewModel:
        """Return a snapshot. With `previous_view`, refresh only what changes on every tick."""
        with self._state.lock:
            if previous_view:
                return self._view_builder.update_view(previous_view)
            return self._view_builder.build_view(self._scripts.progress)

    def add_listener(self, listener: EventListener) -> None:
        """Send all past and future events to `listener`, which runs under the session lock and must not block."""
        with self._state.lock:
            self._state.events.listeners.append(listener)
            for event in self._state.events.history:
                listener(event)

    def add_event(self, event_type: str, **fields: object) -> None:
        self._state.add_event(event_type, **fields)

    def set_tick_callback(self, callback: Callable[[], None]) -> None:
        """Call `callback` on each real-time tick, with the session lock held."""
        self._ticks.on_tick = callback

    def set_world_exit_callback(self, callback: Callable[[WorldVersions], None]) -> None:
        """Call `callback`, with the session lock held, when a world is replaced by another."""
        self._state.on_world_exit = callback
