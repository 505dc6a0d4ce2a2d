"""`nlrobot check`: report the errors in scripts without running them."""

import argparse
from pathlib import Path

from nlrobot.commands.common.exit_codes import EXIT_FAILURE, EXIT_OK, EXIT_USAGE
from nlrobot.commands.common.options import add_robot_type_option
from nlrobot.commands.common.session_runner import print_stderr
from nlrobot.files import FileError, FileTooBigError, sanitize_text
from nlrobot.session import Session
from nlrobot.terminal.progress import ProgressBar


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_robot_type_option(parser)
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")


def run(options: argparse.Namespace) -> int:
    with Session(simulate=options.simulate) as session:
        session.scripts.set_progress_callback(ProgressBar("Checking").update)
        return max(_check_file(session, path) for path in options.files)


def _check_file(session: Session, path: Path) -> int:
    try:
        script = session.scripts.check_file(path)
    except FileError as error:
        print_stderr(str(error))
        return EXIT_FAILURE if isinstance(error, FileTooBigError) else EXIT_USAGE
    for script_error in script.errors:
        print(sanitize_text(str(script_error)))
    if not (script.lines or script.errors):
        print_stderr(f"{path} has no sentences in it.")
    return EXIT_FAILURE if script.errors else EXIT_OK
