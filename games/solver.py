"""Perfect Connect Four on the 7x6 board. Needs the `solver` extra, which loads on first use.

A position is two ints: `mover`, the stones of the player to move, and `stones`, all of them.
A cell's bit is 7 * column + row, with columns 0-6 and rows counted from the bottom.

Scores are Pascal Pons's, for the mover: 0 for a draw, (44 - winning ply) // 2 for a win, and
minus that for a loss. A board that is malformed or already won raises ValueError.

Every function may be called from several threads at once, and the search releases the GIL.
"""

import threading
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

INSTALL_HINT = 'In the nlrobot folder, run: pip install ".[solver]"'
_PACKAGES = "numba", "numpy", "bitbully_databases"
_BOOK_FILE = "assets/book_12ply_distances.dat"
_BOOK_BYTES = 5 * 4_200_899

_BOTTOM_MASK = sum(1 << 7 * column for column in range(7))
_BOARD_MASK = _BOTTOM_MASK * 0b111111
_CENTRE_FIRST = 3, 2, 4, 1, 5, 0, 6


class SolverMissingError(Exception):
    """The `solver` extra is missing or broken. The message names the failed component and the remedy."""


def is_installed() -> bool:
    """Return whether the extra's packages are present, without importing or testing them."""
    return all(find_spec(package) for package in _PACKAGES)


def warm_up() -> None:
    """Block until the search is compiled, so that compilation does not delay the first move."""
    _get_solver()


def solve_position(mover: int, stones: int) -> int:
    """Return the mover's score under perfect play, or 0 for a full board."""
    _validate_position(mover, stones)
    return _score_position(mover, stones)


def find_best_column(mover: int, stones: int) -> tuple[int, int]:
    """Return the most central optimal column (the left one on a tie) and its score."""
    score = solve_position(mover, stones)
    for column in _CENTRE_FIRST:
        move = _get_drop_bit(stones, column)
        if move and _is_optimal_move(mover, stones, move, score):
            return column, score
    raise ValueError("The board is full.")


def score_columns(mover: int, stones: int) -> list[int | None]:
    """Return the mover's score for each column, or None for a full column."""
    _validate_position(mover, stones)
    moves = (_get_drop_bit(stones, column) for column in range(7))
    return [_score_move(mover, stones, move) if move else None for move in moves]


def clear_table() -> None:
    """Clear the transposition table. This affects timing, never results."""
    _get_solver().clear_table()


class _CompiledSolver:
    """The compiled search, with its opening book and transposition table."""

    def __init__(self) -> None:
        for package in "numpy", "numba":
            try:
                import_module(package)
            except Exception as error:  # for example, a broken LLVM raises OSError
                raise _make_missing_error(f"{package}, which could not be imported ({error})") from error
        import numpy as np

        try:
            self.book = np.asarray(np.memmap(_find_book_path(), np.uint8, "r"))
        except OSError as error:
            raise _make_missing_error(f"its opening book, which could not be read ({error})") from error

        from . import solver_kernel

        self._kernel = solver_kernel
        self._table = np.empty(1 << solver_kernel.TABLE_BITS, np.int64)
        self.clear_table()

    def clear_table(self) -> None:
        self._table.fill(self._kernel.EMPTY_ENTRY)

    def search_bound(self, mover: int, stones: int, probe: int) -> int:
        return self._kernel.search_bound(mover, stones, probe, self._table, self.book)


_load_lock = threading.Lock()
_loaded: _CompiledSolver | None = None


def _get_solver() -> _CompiledSolver:
    global _loaded
    with _load_lock:
        if _loaded is None:
            _loaded = _CompiledSolver()
        return _loaded


def _find_book_path() -> Path:
    spec = find_spec("bitbully_databases")
    if spec is None or spec.origin is None:
        raise _make_missing_error("bitbully-databases, the package that holds its opening book")
    path = Path(spec.origin).parent / _BOOK_FILE
    if (size := path.stat().st_size) != _BOOK_BYTES:
        raise _make_missing_error(
            f"a sound opening book, but {path} has {size:,} bytes instead of {_BOOK_BYTES:,}, "
            "so uninstall bitbully-databases first"
        )
    return path


def _make_missing_error(requirement: str) -> SolverMissingError:
    return SolverMissingError(f"The Connect Four solver needs {requirement}. {INSTALL_HINT}")


def _validate_position(mover: int, stones: int) -> None:
    if stones & ~_BOARD_MASK or stones & (stones + _BOTTOM_MASK):
        raise ValueError("A stone is off the board or above an empty cell.")
    # The opening book covers only alternating play, and an opening search without the book takes minutes.
    if mover & ~stones or mover.bit_count() != stones.bit_count() // 2:
        raise ValueError("The player to move must own half of the stones, rounded down.")
    if _has_four(mover) or _has_four(mover ^ stones):
        raise ValueError("The game is already won.")


def _has_four(own_stones: int) -> bool:
    for shift in 1, 6, 7, 8:
        pairs = own_stones & own_stones >> shift
        if pairs & pairs >> 2 * shift:
            return True
    return False


def _get_drop_bit(stones: int, column: int) -> int:
    """Return the bit of the lowest empty cell in `column`, or 0 if it is full."""
    return (stones + _BOTTOM_MASK) & (63 << 7 * column)


def _can_win_now(mover: int, stones: int) -> bool:
    return any(_has_four(mover | _get_drop_bit(stones, column)) for column in range(7))


def _score_immediate_win(stones: int) -> int:
    return (43 - stones.bit_count()) // 2


def _score_position(mover: int, stones: int) -> int:
    solver = _get_solver()
    if stones == _BOARD_MASK:
        return 0
    if _can_win_now(mover, stones):
        return _score_immediate_win(stones)
    ply = stones.bit_count()
    lower_bound, upper_bound = -((42 - ply) // 2), (41 - ply) // 2
    while lower_bound < upper_bound:
        # Probes far from a draw need only shallow searches, so try those first.
        probe = (lower_bound + upper_bound) // 2
        probe = min(probe, -(-lower_bound // 2)) if probe <= 0 else max(probe, upper_bound // 2)
        bound = solver.search_bound(mover, stones, probe)
        lower_bound, upper_bound = (bound, upper_bound) if bound > probe else (lower_bound, bound)
    return lower_bound


def _score_move(mover: int, stones: int, move: int) -> int:
    if _has_four(mover | move):
        return _score_immediate_win(stones)
    return -_score_position(mover ^ stones, stones | move)


def _is_optimal_move(mover: int, stones: int, move: int, score: int) -> bool:
    """Return whether `move` achieves `score`, using at most one probe."""
    opponent_stones, next_stones = mover ^ stones, stones | move
    if _has_four(mover | move) or next_stones == _BOARD_MASK or _can_win_now(opponent_stones, next_stones):
        return _score_move(mover, stones, move) == score
    return _get_solver().search_bound(opponent_stones, next_stones, -score) <= -score
