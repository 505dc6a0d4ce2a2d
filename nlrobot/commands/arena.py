"""`nlrobot arena`: run a match or a round-robin tournament."""

import argparse
import json
import sys
from typing import Any

from nlrobot import limits
from nlrobot.commands.common.exit_codes import EXIT_OK
from nlrobot.commands.common.options import add_game_options, make_int_parser, parse_image_path
from nlrobot.files import write_atomically
from nlrobot.games.game import SetupError
from nlrobot.games.registry import GAMES
from nlrobot.games.solver import SolverMissingError
from nlrobot.games.tournament import Pairing, compute_wilson_interval, schedule_round_robin
from nlrobot.session.games import tournaments
from nlrobot.session.games.charts import plot_results
from nlrobot.terminal.progress import ProgressBar


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_options(parser, list(GAMES))
    add_argument = parser.add_argument
    add_argument("players", nargs="*", metavar="PLAYER", help="A and B; with none, a round robin")
    add_argument("--games", type=make_int_parser(1, limits.MAX_ARENA_GAMES), metavar="N", help="for each pair")
    add_argument("--first", choices=("a", "b", "alternate"), default="alternate", help="who starts")
    add_argument("--seed", type=int, default=argparse.SUPPRESS, metavar="N", help="default 0")
    add_argument("--plot", type=parse_image_path, metavar="FILE", help="draw the results (.png or .svg)")
    add_argument("--json", action="store_true", default=argparse.SUPPRESS, help="print one JSON object")


def run(options: argparse.Namespace) -> int:
    """Play the games and print the results. Raise SetupError for invalid `options`."""
    player_names, seed = [name.lower() for name in options.players], options.seed or 0
    if len(player_names) not in (0, 2):
        raise SetupError("Name two players, or none for a round robin.")
    if player_names:
        pairings = [Pairing(options.game, player_names[0], player_names[1], seed=seed, size=options.size)]
    else:
        pairings = schedule_round_robin(options.game, seed, options.size)
    pairings = [pairing._replace(first_player=options.first) for pairing in pairings]
    game_count, progress_bar = options.games or tournaments.get_default_game_count(pairings), ProgressBar()
    try:
        results = tournaments.play_pairings(pairings, game_count, progress_bar.update if sys.stderr.isatty() else None)
    except SolverMissingError as error:
        raise SetupError(str(error)) from None
    finally:
        progress_bar.erase()
    if options.json:
        rows = list(map(_to_json, results))
        print(json.dumps(rows[0] if player_names else {"game": options.game, "matches": rows}))
    else:
        print(tournaments.format_report(results))
    if options.plot:
        write_atomically(options.plot, plot_results(results).to_bytes(options.plot.suffix))
    return EXIT_OK


def _to_json(match_result: tournaments.PairingResults) -> dict[str, Any]:
    pairing, game_count = match_result.pairing, len(match_result.results)
    counts = {name: match_result.results.count(result) for name, result in tournaments.OUTCOMES.items()}
    intervals = {name: [round(x, 4) for x in compute_wilson_interval(n, game_count)] for name, n in counts.items()}
    metadata = {
        "game": pairing.game,
        "a": pairing.a,
        "b": pairing.b,
        "first": pairing.first_player,
        "seed": pairing.seed,
    }
    return metadata | {"games": game_count, **counts, "intervals": intervals}
