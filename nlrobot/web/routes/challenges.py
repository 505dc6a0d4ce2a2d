"""API routes with which the teacher assigns challenges and reads the results."""

from functools import partial

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from nlrobot.web.auth import TEACHER
from nlrobot.web.classroom.assignments import format_results_csv
from nlrobot.web.classroom.session_registry import Classroom
from nlrobot.web.routes.bodies import AsciiJSONResponse
from nlrobot.web.routes.dependencies import TeacherClassroom

router = APIRouter(prefix="/api", tags=["class"])


class AssignmentRequest(BaseModel):
    set: bool


class CreateChallengeRequest(BaseModel):
    title: str = Field(min_length=1, max_length=60)
    task: str = Field(min_length=1, max_length=500)


@router.get("/class/challenges")
async def get_results(classroom: TeacherClassroom) -> Response:
    """Return every challenge, and each pupil's latest attempt at it."""
    return AsciiJSONResponse(
        await classroom.run_in_thread(partial(classroom.assignments.get_results_table, classroom.auth.pupils))
    )


@router.get("/class/challenges.csv")
async def get_results_csv(classroom: TeacherClassroom) -> Response:
    """Return the challenge results as CSV."""
    table = await classroom.run_in_thread(partial(classroom.assignments.get_results_table, classroom.auth.pupils))
    return Response(format_results_csv(table), media_type="text/csv")


@router.put("/class/challenges/{name}", status_code=204)
async def assign_challenge(name: str, body: AssignmentRequest, classroom: TeacherClassroom) -> None:
    """Assign or unassign the challenge `name`. Assigned challenges are selected before the others."""
    await classroom.run_in_thread(partial(classroom.assignments.set_assigned, name, body.set))
    await _broadcast_assignments(classroom, classroom.assignments.all_challenges[name].title if body.set else "")


@router.post("/class/challenges", status_code=204)
async def create_challenge(body: CreateChallengeRequest, classroom: TeacherClassroom) -> None:
    """Create a challenge from the teacher's world, and assign it."""
    simulator = (await classroom.open_workspace(TEACHER)).page.simulator
    await classroom.run_in_thread(
        lambda: classroom.assignments.create_challenge(body.title, body.task, simulator.monitor.get_view())
    )
    await _broadcast_assignments(classroom, body.title)


@router.delete("/class/challenges/{name}", status_code=204)
async def delete_challenge(name: str, classroom: TeacherClassroom) -> None:
    """Delete the custom challenge `name`."""
    await classroom.run_in_thread(partial(classroom.assignments.delete_challenge, name))
    await _broadcast_assignments(classroom, "")


async def _broadcast_assignments(classroom: Classroom, new_title: str) -> None:
    for user_session in classroom.user_sessions.values():
        user_session.simulator.challenges.assigned = classroom.assignments.assigned_challenges
    text = f'The teacher has set the challenge "{new_title}". Say: give me a challenge'
    await classroom.run_for_each(
        classroom.pupil_sessions if new_title else [], lambda user_session: user_session.send_event("notice", text)
    )
