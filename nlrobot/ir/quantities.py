"""Physical quantities, stored in the unit that the user specified."""

from dataclasses import dataclass
from enum import Enum, auto


class Dimension(Enum):
    LENGTH = auto()
    ANGLE = auto()
    TIME = auto()
    SPEED = auto()
    AREA = auto()
    VOLTAGE = auto()
    PITCH = auto()
    NUMBER = auto()  # dimensionless, or a percentage

    @property
    def base_unit(self) -> Unit | None:
        return _BASE_UNITS.get(self)


class Unit(Enum):
    MILLIMETRE = Dimension.LENGTH, 0.001
    CENTIMETRE = Dimension.LENGTH, 0.01
    METRE = Dimension.LENGTH, 1.0
    KILOMETRE = Dimension.LENGTH, 1000.0
    INCH = Dimension.LENGTH, 0.0254
    FOOT = Dimension.LENGTH, 0.3048
    YARD = Dimension.LENGTH, 0.9144
    MILE = Dimension.LENGTH, 1609.344
    STEP = Dimension.LENGTH, 0.2
    DEGREE = Dimension.ANGLE, 1.0
    MILLISECOND = Dimension.TIME, 0.001
    SECOND = Dimension.TIME, 1.0
    MINUTE = Dimension.TIME, 60.0
    HOUR = Dimension.TIME, 3600.0
    DAY = Dimension.TIME, 86400.0
    CM_A_SECOND = Dimension.SPEED, 0.01
    METRE_A_SECOND = Dimension.SPEED, 1.0
    SQUARE_CM = Dimension.AREA, 0.0001
    SQUARE_METRE = Dimension.AREA, 1.0
    VOLT = Dimension.VOLTAGE, 1.0
    HERTZ = Dimension.PITCH, 1.0
    PERCENT = Dimension.NUMBER, 0.01

    def __init__(self, dimension: Dimension, scale: float) -> None:
        self.dimension = dimension
        self.scale = scale  # The size of this unit in base units: metres, degrees or seconds.


_BASE_UNITS = {unit.dimension: unit for unit in Unit if unit.scale == 1}


@dataclass(frozen=True, slots=True)
class Quantity:
    number: float
    unit: Unit | None = None  # None: dimensionless

    @property
    def dimension(self) -> Dimension | None:
        return self.unit.dimension if self.unit else None

    @property
    def base_value(self) -> float:
        """The value in base units: metres, degrees or seconds."""
        return self.number * (self.unit.scale if self.unit else 1)


def make_degrees(number: float) -> Quantity:
    return Quantity(number, Unit.DEGREE)


def make_seconds(number: float) -> Quantity:
    return Quantity(number, Unit.SECOND)


def make_centimetres(number: float) -> Quantity:
    return Quantity(number, Unit.CENTIMETRE)
