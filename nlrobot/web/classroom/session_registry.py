"""The session registry: creation, lookup and expiry of user sessions."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from nlrobot import limits
from nlrobot.errors import StoppedError
from nlrobot.session.persistence.user_repository import UserRecord, UserRepository
from nlrobot.session.scheduling.executor import Workers
from nlrobot.session.scheduling.shared_scheduler import SharedScheduler
from nlrobot.web.auth import TEACHER, Authenticator
from nlrobot.web.classroom.assignments import Assignments
from nlrobot.web.classroom.autosave import Autosaver, UserWorkspace
from nlrobot.web.classroom.robot_lease import RobotLease
from nlrobot.web.classroom.teacher import TeacherControls
from nlrobot.web.classroom.user_session import UserSession
from nlrobot.web.error_handling import log_exceptions
from nlrobot.web.protocol.errors import ProtocolError
from nlrobot.web.protocol.workspace import PersistentWorkspace
from nlrobot.web.rate_limit import TokenBucket

_SWEEP_INTERVAL_S = 0.25


class Classroom:
    """The registry of user sessions.

    Use it only on the event loop; calls that take a session's lock run in a thread.
    """

    def __init__(self, workers: Workers, user_store: UserRepository, lease: RobotLease | None = None) -> None:
        self.auth = Authenticator(user_store)
        self.assignments = Assignments(user_store)
        self.join_address: str | None = None
        self.simulate: str | None = None  # the robot type for all simulators
        self.user_sessions: dict[str, UserSession] = {}
        self.workspaces: dict[str, UserWorkspace] = {}  # by user ID
        self.workers, self.lease, self.teacher = workers, lease, TeacherControls()
        self.autosaver = Autosaver(user_store, lambda: [*self.workspaces.values()])
        self._user_store = user_store
        self.clock = SharedScheduler()
        self._creation_buckets: dict[str, TokenBucket] = defaultdict(lambda: TokenBucket(5, 0.2))
        self._workspace_locks: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)  # guards opening and closing
        # Sized so that a stop request never waits for a free thread.
        self._executor = ThreadPoolExecutor(limits.MAX_SESSIONS * (limits.MAX_CONCURRENT_REQUESTS + 2))

    def require_user(self, token: str) -> UserRecord:
        if not (user := self.auth.authenticate_token(token)):
            raise ProtocolError(401, "You are not signed in.")
        return user

    def get_workspace(self, user_session: UserSession) -> UserWorkspace | None:
        workspace = self.workspaces.get(user_session.user.id)
        return workspace if workspace and workspace.page is user_session else None

    def get_user_sessions(self, user_id: str) -> list[UserSession]:
        return [user_session for user_session in self.user_sessions.values() if user_session.user.id == user_id]

    async def create_session(self, user: UserRecord, world: str) -> UserSession:
        """Create a non-persistent session for `user`, replacing a pupil's previous one."""
        existing_sessions = [] if user == TEACHER else self.get_user_sessions(user.id)
        replaced_sessions = [
            existing_session for existing_session in existing_sessions if not self.get_workspace(existing_session)
        ]
        user_session = self._build_session(user, world, len(replaced_sessions), is_persistent=False)
        self.user_sessions[user_session.id] = user_session
        await asyncio.gather(*map(self.close_session, replaced_sessions))
        return user_session

    async def open_workspace(self, user: UserRecord) -> UserWorkspace:
        """Return the workspace of `user`. A newly opened one is suspended until first use."""
        if (workspace := self.workspaces.get(user.id)) and workspace.is_stale:
            await self.close_session(workspace.page)
        async with self._workspace_locks[user.id]:
            if user.id not in self.workspaces:
                user_session = self._build_session(user, "room", 0, is_persistent=True)
                workspace = PersistentWorkspace(user_session)
                user_session.last_active_s -= limits.SUSPEND_TIMEOUT_S
                user_session.is_suspended = True
                user_session.update_pause_state()
                try:
                    await self.run_in_thread(lambda: workspace.restore(self._user_store.load_parts(user.id)))
                except BaseException:
                    await self.run_in_thread(user_session.simulator.close)
                    raise
                self.workspaces[user.id], self.user_sessions[user_session.id] = workspace, user_session
            return self.workspaces[user.id]

    def _build_session(self, user: UserRecord, world: str, replaced_count: int, is_persistent: bool) -> UserSession:
        if user != TEACHER:
            self._creation_buckets[user.id].check_available("That is too many new robots.")
            self._creation_buckets[user.id].consume()
        if len(self.user_sessions) - replaced_count >= limits.MAX_SESSIONS:
            message = f"There are {limits.MAX_SESSIONS} robots already, which is the limit."
            raise ProtocolError(429, message)
        user_session = UserSession(self.workers, self.clock, world, user, self.lease, is_persistent, self.simulate)
        user_session.simulator.challenges.assigned = self.assignments.assigned_challenges
        user_session.is_frozen = self.teacher.is_class_frozen and user != TEACHER
        user_session.update_pause_state()
        return user_session

    def find_session(self, user: UserRecord, session_id: str) -> UserSession:
        user_session = self.user_sessions.get(session_id)
        if not user_session or user.id not in (user_session.user.id, TEACHER.id):
            idle_minutes = limits.IDLE_TIMEOUT_S // 60
            raise ProtocolError(
                404, f"There is no such robot. A restart ends one, and so do {idle_minutes} minutes unused."
            )
        self._mark_active(user_session, time.monotonic())
        return user_session

    def _mark_active(self, user_session: UserSession, now_s: float) -> None:
        user_session.last_active_s = now_s
        if user_session.is_suspended:
            user_session.is_suspended = False
            user_session.update_pause_state()

    def save_workspace(self, user_session: UserSession) -> None:
        """Save `user_session` if it is persistent. This blocks, so call it in a thread."""
        if workspace := self.get_workspace(user_session):
            self.autosaver.save(workspace)
            if workspace.is_stale:
                raise ProtocolError(409, "Your work has been opened in another nlrobot since.")

    @property
    def pupil_sessions(self) -> list[UserSession]:
        return [user_session for user_session in self.user_sessions.values() if user_session.user != TEACHER]

    async def run_for_each(self, user_sessions: Iterable[UserSession], func: Callable[[UserSession], object]) -> None:
        """Call `func` on `user_sessions` concurrently, ignoring any that has just closed."""

        def call_func(user_session: UserSession) -> None:
            with suppress(StoppedError):
                func(user_session)

        await asyncio.gather(*(self.run_in_thread(partial(call_func, target)) for target in user_sessions))

    async def run_in_thread[T](self, func: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._executor, func)

    async def close_session(self, user_session: UserSession) -> None:
        async with self._workspace_locks[user_session.user.id]:
            workspace = self.get_workspace(user_session)

            def release_resources() -> None:
                if self.lease:
                    self.lease.revoke(user_session)
                if workspace:
                    user_session.simulator.controls.set_paused(True, "This robot has been put away.")
                    self.autosaver.save(workspace)
                user_session.simulator.close()

            if self.user_sessions.pop(user_session.id, None):
                if workspace:
                    del self.workspaces[user_session.user.id]
                await self.run_in_thread(release_resources)

    async def run_sweep_loop(self) -> None:
        """Sweep the sessions periodically until cancelled."""
        while True:
            await asyncio.sleep(_SWEEP_INTERVAL_S)
            with log_exceptions():
                await self.sweep_sessions(time.monotonic())

    async def monitor_lease(self) -> None:
        """Check the lease holder's heartbeat periodically until cancelled.

        This is separate from the sweep, which may block on storage I/O.
        """
        while self.lease:
            await asyncio.sleep(_SWEEP_INTERVAL_S)
            if self.lease.active_holder:
                with log_exceptions():
                    await self.run_in_thread(self.lease.check_heartbeat)

    async def sweep_sessions(self, now_s: float) -> None:
        for user_session in list(self.user_sessions.values()):
            workspace = self.get_workspace(user_session)
            if user_session.stream.subscribers:
                self._mark_active(user_session, now_s)
            elif (
                workspace
                and not user_session.is_suspended
                and now_s - user_session.last_active_s > limits.SUSPEND_TIMEOUT_S
            ):
                user_session.is_suspended = True
                user_session.update_pause_state()
            has_ended = user_session.stream.ended or (workspace and workspace.is_stale)
            has_unsaved_data = user_session.is_unsaved and self._user_store.is_persistent
            if has_ended or (now_s - user_session.last_active_s > limits.IDLE_TIMEOUT_S and not has_unsaved_data):
                await self.close_session(user_session)
        self.auth.prune_rate_limits()

    def close(self) -> None:
        if self.lease:
            self.lease.session.close()
        self.autosaver.close()
        for user_session in self.user_sessions.values():
            user_session.simulator.close()
        self.clock.close()
        self._executor.shutdown(wait=False, cancel_futures=True)
        self._user_store.close()
