"""The compiled Connect Four search. Importing this module compiles it, so callers should use `solver` instead.

All compiled code is in this file, because numba's cache does not detect changes to other files.
"""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from numpy.typing import NDArray

TranspositionTable = NDArray[np.int64]
OpeningBook = NDArray[np.uint8]

# The seventh bit of each column stays empty, so that no line wraps into the next column.
BOTTOM_MASK = sum(1 << 7 * column for column in range(7))
BOARD_MASK = BOTTOM_MASK * 0b111111
ODD_ROWS = BOTTOM_MASK * 0b010101  # The first, third and fifth rows.
EVEN_ROWS = BOTTOM_MASK * 0b101010
CENTRE_FIRST = 3, 2, 4, 1, 5, 0, 6

TABLE_BITS = 20
SMALL_TABLE_BITS = 16
LATE_PLY = 25
# This value matches no board. It is not 0, because a fill with 0 may be written bytewise during a concurrent search.
EMPTY_ENTRY = 1
BOOK_PLY = 12
UNKNOWN_SCORE = 64  # greater than any score

_numba: Any = numba  # Typed as Any, because numba's type annotations vary between releases.


def _compile_inline[Function: Callable[..., Any]](function: Function) -> Function:
    # Helpers are inlined into `search_bound` and cached with it. None allocates, so disable numba's reference counting
    # (_nrt), which slows every call that passes an array.
    return cast(Function, _numba.njit(function, forceinline=True, _nrt=False))


def _compile_entry_point[Function: Callable[..., Any]](function: Function) -> Function:
    int64 = _numba.int64
    book = _numba.types.Array(_numba.uint8, 1, "C", readonly=True)
    signature = int64(int64, int64, int64, int64[::1], book)
    try:
        return cast(Function, _numba.njit(signature, nogil=True, cache=True)(function))
    except Exception:
        # Compile without a cache if no cache directory is writable or the cache is corrupt. Any other error is raised
        # again here.
        return cast(Function, _numba.njit(signature, nogil=True)(function))


@_compile_inline
def _has_four(own_stones: int) -> bool:
    matches = 0
    for shift in 1, 6, 7, 8:
        pairs = own_stones & own_stones >> shift
        matches |= pairs & pairs >> 2 * shift
    return matches != 0


@_compile_inline
def _find_threats(own_stones: int, stones: int) -> int:
    """Return the mask of empty cells that would complete four in a row for `own_stones`."""
    threat_mask = own_stones << 1 & own_stones << 2 & own_stones << 3
    for shift in 6, 7, 8:
        shifted_up, shifted_down = own_stones << shift, own_stones >> shift
        threat_mask |= shifted_up & own_stones << 2 * shift & (own_stones << 3 * shift | shifted_down)
        threat_mask |= shifted_down & own_stones >> 2 * shift & (own_stones >> 3 * shift | shifted_up)
    return threat_mask & (BOARD_MASK ^ stones)


@_compile_inline
def _count_bits(cells: int) -> int:
    count = 0
    while cells:  # LLVM compiles this loop to one instruction
        cells &= cells - 1
        count += 1
    return count


@_compile_inline
def _make_key(mover: int, stones: int) -> int:
    # BOTTOM_MASK makes the empty board's key differ from an unused slot.
    return mover + stones + BOTTOM_MASK


@_compile_inline
def _get_slot(key: int, ply: int) -> np.uint64:
    # Positions that are cheap to re-solve use a table prefix that fits in the CPU cache.
    bits = TABLE_BITS if BOOK_PLY < ply < LATE_PLY else SMALL_TABLE_BITS
    return np.uint64(key) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(64 - bits)


@_compile_inline
def _store_bounds(table: TranspositionTable, key: int, ply: int, lower_bound: int, upper_bound: int) -> None:
    # Key and bounds share one word, so threads can share the table without a lock.
    table[_get_slot(key, ply)] = key << 14 | lower_bound + UNKNOWN_SCORE << 7 | upper_bound + UNKNOWN_SCORE


@_compile_inline
def _load_bounds(table: TranspositionTable, key: int, ply: int) -> tuple[int, int]:
    entry = table[_get_slot(key, ply)]
    if entry >> 14 != key:
        return -UNKNOWN_SCORE, UNKNOWN_SCORE
    return (entry >> 7 & 127) - UNKNOWN_SCORE, (entry & 127) - UNKNOWN_SCORE


@_compile_inline
def _make_book_key(first_player: int, stones: int, is_mirrored: bool) -> int:
    """Return the opening book key of the position, mirrored if `is_mirrored`.

    Each column is encoded upward: 10 for the first player, 11 for the second, and 0 as the terminator. A final 0 is
    appended.
    """
    key = 0
    for column in range(7):
        cell = 1 << 7 * (6 - column if is_mirrored else column)
        while stones & cell:
            key = key << 2 | (2 if first_player & cell else 3)
            cell <<= 1
        key <<= 1
    return key << 1


@_compile_inline
def _get_book_score(mover: int, stones: int, book: OpeningBook) -> int:
    """Look up a 12-stone position with the first player to move, or return UNKNOWN_SCORE."""
    for is_mirrored in False, True:
        # Records are a big-endian key and a value, both signed. Flipping the sign bit sorts them.
        target_key = _make_book_key(mover, stones, is_mirrored) ^ 1 << 31
        start, end = 0, len(book) // 5
        while start < end:
            middle = (start + end) // 2
            key = 0
            for offset in range(4):
                key = key << 8 | book[5 * middle + offset]
            key ^= 1 << 31
            if key < target_key:
                start = middle + 1
            elif key > target_key:
                end = middle
            else:
                value: int = (book[5 * middle + 4] ^ 128) - 128
                winning_ply = BOOK_PLY + 100 - abs(value)
                score = (44 - winning_ply) // 2
                return 0 if value == 0 else score if value > 0 else -score
    return UNKNOWN_SCORE


