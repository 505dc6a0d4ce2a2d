"""Benchmark of each chess and checkers level against the next weaker level: results and time per move.

python benchmarks/levels.py [GAMES] [GAME]

Times are CPU times, so other processes have little effect on them.
"""

import itertools
import resource
import statistics
import sys
import time
from random import Random

from nlrobot.games.players import uci_engine
from nlrobot.games.registry import get_board_game, make_player
from nlrobot.games.tournament import generate_games

PAIRS = [("lookahead-3", "random"), ("easy", "random"), ("medium", "easy"), ("hard", "medium")]


def get_cpu_time_s():
    """Return the CPU seconds used by this process and its terminated engine subprocesses."""
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def measure_matchup(name, stronger, weaker, game_count):
    game, times_s = get_board_game(name), []
    player, opponent = make_player(game, stronger, Random(1)), make_player(game, weaker, Random(2))

    def choose_timed(board):
        start_s = get_cpu_time_s()
        choice = player(board)
        times_s.append(get_cpu_time_s() - start_s)
        return choice

    matches = itertools.islice(generate_games(game, choose_timed, opponent, "alternate"), game_count)
    results = [result for _, _, result in matches]
    counts = "won {}, drew {}, lost {}".format(*map(results.count, (1, 0, -1)))
    timing_text = f"a move takes {statistics.median(times_s):.2f} s, and at most {max(times_s):.2f} s"
    print(f"{name}: {stronger} against {weaker}: {counts}; {timing_text}", flush=True)


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 10
    for game_name in sys.argv[2:] or ["checkers", "chess"]:
        for pair in PAIRS + ([("engine", "hard")] if game_name == "chess" and uci_engine.find_engine() else []):
            measure_matchup(game_name, *pair, min(count, 4) if "engine" in pair else count)
