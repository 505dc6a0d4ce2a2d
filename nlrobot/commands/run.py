"""`nlrobot run`: run an English script or a myro program."""

import argparse
import os
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from nlrobot import limits
from nlrobot.commands.common.exit_codes import EXIT_USAGE
from nlrobot.commands.common.options import add_session_options, is_python_file
from nlrobot.commands.common.session_runner import BatchRunner, print_stderr, run_session
from nlrobot.files import read_text
from nlrobot.session import Session
from nlrobot.session.rulebook.serialization import get_format_version
from nlrobot.terminal.stdin import read_stdin_lines


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_session_options(parser)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--challenge", metavar="NAME", help="judge it: a built-in name, or a YAML file")


def run(options: argparse.Namespace) -> int:
    if options.challenge is not None:
        from nlrobot.commands.run_challenge import grade_submission

        if options.robot is not None or options.world or options.map:
            print_stderr("A challenge has its own worlds, so it can't go with --robot, --world or --map.")
            return EXIT_USAGE
        text = read_text(options.file, limits.MAX_SCRIPT_BYTES)
        return grade_submission(options, text, is_python_file(options.file) and not get_format_version(text))
    if is_python_file(options.file):
        source = read_text(options.file, limits.MAX_SCRIPT_BYTES)
        if not get_format_version(
            source
        ):  # A script with a format version header may have any extension, including ".py".
            return _run_python(source, options)
    if options.robot is not None:
        read_text(
            options.file, limits.MAX_SCRIPT_BYTES
        )  # Raise FileError for an unreadable file before connecting to the robot.
    return run_session(options, lambda session, _: _run_script(session, options))


def _run_python(source: str, options: argparse.Namespace) -> int:
    from nlrobot.commands.run_python import run_program

    # A myro program reads raw sensors, so only the motors are reversed, as on a Fluke.
    options.fluke_first, options.forward = options.forward == "fluke", "nose"

    def run_frontend(session: Session, _: object) -> int:
        with _open_map_overlay(session, options):
            return run_program(source, session, options)

    return run_session(options, run_frontend)


def _open_map_overlay(session: Session, options: argparse.Namespace) -> AbstractContextManager[object]:
    is_realtime = options.realtime or options.voice or not session.is_simulated
    is_plain = options.json or options.plain or os.environ.get("TERM", "").lower() == "dumb"
    if is_plain or not (is_realtime and sys.stdout.isatty()):
        return nullcontext()
    from nlrobot.terminal.tui.map_overlay import show_map_overlay

    return show_map_overlay(session)


def _run_script(session: Session, options: argparse.Namespace) -> int | None:
    script = session.scripts.check_file(options.file)
    if script.errors:
        print_stderr("\n".join([*map(str, script.errors), "Nothing was run."]))
        return None
    if not script.lines:
        print_stderr(f"{options.file} has no sentences in it.")
    runner = BatchRunner(session, options)
    session.scripts.run_script(script)
    runner.wait_for_commands()
    answers = read_stdin_lines()
    while session.monitor.question and not session.monitor.has_ended and (answer := next(answers, None)) is not None:
        if answer.strip():
            session.tell(answer)
            runner.wait_for_commands()
    return runner.finish()
