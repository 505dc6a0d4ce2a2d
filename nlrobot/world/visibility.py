"""Lamp visibility from a point, in one pass over the walls for any number of lamps.

A wall occludes the lamps that are beyond its line and between its endpoints' bearings. Lamp sets are bitmasks, so each
wall processes all lamps at once.
"""

import itertools
import math
from bisect import bisect
from collections.abc import Iterable, Sequence
from operator import xor

from nlrobot.world.geometry import Point, Segment, intersect_ray

_GRAZING_RAD = 1e-7  # rays this close to an endpoint get an exact test
_WRAP_OFFSETS = -math.tau, 0, math.tau
_WALL_TOLERANCE_M = 1e-6  # a lamp this close to a wall lights both sides


class LampVisibility:
    def __init__(
        self, solids: Iterable[Segment], lamps: Sequence[Point], previous: LampVisibility | None = None
    ) -> None:
        """Partition `lamps` by side for each of `solids`, reusing the partitions of `previous` to keep world edits
        fast.
        """
        self._lamps = lamps
        cached_masks = previous._side_masks if previous and previous._lamps == lamps else {}
        self._side_masks: dict[Segment, tuple[int, int]] = {
            solid: cached_masks.get(solid) or _partition_lamps(solid, lamps) for solid in solids if lamps
        }

    def find_visible_lamps(self, x: float, y: float, bearings: dict[int, float]) -> list[int]:
        """Return the lamp indexes in `bearings` that are not occluded from (`x`, `y`)."""
        if not bearings:
            return []
        # Duplicate each bearing at -tau and +tau, so that no angular range wraps around.
        entries = sorted(
            (bearing + wrap_offset, 1 << lamp_index)
            for lamp_index, bearing in bearings.items()
            for wrap_offset in _WRAP_OFFSETS
        )
        angles, bits = zip(*entries, strict=True)
        prefix_masks = list(itertools.accumulate(bits, xor, initial=0))
        visible_mask = prefix_masks[-1]
        for solid, (left_mask, right_mask) in self._side_masks.items():
            x1, y1, x2, y2 = solid
            x1, y1, x2, y2 = x1 - x, y1 - y, x2 - x, y2 - y
            if x1 * y2 > y1 * x2:
                candidate_mask = visible_mask & right_mask
            else:
                candidate_mask = visible_mask & left_mask
                x1, y1, x2, y2 = x2, y2, x1, y1
            if not candidate_mask:
                continue
            start_angle, end_angle = math.atan2(y1, x1) - _GRAZING_RAD, math.atan2(y2, x2) + _GRAZING_RAD
            if end_angle < start_angle:
                end_angle += math.tau
            candidate_mask &= prefix_masks[bisect(angles, start_angle)] ^ prefix_masks[bisect(angles, end_angle)]
            while candidate_mask:
                index = candidate_mask.bit_length() - 1
                candidate_mask ^= 1 << index
                ray = math.cos(bearings[index]), math.sin(bearings[index])
                if intersect_ray(x, y, *ray, solid) < math.inf:
                    visible_mask ^= 1 << index
            if not visible_mask:
                break
        return [index for index in bearings if visible_mask >> index & 1]


def _partition_lamps(solid: Segment, lamps: Sequence[Point]) -> tuple[int, int]:
    x1, y1, x2, y2 = solid
    dx, dy = x2 - x1, y2 - y1
    margin = _WALL_TOLERANCE_M * math.hypot(dx, dy)
    left_mask, right_mask, bit = 0, 0, 1
    for x, y in lamps:
        cross_product = dx * (y - y1) - dy * (x - x1)
        if cross_product > margin:
            left_mask |= bit
        elif cross_product < -margin:
            right_mask |= bit
        bit += bit
    return left_mask, right_mask
