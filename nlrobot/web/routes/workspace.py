"""API routes for the user's persistent workspace."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel, Field

from nlrobot.web.auth import TEACHER
from nlrobot.web.protocol import handlers
from nlrobot.web.protocol.errors import ProtocolError
from nlrobot.web.protocol.request import PageRequest
from nlrobot.web.routes.bodies import AsciiJSONResponse, TextBody
from nlrobot.web.routes.dependencies import CurrentClassroom, CurrentUser, HandlerRunner, Runner

router = APIRouter(prefix="/api", tags=["people"])


async def require_workspace(runner: Runner) -> HandlerRunner:
    if not runner.classroom.get_workspace(runner.user_session):
        raise ProtocolError(404, "That robot's work is not kept.")
    return runner


WorkspaceRunner = Annotated[HandlerRunner, Depends(require_workspace)]


class OpenWorkspaceRequest(BaseModel):
    robot: str = Field("", description="The id that this page had, if it has only lost its connection")
    watching: bool = Field(True, description="False if it is only to be looked at")


class EditorUpdate(TextBody):
    version: int | None = Field(description="That it was based on; null if on none")
    why: str = Field("", max_length=200, description="For the chat, if it was based on none")


@router.post("/desk")
async def open_workspace(body: OpenWorkspaceRequest, caller: CurrentUser, classroom: CurrentClassroom) -> Response:
    """Open the caller's persistent session, stopping the robot if no page is connected."""
    workspace = await classroom.open_workspace(caller)
    runner = HandlerRunner(classroom, workspace.page)

    def resume_with_handouts(request: PageRequest) -> None:
        handlers.resume_workspace(request, body.robot)
        if caller != TEACHER:
            classroom.teacher.deliver_handouts(workspace)

    if body.watching:
        await runner.run(resume_with_handouts, should_save=True)
        classroom.find_session(caller, workspace.page.id)
    return AsciiJSONResponse(runner.request.run(handlers.describe_workspace))


@router.put("/sessions/{id}/editor")
async def update_editor(update: EditorUpdate, runner: WorkspaceRunner) -> dict[str, int | bool]:
    """Save the script editor's text, and return its `version` and `is_kept`."""
    version = await runner.run(handlers.update_editor, update.text, update.version, update.why, should_save=True)
    return {"version": version, "is_kept": not runner.user_session.is_unsaved}


@router.patch("/sessions/{id}/notes", status_code=204)
async def update_notes(notes: dict[str, Any], runner: WorkspaceRunner) -> None:
    """Merge `notes` into the key-value state stored for the web page."""
    await runner.run(handlers.merge_notes, notes, should_save=True)
    if runner.user_session.is_unsaved:
        raise ProtocolError(503, "The server can't keep your work just now.")
