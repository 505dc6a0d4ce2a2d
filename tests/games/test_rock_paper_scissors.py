"""Rock-paper-scissors: the rules, and each player against scripted opponents."""

from collections import Counter
from itertools import product
from random import Random
from typing import NamedTuple

import pytest

from nlrobot.games.rock_paper_scissors import PLAYERS, THROWS, beats, get_counter_throw, make_player

ROCK, PAPER, SCISSORS = THROWS


class Round(NamedTuple):
    own: str
    other: str
    expected: str | None


def play_rounds(player, opponent, round_count):
    """Play `round_count` rounds and return them. `opponent` maps past rounds to a throw."""
    rounds = []
    for _ in range(round_count):
        opponent_throw = opponent(rounds)
        own_throw = player.choose()
        rounds.append(Round(own_throw, opponent_throw, player.expected))
        player.observe(own_throw, opponent_throw)
    return rounds


def compute_mean_score(rounds):
    """Return wins minus losses, divided by the number of `rounds`."""
    return sum(
        beats(own_throw, opponent_throw) - beats(opponent_throw, own_throw) for own_throw, opponent_throw, _ in rounds
    ) / len(rounds)


def compute_random_rate(rounds):
    return sum(round_.expected is None for round_ in rounds) / len(rounds)


def make_cycle(*throws):
    return lambda rounds: throws[len(rounds) % len(throws)]


def play_win_stay_lose_shift(rounds):
    if not rounds:
        return ROCK
    own_throw, opponent_throw, _ = rounds[-1]
    return opponent_throw if beats(opponent_throw, own_throw) else get_counter_throw(opponent_throw)


def copy_last_throw(rounds):
    return rounds[-1].own if rounds else ROCK


def beat_last_throw(rounds):
    return get_counter_throw(copy_last_throw(rounds))


def beat_most_frequent(rounds):
    counts = Counter(round_.own for round_ in rounds)
    return get_counter_throw(max(THROWS, key=counts.__getitem__))


def make_exploiter(seed):
    """Return an opponent that counters a replica of `best` with a different `seed`."""
    replica = make_player("best", seed)

    def choose_throw(rounds):
        if rounds:
            replica.observe(rounds[-1].own, rounds[-1].other)
        return get_counter_throw(replica.choose())

    return choose_throw


def test_each_throw_beats_exactly_one_other():
    wins = {pair for pair in product(THROWS, repeat=2) if beats(*pair)}
    assert wins == {("rock", "scissors"), ("paper", "rock"), ("scissors", "paper")}
    assert {(get_counter_throw(throw), throw) for throw in THROWS} == wins


@pytest.mark.parametrize(("name", "frequencies"), [("mix", [0.34, 0.36, 0.30]), ("random", [1 / 3, 1 / 3, 1 / 3])])
def test_throw_frequencies(name, frequencies):
    player = make_player(name)
    counts = Counter(player.choose() for _ in range(50_000))
    assert [counts[throw] / 50_000 for throw in THROWS] == pytest.approx(frequencies, abs=0.006)
    assert player.expected is None


@pytest.mark.parametrize("own_throw", THROWS)
@pytest.mark.parametrize(
    ("opponent_throw", "predicted_throw", "counter_throw"),
    [(ROCK, PAPER, SCISSORS), (PAPER, SCISSORS, ROCK), (SCISSORS, ROCK, PAPER)],
)
def test_last_throw_player_predicts_counter_to_opponent_throw(
    own_throw, opponent_throw, predicted_throw, counter_throw
):
    player = make_player("last-throw")
    player.observe(own_throw, opponent_throw)
    assert (player.choose(), player.expected) == (counter_throw, predicted_throw)


@pytest.mark.parametrize(
    "opponent",
    [
        pytest.param(make_cycle(SCISSORS), id="constant"),
        pytest.param(make_cycle(ROCK, PAPER, SCISSORS), id="cycle"),
        pytest.param(make_cycle(ROCK, ROCK, PAPER, ROCK, SCISSORS, PAPER, PAPER), id="long cycle"),
        play_win_stay_lose_shift,
        copy_last_throw,
        beat_last_throw,
        beat_most_frequent,
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_best_beats_deterministic_strategy(opponent, seed):
    assert compute_mean_score(play_rounds(make_player("best", seed), opponent, 300)) > 0.8


def test_best_exploits_non_repeating_opponent():
    random = Random(1)

    def choose_new_throw(rounds):
        return random.choice([throw for throw in THROWS if not rounds or throw != rounds[-1].other])

    # The optimal throw scores 0.5; countering either likely throw at random scores 0.25.
    assert compute_mean_score(play_rounds(make_player("best"), choose_new_throw, 1000)) > 0.42


def test_best_adapts_to_strategy_change():
    player = make_player("best")
    play_rounds(player, make_cycle(ROCK, PAPER), 300)
    assert compute_mean_score(play_rounds(player, copy_last_throw, 200)) > 0.7


def test_best_counters_its_prediction():
    rounds = play_rounds(make_player("best"), play_win_stay_lose_shift, 50)
    assert rounds[0].expected is None
    assert rounds[-1].expected == rounds[-1].other
    assert all(own_throw == get_counter_throw(expected) for own_throw, _, expected in rounds if expected)


@pytest.mark.parametrize("seed", range(3))
def test_best_falls_back_to_random_when_exploited(seed):
    rounds = play_rounds(make_player("best", seed), make_exploiter(seed + 100), 1000)
    assert compute_random_rate(rounds) > 0.9
    assert compute_mean_score(rounds) > -0.1


def test_best_leaves_random_fallback_when_not_exploited():
    player = make_player("best")
    play_rounds(player, make_exploiter(100), 300)
    assert compute_mean_score(play_rounds(player, make_cycle(ROCK, PAPER), 200)[100:]) > 0.9


def test_best_learns_with_full_history():
    player, random = make_player("best"), Random(1)
    play_rounds(player, lambda rounds: random.choice(THROWS), 2500)
    assert compute_mean_score(play_rounds(player, make_cycle(ROCK, ROCK, PAPER, SCISSORS), 300)[200:]) > 0.9


@pytest.mark.parametrize("name", PLAYERS)
def test_throws_are_deterministic_per_seed(name):
    def play_match(seed):
        random = Random(1)
        return play_rounds(make_player(name, seed), lambda rounds: random.choice(THROWS), 100)

    assert play_match(7) == play_match(7)
    assert len({tuple(play_match(seed)) for seed in range(5)}) > 1


@pytest.mark.parametrize("invalid_name", ["lizard", "Rock", ""])
def test_invalid_name_raises(invalid_name):
    with pytest.raises(ValueError, match="The players are random, mix, last-throw, best"):
        make_player(invalid_name)
    for call in (
        lambda: get_counter_throw(invalid_name),
        lambda: beats(invalid_name, ROCK),
        lambda: beats(ROCK, invalid_name),
    ):
        with pytest.raises(ValueError, match="The throws are rock, paper, scissors"):
            call()


@pytest.mark.parametrize("name", PLAYERS)
def test_invalid_throw_leaves_player_unchanged(name):
    player = make_player(name)
    for throws in (ROCK, "lizard"), ("lizard", ROCK):
        with pytest.raises(ValueError, match="not a throw"):
            player.observe(*throws)
    assert play_rounds(player, copy_last_throw, 30) == play_rounds(make_player(name), copy_last_throw, 30)
