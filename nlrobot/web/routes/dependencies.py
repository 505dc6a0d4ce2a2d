"""FastAPI dependencies that resolve a request's caller and session."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from fastapi import Depends, Request
from starlette.requests import HTTPConnection

from nlrobot.session.persistence.user_repository import UserRecord
from nlrobot.web.auth import TEACHER
from nlrobot.web.classroom.session_registry import Classroom
from nlrobot.web.classroom.user_session import UserSession
from nlrobot.web.middleware import get_bearer_token
from nlrobot.web.protocol.errors import ProtocolError
from nlrobot.web.protocol.request import PageRequest


class HandlerRunner:
    """Runs one request's protocol handlers in the thread pool, within the session's limits."""

    def __init__(self, classroom: Classroom, user_session: UserSession) -> None:
        self.classroom, self.user_session, self.request = classroom, user_session, PageRequest(user_session)

    async def run[T, *Args](
        self, handler: Callable[[PageRequest, *Args], T], *args: *Args, should_save: bool = False, tokens: float = 1
    ) -> T:
        """Run `handler` at a cost of `tokens`. If `should_save`, save the workspace before returning."""

        def call_handler() -> T:
            result = self.request.run(handler, *args)
            if should_save:
                self.classroom.save_workspace(self.user_session)
            return result

        return await self.user_session.limiter.run_limited(self.classroom.run_in_thread, call_handler, tokens)

    async def run_upload[T, *Args](
        self, handler: Callable[[PageRequest, *Args], T], *args: *Args, should_save: bool = False
    ) -> T:
        with self.user_session.limiter.limit_uploads("file"):
            return await self.run(handler, *args, should_save=should_save)

    async def run_unlimited[T, *Args](self, handler: Callable[[PageRequest, *Args], T], *args: *Args) -> T:
        return await self.classroom.run_in_thread(partial(self.request.run, handler, *args))


async def get_classroom(connection: HTTPConnection) -> Classroom:
    classroom: Classroom = connection.app.state.classroom
    return classroom


async def get_current_user(request: Request) -> UserRecord:
    return (await get_classroom(request)).require_user(get_bearer_token(request))


async def require_teacher(request: Request) -> Classroom:
    if await get_current_user(request) != TEACHER:
        raise ProtocolError(403, "Only the teacher can do that.")
    return await get_classroom(request)


async def get_user_session(id: str, request: Request) -> UserSession:
    return (await get_classroom(request)).find_session(await get_current_user(request), id)


async def create_runner(id: str, request: Request) -> HandlerRunner:
    return HandlerRunner(await get_classroom(request), await get_user_session(id, request))


CurrentClassroom = Annotated[Classroom, Depends(get_classroom)]
TeacherClassroom = Annotated[Classroom, Depends(require_teacher)]
CurrentUser = Annotated[UserRecord, Depends(get_current_user)]
CurrentSession = Annotated[UserSession, Depends(get_user_session)]
Runner = Annotated[HandlerRunner, Depends(create_runner)]
