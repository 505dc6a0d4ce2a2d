"""The robot's path history, in bounded memory."""

import math
from collections import deque

from nlrobot.world.geometry import Point, Segment, get_segment_distance
from nlrobot.world.pen import Pen

_MAX_SEGMENTS = 5_000
_COLLINEAR_TOLERANCE_M = 1e-5


class Trail:
    """The most recent segments of a path. Collinear segments are merged."""

    def __init__(self, segments: tuple[Segment, ...] = (), pens: tuple[Pen, ...] = ()) -> None:
        self.pens = deque(pens, maxlen=_MAX_SEGMENTS)  # one per segment, for an ink trail
        self.segments = deque(segments, maxlen=_MAX_SEGMENTS)
        self.segment_count = len(self.segments)

    def extend(self, start: Point, end: Point, pen: Pen | None = None) -> None:
        (x, y), (x2, y2) = start, end
        if self.segments and (pen is None or pen == self.pens[-1]):
            x1, y1, last_x, last_y = self.segments[-1]
            merged_segment = x1, y1, x2, y2
            # Short segments have a larger tolerance, so that drift does not add a segment on every tick.
            tolerance_m = 2.5e-4 if math.hypot(x2 - x1, y2 - y1) < 0.1 else _COLLINEAR_TOLERANCE_M
            if last_x == x and last_y == y and get_segment_distance(x, y, merged_segment) < tolerance_m:
                self.segments[-1] = merged_segment
                return
        self.segment_count += 1
        self.segments.append((x, y, x2, y2))
        if pen:
            self.pens.append(pen)
