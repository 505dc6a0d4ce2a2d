"""ASCII map glyphs, for consoles whose font lacks Braille."""

import os
import sys
from functools import cache

_ASCII_MARKERS = {"☼": "*", "●": "o", "◆": "#"}
_ASCII_MARKERS |= dict(
    zip("→↗↑↖←↙↓↘", ">7^F<LvJ", strict=True)
)  # For diagonal headings, the corner of the character (7, F, L or J) points in the heading's direction.
_BRAILLE_BASE = 0x2800
DOT_BITS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))  # indexed by row, then column


def has_braille() -> bool:
    """Return whether the terminal supports Braille.

    Fonts cannot be queried, so this checks for terminals that are known to lack it.
    """
    if (override := os.environ.get("NLROBOT_MAP", "").lower()) in ("braille", "ascii"):
        return override == "braille"
    try:
        chr(_BRAILLE_BASE).encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return False
    if os.environ.get("TERM") == "linux":
        return False
    # The legacy Windows console sets none of these; Windows Terminal and IDEs do.
    is_modern = any(map(os.environ.get, ("WT_SESSION", "TERM_PROGRAM", "TERMINAL_EMULATOR")))
    return sys.platform != "win32" or is_modern


@cache
def to_ascii_glyph(glyph: str) -> str:
    if not 0 <= (bits := ord(glyph) - _BRAILLE_BASE) < 256:
        return _ASCII_MARKERS.get(glyph, glyph)
    dots = [(x, y) for y, row in enumerate(DOT_BITS) for x, bit in enumerate(row) if bits & bit]
    columns, rows = {x for x, _ in dots}, {y for _, y in dots}
    if len(dots) < 2:
        return "." * len(dots) or " "
    if len(rows) == 1 or len(columns) == 1:
        return "-" if len(rows) == 1 else "|"
    if len(dots) > len(rows):
        return "+"
    return "/" if dots[0][0] > dots[-1][0] else "\\"
