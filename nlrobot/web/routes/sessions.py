"""API routes that create, command and close a session."""

from collections.abc import Callable
from functools import partial
from typing import Any

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from nlrobot import limits
from nlrobot.session import Reply
from nlrobot.web.auth import TEACHER
from nlrobot.web.classroom.user_session import UserSession
from nlrobot.web.protocol import handlers
from nlrobot.web.protocol.errors import ProtocolError
from nlrobot.web.protocol.request import PageRequest
from nlrobot.web.protocol.results import CompletionsResult
from nlrobot.web.routes.bodies import TextBody
from nlrobot.web.routes.dependencies import (
    CurrentClassroom,
    CurrentSession,
    CurrentUser,
    HandlerRunner,
    Runner,
    create_runner,
    get_current_user,
)
from nlrobot.world.io.loader import BUILTIN_WORLDS

router = APIRouter(prefix="/api", tags=["robots"])


class CreateSessionRequest(BaseModel):
    world: str = Field("room", description=f"One of: {', '.join(BUILTIN_WORLDS)}")


class CreateSessionResponse(BaseModel):
    id: str


class TimeScaleRequest(BaseModel):
    speed: float = Field(
        ge=handlers.MIN_TIME_SCALE, le=handlers.MAX_TIME_SCALE, description="How many times as fast as real time"
    )


@router.post("/sessions/{id}/tell")
async def submit_line(line: TextBody, id: str, request: Request) -> Reply:
    """Submit `line` to the session and return the reply."""
    # Hot path: this route is registered first and avoids FastAPI dependencies.
    runner = await create_runner(id, request)

    def submit_as_teacher(_: PageRequest, text: str) -> Reply:
        return runner.classroom.teacher.submit_line(runner.user_session, text)

    handler = submit_as_teacher if await _is_teacher_override(runner.user_session, request) else handlers.submit_line
    try:
        return await runner.run(handler, line.text, should_save=True)
    except ProtocolError as error:
        if error.status == 429 and (reply := await _run_if_stop(runner, handler, line.text)):
            return reply
        raise


@router.post("/sessions")
async def create_session(
    caller: CurrentUser, classroom: CurrentClassroom, body: CreateSessionRequest | None = None
) -> CreateSessionResponse:
    """Create a session with a real-time simulated robot."""
    world = body.world.lower() if body else "room"
    if world not in BUILTIN_WORLDS:
        raise ProtocolError(422, f"The world must be one of: {', '.join(BUILTIN_WORLDS)}.")
    return CreateSessionResponse(id=(await classroom.create_session(caller, world)).id)


@router.get("/sessions/{id}")
async def get_state(runner: Runner) -> dict[str, Any]:
    """Return the result of `Session.state()`."""
    return await runner.run(handlers.get_state, tokens=0.2)


@router.delete("/sessions/{id}")
async def delete_session(user_session: CurrentSession, classroom: CurrentClassroom) -> dict[str, Any]:
    """Close the session and return its final state."""
    await classroom.close_session(user_session)
    return await classroom.run_in_thread(user_session.simulator.state)


@router.post("/sessions/{id}/overtake")
async def submit_if_stop(line: TextBody, runner: Runner) -> Reply | None:
    """Submit `line` only if it is a stop command. This route is not rate-limited."""
    return await _run_if_stop(runner, handlers.submit_line, line.text)


@router.post("/sessions/{id}/stop", status_code=204)
async def stop_robot(user_session: CurrentSession, classroom: CurrentClassroom, request: Request) -> None:
    """Stop the robot and cancel pending lines. This route is not rate-limited."""
    async with user_session.limiter.stop_lock:
        if await _is_teacher_override(user_session, request):
            await classroom.run_in_thread(partial(classroom.teacher.stop_robot, user_session))
        else:
            await HandlerRunner(classroom, user_session).run_unlimited(handlers.stop_robot)


@router.post("/sessions/{id}/complete")
async def get_completions(prefix: TextBody, runner: Runner) -> CompletionsResult:
    """Return the candidate next `words`, and in `replaces` the number of characters that a candidate replaces."""
    return await runner.run(handlers.get_completions, prefix.text)


@router.put("/sessions/{id}/speed", status_code=204)
async def set_time_scale(body: TimeScaleRequest, runner: Runner) -> None:
    """Set the simulator's time scale."""
    runner.request.run(handlers.set_time_scale, body.speed)


async def _run_if_stop(runner: HandlerRunner, handler: Callable[[PageRequest, str], Reply], text: str) -> Reply | None:
    if len(text) > limits.MAX_STOP_LENGTH:
        return None
    async with runner.user_session.limiter.stop_check_lock:
        is_stop = await runner.run_unlimited(handlers.is_stop, text)
        return await runner.run_unlimited(handler, text) if is_stop else None


async def _is_teacher_override(user_session: UserSession, request: Request) -> bool:
    return user_session.user != TEACHER and await get_current_user(request) == TEACHER
