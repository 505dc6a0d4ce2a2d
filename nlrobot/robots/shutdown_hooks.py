"""Shutdown hooks that stop a real robot however the process exits."""

import atexit
import ctypes
import signal
import sys
import threading
from collections.abc import Callable
from types import FrameType
from typing import Any

_FATAL_SIGNALS = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGTSTP", "SIGBREAK")
_CONSOLE_EXIT_EVENTS = (2, 5, 6)  # Windows events: close, logoff, shutdown


class ShutdownHooks:
    """Exit hooks that call `stop`, which must be thread-safe, idempotent, and block until the stop is sent."""

    def __init__(self, stop: Callable[[], None]) -> None:
        self._stop = stop
        self._signals: list[int] = []
        self._console_handler: Any = (
            None  # Prevents garbage collection of the callback, because Windows holds only a pointer.
        )
        atexit.register(stop)

    def install(self) -> None:
        """Make signals that would terminate or suspend the process raise SystemExit instead."""
        if sys.platform == "win32":
            handler_type = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)
            self._console_handler = handler_type(self._on_console_event)
            ctypes.windll.kernel32.SetConsoleCtrlHandler(self._console_handler, True)
        if threading.current_thread() is not threading.main_thread():
            return
        for signal_number in (getattr(signal, name) for name in _FATAL_SIGNALS if hasattr(signal, name)):
            if signal.getsignal(signal_number) == signal.SIG_DFL:
                signal.signal(signal_number, _exit_on_signal)
                self._signals.append(signal_number)

    def uninstall(self) -> None:
        atexit.unregister(self._stop)
        if sys.platform == "win32" and self._console_handler:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(self._console_handler, False)
        if threading.current_thread() is threading.main_thread():
            while self._signals:
                signal.signal(self._signals.pop(), signal.SIG_DFL)

    def _on_console_event(self, event: int) -> bool:
        """Stop the robot on an exit `event`: Windows then ends the process without unwinding."""
        if event in _CONSOLE_EXIT_EVENTS:
            self._stop()
        return False  # Pass the event on, so that Python handles Ctrl-C.


def _exit_on_signal(signal_number: int, _: FrameType | None) -> None:
    raise SystemExit(128 + signal_number)
