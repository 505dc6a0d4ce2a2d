"""API routes for signing in and out."""

from functools import partial

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from nlrobot import limits
from nlrobot.runtime.trace import SystemCause
from nlrobot.web.auth import TEACHER
from nlrobot.web.middleware import get_bearer_token
from nlrobot.web.protocol.handlers import describe_service
from nlrobot.web.protocol.results import AboutResult
from nlrobot.web.routes.dependencies import CurrentClassroom, CurrentUser, TeacherClassroom

public_router = APIRouter(prefix="/api", tags=["people"])
router = APIRouter(prefix="/api", tags=["people"])


class JoinRequest(BaseModel):
    code: str = Field(max_length=40)
    name: str = Field("", max_length=limits.MAX_NAME_LENGTH)
    secret: str = Field("", max_length=limits.SECRET_LENGTH_RANGE[1])
    new: bool = Field(False, description="If no pupil has this name and secret, add one")


class TokenResponse(BaseModel):
    token: str


@public_router.post("/join")
async def join_class(body: JoinRequest, request: Request, classroom: CurrentClassroom) -> TokenResponse:
    """Exchange the join code, a name and a secret for a pupil's token."""
    client_address = request.client.host if request.client else ""
    token = await classroom.auth.join_class(body.code, body.name, body.secret, body.new, client_address)
    return TokenResponse(token=token)


@router.post("/sign-in")
async def sign_in(classroom: TeacherClassroom) -> TokenResponse:
    """Exchange the teacher's start-up token for a revocable one."""
    return TokenResponse(token=await classroom.auth.sign_in(TEACHER))


@router.delete("/sign-in", status_code=204)
async def sign_out(caller: CurrentUser, request: Request, classroom: CurrentClassroom) -> None:
    """Revoke the caller's token and stop their robot."""
    if workspace := classroom.workspaces.get(caller.id):
        await classroom.run_in_thread(partial(workspace.page.session.stops.stop, reason=SystemCause.USER_AWAY))
    await classroom.auth.sign_out(get_bearer_token(request))


@router.get("/about")
async def get_server_info(caller: CurrentUser, request: Request, classroom: CurrentClassroom) -> AboutResult:
    """Return the caller's role, the server's features, example sentences and games."""
    is_single_user, has_voice = not classroom.join_address, request.app.state.transcriber is not None
    return describe_service(is_teacher=caller == TEACHER, is_single_user=is_single_user, has_voice=has_voice)
