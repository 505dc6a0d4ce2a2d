"""Generic players for any board game."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from random import Random

from nlrobot.games.game import Board, Game, Move, SetupError
from nlrobot.games.search import Search, Variation, get_final_ply, is_proven, run_cached_search, solve_moves

TIE_BREAKS = ("left", "right", "random")
_DEFAULT_SEARCH_S = 1.0


class ChoiceBasis(StrEnum):
    RANDOM = "chance"
    LOOKAHEAD = auto()
    SOLVED = auto()
    RULE = auto()
    BEADS = auto()
    ODDS = auto()
    ENGINE = auto()


@dataclass(frozen=True)
class Choice:
    """A selected move, with the data needed to explain it."""

    move: Move | None  # None means resignation
    basis: ChoiceBasis
    scores: Mapping[Move, float] = field(default_factory=dict)
    depth: int = 0
    nodes: int = 0
    outcome: int | None = None  # if proven: 1 for a win, 0 for a draw, -1 for a loss
    ends_at_ply: int | None = None
    rule: str = ""
    line: Variation = ()  # the principal variation after `move`


Player = Callable[[Board], Choice]


def pick_best_move(scores: Mapping[Move, float], tie_break: str, random: Random) -> Move:
    best_score = max(scores.values())
    best_moves = [move for move, score in scores.items() if score == best_score]
    return random.choice(best_moves) if tie_break == "random" else best_moves[-(tie_break == "right")]


def make_choice(
    move: Move, values: Mapping[Move, int], depth: int | None, node_count: int = 0, line: Variation = ()
) -> Choice:
    """Build a Choice from search `values`. A `depth` of None means an exhaustive search."""
    value, is_decisive = values[move], is_proven(values[move])
    return Choice(
        move,
        ChoiceBasis.SOLVED if depth is None else ChoiceBasis.LOOKAHEAD,
        values,
        depth or 0,
        node_count,
        outcome=(1 if value > 0 else -1) if is_decisive else 0 if depth is None else None,
        ends_at_ply=get_final_ply(value) if is_decisive else None,
        line=line,
    )


def make_random_player(game: Game, random: Random) -> Player:
    return lambda board: Choice(random.choice(game.get_moves(board)), ChoiceBasis.RANDOM)


def make_lookahead_player(
    game: Game, random: Random, depth: int, tie_break: str = "random", evaluate: Callable[[Board], int] | None = None
) -> Player:
    def choose_move(board: Board) -> Choice:
        values, node_count = run_cached_search(game, board, depth, evaluate)
        return make_choice(pick_best_move(values, tie_break, random), values, depth, node_count)

    return choose_move


def make_alpha_beta_player(game: Game, random: Random) -> Player:
    def choose_move(board: Board) -> Choice:
        values, node_count = run_cached_search(game, board, game.max_plies)
        return make_choice(pick_best_move(values, "random", random), values, None, node_count)

    return choose_move


def make_timed_player(game: Game, random: Random, use_wall_clock: bool, seconds: float = _DEFAULT_SEARCH_S) -> Player:
    """Create an iterative-deepening player limited to `seconds` per move.

    Without `use_wall_clock` it uses a node limit, so that runs are reproducible.
    """

    def choose_move(board: Board) -> Choice:
        deadline_s = time.monotonic() + seconds
        win_search = Search(game, selective=True, evaluate=lambda _: 0)
        if forced_win := win_search.find_quickest_win(board, game.forced_win_plies):
            depth, move, value = forced_win
            return make_choice(move, {move: value}, depth, win_search.node_count, win_search.variation)
        search = Search(game, key=game.get_key, selective=True, use_quiescence=True)
        if use_wall_clock:
            search.is_timed_out = lambda: time.monotonic() > deadline_s
        else:
            search.max_nodes = seconds * game.nodes_per_second
        moves = list(game.get_ordered_moves(board))
        random.shuffle(moves)
        iterations = ((*iteration, search.variation) for iteration in search.deepen_iteratively(board, moves))
        *_, (depth, move, value, variation) = iterations
        is_exhaustive = board.plies + depth >= game.max_plies
        node_count = win_search.node_count + search.node_count
        return make_choice(move, {move: value}, None if is_exhaustive else depth, node_count, variation)

    return choose_move


@dataclass(frozen=True)
class GameStrategy:
    """Creates players and scores moves by generic search. Games may subclass it."""

    game: Game
    default_depth = 4  # search depth for analysis

    def make_lookahead_player(self, random: Random, depth: int, tie_break: str | None) -> Player:
        return make_lookahead_player(self.game, random, depth, tie_break or "random")

    def make_perfect_player(self, random: Random) -> Player:
        def choose_move(board: Board) -> Choice:
            values = solve_moves(self.game, board)
            return make_choice(pick_best_move(values, "random", random), values, None)

        return choose_move

    def make_custom_player(self, name: str, random: Random) -> Player:
        """Create the game-specific player `name`. Raises SetupError if there is none."""
        raise SetupError(f"There is no player {name} for {self.game.name}.")

    def score_moves(self, board: Board, depth: int) -> list[int]:
        """Return each move's score at `depth`, or [] if the game is over."""
        is_over = self.game.is_over(board)
        return [] if is_over else list(run_cached_search(self.game, board, depth)[0].values())

    def solve_position(self, board: Board) -> int:
        """Return the mover's exact score on `board`: 0 for a draw, 1 for a win on the last move, 2 for one move
        earlier.
        """
        game = self.game
        value = 0 if game.is_over(board) else max(solve_moves(game, board).values())
        return value and (game.max_plies + 2 - get_final_ply(value)) // 2 * (1 if value > 0 else -1)
