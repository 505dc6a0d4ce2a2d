"""API routes for the teacher."""

import asyncio
from functools import partial
from typing import Any

import segno
from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from nlrobot import limits
from nlrobot.runtime.trace import SystemCause
from nlrobot.session.persistence.user_repository import UserRecord
from nlrobot.web.auth import TEACHER
from nlrobot.web.classroom.robot_lease import RobotLease
from nlrobot.web.classroom.session_registry import Classroom
from nlrobot.web.classroom.user_session import UserSession
from nlrobot.web.protocol.errors import ProtocolError
from nlrobot.web.protocol.handlers import parse_world_upload
from nlrobot.web.protocol.messages import Section
from nlrobot.web.protocol.view_encoding import build_pose_message, build_stroke_updates
from nlrobot.web.routes.bodies import AsciiJSONResponse, TextBody, WorldUpload
from nlrobot.web.routes.dependencies import TeacherClassroom

router = APIRouter(prefix="/api", tags=["class"])
_MAX_TRAIL_SEGMENTS = 60


class LeaseRequest(BaseModel):
    id: str | None = Field(description="A session, or null to take the robot back")


class SpeedLimitRequest(BaseModel):
    share: float = Field(ge=0.1, le=1, description="Of full speed")


class FreezeRequest(BaseModel):
    frozen: bool


class PupilUpdate(BaseModel):
    name: str | None = Field(None, max_length=limits.MAX_NAME_LENGTH)
    secret: str | None = Field(None, max_length=limits.SECRET_LENGTH_RANGE[1])
    removed: bool | None = Field(None, description="They can't sign in, but their work is kept")


@router.get("/class")
async def get_class_status(classroom: TeacherClassroom) -> Response:
    """Return all sessions and pupils, the join details and the physical robot's lease."""
    lease, hardware_status = classroom.lease, None
    if lease:
        hardware_status = {
            "holder": lease.holder and lease.holder.id,
            "driving": lease.active_holder is not None,
            "top_speed": lease.session.controls.top_speed,
            "warning": lease.warning,
        }
    return AsciiJSONResponse(
        {
            "code": classroom.auth.join_code,
            "address": classroom.join_address,
            "robots": [_summarise_session(user_session) for user_session in classroom.user_sessions.values()],
            "pupils": [*map(_serialise_pupil, classroom.auth.pupils)],
            "real": hardware_status,
            "frozen": classroom.teacher.is_class_frozen,
            "problem": classroom.autosaver.error_message,
        }
    )


@router.get("/class/join.svg", response_class=Response)
async def get_join_qr_code(classroom: TeacherClassroom) -> Response:
    """Return the join URL and code as a QR code."""
    if not classroom.join_address:
        raise ProtocolError(404, "Pupils can't reach this server. Start it with --host 0.0.0.0")
    qr_code = segno.make(f"{classroom.join_address}/#code={classroom.auth.join_code}", micro=False)
    image = qr_code.svg_inline(light="#fff", omitsize=True)
    return Response(image.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1), media_type="image/svg+xml")


@router.post("/class/stop", status_code=204)
async def stop_all_robots(classroom: TeacherClassroom) -> None:
    """Stop every robot."""
    if classroom.lease and not classroom.lease.active_holder:
        await classroom.run_in_thread(partial(classroom.lease.session.stops.stop, reason=SystemCause.TEACHER))
    await classroom.run_for_each([*classroom.user_sessions.values()], classroom.teacher.stop_robot)


@router.put("/class/frozen", status_code=204)
async def set_frozen(body: FreezeRequest, classroom: TeacherClassroom) -> None:
    """Pause or resume every pupil's robot, including its sounds and timers."""
    classroom.teacher.is_class_frozen = body.frozen
    await classroom.run_for_each(classroom.pupil_sessions, classroom.teacher.apply_freeze_state)


@router.put("/class/world", status_code=204)
async def send_world(file: WorldUpload, classroom: TeacherClassroom) -> None:
    """Load the world in `file` for every pupil, including those who join later."""
    classroom.teacher.publish_world(
        await classroom.run_in_thread(partial(parse_world_upload, classroom.workers, file.text, file.name))
    )
    await _distribute_handouts(classroom)


@router.put("/class/script", status_code=204)
async def send_script(script: TextBody, classroom: TeacherClassroom) -> None:
    """Load `script`, without running it, into the editor of every current and later pupil."""
    if not script.text.strip():
        raise ProtocolError(422, "That script is empty.")
    classroom.teacher.publish_script(script.text)
    await _distribute_handouts(classroom)


