"""Replay directives: lines that start with "#:" and encode what the grammar cannot."""

import json
import re
from functools import partial

from nlrobot.language.errors import RejectionError
from nlrobot.session.codecs import match_codec, workspace_codec
from nlrobot.session.planning.requests import Halt, Request, Reseed, RestoreGames
from nlrobot.session.scheduling.executor import Workers
from nlrobot.world.errors import WorldError

DIRECTIVE_PREFIX = "#: "
REPLAY_HEADER = "# A conversation with nlrobot."
_LEGACY_SEED_PATTERN = re.compile(r"--seed ([0-9]{1,18})\b")  # matches the seed in the first release's replay header
_START_SYMBOLS = ("start", "in_game", "after_game")


def format_directive(name: str, value: object = None) -> str:
    return f"{DIRECTIVE_PREFIX}{name}" + f" {json.dumps(value)}" * (value is not None)


def parse_legacy_seed(header: str) -> Reseed | None:
    match = _LEGACY_SEED_PATTERN.search(header)
    return Reseed(int(match[1])) if match else None


def parse_directive(line: str, workers: Workers) -> Request | str:
    """Parse `line` into a request, or the grammar start symbol for the following lines.

    Raises `RejectionError` if the directive is invalid.
    """
    name, _, argument = line.removeprefix(DIRECTIVE_PREFIX).strip().partition(" ")
    try:
        match name, json.loads(argument or "null"):
            case "seed", int(seed):
                return Reseed(seed)
            case "halt", None:
                return Halt()
            case "reading", str(start_symbol) if start_symbol in _START_SYMBOLS:
                return start_symbol
            case "games", dict(data):
                return RestoreGames(*match_codec.decode_games(data))
            case "world", dict(data):
                return workers.run(partial(workspace_codec.decode_worlds, data, data.get("pose")), slow=True)
    except WorldError as error:
        raise RejectionError(f"The world on this line is damaged. {error}") from None
    except workspace_codec.DECODE_ERRORS:
        pass
    raise RejectionError('nlrobot wrote the lines with "#:", and this one has been changed.')
