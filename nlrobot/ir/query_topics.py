"""The robot state that a query or a SayReading step can report."""

from enum import StrEnum, auto

from nlrobot.ir.conditions import COLOUR_FACTS, Fact


class Topic(StrEnum):
    SIGHT = auto()
    COLOURS = auto()
    SENSORS = auto()
    BATTERY = auto()
    BRIGHTNESS = auto()
    POSITION = auto()
    HEADING = auto()
    TRAVELLED = auto()
    TURNED = auto()
    LAST_MOVE = auto()
    LAST_TIME = auto()
    SPEED = auto()
    MOVING = auto()
    ACTIVITY = auto()
    WORLD = auto()


# The facts that each topic requires. Unlisted topics require no sensor.
FACTS_BY_TOPIC = {
    Topic.BATTERY: (Fact.BATTERY_LOW,),
    Topic.BRIGHTNESS: (Fact.DARK,),
    Topic.COLOURS: COLOUR_FACTS,
    **dict.fromkeys(
        (Topic.SIGHT, Topic.SENSORS), (Fact.WALL, Fact.WALL_BEHIND, Fact.LINE, Fact.LIGHT, Fact.DARK, Fact.STUCK)
    ),
}
