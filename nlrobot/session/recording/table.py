"""The table of recorded values."""

import csv
import io
import math
from array import array
from collections.abc import Sequence
from typing import Any, Self

from nlrobot import limits
from nlrobot.errors import UserFacingError
from nlrobot.ir.expressions import Expression
from nlrobot.ir.quantities import Dimension, Quantity
from nlrobot.language.rendering.quantities import format_expression

_UNIT_SYMBOLS = {Dimension.LENGTH: "m", Dimension.ANGLE: "degrees", Dimension.TIME: "s"}
_UNIT_SYMBOLS |= {Dimension.SPEED: "m/s", Dimension.AREA: "square m", Dimension.VOLTAGE: "V"}
_UNIT_SYMBOLS |= {Dimension.PITCH: "Hz"}
_FORMULA_PREFIXES = tuple("=+-@")
TIME_COLUMN = "time"

Row = list[float | None]


class RecordingFullError(UserFacingError):
    """The row or column limit was reached. The message is user-facing."""


class Recording:
    """An append-only table, so row indexes stay valid. A missing cell is NaN."""

    def __init__(self) -> None:
        self.columns = {TIME_COLUMN: array("d")}
        self.version = 0  # also increases when the last row gains cells
        self._units = {TIME_COLUMN: "s"}
        self._time_offset_s = 0.0  # time elapsed on a previous robot's clock

    def __len__(self) -> int:
        return len(self.columns[TIME_COLUMN])

    def add(self, now_s: float, expressions: Sequence[Expression], quantities: Sequence[Quantity]) -> None:
        """Record `quantities` at `now_s`, reusing the last row if its time is equal and the cells are empty.

        Raises RecordingFullError at the row or column limit.
        """
        names, times = [*map(_get_column_name, expressions)], self.columns[TIME_COLUMN]
        if times and round(now_s + self._time_offset_s, 6) < times[-1]:
            self._time_offset_s = times[-1] + 1 - now_s
        now_s = round(now_s + self._time_offset_s, 6)
        if len({*self.columns, *names}) > limits.MAX_RECORDED_COLUMNS + 1:
            raise RecordingFullError(f"I can record only {limits.MAX_RECORDED_COLUMNS} things in one table.")
        last_cells = (self.columns[name][-1] for name in names if name in self.columns)
        if not (times and times[-1] == now_s and all(map(math.isnan, last_cells))):
            if len(self) >= limits.MAX_RECORDED_ROWS:
                raise RecordingFullError(f"My recording is full: the limit is {limits.MAX_RECORDED_ROWS:,} rows.")
            for column in self.columns.values():
                column.append(math.nan)
            times[-1] = now_s
        for name, quantity in zip(names, quantities, strict=True):
            if name not in self.columns:
                self.columns[name] = array("d", [math.nan] * len(self))
            self.columns[name][-1] = round(quantity.base_value, 6)
            if quantity.dimension in _UNIT_SYMBOLS:
                self._units[name] = _UNIT_SYMBOLS[quantity.dimension]
        self.version += 1

    def has_column(self, expression: Expression) -> bool:
        return _get_column_name(expression) in self.columns

    @property
    def headings(self) -> list[str]:
        return [
            f"{name} ({self._units[name]})" if name in self._units else name
            for name in [
                *self.columns
            ]  # Iterate over a copy, because the event stream reads `headings` without a lock.
        ]

    def get_rows(self, start: int = 0, end: int | None = None) -> list[Row]:
        cells = zip(*(column[start:end] for column in [*self.columns.values()]), strict=False)
        return [[None if math.isnan(cell) else cell for cell in row] for row in cells]

    def to_dicts(self) -> list[dict[str, float | None]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.get_rows()]

    def to_json(self, row_count: int) -> dict[str, object]:
        return {"names": [*self.columns], "units": {**self._units}, "rows": self.get_rows(0, row_count)}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        recording = cls()
        for index, name in enumerate(data["names"]):
            cells = (row[index] if index < len(row) else None for row in data["rows"])
            recording.columns[name] = array("d", (math.nan if cell is None else cell for cell in cells))
        recording._units |= data["units"]
        return recording

    def to_csv(self) -> bytes:
        buffer = io.StringIO()
        escaped_headings = [
            ("'" if heading.startswith(_FORMULA_PREFIXES) else "") + heading for heading in self.headings
        ]
        csv.writer(buffer).writerows([escaped_headings, *self.get_rows()])
        return buffer.getvalue().encode()


def _get_column_name(expression: Expression) -> str:
    name = format_expression(expression).removeprefix("the ").removeprefix("your ")
    name = name.replace(" on your ", " on the ")
    return f"{name} (value)" if name == TIME_COLUMN else name
