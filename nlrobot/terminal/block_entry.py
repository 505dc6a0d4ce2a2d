"""Line-by-line input of an indented block."""

from nlrobot.session import Session

_INDENT = "    "
BLOCK_HINT = "Now its steps, one on each line. An empty line ends them."


class BlockBuffer:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._lines: list[str] = []
        self._depth = 0

    @property
    def is_open(self) -> bool:
        return bool(self._lines)

    @property
    def prompt(self) -> str:
        return f"… {_INDENT * self._depth}" if self._lines else "> "

    def add_line(self, line: str) -> str | None:
        """Buffer `line` and return the complete line or block, or None if it is incomplete."""
        text = line.strip()
        is_header = bool(text) and "\n" not in text and self._session.editing.is_block_heading(text)
        if not (self._lines or is_header):
            return line
        if not text:
            self._depth -= 1
            return None if self._depth else self.flush()
        # Dedent an else clause to the level of the preceding "if".
        if text.lower().startswith(("otherwise", "else")) and self._has_open_branch():
            self._depth -= 1
        self._lines += [_INDENT * self._depth + part for part in text.split("\n")]
        self._depth += is_header
        return None

    def flush(self) -> str:
        block, self._lines, self._depth = "\n".join(self._lines), [], 0
        return block

    def _has_open_branch(self) -> bool:
        return bool(self._lines) and self._lines[-1].startswith(_INDENT * self._depth)
