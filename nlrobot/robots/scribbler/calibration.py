"""The Scribbler's calibration procedure."""

from collections.abc import Callable

from nlrobot.robots import calibration
from nlrobot.robots.protocol import CalibrationDialogue
from nlrobot.robots.scribbler.sensors import TRACK_WIDTH_M, ScribblerCalibration

VALID_RANGES = calibration.VALID_RANGES | {"obstacle_threshold": (0, 6400)}


def measure_calibration(
    previous: ScribblerCalibration, read_beams: Callable[[], list[int]] | None
) -> CalibrationDialogue:
    """Measure motion, then the obstacle threshold if `read_beams` is given.

    `read_beams` returns several readings of the Fluke's strongest beam.
    """
    values = yield from calibration.measure_motion(
        previous.full_speed_m_s, previous.veer, TRACK_WIDTH_M, previous.fluke_forward
    )
    if read_beams:
        baseline_prompt = "Clear a metre in front of my Fluke, the board on my tail."
        stimulus_prompt = "Stand a wall or a book 15 cm in front of my Fluke."
        values |= yield from calibration.measure_threshold(
            "obstacle_threshold", baseline_prompt, stimulus_prompt, read_beams
        )
    return values and calibration.fill_missing_values(values, previous, VALID_RANGES)
