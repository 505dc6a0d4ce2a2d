"""The `nlrobot` entry point: subcommand dispatch, signal handling and exit codes.

A subcommand is a module in `commands/` with `add_arguments(parser)` and `run(options)`.
"""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from types import FrameType, ModuleType

from nlrobot.commands.common import options as shared
from nlrobot.commands.common.exit_codes import EXIT_FAILURE, EXIT_LINK_ERROR, EXIT_USAGE
from nlrobot.files import FileError, FileTooBigError, sanitize_text

_COMMANDS = {
    "run": "check a whole script, then run it; or run a myro program",
    "python": "print a script as a myro program",
    "check": "list the mistakes in scripts, without running them",
    "explain": "show a sentence's parse tree and its meaning",
    "doctor": "list ports, or check a real robot",
    "emulate": "be a stand-in for a real robot, on a pseudo-terminal",
    "serve": "open the page, and offer the API",
    "analyse": "score the moves in a position",
    "arena": "let players compete",
}
_ALIASES = {"analyse": ["analyze"]}


def main(argv: Sequence[str] | None = None) -> int:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    for name in "SIGTERM", "SIGHUP", "SIGBREAK":
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), _on_signal)
    try:
        return _run_command(_parse_args(argv))
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            print(f"nlrobot: {error.strerror or error}", file=sys.stderr)
        # Redirect stdout, or the flush at interpreter exit raises a second error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return EXIT_FAILURE


def _on_signal(signum: int, _: FrameType | None) -> None:
    """Raise SystemExit, so that unwinding closes the session and stops the motors."""
    raise SystemExit(128 + signum)


def _import_command(command: str | None) -> ModuleType:
    return import_module(f"nlrobot.commands.{command or 'chat'}")


def _parse_args(argv: Sequence[str] | None) -> argparse.Namespace:
    # The first pass only finds the subcommand, so that only its module is imported.
    parser = _build_parser(_build_parser(None).parse_known_args(argv)[0].command)
    options, extra_args = parser.parse_known_args(argv, argparse.Namespace(**shared.DEFAULTS))
    # argparse treats optional positionals as absent if an option precedes them.
    if not any(arg.startswith("-") for arg in extra_args):
        if hasattr(options, "players"):
            options.players, extra_args = options.players + extra_args, []
        elif hasattr(options, "moves"):
            options.moves, extra_args = options.moves + extra_args, []
    if extra_args:
        parser.error(sanitize_text(f"unrecognized arguments: {' '.join(extra_args)}"))
    runs_python = options.command == "run" and shared.is_python_file(options.file)
    if options.forward != shared.DEFAULTS["forward"] and not (options.robot or runs_python):
        parser.error(f"--forward {options.forward} is for a real robot, so it needs --robot")
    if options.robot is not None and options.noise:
        parser.error("--noise is for the simulator, so it can't go with --robot")
    if options.robot is not None and options.simulate and options.command != "serve":
        parser.error("--simulate is for the simulator, so it can't go with --robot")
    if options.listen and options.command:
        parser.error("--listen takes the place of typed lines, so it can't go with a command")
    return options


def _build_parser(selected_command: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="nlrobot", description="Program a robot by talking to it in English. With no command, start a chat."
    )
    shared.add_session_options(parser)
    add_argument = parser.add_argument
    add_argument("--listen", type=Path, nargs="+", metavar="FILE", help="hear sound files, not typed lines")
    add_argument("--plain", action="store_true", help="chat with no map and no colour")
    add_argument("--version", action=_VersionAction, nargs=0, help="show the version and exit")
    subparsers = parser.add_subparsers(dest="command", title="commands", metavar="[COMMAND]")
    for name, help_text in _COMMANDS.items():
        aliases = _ALIASES.get(name, [])
        subparser = subparsers.add_parser(name, aliases=aliases, help=help_text, add_help=name == selected_command)
        subparser.set_defaults(command=name)
        if name == selected_command:
            _import_command(name).add_arguments(subparser)
    return parser


class _VersionAction(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"nlrobot {version('nlrobot')}")
        parser.exit()


def _run_command(options: argparse.Namespace) -> int:
    from nlrobot.games.game import SetupError
    from nlrobot.robots.protocol import LinkError
    from nlrobot.voice.errors import VoiceError
    from nlrobot.world.errors import WorldError

    try:
        exit_code: int = _import_command(options.command).run(options)
    except LinkError as error:
        print(sanitize_text(str(error)), file=sys.stderr)
        return EXIT_LINK_ERROR
    except (FileError, WorldError, SetupError, VoiceError) as error:
        print(sanitize_text(str(error)), file=sys.stderr)
        return EXIT_FAILURE if isinstance(error, FileTooBigError) else EXIT_USAGE
    return exit_code
