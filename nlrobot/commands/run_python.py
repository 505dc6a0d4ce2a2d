"""`nlrobot run FILE.py`: run a myro program on the session's robot."""

import argparse
import ast
import builtins
import contextlib
import difflib
import inspect
import linecache
import math
import os
import random
import re
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FrameType, ModuleType
from unittest import mock

from nlrobot import myro
from nlrobot.commands.common.exit_codes import EXIT_FAILURE, EXIT_OK
from nlrobot.commands.common.session_runner import BatchRunner, print_stderr
from nlrobot.myro.connection import MyroConnection, set_connection
from nlrobot.myro.timing import currentTime, wait
from nlrobot.robots.protocol import LinkError
from nlrobot.session import SessionCore
from nlrobot.session.services.direct_control import SessionEndedError

_RUN_TIMEOUT_S = 3600
_MAX_CAUGHT_EXITS = 100  # Maximum number of exits that a bare "except:" may catch before `os._exit` is called.
_MAX_TRACEBACK_FRAMES = 5


def run_program(source: str, session: SessionCore, options: argparse.Namespace, timeout_s: float = math.inf) -> int:
    path: Path = options.file
    runner, controller = BatchRunner(session, options), session.controls.start_direct_control()
    set_connection(MyroConnection(session, controller, is_injected=True, fluke_first=options.fluke_first or None))
    if options.fluke_first:
        controller.reverse_heading()
    # Same seed as for scripts, so that an exported script gets the same random values.
    random.seed(f"values {options.seed or 0}")
    linecache.cache[str(path)] = len(source), None, source.splitlines(keepends=True), str(path)
    exit_code = EXIT_OK
    try:
        tree = ast.parse(source, path)
        _insert_idle_waits(tree)
        time_limit = _TimeLimit(tree, path, session, options.extra_s, controller.is_virtual)
        controller.on_time = lambda t: (
            session.close() if t >= timeout_s and not session.monitor.has_ended else time_limit.check(t)
        )
        with _patch_runtime(path, options.json, controller.is_virtual) as main_module:
            exec(compile(tree, path, "exec", dont_inherit=True), vars(main_module))
        controller.on_time = lambda t: None
        controller.wait(options.extra_s)
    except SessionEndedError:
        pass
    except SystemExit as system_exit:
        if (
            isinstance(system_exit.code, int) and system_exit.code > 128
        ):  # An exit code above 128 comes from a signal handler.
            raise
        if isinstance(system_exit.code, str):
            session.monitor.add_event("error", text=system_exit.code)
        exit_code = EXIT_FAILURE if system_exit.code else EXIT_OK
    except LinkError:
        raise
    except Exception as error:
        session.stops.stop(permanent=True)
        session.monitor.add_event("error", text=_format_traceback(error, path))
    session.close()
    return EXIT_FAILURE if runner.failed else exit_code


@contextlib.contextmanager
def _patch_runtime(path: Path, as_json: bool, is_virtual: bool) -> Iterator[ModuleType]:
    main_module, start_s = ModuleType("__main__"), time.time()
    vars(main_module).update(__file__=str(path), __builtins__=builtins, raw_input=input, xrange=range)

    def get_virtual_time() -> float:
        return start_s + currentTime()

    def make_virtual_clock(real_clock: Callable[[], float]) -> Callable[[], float]:
        """Wrap `real_clock` to give virtual time to the user's program only."""
        offset_s = real_clock()
        return lambda: offset_s + currentTime() if sys._getframe(1).f_globals is vars(main_module) else real_clock()

    saved_modules = {name: sys.modules.get(name) for name in ("__main__", "myro", "Myro")}
    with contextlib.ExitStack() as stack:
        stack.enter_context(mock.patch("sys.path", [str(path.resolve().parent), *sys.path]))
        stack.enter_context(mock.patch("sys.argv", [str(path)]))
        if as_json:
            stack.enter_context(contextlib.redirect_stdout(sys.stderr))
        if is_virtual:
            stack.enter_context(mock.patch("time.sleep", wait))
            stack.enter_context(mock.patch("time.time", get_virtual_time))
            for name in "monotonic", "perf_counter":
                clock = make_virtual_clock(getattr(time, name))
                stack.enter_context(mock.patch.object(time, name, clock))
        stack.callback(sys.modules.update, {k: v for k, v in saved_modules.items() if v})
        for name, module in ("__main__", main_module), ("myro", myro), ("Myro", myro):
            sys.modules[name] = module
            stack.callback(sys.modules.pop, name, None)
        yield main_module


