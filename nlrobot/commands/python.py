"""`nlrobot python`: export a script as a myro program."""

import argparse
import sys
from pathlib import Path

from nlrobot.commands.common.exit_codes import EXIT_FAILURE, EXIT_OK
from nlrobot.commands.common.session_runner import print_stderr
from nlrobot.language.errors import RejectionError
from nlrobot.session import Session
from nlrobot.terminal.progress import ProgressBar


def add_arguments(parser: argparse.ArgumentParser) -> None:
    help_text = "the world that its trips are planned in (default room)"
    parser.add_argument("--world", default=argparse.SUPPRESS, help=help_text)
    parser.add_argument("file", type=Path, metavar="FILE")


def run(options: argparse.Namespace) -> int:
    with Session(options.world) as session:
        session.scripts.set_progress_callback(ProgressBar("Checking").update)
        script = session.scripts.check_file(options.file)
        try:
            if script.errors:
                raise RejectionError("\n".join(map(str, script.errors)))
            code = session.exports.export_python(script)
        except RejectionError as error:
            print_stderr(f"{error.text}\nNothing was written.")
            return EXIT_FAILURE
    sys.stdout.buffer.write(code.encode())  # Write UTF-8 regardless of the terminal's encoding.
    return EXIT_OK
