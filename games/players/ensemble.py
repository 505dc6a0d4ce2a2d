"""Predicts a rock-paper-scissors opponent, in bounded time and memory per throw.

Throws are 0, 1 and 2, each beaten by the next. Predictors forecast a throw from the history, aggregators weight the
predictions by past accuracy, and the aggregators vote in proportion to past payoff.

A tally of throws is a complex number: the sum of one unit vector per throw, with the three vectors 120 degrees apart.
Uniform throws cancel, so the magnitude measures bias and the phase gives the most frequent throw. Multiplying by
`_UNIT_VECTORS[n]` rotates every throw by n steps.
"""

import cmath
from collections import deque
from typing import NamedTuple

_UNIT_VECTORS = tuple(cmath.rect(1, throw * cmath.tau / 3) for throw in range(3))

# A decay is the factor applied to the weight of past evidence on each update.
_AGGREGATOR_DECAYS = 0.998, 0.97, 0.85
_PAYOFF_DECAY = 0.997
_MAX_HISTORY_ROUNDS = 2000
_MAX_MATCH_LENGTH = 20

# Credit is the target throw's running payoff, clamped so that old results expire.
_MIN_CREDIT, _INITIAL_CREDIT, _MAX_CREDIT = -2, 12, 24
# Wins of a prediction that was not played are discounted, because an opponent can concede them at no cost.
_UNPLAYED_WEIGHT = 0.2


def _get_payoff(predicted_throw: int, actual_throw: int) -> int:
    """Return the payoff (1, 0 or -1) of countering `predicted_throw` when the opponent plays `actual_throw`."""
    return (1, 0, -1)[(actual_throw - predicted_throw) % 3]


def _pick_target_throw(tally: complex) -> int | None:
    """Return the throw whose counter scores best against `tally`, or None if unbiased."""
    if abs(tally) < 1e-9:
        return None
    # Between rock and paper, countering rock is better because it cannot lose. This shifts each decision boundary by 30
    # degrees.
    return round(cmath.phase(tally) * 3 / cmath.tau - 0.25) % 3


class _RoundFeatures(NamedTuple):
    """The features of one round in which predictors search for patterns."""

    own: int
    other: int
    both: int
    outcome: int
    step: int  # the opponent's throw minus their previous one, modulo 3
    outcome_and_step: int


# Predictions of (own next throw, opponent's next throw). The first is what an opponent tracking the same pattern would
# expect, and so predicts their response.
_Predictions = tuple[int | None, int | None]


class _HistoryPredictor:
    """Predicts the round that followed the latest, longest match of the history's suffix."""

    def __init__(self, feature: str) -> None:
        self._feature = feature
        self._symbols = bytearray()
        self._rounds: deque[_RoundFeatures] = deque(maxlen=_MAX_HISTORY_ROUNDS)
        self._match_length = 0

    def predict_next(self, last_round: _RoundFeatures) -> _Predictions:
        self._rounds.append(last_round)
        self._symbols.append(getattr(last_round, self._feature))
        del self._symbols[:-_MAX_HISTORY_ROUNDS]
        # A match grows by at most one symbol per round, so the loop averages two searches.
        for length in range(min(self._match_length + 1, _MAX_MATCH_LENGTH), 0, -1):
            match_index = self._symbols.rfind(self._symbols[-length:], 0, -1)
            if match_index >= 0:
                self._match_length = length
                next_round = self._rounds[match_index + length]
                return next_round.own, next_round.other
        self._match_length = 0
        return None, None


class _MarkovPredictor:
    """Predicts the most frequent successor of the last `order` feature values.

    With `relative`, it counts offsets from the previous throw instead of throws, so that a pattern such as "switch
    after losing" is learnt once rather than per throw.
    """

    def __init__(self, feature: str, order: int, decay: float, *, relative: bool = False) -> None:
        self._feature = feature
        self._decay = decay
        self._is_relative = relative
        self._context: deque[int] = deque(maxlen=order)
        self._table: dict[bytes, list[complex]] = {}
        self._tallies = [0j, 0j]  # own and opponent's, for the current context
        self._origins = 0, 0

    def predict_next(self, last_round: _RoundFeatures) -> _Predictions:
        tallies = self._tallies
        tallies[0] = tallies[0] * self._decay + _UNIT_VECTORS[last_round.own - self._origins[0]]
        tallies[1] = tallies[1] * self._decay + _UNIT_VECTORS[last_round.other - self._origins[1]]
        self._context.append(getattr(last_round, self._feature))
        own_tally, opponent_tally = self._tallies = self._table.setdefault(bytes(self._context), [0j, 0j])
        if self._is_relative:
            self._origins = last_round.own, last_round.other
            own_tally, opponent_tally = (
                own_tally * _UNIT_VECTORS[last_round.own],
                opponent_tally * _UNIT_VECTORS[last_round.other],
            )
        return _pick_target_throw(own_tally), _pick_target_throw(opponent_tally)


