"""The parsing work limit for a line, counted in Earley items so it is deterministic."""

from nlrobot import limits
from nlrobot.language.errors import TooComplexError

_BASE_LIMIT = 30_000  # A typical sentence consumes fewer than 1,000 work units.
_WORK_PER_WORD = 475


class WorkBudget:
    """A work limit shared by all sentences of a line and all recovery attempts.

    Each new word raises the limit by enough for a simple step, so a sequence of simple steps never exceeds it. In a
    highly ambiguous line the cost per word grows, and the limit is soon exceeded.
    """

    def __init__(self, line: str = "", limit: int = _BASE_LIMIT, work_per_word: int = _WORK_PER_WORD) -> None:
        self.consumed, self._work_per_word = 0, work_per_word
        self._limit = limit * max(1, len(line) / limits.MAX_LINE_LENGTH)
        self._max_position = (-1, -1)

    def advance_to(self, column: int, word_index: int) -> None:
        """Raise the limit if (`column`, `word_index`) is past the furthest position so far."""
        if (column, word_index) > self._max_position:
            self._max_position = column, word_index
            self._limit += self._work_per_word

    def consume(self, work_units: int) -> None:
        self.consumed += work_units
        if self.consumed > self._limit:
            raise TooComplexError
