"""The default command: an interactive REPL, piped input or audio file input."""

import argparse
import itertools
import os
import random
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from nlrobot import limits
from nlrobot.commands.common.exit_codes import EXIT_OK, EXIT_USAGE
from nlrobot.commands.common.session_runner import BatchRunner, print_stderr, run_session
from nlrobot.files import sanitize_text
from nlrobot.language.lexer.blocks import split_blocks
from nlrobot.language.lexer.tokenizer import is_blank
from nlrobot.session import Reply, Session
from nlrobot.terminal.stdin import read_stdin_lines

if TYPE_CHECKING:
    from nlrobot.terminal.voice_io import VoiceOutput

LineSubmitters = Iterator[Callable[[], Reply | None]]  # Each callable submits one input line.


def run(options: argparse.Namespace) -> int:
    if options.listen:
        from nlrobot.terminal.voice_io import AudioFileInput

        audio_input = AudioFileInput(options.listen, options.speech_model, print_stderr)
        exit_code = run_session(
            options, lambda session, _: _submit_lines(audio_input.iter_submitters(session), session, options)
        )
        return max(exit_code, EXIT_USAGE) if audio_input.has_errors else exit_code
    if sys.stdin is None or not sys.stdin.isatty():
        return run_session(
            options, lambda session, _: _submit_lines(_read_piped_lines(session, options), session, options)
        )
    if options.seed is None:
        options.seed = random.getrandbits(32)  # A random seed makes the first game differ between sessions.
    if options.robot is not None:
        print_stderr(f"Connecting to {options.robot}...")
    return run_session(options, partial(_run_interactive, options), interactive=True)


def _run_interactive(options: argparse.Namespace, session: Session, voice: VoiceOutput | None) -> int:
    push_to_talk = voice.create_push_to_talk(options.speech_model) if voice else None
    is_dumb_terminal = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    if is_dumb_terminal or options.json or not sys.stdout.isatty():
        from nlrobot.terminal.line_mode import run_dumb_terminal_repl

        run_dumb_terminal_repl(session, options.json, push_to_talk)
    elif options.plain or os.environ.get("NO_COLOR"):
        from nlrobot.terminal.line_mode import run_plain_repl

        run_plain_repl(session, push_to_talk)
    else:
        from nlrobot.terminal.tui.app import FullScreenApp

        FullScreenApp(session, push_to_talk).run()
    return EXIT_OK


def _read_piped_lines(session: Session, options: argparse.Namespace) -> LineSubmitters:
    blocks = map("\n".join, split_blocks(read_stdin_lines(), session.editing.is_block_heading))
    lines = (block for block in blocks if not all(map(is_blank, block.split("\n"))))
    if not (first_line := next(lines, "")):
        print_stderr('There were no sentences to read. Try: echo "go forward 50 cm" | nlrobot')
        return
    if "\n" not in first_line.strip() and session.editing.is_title(first_line) and (second_line := next(lines, "")):
        print_stderr(f"I took this as a title: {first_line.strip()}")
        first_line = second_line
    for line in itertools.chain([first_line], lines):
        if not (options.json or session.monitor.has_ended):
            print(f"> {sanitize_text(line.strip()[: limits.MAX_LINE_LENGTH])}")
        yield partial(session.tell, line)


def _submit_lines(submitters: LineSubmitters, session: Session, options: argparse.Namespace) -> int:
    """Submit each line and return the exit code; an unanswered question is a failure."""
    runner, is_question_pending = BatchRunner(session, options), False
    for submit in submitters:
        if not session.monitor.has_ended and (reply := submit()):
            runner.failed |= is_question_pending and not session.input.last_line_was_answer
            is_question_pending = reply.status == "question"
            runner.wait_for_commands()
        if session.monitor.has_ended:
            break
    runner.failed |= is_question_pending
    return runner.finish()