async def _distribute_handouts(classroom: Classroom) -> None:
    workspaces = {
        pupil_session: workspace
        for pupil_session in classroom.pupil_sessions
        if (workspace := classroom.get_workspace(pupil_session))
    }
    await classroom.run_for_each(
        workspaces, lambda user_session: classroom.teacher.deliver_handouts(workspaces[user_session])
    )


@router.get("/class/pupils/{id}")
async def get_pupil_view(id: str, classroom: TeacherClassroom, since: int = 0) -> Response:
    """Return a pupil's chat events numbered after `since`, with the map, rules and script."""
    user_session = (await classroom.open_workspace(classroom.auth.get_pupil(id))).page
    event_count, frame = user_session.stream.published
    payload: dict[str, Any] = {"id": user_session.id, "chat": user_session.stream.get_chat_events(since, event_count)}
    if frame:
        payload |= {name: _strip_event_type(section) for name, section in frame.sections.items()}
        payload["pose"] = build_pose_message(frame.view, build_stroke_updates(frame.view.scene, None))
    return AsciiJSONResponse(payload)


@router.patch("/class/pupils/{id}", status_code=204)
async def update_pupil(id: str, update: PupilUpdate, classroom: TeacherClassroom) -> None:
    """Rename pupil `id`, reset their secret, or disable or re-enable their account."""
    if update.name is not None:
        user = await classroom.auth.rename_pupil(id, update.name)
        for user_session in (user_sessions := classroom.get_user_sessions(id)):
            user_session.user = user
        text = f"The teacher has changed your name to {user.label}. Use that when you next join."
        await classroom.run_for_each(user_sessions, lambda user_session: user_session.send_event("notice", text))
    if update.secret is not None:
        await classroom.auth.reset_secret(id, update.secret)
    if update.removed is not None:
        await classroom.auth.set_removed(id, update.removed)
    if update.removed:
        await asyncio.gather(*map(classroom.close_session, classroom.get_user_sessions(id)))


@router.delete("/class/pupils/{id}", status_code=204)
async def erase_pupil(id: str, classroom: TeacherClassroom) -> None:
    """Delete the account and all saved data of pupil `id`."""
    await update_pupil(id, PupilUpdate.model_validate({"removed": True}), classroom)
    await classroom.auth.erase_pupil(id)


@router.put("/class/robot", status_code=204)
async def set_lease_holder(body: LeaseRequest, classroom: TeacherClassroom) -> None:
    """Stop and reset the physical robot, and lease it to the given session, if any."""
    user_session = classroom.find_session(TEACHER, body.id) if body.id else None
    await classroom.run_in_thread(partial(_require_lease(classroom).set_holder, user_session))


@router.put("/class/robot/speed", status_code=204)
async def set_speed_limit(body: SpeedLimitRequest, classroom: TeacherClassroom) -> None:
    """Stop the physical robot, and set its speed limit."""
    await classroom.run_in_thread(partial(_require_lease(classroom).limit_speed, body.share))


def _require_lease(classroom: Classroom) -> RobotLease:
    if not classroom.lease:
        raise ProtocolError(404, "There is no real robot. Start the server with --robot PORT")
    return classroom.lease


def _serialise_pupil(pupil: UserRecord) -> dict[str, Any]:
    return {"id": pupil.id, "name": pupil.name, "label": pupil.label, "removed": pupil.is_removed}


def _summarise_session(user_session: UserSession) -> dict[str, Any]:
    summary = {
        "id": user_session.id,
        "person": user_session.user.id,
        "name": user_session.user.label,
        "present": bool(user_session.stream.subscribers),
        "asleep": user_session.is_suspended,
        "refusals": user_session.rejection_count,
        "last_typed": user_session.last_input,
    }
    if not (frame := user_session.stream.published.frame):
        return summary
    trail = [
        [round(coordinate, 2) for coordinate in segment] for segment in frame.view.scene.trail[-_MAX_TRAIL_SEGMENTS:]
    ]
    return summary | {
        "pose": build_pose_message(frame.view, {}),
        "trail": trail,
        "world": _strip_event_type(frame.sections["world"]),
        "rules": len(frame.view.rules),
    }


def _strip_event_type(section: Section) -> dict[str, object]:
    return {key: value for key, value in section.items() if key != "event"}
