"""Pen colour and width."""

from typing import NamedTuple


class Pen(NamedTuple):
    colour: str = "black"  # a CSS colour name
    width_m: float = 0.01

    @property
    def rgb(self) -> str:
        """The colour as a hex string, such as "#ff0000"."""
        from PIL import ImageColor  # Imported lazily, because the import is slow.

        return "#" + bytes(ImageColor.getrgb(self.colour)).hex()
