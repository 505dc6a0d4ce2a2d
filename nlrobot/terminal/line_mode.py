"""The line-mode REPL, for screen readers, NO_COLOR and dumb terminals."""

import queue
import sys
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from prompt_toolkit import PromptSession
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output import ColorDepth, DummyOutput
from prompt_toolkit.patch_stdout import patch_stdout
from prompt_toolkit.shortcuts import CompleteStyle

from nlrobot.files import sanitize_text
from nlrobot.session import Session
from nlrobot.session.events import Event
from nlrobot.terminal.event_formatter import EventPrinter
from nlrobot.terminal.line_queue import LineQueue
from nlrobot.terminal.prompt_support import GrammarCompleter, SavedHistory
from nlrobot.terminal.tui.key_bindings import RobotKeyBindings

if TYPE_CHECKING:
    from nlrobot.terminal.voice_io import PushToTalk

_PROMPT = "> "


def run_plain_repl(session: Session, push_to_talk: PushToTalk | None) -> None:
    prompt: PromptSession[str] = PromptSession(
        _PROMPT,
        history=SavedHistory(session.storage.database),
        completer=GrammarCompleter(session),
        complete_style=CompleteStyle.READLINE_LIKE,
        complete_while_typing=False,
        color_depth=ColorDepth.MONOCHROME,
    )
    print(session.monitor.greeting)
    with patch_stdout():
        _run_repl(session, prompt, EventPrinter(), lambda text: print(text), lambda: None, push_to_talk)


def run_dumb_terminal_repl(session: Session, as_json: bool, push_to_talk: PushToTalk | None) -> None:
    """Run the REPL without cursor movement, redrawing input after a carriage return."""
    prompt: PromptSession[str] = PromptSession(
        history=SavedHistory(session.storage.database),
        completer=GrammarCompleter(session),
        complete_while_typing=False,
        output=DummyOutput(),
    )
    echo = _InputEcho()
    prompt.default_buffer.on_text_changed += echo.show
    print(session.monitor.greeting, file=sys.stderr)
    echo.show(prompt.default_buffer)
    _run_repl(session, prompt, EventPrinter(as_json), echo.print_above, echo.start_new_line, push_to_talk)
    echo.erase()


class _InputEcho:
    def __init__(self) -> None:
        self._displayed_text = ""
        self._lock = threading.RLock()

    def show(self, buffer: Buffer) -> None:
        self._write(_PROMPT + sanitize_text(buffer.text).replace("\n", " "))

    def start_new_line(self) -> None:
        with self._lock:
            print(file=sys.stderr)
            self._displayed_text = ""
            self._write(_PROMPT)

    def erase(self) -> None:
        self._write("")

    def print_above(self, text: str) -> None:
        with self._lock:
            input_text = self._displayed_text
            self.erase()
            print(text, flush=True)
            self._write(input_text)

    def _write(self, text: str) -> None:
        with self._lock:
            is_extension = text.startswith(self._displayed_text)
            padding = " " * len(self._displayed_text)
            sys.stderr.write(text[len(self._displayed_text) :] if is_extension else f"\r{padding}\r{text}")
            sys.stderr.flush()
            self._displayed_text = text


def _run_repl(
    session: Session,
    prompt: PromptSession[str],
    event_printer: EventPrinter,
    write: Callable[[str], None],
    after_line: Callable[[], None],
    push_to_talk: PushToTalk | None,
) -> None:
    # Print on a separate thread, so that a slow terminal never blocks a tick.
    event_queue: queue.Queue[Event | None] = queue.Queue()
    line_queue = LineQueue(session, lambda text: event_queue.put({"event": "reply", "text": text}), push_to_talk)

    def exit_if_closed() -> None:
        if session.monitor.has_ended and prompt.app.is_running and not prompt.app.is_done:
            prompt.app.exit(exception=EOFError)

    def print_events() -> None:
        while event := event_queue.get():
            if (text := event_printer.format_line(event)) is not None:
                write(text)
            if loop := prompt.app.loop:
                loop.call_soon_threadsafe(exit_if_closed)

    bindings = KeyBindings()

    @bindings.add("c-c")
    @bindings.add("<sigint>")
    def on_interrupt(event: KeyPressEvent) -> None:
        line_queue.interrupt()
        event.current_buffer.text = ""

    RobotKeyBindings(session, line_queue).bind(bindings)
    bindings.add("c-t")(lambda _: line_queue.cycle_time_scale())
    print_thread = threading.Thread(target=print_events, daemon=True)
    print_thread.start()
    session.monitor.add_listener(event_queue.put)
    prompt.key_bindings = bindings
    prompt.app.after_render += lambda _: line_queue.start()
    prompt.app.after_render += lambda _: exit_if_closed()
    while not session.monitor.has_ended:
        try:
            line = prompt.prompt(line_queue.block.prompt)
        except KeyboardInterrupt:
            line_queue.interrupt()
        except EOFError:
            break
        else:
            after_line()
            line_queue.submit(line)
    line_queue.finish()
    session.close()
    event_queue.put(None)
    print_thread.join()
