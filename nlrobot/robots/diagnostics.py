"""Diagnostics shared by all real robots."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping

from nlrobot.robots.protocol import LinkError, Robot, Sample

FactExtractor = Callable[[Sample], Iterable[str]]  # maps a sample to the facts it makes true
SampleHistory = list[dict[str, Sample]]

_LIVE_SAMPLE_COUNT, _LIVE_INTERVAL_S = 6, 0.4
_SLOW_ROUND_TRIP_S = 0.2


def _read_sensors(robot: Robot) -> dict[str, Sample]:
    """Refresh and return the fast sensors' samples. Raises LinkError."""
    robot.refresh(robot.capabilities.fast_sensors).wait(3)
    if not robot.is_connected:
        messages = [notice.text for notice in robot.drain_notices() if notice.kind == "lost"]
        raise LinkError(f"{' '.join(messages)} Weak batteries are the usual cause.")
    return {sample.sensor: sample for sample in robot.read(sorted(robot.capabilities.fast_sensors))}


def format_summary(details: Mapping[str, str], robot: Robot, round_trip_s: float) -> Iterator[str]:
    voltages = [sample.readings["volts"] for sample in _read_sensors(robot).values() if "volts" in sample.readings]
    capabilities = robot.capabilities
    rows = {
        **details,
        "Battery": f"{voltages[0]:.1f} volts" if voltages else "unknown",
        "Round trip": f"{1000 * round_trip_s:.0f} ms",
        "Speed": f"{100 * capabilities.full_speed_m_s:.1f} cm and {capabilities.full_spin_deg_s:.0f} degrees a second",
    }
    return (f"{name:<11}{value}" for name, value in rows.items())


def _stream_readings(robot: Robot, get_facts: FactExtractor) -> Generator[str, None, SampleHistory]:
    yield "\nLive sensors. Wave a hand at each end of the robot."
    history = []
    for _ in range(_LIVE_SAMPLE_COUNT):
        history.append(samples := _read_sensors(robot))
        raw_text = "  ".join(f"{name} {' '.join(map(str, sample.raw))}" for name, sample in samples.items())
        facts = [name.replace("_", " ") for sample in samples.values() for name in get_facts(sample)]
        yield f"{raw_text}  ({', '.join(facts) or 'nothing'})"
        time.sleep(_LIVE_INTERVAL_S)
    yield ""
    return history


def report_findings(
    robot: Robot, get_facts: FactExtractor, round_trip_s: float, remedies: Mapping[str, str]
) -> Iterator[str]:
    """Yield live readings, then warnings.

    `remedies` maps a sensor to the advice given if it triggers in every reading.
    """
    history = yield from _stream_readings(robot, get_facts)
    lines = [notice.text for notice in robot.drain_notices()]
    if round_trip_s > _SLOW_ROUND_TRIP_S:
        lines.append("The link is slow, so rules will react late. Move the computer nearer.")
    for sensor, remedy in remedies.items():
        if all(sensor in samples and any(get_facts(samples[sensor])) for samples in history):
            lines.append(remedy)
    yield from lines or ["All is well."]
