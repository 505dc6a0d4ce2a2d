"""Navigation destinations and modes."""

from dataclasses import dataclass
from enum import StrEnum, auto


@dataclass(frozen=True, slots=True)
class Landmark:
    """A map feature that is resolved when its step starts."""

    # One of wall, box, ball, lamp, line, corner, part, far side, named or point; or a coloured object, such as "red
    # ball".
    kind: str
    # For an object: a side of the robot, or empty for the nearest. For a region of the room: any of "top", "bottom",
    # "left" and "right", or empty for the centre. For a named landmark: its name.
    qualifier: str = ""


Destination = str | Landmark  # a str is "home" or a user-defined location
POINT = Landmark("point")


class NavigationMode(StrEnum):
    TO = auto()
    FACE = auto()  # Rotate toward the destination.
    BACK_TO = auto()  # Rotate away from the destination.
    PAST = auto()  # Detour around the destination, then rejoin the line of travel.
    AROUND = "lap"
    SHORT_OF = auto()  # Drive straight and stop at a distance from the destination.

    @property
    def is_rotation(self) -> bool:
        return self in (NavigationMode.FACE, NavigationMode.BACK_TO)
