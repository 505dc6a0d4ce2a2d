"""Tests of the Connect Four solver against minimax and against a search without the opening book."""

import functools
import os
import random
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from nlrobot.games import solver

CENTRE_FIRST = 3, 2, 4, 1, 5, 0, 6
WIN_MASKS = [
    sum(1 << 7 * (column + n * across) + row + n * up for n in range(4))
    for column in range(7)
    for row in range(6)
    for across, up in ((0, 1), (1, 0), (1, 1), (1, -1))
    if column + 3 * across < 7 and 0 <= row + 3 * up < 6
]
WIN_MASKS_BY_CELL = {1 << n: [line for line in WIN_MASKS if line >> n & 1] for n in range(49)}


def drop_stone(mover, stones, column):
    return mover ^ stones, stones | stones + (1 << 7 * column)


def make_position(columns):
    position = 0, 0
    for column in columns:
        position = drop_stone(*position, int(column))
    return position


def get_open_columns(stones):
    return [column for column in range(7) if not stones >> 7 * column + 5 & 1]


def is_winning_move(mover, stones, column):
    opponent, new_stones = drop_stone(mover, stones, column)
    own_stones = new_stones ^ opponent
    return any(own_stones & mask == mask for mask in WIN_MASKS_BY_CELL[new_stones ^ stones])


def can_win(mover, stones):
    return any(is_winning_move(mover, stones, column) for column in get_open_columns(stones))


def generate_game(rng, plies, quiet=True):
    """Return the columns of an unfinished random game of `plies` moves. If `quiet`, the mover has no immediate win."""
    while True:
        columns, position = [], (0, 0)
        while len(columns) < plies:
            choices = [c for c in get_open_columns(position[1]) if not is_winning_move(*position, c)]
            if quiet:
                choices = [c for c in choices if not can_win(*drop_stone(*position, c))]
            if not choices:
                break
            columns.append(rng.choice(choices))
            position = drop_stone(*position, columns[-1])
        else:
            return columns


@functools.cache
def compute_minimax_scores(mover, stones):
    """Return each open column's score, searching without pruning."""
    return {
        column: (43 - stones.bit_count()) // 2
        if is_winning_move(mover, stones, column)
        else -max(compute_minimax_scores(*drop_stone(mover, stones, column)).values(), default=0)
        for column in get_open_columns(stones)
    }


@pytest.mark.parametrize("plies", range(30, 42))
def test_late_positions_agree_with_minimax(plies):
    rng = random.Random(plies)
    for n in range(10):
        position = make_position(generate_game(rng, plies, quiet=n > 1))
        scores = compute_minimax_scores(*position)
        best_score = max(scores.values())
        column = next(c for c in CENTRE_FIRST if scores.get(c) == best_score)
        assert solver.solve_position(*position) == best_score
        assert solver.find_best_column(*position) == (column, best_score)
        assert solver.score_columns(*position) == [scores.get(c) for c in range(7)]


def test_first_player_wins_only_in_centre_column():
    solver.clear_table()
    assert solver.solve_position(0, 0) == 1
    assert solver.find_best_column(0, 0) == (3, 1)
    assert solver.score_columns(0, 0) == [-2, -1, 0, 1, 0, -1, -2]


def test_opening_book_matches_search(monkeypatch):
    rng = random.Random(1)
    positions = [make_position(generate_game(rng, plies)) for plies in [12] * 30 + [11] * 3]
    solver.clear_table()
    book_scores = [solver.solve_position(*position) for position in positions]
    assert min(book_scores) < 0 < max(book_scores)
    assert 0 in book_scores
    monkeypatch.setattr(solver._get_solver(), "book", solver._get_solver().book[:0])
    solver.clear_table()
    assert [solver.solve_position(*position) for position in positions] == book_scores


@pytest.mark.parametrize(
    ("columns", "column", "score"),
    [
        ("010101", 0, 18),
        ("0101612", 1, 18),
        ("112233", 4, 18),  # Columns 0 and 4 both win, and column 4 is nearer the centre.
        ("010101555566", 0, 15),  # The opening book omits positions with an immediate win.
    ],
)
def test_immediate_win_is_chosen(columns, column, score):
    assert solver.find_best_column(*make_position(columns)) == (column, score)
    assert solver.score_columns(*make_position(columns))[column] == score


