"""The roles of expression slots, and the dimensions that each accepts."""

from enum import Enum, auto

from nlrobot.ir.errors import EvaluationError, EvaluationErrorCode
from nlrobot.ir.quantities import Dimension


class SlotRole(Enum):
    TRAVEL = auto()
    CURVE = auto()
    TURN = auto()
    RADIUS = auto()
    COORDINATE = auto()
    TIME = auto()
    BEEP = auto()
    PITCH = auto()
    COUNT = auto()
    SPEED = auto()
    WHEEL = auto()
    NUMBER = auto()
    ANY = auto()


_LENGTH, _ANGLE, _TIME = Dimension.LENGTH, Dimension.ANGLE, Dimension.TIME
ACCEPTED_DIMENSIONS = {  # Each tuple lists the most likely dimension first.
    SlotRole.TRAVEL: (_LENGTH, _TIME),
    SlotRole.CURVE: (_ANGLE, _LENGTH, _TIME),
    SlotRole.TURN: (_ANGLE, _TIME, Dimension.NUMBER),
    SlotRole.RADIUS: (_LENGTH,),
    SlotRole.COORDINATE: (_LENGTH, Dimension.NUMBER),
    SlotRole.TIME: (_TIME,),
    SlotRole.BEEP: (_TIME,),
    SlotRole.PITCH: (Dimension.PITCH, Dimension.NUMBER),
    SlotRole.COUNT: (Dimension.NUMBER,),
    SlotRole.NUMBER: (Dimension.NUMBER,),
    SlotRole.SPEED: (Dimension.NUMBER, Dimension.SPEED),
    SlotRole.WHEEL: (Dimension.NUMBER, Dimension.SPEED),
    SlotRole.ANY: tuple(Dimension),
}


def check_dimension(dimension: Dimension | None, role: SlotRole) -> None:
    if dimension and dimension not in ACCEPTED_DIMENSIONS[role]:
        raise EvaluationError(EvaluationErrorCode.WRONG_DIMENSION, dimension, *ACCEPTED_DIMENSIONS[role])
