"""Key bindings for the robot: keys that trigger rules, and arrows in driving mode."""

import time
from collections.abc import Callable
from functools import partial

from prompt_toolkit.application import get_app
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from nlrobot.session import Session
from nlrobot.terminal.line_queue import LineQueue

DRIVING_HINT = "Driving: the arrow keys move me. Ctrl-K gives them back."
_KEY_REPEAT_S = 0.12  # a terminal reports a held key only as rapid repeats


class RobotKeyBindings:
    def __init__(self, session: Session, line_queue: LineQueue) -> None:
        self.is_driving = False
        self._session, self._line_queue = session, line_queue
        self._last_press_s = self._last_send_s = 0.0

    def bind(self, bindings: KeyBindings) -> None:
        bindings.add("c-k", filter=Condition(self._is_input_empty))(lambda _: self._toggle_driving())
        for key_name in "up", "down", "left", "right", "space":
            bindings.add(key_name, filter=Condition(self._make_key_filter(key_name)))(
                partial(self._on_key_press, key_name)
            )

    def _is_input_empty(self) -> bool:
        return not (get_app().current_buffer.text or self._line_queue.block.is_open)

    def _make_key_filter(self, key_name: str) -> Callable[[], bool]:
        def is_captured() -> bool:
            is_drive_key = self.is_driving and key_name != "space"
            return self._is_input_empty() and (is_drive_key or key_name in self._session.monitor.monitored_keys)

        return is_captured

    def _toggle_driving(self) -> None:
        self.is_driving = not self.is_driving
        text = DRIVING_HINT if self.is_driving else "The arrow keys are for typing again."
        self._session.monitor.add_event("report", text=text)

    def _on_key_press(self, key_name: str, _: KeyPressEvent) -> None:
        now_s = time.monotonic()
        is_repeat, self._last_press_s = now_s - self._last_press_s < _KEY_REPEAT_S, now_s
        if is_repeat and (now_s - self._last_send_s < _KEY_REPEAT_S or self._session.state()["moving"]):
            return
        self._last_send_s = now_s
        self._line_queue.submit("press space" if key_name == "space" else f"press the {key_name} arrow")
