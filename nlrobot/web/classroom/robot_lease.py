"""An exclusive lease on the physical robot, held by one pupil at a time."""

import threading
import time
from contextlib import suppress

from nlrobot import limits
from nlrobot.errors import StoppedError
from nlrobot.language.errors import RejectionError
from nlrobot.runtime.trace import SystemCause
from nlrobot.session import Session
from nlrobot.session.events import Event
from nlrobot.web.classroom.user_session import UserSession


class RobotLease:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.holder: UserSession | None = None
        self.warning = ""  # the latest warning, shown to the teacher
        self._lock = threading.RLock()
        session.monitor.add_listener(self._forward_event)
        session.monitor.set_tick_callback(self._publish_frame)

    @property
    def active_holder(self) -> UserSession | None:
        """The lease holder if they have switched to the physical robot, or else None."""
        holder = self.holder
        return holder if holder and holder.session is self.session else None

    def is_held_by(self, user_session: UserSession) -> bool:
        return user_session is self.holder

    def set_holder(self, user_session: UserSession | None) -> None:
        with self._lock:
            if user_session is self.holder and user_session:
                return
            if self.holder and not self.active_holder:
                self.holder.send_event("notice", "The teacher has taken back your turn with the real robot.")
            self._release_robot(SystemCause.TEACHER, "The teacher has taken the real robot back.")
            self.holder = user_session
            if user_session:
                text = "The teacher has given you a turn! Say: run mine on the real robot"
                user_session.send_event("notice", text)

    def limit_speed(self, fraction: float) -> None:
        with self._lock:
            self.session.controls.limit_speed(fraction)
            if self.holder:
                text = f"The teacher has set the real robot's top speed to {fraction:.0%}"
                self.holder.send_event("notice", f"{text}{', so I have stopped' if self.active_holder else ''}.")

    def switch_robot(self, user_session: UserSession, use_hardware: bool, sequence_number: int) -> str:
        """Switch `user_session` to the physical robot or its simulator, and return the reply.

        Raise `RejectionError` if it does not hold the lease or is not connected.
        """
        with self._lock:
            if not use_hardware:
                if user_session is self.active_holder:
                    self._release_robot(SystemCause.CHANGED_ROBOTS, "")
                return "You are talking to your simulated robot."
            if user_session is not self.holder:
                raise RejectionError("It isn't your turn with the real robot. Ask the teacher.")
            if user_session is self.active_holder:
                return "You are talking to the real robot already."
            if not _is_connected(user_session):
                raise RejectionError("Keep the page open and in view while you drive the real robot.")
            self.session.workspace.import_user_data(user_session.simulator.workspace.get_user_data(), may_move=True)
            with user_session.lock_session(), user_session.switch_lock:
                user_session.session = self.session
            user_session.update_pause_state()
            if user_session.simulator.stops.is_cancelled(sequence_number):  # a stop arrived during the switch
                self.session.stops.stop()
            user_session.simulator.stops.stop(reason=SystemCause.CHANGED_ROBOTS)
            return "I am the real robot now, with your rules and words."

    def check_heartbeat(self) -> None:
        with self._lock:
            if (active_holder := self.active_holder) and not _is_connected(active_holder):
                self._release_robot(SystemCause.USER_AWAY, "You went away, so I stopped the real robot.")

    def revoke(self, user_session: UserSession) -> None:
        with self._lock:
            if user_session is self.holder:
                self._release_robot(SystemCause.USER_AWAY, "")
                self.holder = None

    def _release_robot(self, stop_reason: SystemCause, message: str) -> None:
        """Stop and reset the robot, and copy its workspace back to the holder's simulator."""
        with self.session.lock:
            self.session.stops.stop(permanent=True, reason=stop_reason)
            if active_holder := self.active_holder:
                with suppress(StoppedError):  # the holder's simulator is closed
                    active_holder.simulator.workspace.import_user_data(
                        self.session.workspace.get_user_data(), may_move=False
                    )
                    active_holder.simulator.stops.stop(reason=stop_reason)
                transcript = self.session.exports.export_replay().partition("\n")[2]
                active_holder.simulator.exports.add_replay_comment(f"On the real robot:\n{transcript}")
                with active_holder.switch_lock:
                    active_holder.session = active_holder.simulator
            self.session.controls.set_paused(False)
            with suppress(StoppedError):  # the server is shutting down
                self.session.workspace.clear(stop_reason)
        if active_holder:
            active_holder.update_pause_state()
            if message:
                active_holder.send_event("notice", f"{message} Your rules are back in your simulator.")

    def _forward_event(self, event: Event) -> None:
        if event["event"] in ("link", "warning"):
            self.warning = "" if event.get("state") == "restored" else event["text"]
        if active_holder := self.active_holder:
            active_holder.forward_event(self.session, event)

    def _publish_frame(self) -> None:
        if active_holder := self.active_holder:
            active_holder.publish_frame(self.session)


def _is_connected(user_session: UserSession) -> bool:
    return (
        bool(user_session.stream.subscribers)
        and time.monotonic() - user_session.last_heartbeat_s < limits.HEARTBEAT_TIMEOUT_S
    )
