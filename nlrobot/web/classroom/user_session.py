"""A user's session on a server: a `PageSession` with an owner, request limits and the teacher's controls."""

import asyncio
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol, override

from nlrobot import limits
from nlrobot.session import Session
from nlrobot.session.persistence.user_repository import UserRecord
from nlrobot.session.policy import SERVER_POLICY
from nlrobot.session.scheduling.executor import Workers
from nlrobot.session.scheduling.shared_scheduler import SharedScheduler
from nlrobot.web.protocol.event_stream import EventStream, Scheduler
from nlrobot.web.protocol.messages import LogEvent, RobotSection
from nlrobot.web.protocol.page_session import PageSession
from nlrobot.web.rate_limit import RequestLimiter

FROZEN_MESSAGE = "The teacher has frozen the class, so I can do nothing for now."


class LeaseProtocol(Protocol):
    def is_held_by(self, user_session: UserSession) -> bool: ...

    def switch_robot(self, user_session: UserSession, use_hardware: bool, sequence_number: int) -> str: ...


class UserSession(PageSession):
    def __init__(
        self,
        workers: Workers,
        clock: SharedScheduler,
        world: str,
        user: UserRecord,
        lease: LeaseProtocol | None,
        is_persistent: bool = False,
        simulate: str | None = None,
    ) -> None:
        self.user, self.limiter = user, RequestLimiter()
        self.is_frozen = self.is_suspended = False
        self.rejection_count = 0  # consecutive rejections
        self.last_input = ""
        self.last_active_s = self.last_heartbeat_s = time.monotonic()
        self._lease, self._clock = lease, clock
        simulator = Session(
            world, secrets.randbelow(10**6), simulate=simulate, policy=SERVER_POLICY, scheduler=clock, workers=workers
        )
        super().__init__(simulator, workers, EventStream(is_persistent, _make_loop_scheduler()))

    @property
    @override
    def load_level(self) -> int:
        return self._clock.load_level

    def update_pause_state(self) -> None:
        """Pause or resume the robots after a freeze, a suspension or a robot switch."""
        with self.switch_lock:
            self.frames.invalidate_view()
            rejection_text = FROZEN_MESSAGE if self.is_frozen else ""
            is_on_hardware = self.session is not self.simulator
            self.simulator.controls.set_paused(self.is_frozen or self.is_suspended or is_on_hardware, rejection_text)
            if is_on_hardware:
                self.session.controls.set_paused(self.is_frozen, rejection_text)

    @override
    def switch_robot(self, use_hardware: bool, sequence_number: int) -> str:
        if self._lease:
            return self._lease.switch_robot(self, use_hardware, sequence_number)
        return super().switch_robot(use_hardware, sequence_number)

    @override
    def _add_event(self, event: LogEvent) -> None:
        if event["event"] == "typed":
            self.last_input = event["text"][: limits.MAX_STOP_LENGTH]
        elif event["event"] == "reply" and event["status"] != "question" and not self.is_frozen:
            self.rejection_count = self.rejection_count + 1 if event["status"] == "refused" else 0
        super()._add_event(event)

    @override
    def _build_robot_section(self) -> RobotSection:
        holds_lease = bool(self._lease and self._lease.is_held_by(self))
        section = super()._build_robot_section()
        return {**section, "name": self.user.label, "offered": holds_lease, "frozen": self.is_frozen}


def _make_loop_scheduler() -> Scheduler:
    """Return a thread-safe scheduler that runs callbacks on the current event loop."""
    loop, loop_thread_id = asyncio.get_running_loop(), threading.get_ident()

    def schedule_callback(callback: Callable[[], None]) -> None:
        if threading.get_ident() == loop_thread_id:
            callback()
            return
        with suppress(RuntimeError):  # the event loop is closed
            loop.call_soon_threadsafe(callback)

    return schedule_callback
