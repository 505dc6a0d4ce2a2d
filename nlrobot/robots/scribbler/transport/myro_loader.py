"""Imports myro without its side effects.

A direct import requires tkinter, starts Tk and pygame, prints a banner, and replaces the SIGINT handler,
`sys.excepthook` and the exit hooks.
"""

import contextlib
import importlib
import io
import sys
import threading
import warnings
from collections.abc import Iterator
from functools import cache
from types import ModuleType
from typing import Any
from unittest import mock

_TKINTER_MODULES = ("tkinter", "tkinter.colorchooser", "tkinter.dialog", "tkinter.filedialog")
_IMPORT_LOCK = threading.Lock()


class _StubWidget:
    """A stub that ignores every call, so that no window can open."""

    def __init__(self, *_: object, **__: object) -> None:
        pass

    def __getattr__(self, name: str) -> type[_StubWidget]:
        return _StubWidget


class _StubTkinter(ModuleType):
    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        return _StubTkinter(name) if f"tkinter.{name}" in _TKINTER_MODULES else _StubWidget


def load_scribbler_module() -> Any:
    """Return `myro.robots.scribbler`, with output suppressed and patched for Python 3."""
    with _IMPORT_LOCK:
        return _import_myro()


@cache
def _import_myro() -> Any:
    stubs = {name: _StubTkinter(name) for name in _TKINTER_MODULES} | {"pygame": None, "xmpp": None}
    with (
        _patch_modules(stubs),
        mock.patch("signal.signal"),
        mock.patch("atexit.register"),
        mock.patch("sys.excepthook"),
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.redirect_stderr(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
    ):
        module: Any = importlib.import_module("myro.robots.scribbler")
    module.print = lambda *_, **__: None
    # myro divides the picture's width with "/", but needs integers for a Fluke 1.
    conf_window = module.conf_window
    module.conf_window = lambda robot, *numbers: conf_window(robot, *map(int, numbers))
    return module


@contextlib.contextmanager
def _patch_modules(stubs: dict[str, Any]) -> Iterator[None]:
    original_modules = {name: sys.modules[name] for name in stubs if name in sys.modules}
    sys.modules.update(stubs)
    try:
        yield
    finally:
        for name in stubs:
            del sys.modules[name]
        sys.modules.update(original_modules)