def test_immediate_loss_tie_breaks_to_centre():
    assert solver.find_best_column(*make_position("22334")) == (3, -18)


@pytest.mark.parametrize("plies", [3, 8, 11, 12, 17, 22])
def test_mirrored_board_has_mirrored_scores(plies):
    columns = generate_game(random.Random(plies), plies)
    mirrored_scores = solver.score_columns(*make_position(6 - column for column in columns))
    assert solver.score_columns(*make_position(columns)) == mirrored_scores[::-1]


def test_full_board_is_draw_with_no_legal_column():
    position = make_position(generate_game(random.Random(2), 42))
    assert solver.solve_position(*position) == 0
    assert solver.score_columns(*position) == [None] * 7
    with pytest.raises(ValueError, match="full"):
        solver.find_best_column(*position)


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ((0, 0b10), "above an empty cell"),
        ((0, 1 << 49), "off the board"),
        ((0, -1), "off the board"),
        ((1 << 7, 0b11), "half of the stones"),
        ((0b11, 0b11), "half of the stones"),
        (make_position("0101010"), "already won"),
    ],
)
def test_invalid_or_won_board_raises(position, message):
    for function in solver.solve_position, solver.find_best_column, solver.score_columns:
        with pytest.raises(ValueError, match=message):
            function(*position)


def test_table_is_thread_safe_while_cleared():
    rng = random.Random(3)
    positions = [make_position(generate_game(rng, 16)) for _ in range(20)]

    def clear_and_solve(position):
        solver.clear_table()
        return solver.find_best_column(*position)

    expected = list(map(clear_and_solve, positions))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(clear_and_solve, positions)) == expected


def test_is_installed_imports_no_optional_dependency():
    code = (
        "import sys; from nlrobot.games import solver; assert solver.is_installed();"
        "assert not {'numba', 'numpy', 'bitbully_databases'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_solver_works_without_writable_cache(tmp_path):
    package_directory = tmp_path / "sealed"
    package_directory.mkdir()
    for source_path in Path(solver.__file__).parent.glob("solver*.py"):
        shutil.copy(source_path, package_directory)
    # A regular file at the cache directory's path prevents caching even for a user with full write access.
    (cache_path := package_directory / "__pycache__").touch()
    (package_directory / "__init__.py").touch()
    cache_env = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), str(cache_path))
    code = "from sealed import solver; assert solver.solve_position(0, 0) == 1"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=tmp_path, env=os.environ | cache_env)


def get_load_error(monkeypatch):
    """Reset the solver and return the error that loading it raises."""
    monkeypatch.setattr(solver, "_loaded", None)
    with pytest.raises(solver.SolverMissingError) as exc_info:
        solver.solve_position(0, 0)
    assert str(exc_info.value).endswith('pip install ".[solver]"')
    return exc_info.value


@pytest.mark.parametrize("package", ["numba", "numpy", "bitbully_databases"])
def test_missing_package_error_includes_install_command(package, monkeypatch):
    solver.warm_up()
    monkeypatch.setitem(sys.modules, package, None)
    assert not solver.is_installed()
    assert package.replace("_", "-") in str(get_load_error(monkeypatch))


def test_numba_import_error_is_reported_with_cause(tmp_path, monkeypatch):
    (tmp_path / "numba.py").write_text("raise OSError('no LLVM')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "numba", raising=False)
    error = get_load_error(monkeypatch)
    assert "no LLVM" in str(error)
    assert isinstance(error.__cause__, OSError)


def test_missing_or_truncated_book_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(solver, "_BOOK_FILE", tmp_path / "book.dat")
    assert isinstance(get_load_error(monkeypatch).__cause__, FileNotFoundError)
    (tmp_path / "book.dat").write_bytes(bytes(10))
    assert "has 10 bytes" in str(get_load_error(monkeypatch))
