"""Diagnostics for a Scribbler's link, battery and sensors. The robot does not move."""

from collections.abc import Iterator

from nlrobot.robots import diagnostics
from nlrobot.robots.scribbler.driver import ScribblerDriver
from nlrobot.robots.scribbler.sensors import ScribblerSensor

_REMEDIES: dict[str, str] = {
    ScribblerSensor.BATTERY: "Fit fresh batteries.",
    ScribblerSensor.IR: "A nose sensor always saw something. If nothing is there, shade it from the sun.",
    ScribblerSensor.OBSTACLE: 'The Fluke always saw something. If nothing is there, say "calibrate" in a chat.',
}


def run_diagnostics(robot: ScribblerDriver, get_facts: diagnostics.FactExtractor) -> Iterator[str]:
    identity = robot.identity
    for _ in range(5):
        robot.refresh({ScribblerSensor.IR}).wait(3)
    stored_direction = "Fluke" if identity.stores_fluke_forward else "nose"
    details = {
        "Port": robot.port,
        "Robot": f"{identity.model}, firmware {identity.firmware}, named {identity.name or '(no name)'}",
        "Fluke": f"Fluke {identity.fluke}, firmware {identity.fluke_firmware}, stores {stored_direction} first"
        if identity.fluke
        else "none, so no camera, rear sensor or battery reading",
        "Distances": "by its encoders" if identity.has_encoders else "by time, with no encoders to read",
    }
    yield from diagnostics.format_summary(details, robot, robot.round_trip_s)
    yield from diagnostics.report_findings(robot, get_facts, robot.round_trip_s, _REMEDIES)