class _TimeLimit:
    """The `--for` time limit. As for scripts, its timer starts when the program enters an infinite loop."""

    def __init__(self, tree: ast.AST, path: Path, session: SessionCore, extra_s: float, is_virtual: bool) -> None:
        loops = (node for node in ast.walk(tree) if _is_infinite_loop(node))
        self._loop_lines = {getattr(n, "lineno", 0) for loop in loops for n in ast.walk(loop)}
        self._filename, self._session = str(path), session
        self._extra_s, self._is_virtual = extra_s, is_virtual
        self._loop_start_s: float | None = None
        self._caught_exit_count = 0

    def check(self, t: float) -> None:
        if self._session.monitor.has_ended:
            self._caught_exit_count += 1
            if self._caught_exit_count > _MAX_CAUGHT_EXITS:
                print_stderr('The program would not end: its "except:" catches everything.')
                os._exit(EXIT_FAILURE)
        elif self._extra_s and self._is_in_infinite_loop():
            self._loop_start_s = t if self._loop_start_s is None else self._loop_start_s
            if t >= self._loop_start_s + self._extra_s - 1e-9:
                self._session.close()
        elif self._is_virtual and t > _RUN_TIMEOUT_S:
            text = "The program was still running after an hour, so I have stopped."
            if self._is_in_infinite_loop():
                print_stderr(f"{text} To choose how long, add --for and some seconds.")
            else:
                self._session.monitor.add_event("error", text=text)
            self._session.close()
        else:
            self._loop_start_s = None

    def _is_in_infinite_loop(self) -> bool:
        frame: FrameType | None = inspect.currentframe()
        while frame and not (frame.f_code.co_filename == self._filename and frame.f_lineno in self._loop_lines):
            frame = frame.f_back
        return frame is not None


def _insert_idle_waits(tree: ast.AST) -> None:
    """Insert a wait into each idle infinite loop in `tree`, so that the virtual clock advances.

    An example of an idle loop is `while True: pass`.
    """
    active_node_types = ast.Call | ast.Break | ast.Return | ast.Raise | ast.Yield
    for loop in ast.walk(tree):
        if (
            isinstance(loop, ast.While)
            and _is_infinite_loop(loop)
            and not any(isinstance(node, active_node_types) for node in ast.walk(loop))
        ):
            wait_call = ast.parse("__import__('myro').wait(0.05)").body[0]
            loop.body.insert(0, ast.increment_lineno(wait_call, loop.lineno - 1))


def _is_infinite_loop(node: ast.AST) -> bool:
    match node:
        case ast.While(ast.Constant(value)):
            return bool(value)
        case ast.While(ast.Call(callee, [], [])) | ast.For(_, ast.Call(callee, [], [])):
            return ast.unparse(callee).endswith(("timeRemaining", "timer"))
    return False


def _format_traceback(error: Exception, path: Path) -> str:
    """Format `error`, including only the frames from the user's own files."""
    report = traceback.TracebackException.from_exception(error)
    if isinstance(error, SyntaxError):
        location = f"{error.filename}:{error.lineno}:{error.offset or 1}"
        return f"{location}: {type(error).__name__}: {error.msg}\n    {(error.text or '').strip()}"
    directory = path.resolve().parent
    user_frames = [
        frame for frame in report.stack if frame.filename == str(path) or Path(frame.filename).parent == directory
    ]
    # The formatted exception line includes Python's "Did you mean" suggestion.
    cause = re.sub(r"^nlrobot\S+: ", "", next(iter(report.format_exception_only())).strip())
    if isinstance(error, NameError) and error.name in myro.__all__:
        cause = f'NameError: {error}. Start the program with "from myro import *".'
    elif isinstance(error, NameError) and "Did you mean" not in cause:
        matches = difflib.get_close_matches(error.name or "", myro.__all__, 1, 0.8)
        cause += f". Did you mean: {matches[0]!r}?" if matches else ""
    lines = []
    for frame_index, frame in enumerate(user_frames[: -_MAX_TRACEBACK_FRAMES - 1 : -1]):
        message = "which was called here" if frame_index else cause
        lines += [f"{frame.filename}:{frame.lineno}: {message}", f"    {frame.line}"]
    return "\n".join(lines) or cause
