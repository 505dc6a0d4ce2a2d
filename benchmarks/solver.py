"""Benchmark of the Connect Four solver against bitbully with its 12-ply distance book, in the same run.

uv run --extra solver --group benchmarks python benchmarks/solver.py FOLDER

FOLDER contains Pascal Pons's six test sets, Test_L1_R1 to Test_L3_R1. Each line has the columns played, 1-7, and the
exact score. The exit status is 1 if any result of nlrobot's solver is incorrect.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean, median

import bitbully

from nlrobot.games import solver

TEST_SETS = "L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2", "L1_R3"
HARD_BOARDS = "134347733344", "325771362213", "6417766126133"
STARTUP_SCRIPT = """
import psutil, time
began = time.perf_counter()
from nlrobot.games import solver
solver.warm_up()
ready = time.perf_counter()
solver.find_best_column(0, 0)
print(f"{ready - began:.2f} s; first move {(time.perf_counter() - ready) * 1e3:.0f} ms; "
      f"{psutil.Process().memory_info().rss / 1e6:.0f} MB resident")
"""


def parse_position(moves):
    mover = stones = 0
    for digit in moves:
        mover, stones = mover ^ stones, stones | stones + (1 << 7 * (int(digit) - 1))
    return mover, stones


def make_reference_board(moves):
    return bitbully.Board([int(digit) - 1 for digit in moves])


def time_cold_call(clear_table, function, *arguments):
    clear_table()
    start_s = time.perf_counter()
    result = function(*arguments)
    return result, time.perf_counter() - start_s


def measure_startup():
    with tempfile.TemporaryDirectory() as cache_directory:
        for label in "compiling", "cached":
            print(f"Start-up, {label}: ", end="", flush=True)
            environment = os.environ | {"NUMBA_CACHE_DIR": cache_directory}
            subprocess.run([sys.executable, "-c", STARTUP_SCRIPT], env=environment, check=True)


def run_test_set(directory, name, reference):
    """Run test set `name` from `directory`, and return the solver's error count.

    The baseline is the faster of the two searches of `reference`.
    """
    solvers = "ours", "mtdf", "null_window"
    times_s, error_counts = {solver_name: [] for solver_name in solvers}, dict.fromkeys(solvers, 0)
    for line in (directory / f"Test_{name}").read_text().splitlines():
        moves, expected_score = line.split()
        # Interleave the solvers on each position, so that load changes affect them equally.
        for solver_name in solvers:
            if solver_name == "ours":
                call = solver.clear_table, solver.solve_position, *parse_position(moves)
            else:
                call = reference.reset_transposition_table, getattr(reference, solver_name), make_reference_board(moves)
            score, elapsed_s = time_cold_call(*call)
            times_s[solver_name].append(elapsed_s)
            error_counts[solver_name] += score != int(expected_score)
    fastest_search = min(solvers[1:], key=lambda solver_name: mean(times_s[solver_name]))
    solver_times_s, reference_times_s = times_s["ours"], times_s[fastest_search]
    print(
        f"{name}: {error_counts['ours']} wrong of {len(solver_times_s)}; "
        f"mean {mean(solver_times_s) * 1e3:.3f} ms, max {max(solver_times_s) * 1e3:.1f}; "
        f"bitbully {fastest_search} {mean(reference_times_s) * 1e3:.3f} ms, max {max(reference_times_s) * 1e3:.1f}, "
        f"{error_counts[fastest_search]} wrong; ratio {mean(solver_times_s) / mean(reference_times_s):.2f}",
        flush=True,
    )
    return error_counts["ours"]


def run_hard_board(moves, reference):
    """Return whether `reference` disagrees with the solver's score or column for `moves`."""
    board, solver_times_s, reference_times_s = make_reference_board(moves), [], []
    for _ in range(3):
        result, elapsed_s = time_cold_call(solver.clear_table, solver.find_best_column, *parse_position(moves))
        solver_times_s.append(elapsed_s)
        reference_times_s.append(time_cold_call(reference.reset_transposition_table, reference.best_move, board)[1])
    column, score = result
    reference_scores = reference.score_all_moves(board)
    is_wrong = not score == reference_scores[column] == max(reference_scores.values())
    solver_s, reference_s = median(solver_times_s), median(reference_times_s)
    print(
        f"{moves}: column {column + 1}, score {score}{', WRONG' if is_wrong else ''}; "
        f"{solver_s:.2f} s; bitbully {reference_s:.2f} s; ratio {solver_s / reference_s:.2f}"
    )
    return is_wrong


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="the folder of Pons's six test sets")
    folder = parser.parse_args().folder
    if missing := [f"Test_{name}" for name in TEST_SETS if not (folder / f"Test_{name}").is_file()]:
        parser.error(f"{folder} lacks {', '.join(missing)}")
    measure_startup()
    solver.warm_up()
    peer = bitbully.BitBully("12-ply-dist")
    error_count = sum(run_test_set(folder, name, peer) for name in TEST_SETS)
    error_count += sum(run_hard_board(moves, peer) for moves in HARD_BOARDS)
    sys.exit(1 if error_count else 0)
