"""A world as it was loaded, and as it is after edits."""

from typing import NamedTuple

from nlrobot.world.edits import OBJECT_TYPES, get_objects
from nlrobot.world.world import World


class WorldVersions(NamedTuple):
    original: World
    current: World
    erased: tuple[str, ...] = ()  # the type of each object removed from `original`

    @property
    def is_edited(self) -> bool:
        return any(get_objects(self.current, kind) != get_objects(self.original, kind) for kind in OBJECT_TYPES)
