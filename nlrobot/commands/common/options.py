"""Shared CLI options. Their defaults are suppressed, so that each is accepted before or after the subcommand."""

import argparse
import math
import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from nlrobot import limits
from nlrobot.files import sanitize_text

DEFAULTS = {
    **dict.fromkeys(["noise", "json", "realtime", "plain", "voice", "mute"], False),
    **dict.fromkeys(["seed", "map", "robot", "piper_voice", "world", "simulate"], None),
    "forward": "nose",
    "extra_s": 0.0,
    "speech_model": "openai/whisper-base",
}


def add_simulator_options(parser: argparse.ArgumentParser) -> None:
    add_argument = partial(parser.add_argument, default=argparse.SUPPRESS)
    add_argument("--world", help="room (the default), open, maze, track, lamp, or a YAML file")
    add_argument("--noise", action="store_true", help="add sensor flicker, wheel drift and link delay")
    add_argument("--seed", type=int, metavar="N", help="the same seed gives the same noise and games")


def add_robot_type_option(parser: argparse.ArgumentParser) -> None:
    help_text = "the kind of simulated robot: scribbler (the default) or thymio"
    parser.add_argument("--simulate", type=_parse_robot_type, metavar="KIND", default=argparse.SUPPRESS, help=help_text)


def _parse_robot_type(text: str) -> str:
    from nlrobot.robots.registry import ROBOT_TYPES  # Imported lazily: the import is slow, and --help does not need it.

    if text.lower() not in ROBOT_TYPES:
        raise argparse.ArgumentTypeError(f"give one of: {', '.join(ROBOT_TYPES)}")
    return text.lower()


def add_hardware_options(parser: argparse.ArgumentParser) -> None:
    add_argument = partial(parser.add_argument, default=argparse.SUPPRESS)
    add_argument("--robot", metavar="PORT", help='a real robot: its port, "auto", or "thymio"')
    add_argument("--forward", choices=("nose", "fluke"), help="which end goes first (default nose)")


def add_voice_options(parser: argparse.ArgumentParser) -> None:
    add_argument = partial(parser.add_argument, default=argparse.SUPPRESS)
    add_argument("--voice", action="store_true", help="listen and talk (needs the voice extra)")
    add_argument("--speech-model", metavar="NAME", help="a Whisper model or folder (openai/whisper-base)")


def add_session_options(parser: argparse.ArgumentParser) -> None:
    """Add the options shared by the REPL and `run` to `parser`."""
    add_simulator_options(parser)
    add_robot_type_option(parser)
    add_hardware_options(parser)
    add_voice_options(parser)
    add_argument = partial(parser.add_argument, default=argparse.SUPPRESS)
    add_argument("--piper-voice", type=Path, metavar="FILE", help="with --voice, speak with this Piper voice")
    add_argument("--mute", action="store_true", help="don't play a simulated robot's beeps aloud")
    add_argument("--json", action="store_true", help="print events as JSON Lines, and nothing else")
    add_argument("--realtime", action="store_true", help="run a script or a pipe in real time")
    add_argument("--for", dest="extra_s", type=_parse_seconds, metavar="SECONDS", help="go on after the last line")
    add_argument("--map", type=parse_image_path, metavar="FILE", help="draw the path at the end (.png or .svg)")


def add_game_options(parser: argparse.ArgumentParser, game_names: list[str]) -> None:
    add_argument = parser.add_argument
    add_argument("game", type=str.lower, choices=game_names, metavar="GAME", help=", ".join(game_names))
    add_argument("--size", type=_parse_board_size, metavar="COLUMNSxROWS", help="another board, as 8x7")


def _parse_seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= limits.MAX_DURATION_S:
        raise argparse.ArgumentTypeError(f"give a number of seconds from 0 to {limits.MAX_DURATION_S}")
    return seconds


def make_int_parser(minimum: int, maximum: int) -> Callable[[str], int]:
    def parse_int(text: str) -> int:
        if not (re.fullmatch("[0-9]{1,9}", text) and minimum <= int(text) <= maximum):
            raise argparse.ArgumentTypeError(f"give a whole number from {minimum} to {maximum}")
        return int(text)

    return parse_int


def _parse_board_size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch("([0-9]{1,2})[x×]([0-9]{1,2})", text.lower())):
        raise argparse.ArgumentTypeError("give columns and rows, such as 8x7")
    return int(match[1]), int(match[2])


def parse_image_path(text: str) -> Path:
    path = Path(text)
    if path.suffix.lower() not in (".png", ".svg"):
        raise argparse.ArgumentTypeError("the name must end in .png or .svg")
    if not os.path.isdir(path.parent):  # noqa: PTH112 (pathlib's can raise)
        raise argparse.ArgumentTypeError(sanitize_text(f"there is no folder {path.parent}"))
    return path


def is_python_file(path: Path) -> bool:
    return path.suffix.lower() == ".py"
