"""Diagnostics for a Thymio's link, battery and sensors. The robot does not move."""

from collections.abc import Iterator

from nlrobot.robots import diagnostics
from nlrobot.robots.thymio.driver import ThymioDriver
from nlrobot.robots.thymio.sensors import ThymioSensor

_REMEDIES: dict[str, str] = {
    ThymioSensor.CHARGE: "Charge it.",
    ThymioSensor.PROXIMITY: "A proximity sensor always saw something. If nothing is there, wipe it.",
    ThymioSensor.GROUND: 'It always saw tape under it. If there is none, say "calibrate" in a chat.',
}


def run_diagnostics(robot: ThymioDriver, get_facts: diagnostics.FactExtractor) -> Iterator[str]:
    details = {"Port": robot.port, "Robot": f"Thymio II, firmware {robot.firmware}"}
    yield from diagnostics.format_summary(details, robot, robot.round_trip_s)
    yield from diagnostics.report_findings(robot, get_facts, robot.round_trip_s, _REMEDIES)
