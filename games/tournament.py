"""Seeded matches between players."""

import itertools
import math
from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from nlrobot.games import rock_paper_scissors
from nlrobot.games.game import Board, Game, SetupError
from nlrobot.games.players.generic import Player
from nlrobot.games.players.menace import Learner
from nlrobot.games.registry import GAMES, ROCK_PAPER_SCISSORS, get_board_game, make_player, resolve_player_name

_Z_SCORE = 1.959964  # for 95% confidence


class Pairing(NamedTuple):
    game: str
    a: str
    b: str
    first_player: str = "alternate"  # "a", "b" or "alternate"
    seed: int = 0
    size: tuple[int, int] | None = None

    def generate_results(self, trained: Mapping[str, Learner] | None = None) -> Iterator[int]:
        """Yield A's results endlessly: 1 for a win, 0 for a draw, -1 for a loss.

        A learner starts as a copy of its entry in `trained`, if any. Raises SetupError.
        """
        rngs = [Random(f"{self.seed} {side}") for side in "ab"]
        if self.game != ROCK_PAPER_SCISSORS or self.size:
            game = get_board_game(self.game, self.size)
            a, b = (make_player(game, name, rng) for name, rng in zip((self.a, self.b), rngs, strict=True))
            for name, player in (self.a, a), (self.b, b):
                if trained and isinstance(player, Learner) and name in trained:
                    player.boxes = {board: {**box} for board, box in trained[name].boxes.items()}
            return (result for _, _, result in generate_games(game, a, b, self.first_player))
        names = (resolve_player_name(self.game, name) for name in (self.a, self.b))
        make_thrower = rock_paper_scissors.make_player
        return _generate_throw_results(
            *(make_thrower(name, rng.getrandbits(32)) for name, rng in zip(names, rngs, strict=True))
        )


def generate_games(game: Game, a: Player, b: Player, first_player: str) -> Iterator[tuple[list[Board], int, int]]:
    """Yield (boards, A's seat, A's result) for each game, training any learners."""
    for seat in itertools.cycle({"a": [0], "b": [1], "alternate": [0, 1]}[first_player]):
        seat_order = (b, a) if seat else (a, b)
        boards, winner = play_game(game, *seat_order)
        results = [0 if winner is None else 1 if winner == index else -1 for index in (0, 1)]
        for index, player in enumerate(seat_order):
            if isinstance(player, Learner):
                player.learn_episode(boards, index, results[index])
        yield boards, seat, results[seat]


def play_game(game: Game, *players: Player) -> tuple[list[Board], int | None]:
    """Play one game and return its boards and the winning seat, or None for a draw."""
    boards = [board := game.initial_board]
    while not game.is_over(board):
        if (move := players[board.mover](board).move) is None:
            return boards, 1 - board.mover
        boards.append(board := game.apply_move(board, move))
    return boards, game.get_winner(board)


def _generate_throw_results(a: rock_paper_scissors.ThrowPlayer, b: rock_paper_scissors.ThrowPlayer) -> Iterator[int]:
    while True:
        throw_a, throw_b = a.choose(), b.choose()
        a.observe(throw_a, throw_b)
        b.observe(throw_b, throw_a)
        yield rock_paper_scissors.beats(throw_a, throw_b) - rock_paper_scissors.beats(throw_b, throw_a)


def schedule_round_robin(game: str, seed: int = 0, size: tuple[int, int] | None = None) -> list[Pairing]:
    """Return a pairing for each two players of `game` that support the board `size`."""

    def can_play(name: str) -> bool:
        try:
            Pairing(game, name, name, size=size).generate_results()
        except SetupError:
            if name == "random":
                raise
            return False
        return True

    pairs = itertools.combinations(filter(can_play, GAMES[game].players), 2)
    return [Pairing(game, a, b, seed=seed, size=size) for a, b in pairs]


def compute_wilson_interval(count: int, game_count: int) -> tuple[float, float]:
    """Return the 95% Wilson confidence interval for `count` out of `game_count`."""
    proportion, correction = count / game_count, _Z_SCORE * _Z_SCORE / game_count
    half_width = _Z_SCORE * math.sqrt(proportion * (1 - proportion) / game_count + correction / (4 * game_count))
    low, high = ((proportion + correction / 2 + sign * half_width) / (1 + correction) for sign in (-1, 1))
    return max(0.0, low), min(1.0, high)
