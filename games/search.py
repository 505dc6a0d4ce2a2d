"""Generic minimax, with optional alpha-beta pruning, symmetry and transposition table."""

import math
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, lru_cache

from nlrobot.games.game import Board, Game, Move

WIN_SCORE = (
    100_000  # A win scores this value minus the final ply, so that the search prefers fast wins and slow losses.
)
_INFINITY = WIN_SCORE + 1
_MAX_QUIESCENCE_DEPTH = 6  # capture plies searched beyond the nominal depth
_MAX_DEPTH = 99
_poll_callback: ContextVar[Callable[[], None]] = ContextVar("watcher", default=lambda: None)

Variation = tuple[Move, ...]


class SearchTimeoutError(Exception):
    pass


@contextmanager
def use_poll_callback(callback: Callable[[], None]) -> Iterator[None]:
    """Make this thread's searches call `callback` frequently; it may raise to cancel."""
    token = _poll_callback.set(callback)
    try:
        yield
    finally:
        _poll_callback.reset(token)


def check_cancelled() -> None:
    _poll_callback.get()()


def is_proven(value: int) -> bool:
    """Return whether `value` is a proven win or loss rather than a heuristic score."""
    return abs(value) > WIN_SCORE // 2


def get_final_ply(value: int) -> int:
    """Return the ply at which a game with the proven `value` ends."""
    return WIN_SCORE - abs(value)


