"""Rock-paper-scissors: the rules, the textbook players and an adaptive player."""

from collections.abc import Callable
from random import Random
from typing import Protocol

from nlrobot.games.players.ensemble import Ensemble

THROWS = ("rock", "paper", "scissors")  # Each throw is beaten by the next one, cyclically.


def _get_throw_index(throw: str) -> int:
    if throw not in THROWS:
        raise ValueError(f"{throw!r} is not a throw. The throws are {', '.join(THROWS)}.")
    return THROWS.index(throw)


def get_counter_throw(throw: str) -> str:
    """Return the throw that beats `throw`. Raises ValueError if it is not in THROWS."""
    return THROWS[(_get_throw_index(throw) + 1) % 3]


def beats(throw: str, other: str) -> bool:
    """Return whether `throw` beats `other`. Raises ValueError for a name not in THROWS."""
    return (_get_throw_index(throw) - _get_throw_index(other)) % 3 == 1


class ThrowPlayer(Protocol):
    """A rock-paper-scissors player for one match."""

    expected: str | None
    """The throw it expected at its last `choose()`, or None if it chose at random."""

    def choose(self) -> str:
        """Return the next throw, one of THROWS."""

    def observe(self, own: str, other: str) -> None:
        """Record a round as played, regardless of any call to `choose()`.

        Raises ValueError, with no state change, if `own` or `other` is not in THROWS.
        """


class _RandomPlayer:
    """A player that throws at random unless a subclass predicts the opponent's throw."""

    _WEIGHTS = 1, 1, 1

    def __init__(self, random: Random) -> None:
        self.expected: str | None = None
        self._random = random
        self._predicted_throw: int | None = None

    def choose(self) -> str:
        if self._predicted_throw is None:
            self.expected = None
            return self._random.choices(THROWS, self._WEIGHTS)[0]
        self.expected = THROWS[self._predicted_throw]
        return get_counter_throw(self.expected)

    def observe(self, own: str, other: str) -> None:
        self._predicted_throw = self._predict_throw(_get_throw_index(own), _get_throw_index(other))

    def _predict_throw(self, own: int, other: int) -> int | None:
        return None


class _WeightedPlayer(_RandomPlayer):
    """The textbook response to a mix of 36% rock, 30% paper and 34% scissors."""

    _WEIGHTS = 34, 36, 30


class _LastThrowPlayer(_RandomPlayer):
    """The textbook heuristic: opponents tend to throw what beats their own last throw."""

    def _predict_throw(self, own: int, other: int) -> int | None:
        return (other + 1) % 3


class _EnsemblePlayer(_RandomPlayer):
    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self._ensemble = Ensemble()

    def _predict_throw(self, own: int, other: int) -> int | None:
        self._ensemble.record_round(own, other)
        return self._ensemble.predict_throw()


_FACTORIES: dict[str, Callable[[Random], ThrowPlayer]] = {
    "random": _RandomPlayer,
    "mix": _WeightedPlayer,
    "last-throw": _LastThrowPlayer,
    "best": _EnsemblePlayer,
}
PLAYERS = tuple(_FACTORIES)


def make_player(name: str, seed: int = 0) -> ThrowPlayer:
    """Create the player `name`, deterministic for a given `seed` and opponent.

    Raises ValueError if `name` is not in PLAYERS.
    """
    if name not in PLAYERS:
        raise ValueError(f"There is no player {name!r}. The players are {', '.join(PLAYERS)}.")
    return _FACTORIES[name](Random(seed))
