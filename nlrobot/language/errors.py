"""Exceptions that reject an input line."""

from nlrobot import limits
from nlrobot.errors import UserFacingError

_HELP_HINT = 'I can drive, draw, dance, sing, keep rules and play games: say "help".'


class RejectionError(UserFacingError):
    """A rejected input line. `message` is shown to the user; `column` is 1-based."""

    def __init__(self, message: str, example: str = "", column: int = 0, suggestions: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.example = example  # An example of valid input, shown if there are no suggestions.
        self.column = column
        # Possible corrections. Those from a builder replace only its span, not the whole line.
        self.suggestions = suggestions

    @property
    def text(self) -> str:
        return f"{self.message} Try: {self.example}" if self.example else self.message


class SentenceSyntaxError(RejectionError):
    """A sentence that does not match the grammar."""


class UnrecognisedSentenceError(SentenceSyntaxError):
    """A syntax error with no known cause, for which general help is the only advice."""

    @property
    def text(self) -> str:
        return super().text if self.example else f"{self.message} {_HELP_HINT}"


class TooComplexError(RejectionError):
    def __init__(self) -> None:
        super().__init__("That sentence is too tangled for me. Split it into shorter ones.", "", 1)

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return TooComplexError, ()


class SpeedError(RejectionError):
    def __init__(self, top_speed_m_s: float | None = None, column: int = 0) -> None:
        speed_suffix = f", {round(100 * top_speed_m_s, 1):g} cm a second" if top_speed_m_s else ""
        message = f"I can go from {limits.MIN_SPEED:.0%} speed up to 100%{speed_suffix}."
        super().__init__(message, "go forward at half speed", column)

    def __reduce__(self) -> tuple[type, tuple[str, str, int]]:
        return RejectionError, (self.message, self.example, self.column)


def quote_text(text: str) -> str:
    return f'"{text if len(text) <= 60 else text[:57] + "..."}"'
