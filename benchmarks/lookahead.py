"""Benchmark of Connect Four's lookahead 9 on the empty board, against a naive implementation.

uv run python benchmarks/lookahead.py
"""

import sys
import timeit
from pathlib import Path

from nlrobot.games.players.connect_four_players import score_columns
from nlrobot.games.rules.connect_four import ConnectFour

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.reference_lookahead import compute_reference_scores

baseline_s = min(timeit.repeat(lambda: compute_reference_scores([[] for _ in range(7)], 6, "X", 5), number=1, repeat=2))
game = ConnectFour()
optimised_s = min(timeit.repeat(lambda: score_columns(game, game.initial_board, 9), number=1, repeat=5))
# Each extra ply multiplies the baseline's work by the branching factor of 7.
print(f"Plain: {baseline_s:.1f} s at lookahead 5, so about {baseline_s * 7**4 / 60:.0f} minutes at 9")
print(f"Ours: {optimised_s * 1e3:.0f} ms at lookahead 9, {baseline_s * 7**4 / optimised_s:,.0f} times faster")
