"""Session setup, event printing and exit codes, shared by the REPL and `run`."""

import argparse
import contextlib
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from nlrobot.commands.common.exit_codes import EXIT_FAILURE, EXIT_LINK_ERROR, EXIT_OK
from nlrobot.files import sanitize_text, write_atomically
from nlrobot.session import Session, SessionCore
from nlrobot.session.events import Event
from nlrobot.terminal.beeper import Beeper
from nlrobot.terminal.event_formatter import EventPrinter
from nlrobot.terminal.progress import ProgressBar
from nlrobot.world.map_renderer import render_map

if TYPE_CHECKING:
    from nlrobot.terminal.voice_io import VoiceOutput

_TIMEOUT_MESSAGE = "I gave up, because that was still not done after an hour."
_STILL_MOVING_MESSAGE = "That was the last line, so I have stopped. To go on, add --for and some seconds."


def run_session(
    options: argparse.Namespace,
    run_frontend: Callable[[Session, VoiceOutput | None], int | None],
    interactive: bool = False,
) -> int:
    """Open a session, call `run_frontend` on it and return the exit code.

    `run_frontend` returns an exit code, or None if nothing was run.
    """
    session = Session(
        options.world,
        options.seed or 0,
        options.noise,
        realtime=interactive or options.realtime or options.voice,
        robot=options.robot,
        forward=options.forward,
        reconnect=interactive,
        simulate=options.simulate,
    )
    if not interactive:
        session.scripts.set_progress_callback(ProgressBar("Checking").update)
    with session, _open_voice(session, options) as voice, _open_beeper(session, options, interactive):
        exit_code = run_frontend(session, voice)
        session.close()
        if voice and not interactive:
            voice.wait_for_speech()
    if exit_code is None:
        return EXIT_FAILURE
    if options.map:
        write_atomically(options.map, render_map(session.monitor.get_view().scene).to_bytes(options.map.suffix))
    return EXIT_LINK_ERROR if session.monitor.link_failed else exit_code


class BatchRunner:
    """A non-interactive run: prints the session's events and records any failure."""

    def __init__(self, session: SessionCore, options: argparse.Namespace) -> None:
        self.failed = False
        self._session, self._options = session, options
        self._printer = EventPrinter(options.json)
        self._output = sys.stdout  # Saved before `sys.stdout` is redirected.
        session.monitor.add_listener(self._on_event)

    def wait_for_commands(self) -> None:
        try:
            self._session.controls.wait_until_finished()
        except TimeoutError:
            self._session.stops.stop(permanent=True)
            self._session.monitor.add_event("error", text=_TIMEOUT_MESSAGE)

    def finish(self) -> int:
        if not self._session.monitor.has_ended:
            self._session.wait(self._options.extra_s)
            if question := self._session.monitor.question:
                self._session.stops.stop(permanent=True)
                self._session.monitor.add_event(
                    "error", text=f'I asked "{question}" but got no answer, so I have stopped.'
                )
            if self._session.state()["moving"] and not self._options.extra_s:
                print_stderr(_STILL_MOVING_MESSAGE)
        self._session.close()
        return EXIT_FAILURE if self.failed else EXIT_OK

    def _on_event(self, event: Event) -> None:
        self.failed |= event["event"] == "error" or event.get("status") == "refused"
        if event["event"] in ("link", "warning"):
            print_stderr(event["text"])
            if not self._options.json:
                return
        if (text := self._printer.format_line(event)) is not None:
            print(text, file=self._output, flush=True)


def print_stderr(text: str) -> None:
    print(sanitize_text(text), file=sys.stderr)


def _open_voice(session: Session, options: argparse.Namespace) -> contextlib.AbstractContextManager[VoiceOutput | None]:
    if not options.voice:
        return contextlib.nullcontext()
    from nlrobot.terminal.voice_io import VoiceOutput

    return contextlib.closing(VoiceOutput(session, options.piper_voice))


def _open_beeper(
    session: Session, options: argparse.Namespace, interactive: bool
) -> contextlib.AbstractContextManager[object]:
    has_observer = interactive or (options.realtime and sys.stdout.isatty())
    if options.mute or options.voice or not (has_observer and session.is_simulated):
        return contextlib.nullcontext()
    return contextlib.closing(Beeper(session))
