"""An immutable snapshot of a world, safe to render on another thread."""

from dataclasses import dataclass

from nlrobot.world.geometry import Point, Pose, Segment
from nlrobot.world.pen import Pen
from nlrobot.world.world import World


@dataclass(frozen=True)
class Scene:
    world: World
    pose: Pose
    trail: tuple[Segment, ...]
    ink: tuple[Segment, ...]
    segment_counts: tuple[int, int] = (0, 0)  # total trail and ink segments ever started
    generation: int = 0  # changes when the trail and ink are cleared
    pens: tuple[Pen, ...] = ()  # one per ink segment
    route: tuple[Point, ...] = ()  # the remainder of the current route

    def get_strokes(self) -> list[tuple[Pen, list[Point]]]:
        """Return the ink as continuous polylines, each with one pen."""
        strokes: list[tuple[Pen, list[Point]]] = []
        for pen, segment in zip(self.pens, self.ink, strict=True):
            if not strokes or (strokes[-1][0], strokes[-1][1][-1]) != (pen, segment[:2]):
                strokes.append((pen, [segment[:2]]))
            strokes[-1][1].append(segment[2:])
        return strokes
