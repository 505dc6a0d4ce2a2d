"""Evaluation errors. The language layer formats their messages."""

from enum import Enum, auto

from nlrobot.ir.destinations import Destination
from nlrobot.ir.quantities import Dimension, Quantity


class EvaluationErrorCode(Enum):
    DIMENSION_MISMATCH = auto()  # For this code and the next two, `details` holds two dimensions.
    INVALID_PRODUCT = auto()
    INVALID_QUOTIENT = auto()
    WRONG_DIMENSION = auto()  # `details` holds the actual dimension, then the accepted dimensions.
    DIVISION_BY_ZERO = auto()
    UNDEFINED_RESULT = auto()
    OVERFLOW = auto()
    INVALID_QUANTITY = auto()  # For INVALID_QUANTITY through PERIOD_TOO_SHORT, `details` holds the quantity.
    INVALID_COUNT = auto()
    INVALID_SPEED = auto()
    INVALID_PITCH = auto()
    INVALID_BEEP = auto()
    PERIOD_TOO_SHORT = auto()
    RECURSION_LIMIT = auto()
    UNDEFINED_VARIABLE = auto()  # `details` holds the variable name.
    PROHIBITED = auto()
    NOT_ON_MAP = auto()  # For NOT_ON_MAP through NOT_AHEAD, `details` holds a Destination.
    NO_ROUTE = auto()
    NO_CLEARANCE = auto()
    NOT_AHEAD = auto()
    TOO_NEAR = auto()  # `details` holds the actual distance.
    NO_TRAIL = auto()
    NO_PROGRESS = auto()


class EvaluationError(Exception):
    def __init__(self, code: EvaluationErrorCode, *details: Dimension | Quantity | Destination) -> None:
        super().__init__(code, *details)
        self.code, self.details = code, details
        self.row = 0  # row of the expression in its block
