"""Benchmark of the `best` rock-paper-scissors player and greenberg against open-spiel's 43 RoShamBo bots.

uv run --group benchmarks python benchmarks/roshambo.py [MATCHES]

MATCHES is the match count per bot. The bots generate their own random numbers, so results vary between runs.
"""

import math
import sys
import time
from itertools import count
from statistics import mean, variance

import pyspiel

from nlrobot.games.rock_paper_scissors import THROWS, make_player

ROUNDS = 1000
GAME = pyspiel.load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={ROUNDS})")
BOTS = pyspiel.roshambo_bot_names()


def play_match(bot, seed):
    """Play one match against `bot`. Return wins minus losses, and the seconds spent in `choose` and `observe`."""
    player, opponent = make_player("best", seed), pyspiel.make_roshambo_bot(1, bot, ROUNDS)
    state = GAME.new_initial_state()
    elapsed_s = 0
    while not state.is_terminal():
        opponent_action = opponent.step(state)
        start_s = time.perf_counter()
        own_throw = player.choose()
        player.observe(own_throw, THROWS[opponent_action])
        elapsed_s += time.perf_counter() - start_s
        state.apply_actions([THROWS.index(own_throw), opponent_action])
    return state.returns()[0], elapsed_s


def play_baseline_match(bot):
    players = [pyspiel.make_roshambo_bot(0, "greenberg", ROUNDS), pyspiel.make_roshambo_bot(1, bot, ROUNDS)]
    state = GAME.new_initial_state()
    while not state.is_terminal():
        state.apply_actions([player.step(state) for player in players])
    return state.returns()[0]


def print_report(name, scores, match_count):
    mean_scores = {bot: mean(scores[bot]) for bot in BOTS}
    worst_bot = min(mean_scores, key=mean_scores.get)
    # The set of bots is fixed, so the standard error includes only the variance between matches against the same bot.
    if match_count > 1:
        standard_error = math.sqrt(sum(map(variance, scores.values())) / match_count) / len(BOTS)
        error_text = f"standard error {standard_error:.1f}"
    else:
        error_text = "a standard error needs two matches"
    print(
        f"{name}: {mean(mean_scores.values()):+.1f} per {ROUNDS:,} throws ({error_text}); "
        f"worst {mean_scores[worst_bot]:+.1f}, against {worst_bot}"
    )


def main(match_count):
    seeds = count()
    best_results = {bot: [play_match(bot, next(seeds)) for _ in range(match_count)] for bot in BOTS}
    baseline_scores = {bot: [play_baseline_match(bot) for _ in range(match_count)] for bot in BOTS}
    print(f"Wins minus losses against {len(BOTS)} bots; matches with each: {match_count}")
    print_report("best", {bot: [score for score, _ in best_results[bot]] for bot in BOTS}, match_count)
    print_report("greenberg", baseline_scores, match_count)
    match_s = mean(elapsed_s for results in best_results.values() for _, elapsed_s in results)
    print(f"Time a throw for best, choose plus observe: {match_s / ROUNDS * 1e3:.3f} ms")


if __name__ == "__main__":
    matches = sys.argv[1] if sys.argv[1:] else "5"
    if sys.argv[2:] or not matches.isdecimal() or int(matches) < 1:
        sys.exit("Usage: roshambo.py [MATCHES], where MATCHES is a whole number, 1 or more")
    main(int(matches))