@_compile_inline
def _find_safe_moves(opponent: int, stones: int) -> int:
    """Return the mask of moves that give `opponent` no immediate win."""
    moves = stones + BOTTOM_MASK & BOARD_MASK
    threats = _find_threats(opponent, stones)
    forced_mask = moves & threats
    if forced_mask & forced_mask - 1:
        return 0
    return (forced_mask if forced_mask else moves) & ~(threats >> 1)


@_compile_inline
def _get_follow_up_bound(first_player: int, stones: int) -> int:
    """Return an upper bound for `first_player`, to move, against follow-up play.

    The second player can always reply in the same column, and so take the even rows. Columns of odd height come in
    pairs: a move in one is answered in another, and either player may get those cells.
    """
    contested_mask = stones + BOTTOM_MASK & EVEN_ROWS
    second_player, reply_mask = first_player ^ stones, EVEN_ROWS & ~stones & ~contested_mask
    # A reply that makes four ends the game, so the odd cells above it are never played.
    terminal_cells = _find_threats(second_player, stones) & reply_mask | BOTTOM_MASK << 6
    if _has_four(first_player | contested_mask | ODD_ROWS & ~stones & terminal_cells - BOTTOM_MASK):
        return UNKNOWN_SCORE
    return -1 if _has_four(second_player | reply_mask) else 0


@_compile_inline
def _prepare_node(
    mover: int, stones: int, ply: int, probe: int, table: TranspositionTable, book: OpeningBook
) -> tuple[int, int, int]:
    """Return the bounds known without search and, if `probe` is undecided, move ranks.

    Ranks use one byte per column: 0 for a pruned move, else 1 + the threats it leaves.
    """
    opponent = mover ^ stones
    moves = _find_safe_moves(opponent, stones)
    if not moves:
        score = -((42 - ply) // 2)
        return score, score, 0
    if ply >= 40:
        return 0, 0, 0

    low, high = -((40 - ply) // 2), (41 - ply) // 2
    if ply % 2 == 0:
        high = min(high, _get_follow_up_bound(mover, stones))
    if not low <= probe < high:
        return low, high, 0

    key = _make_key(mover, stones)
    cached_low, cached_high = _load_bounds(table, key, ply)
    low, high = max(low, cached_low), min(high, cached_high)
    if not low <= probe < high:
        return low, high, 0

    if ply == BOOK_PLY:
        score = _get_book_score(mover, stones, book)
        if score != UNKNOWN_SCORE:
            _store_bounds(table, key, ply, score, score)
            return score, score, 0

    ranks = 0
    for column in range(7):
        move = moves & 63 << 7 * column
        if move:
            # Enhanced transposition cutoff: a cached child may decide `probe` without descent.
            upper_bound = _load_bounds(table, _make_key(opponent, stones | move), ply + 1)[1]
            if ply % 2 == 1:
                upper_bound = min(upper_bound, _get_follow_up_bound(opponent, stones | move))
            if -upper_bound > probe:
                _store_bounds(table, key, ply, -upper_bound, high)
                return -upper_bound, high, 0
            ranks |= 1 + _count_bits(_find_threats(mover | move, stones | move)) << 8 * column
    return low, high, ranks


@_compile_inline
def _pick_top_column(ranks: int) -> int:
    best_column = top_rank = 0
    for column in CENTRE_FIRST:
        rank = ranks >> 8 * column & 255
        if rank > top_rank:
            best_column, top_rank = column, rank
    return best_column


@_compile_entry_point
def search_bound(mover: int, stones: int, probe: int, table: TranspositionTable, book: OpeningBook) -> int:
    """Return a lower bound on the score if it exceeds `probe`, else an upper bound.

    The game must be unfinished, and the mover must have no immediate win. This is null-window negamax with an explicit
    stack, since numba's recursive calls count references to every array passed.
    """
    ply = root_ply = _count_bits(stones)
    stack = np.empty((42, 6), np.int64)
    while True:
        low, high, ranks = _prepare_node(mover, stones, ply, probe, table, book)
        best_score = low if ranks or low > probe else high

        # Propagate the bound upward until a position has an untried move.
        while not ranks:
            if ply == root_ply:
                return best_score
            score, ply, probe = -best_score, ply - 1, -probe - 1
            mover, stones, ranks = stack[ply, 0], stack[ply, 1], stack[ply, 2]
            low, high, best_score = stack[ply, 3], stack[ply, 4], max(stack[ply, 5], score)
            if best_score > probe:
                ranks = 0
                _store_bounds(table, _make_key(mover, stones), ply, best_score, high)
            elif not ranks:
                _store_bounds(table, _make_key(mover, stones), ply, low, best_score)

        column = _pick_top_column(ranks)
        ranks &= ~(255 << 8 * column)
        stack[ply, 0], stack[ply, 1], stack[ply, 2] = mover, stones, ranks
        stack[ply, 3], stack[ply, 4], stack[ply, 5] = low, high, best_score
        mover, stones = mover ^ stones, stones | stones + (1 << 7 * column)
        ply, probe = ply + 1, -probe - 1