@dataclass
class Search:
    """A negamax search. Values are from the perspective of the player to move."""

    game: Game
    prune: bool = True
    use_symmetry: bool = False  # skip moves that lead to symmetric positions
    key: Callable[[Board], Hashable] | None = None  # transposition table key; None disables the table
    evaluate: Callable[[Board], int] | None = None  # overrides the game's evaluation function
    selective: bool = False  # search only the game's ordered moves
    use_quiescence: bool = False  # resolve captures before evaluating
    max_nodes: float = math.inf
    is_timed_out: Callable[[], bool] = lambda: False
    node_count: int = 0
    table: dict[Hashable, tuple[int, int, int, Variation]] = field(default_factory=dict)
    variation: Variation = ()  # principal variation of the latest value

    def score_moves(self, board: Board, depth: int) -> dict[Move, int]:
        """Return the value of each move, searched to `depth` plies."""
        apply_move = self.game.apply_move
        return {move: -self.run_negamax(apply_move(board, move), depth - 1) for move in self.game.get_moves(board)}

    def score_best_moves(self, board: Board, depth: int, count: int) -> tuple[dict[Move, int], dict[Move, Variation]]:
        """Return the values of the best `count` moves, including ties, and their variations."""
        values: dict[Move, int] = {}
        variations, threshold = {}, -_INFINITY
        for move, child in self.generate_children(board):
            values[move] = -self.run_negamax(child, depth - 1, -_INFINITY, 1 - threshold)
            variations[move] = self.variation
            if len(values) >= count:
                threshold = max(threshold, sorted(values.values())[-count])
        return {move: values[move] for move in sorted(values) if values[move] >= threshold}, variations

    def find_quickest_win(self, board: Board, max_plies: int) -> tuple[int, Move, int] | None:
        """Return (depth, move, value) of the fastest forced win within `max_plies`, or None.

        The alpha-beta window tests only for a win, so the search visits few positions.
        """
        for depth in range(1, max_plies + 1, 2):
            for move, child in self.generate_children(board):
                if (value := -self.run_negamax(child, depth - 1, -_INFINITY, -WIN_SCORE // 2)) > WIN_SCORE // 2:
                    return depth, move, value
        return None

    def generate_children(self, board: Board, first_move: Move | None = None) -> Iterator[tuple[Move, Board]]:
        game, seen_boards = self.game, set()
        moves = game.get_ordered_moves(board) if self.selective else game.get_moves(board)
        if first_move is not None and first_move in moves:
            moves = [first_move, *(move for move in moves if move != first_move)]
        for move in moves:
            child = game.apply_move(board, move)
            if self.use_symmetry:
                if (canonical_board := game.canonicalize(child)) in seen_boards:
                    continue
                seen_boards.add(canonical_board)
            yield move, child

    def run_negamax(self, board: Board, depth: int, alpha: int = -_INFINITY, beta: int = _INFINITY) -> int:
        """Return the value of `board`; outside (`alpha`, `beta`) it is only a bound.

        Raises SearchTimeoutError.
        """
        game = self.game
        self.node_count += 1
        self.variation = ()
        if self.node_count > self.max_nodes or (not self.node_count % 256 and self._should_stop()):
            raise SearchTimeoutError
        if game.is_lost(board):
            return board.plies - WIN_SCORE
        if game.is_drawn(board):
            return 0
        if depth <= 0 and self.use_quiescence and depth > -_MAX_QUIESCENCE_DEPTH:
            return self._run_quiescence(board, depth, alpha, beta)
        if depth <= 0:
            return (self.evaluate or game.evaluate)(board)
        key, first_move = self.key(board) if self.key else None, None
        if key in self.table:
            cached_depth, lower_bound, upper_bound, self.variation = self.table[key]
            first_move = self.variation[0]
            if cached_depth >= depth and (lower_bound == upper_bound or lower_bound >= beta):
                return lower_bound
            if cached_depth >= depth and upper_bound <= alpha:
                return upper_bound
        best_value, variation = -_INFINITY, Variation()
        for move, child in self.generate_children(board, first_move):
            threshold = max(alpha, best_value) if self.prune else alpha
            if (value := -self.run_negamax(child, depth - 1, -beta, -threshold)) > best_value:
                best_value, variation = value, (move, *self.variation)
                if best_value >= beta:
                    break
        if key is not None:
            lower_bound, upper_bound = (
                best_value if best_value > alpha else -_INFINITY,
                best_value if best_value < beta else _INFINITY,
            )
            self.table[key] = depth, lower_bound, upper_bound, variation
        self.variation = variation
        return best_value

    def _should_stop(self) -> bool:
        check_cancelled()
        return self.is_timed_out()

    def _run_quiescence(self, board: Board, depth: int, alpha: int, beta: int) -> int:
        """Return the best value among the captures on `board` and, unless capturing is forced, the stand-pat
        evaluation.
        """
        game, variation = self.game, Variation()
        is_forced = game.must_capture and (captures := game.get_captures(board))
        best_value = -_INFINITY if is_forced else game.evaluate(board)
        if not game.must_capture:
            captures = game.get_captures(board) if best_value < beta else []
        for move in captures:
            value = -self.run_negamax(game.apply_move(board, move), depth - 1, -beta, -max(alpha, best_value))
            if value > best_value:
                best_value, variation = value, (move, *self.variation)
                if best_value >= beta:
                    break
        self.variation = variation
        return best_value

    def deepen_iteratively(self, board: Board, moves: list[Move]) -> Iterator[tuple[int, Move, int]]:
        """Yield (depth, best move, value) for each successive depth until a limit is reached."""
        moves = list(moves)
        limits = self.max_nodes, self.is_timed_out
        for depth in range(1, min(_MAX_DEPTH, self.game.max_plies - board.plies) + 1):
            # Depth 1 runs without limits, so that there is always a move.
            self.max_nodes, self.is_timed_out = limits if depth > 1 else (math.inf, lambda: False)
            best_value, variation = -_INFINITY, Variation()
            try:
                for move in tuple(moves):
                    value = -self.run_negamax(self.game.apply_move(board, move), depth - 1, -_INFINITY, -best_value)
                    if value > best_value:
                        best_value, variation = value, self.variation
                        moves.insert(0, moves.pop(moves.index(move)))
            except SearchTimeoutError:
                return
            self.variation = variation
            yield depth, moves[0], best_value
            if is_proven(best_value):
                return


@lru_cache(maxsize=8192)
def run_cached_search(
    game: Game, board: Board, depth: int, evaluate: Callable[[Board], int] | None = None
) -> tuple[Mapping[Move, int], int]:
    """Return each move's alpha-beta value at `depth`, and the node count. Cached, since boards recur in a match."""
    search = Search(game, key=lambda board: board, evaluate=evaluate)
    return search.score_moves(board, depth), search.node_count


@cache
def _get_exhaustive_search(game: Game) -> Search:
    return Search(game, prune=False, key=game.canonicalize)


def solve_moves(game: Game, board: Board) -> dict[Move, int]:
    """Return each move's exact value. All canonical positions must fit in memory."""
    return _get_exhaustive_search(game).score_moves(board, game.max_plies - board.plies)
