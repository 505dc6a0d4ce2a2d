"""Teacher operations on pupils' sessions. Each one notifies the pupil."""

import secrets
from collections.abc import Callable
from functools import partial

from nlrobot.runtime.trace import SystemCause
from nlrobot.session import Reply
from nlrobot.web.classroom.autosave import UserWorkspace
from nlrobot.web.classroom.user_session import UserSession
from nlrobot.web.protocol import handlers
from nlrobot.web.protocol.request import PageRequest
from nlrobot.world.world import World

_STOPPED_MESSAGE = 'The teacher has stopped me. To go on, say "carry on".'


class TeacherControls:
    def __init__(self) -> None:
        self.is_class_frozen = False
        # The latest (ID, delivery callback) of each type, for pupils who join later.
        self._handouts: dict[str, tuple[str, Callable[[UserSession], object]]] = {}

    def stop_robot(self, user_session: UserSession) -> None:
        with user_session.lock_session() as session:
            should_notify = not user_session.is_suspended or session.state()["moving"]
            session.stops.stop(reason=SystemCause.TEACHER)
            if should_notify:
                user_session.send_event("notice", _STOPPED_MESSAGE)

    def submit_line(self, user_session: UserSession, text: str) -> Reply:
        if user_session.session.input.is_only_a_stop(text):
            self.stop_robot(user_session)
            return Reply("ok", "Stopped.")
        user_session.send_event("notice", "The next line is the teacher's.")
        return handlers.submit_line(PageRequest(user_session), text)

    def apply_freeze_state(self, user_session: UserSession) -> None:
        with user_session.lock_session() as session:
            if user_session.is_frozen == self.is_class_frozen:
                return
            user_session.is_frozen = self.is_class_frozen
            if user_session.is_frozen and not session.is_simulated:
                session.stops.stop(reason=SystemCause.TEACHER)  # a physical robot cannot be paused
            user_session.update_pause_state()
            if not user_session.is_suspended:
                verb = "frozen" if user_session.is_frozen else "released"
                user_session.send_event("notice", f"The teacher has {verb} the class.")

    def publish_world(self, world: World) -> None:
        self._handouts["world"] = secrets.token_hex(8), partial(_deliver_world, world)

    def publish_script(self, text: str) -> None:
        notice = "The teacher has sent you a script. It is in the Script tab."
        self._handouts["script"] = (
            secrets.token_hex(8),
            lambda user_session: user_session.update_editor(text, None, notice),
        )

    def deliver_handouts(self, workspace: UserWorkspace) -> None:
        """Deliver each handout that `workspace` has not yet received."""
        for handout_type, (handout_id, deliver) in [*self._handouts.items()]:
            with workspace.page.lock_session():
                is_new = workspace.handouts.get(handout_type) != handout_id
                workspace.handouts = workspace.handouts | {handout_type: handout_id}
            if is_new:
                deliver(workspace.page)


def _deliver_world(world: World, user_session: UserSession) -> None:
    text = f'The teacher has sent you the world "{world.name}".'
    user_session.simulator.stops.stop(reason=SystemCause.TEACHER)
    user_session.simulator.controls.enter_world(world, reply=text)
    if user_session.session is not user_session.simulator:
        user_session.send_event("notice", f"{text} It is in your simulator.")