def _create_predictors() -> list[_HistoryPredictor | _MarkovPredictor]:
    predictors: list[_HistoryPredictor | _MarkovPredictor] = [
        _HistoryPredictor(feature) for feature in ("own", "other", "both")
    ]
    predictors += [_MarkovPredictor("both", 0, decay) for decay in (0.97, 0.6)]
    for decay in 0.999, 0.9:
        for feature, orders in ("own", (1, 2, 3)), ("other", (1, 2, 3)), ("both", (0, 1, 2)):
            predictors += [_MarkovPredictor(feature, order, decay) for order in orders]
        for feature, order in ("step", 0), ("step", 1), ("outcome", 1), ("outcome_and_step", 1):
            predictors.append(_MarkovPredictor(feature, order, decay, relative=True))
    return predictors


class _Aggregator:
    """Combines predictions, weighting each predictor over one time horizon.

    A predictor's error tally accumulates the offsets between its predictions and the actual throws. Multiplying a
    prediction by this tally corrects a consistent offset, such as one caused by an opponent who counters the predictor.
    """

    def __init__(self, decay: float, prediction_count: int) -> None:
        self._decay = decay
        self._error_tallies = [0j] * prediction_count
        self.prediction: int | None = None
        self.total_payoff = 0.0

    def update_prediction(self, actual: int, errors: list[complex], predictions: list[complex]) -> None:
        """Update the tallies with `errors`, then combine the next round's `predictions`."""
        if self.prediction is not None:
            self.total_payoff = self.total_payoff * _PAYOFF_DECAY + _get_payoff(self.prediction, actual)
        decay = self._decay
        self._error_tallies = [tally * decay + error for tally, error in zip(self._error_tallies, errors, strict=True)]
        # The high exponent lets one accurate predictor outweigh many noisy ones.
        self.prediction = _pick_target_throw(
            sum(
                prediction * tally * abs(tally) ** 4
                for prediction, tally in zip(predictions, self._error_tallies, strict=True)
            )
        )


class Ensemble:
    """A deterministic online predictor of the throw to counter next."""

    def __init__(self) -> None:
        self._predictors = _create_predictors()
        self._predictions = [0j] * (2 * len(self._predictors))
        self._aggregators = [_Aggregator(decay, len(self._predictions)) for decay in _AGGREGATOR_DECAYS]
        self._previous_throw = 0
        self._target_throw: int | None = None
        self._credit: float = _INITIAL_CREDIT

    def predict_throw(self) -> int | None:
        """Return the throw to counter, or None if prediction is failing or being exploited."""
        return self._target_throw if self._credit > 0 else None

    def record_round(self, own: int, other: int) -> None:
        self._update_credit(other)
        outcome, step = (own - other) % 3, (other - self._previous_throw) % 3
        last_round = _RoundFeatures(own, other, 3 * own + other, outcome, step, 3 * outcome + step)
        self._previous_throw = other
        errors = [_UNIT_VECTORS[other] * prediction.conjugate() for prediction in self._predictions]
        self._predictions = [
            0j if prediction is None else _UNIT_VECTORS[prediction]
            for predictor in self._predictors
            for prediction in predictor.predict_next(last_round)
        ]
        votes: dict[int, float] = {}
        for aggregator in self._aggregators:
            aggregator.update_prediction(other, errors, self._predictions)
            if aggregator.prediction is not None and aggregator.total_payoff > 0:
                votes[aggregator.prediction] = votes.get(aggregator.prediction, 0) + aggregator.total_payoff**4
        self._target_throw = max(votes, key=votes.__getitem__, default=None)

    def _update_credit(self, actual_throw: int) -> None:
        # Score the target throw even while it is unused, to detect when prediction becomes accurate again.
        if self._target_throw is not None:
            weight = 1 if self._credit > 0 else _UNPLAYED_WEIGHT
            credit = self._credit + weight * _get_payoff(self._target_throw, actual_throw)
            self._credit = min(max(credit, _MIN_CREDIT), _MAX_CREDIT)
