"""Named tiers for the costs that rank competing parses."""

from enum import IntEnum


class Cost(IntEnum):
    """An adjustment to the cost of a parse. Adjustments are summed, and the lowest total wins.

    One unit equals one skipped filler word, or a priority of -1 in a `.lark` file.
    """

    OVERRIDE = -24  # cancels LAST_RESORT, with a margin
    DECISIVE_BONUS = -4
    STRONG_BONUS = -3
    BONUS = -2
    WEAK_BONUS = -1
    NEUTRAL = 0
    WEAK_PENALTY = 1
    PENALTY = 2
    STRONG_PENALTY = 3
    DECISIVE_PENALTY = 4
    TYPE_MISMATCH = 5  # Penalises a parse without discarding it, so that the error message can name the units.
    IMPLAUSIBLE = 8
    LAST_RESORT = 20
