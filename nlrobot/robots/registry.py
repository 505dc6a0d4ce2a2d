"""The registry of robot types. Each type's modules are imported on demand."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from random import Random
from typing import Any

from nlrobot.robots.hardware import DriverOptions
from nlrobot.robots.protocol import Robot, Sample
from nlrobot.robots.simulator.simulator import Simulator
from nlrobot.world.io.loader import load_world

# Each type is a subpackage with `simulation_model.MODEL`, `driver.connect`, `diagnostics.run_diagnostics` and
# `discovery.format_ports`. The first type is the default for a port with no type prefix.
ROBOT_TYPES = ("scribbler", "thymio")


def parse_port(port: str | os.PathLike[str]) -> tuple[str, str]:
    """Split `port` into its robot type and its address."""
    port_text = os.fspath(port)
    robot_type, _, address = port_text.partition(":")
    return (robot_type.lower(), address) if robot_type.lower() in ROBOT_TYPES else (ROBOT_TYPES[0], port_text)


def open_robot(
    world: str | os.PathLike[str] | None = None,
    noise: Random | None = None,
    port: str | os.PathLike[str] | None = None,
    forward: str = "nose",
    reconnect: bool = True,
    simulate: str | None = None,
) -> Robot:
    """Connect to the robot on `port`, or create a simulator if `port` is None.

    For a real robot, `world` is its map. Raises WorldError or LinkError.
    """
    if forward not in ("nose", "fluke") or (forward == "fluke" and port is None):
        raise ValueError('forward must be "nose", or "fluke" for a real robot')
    if simulate not in (None, *ROBOT_TYPES):
        raise ValueError(f"simulate must be one of: {', '.join(ROBOT_TYPES)}")
    if port is None:
        model = _import_robot_module(simulate or ROBOT_TYPES[0], "simulation_model").MODEL
        return Simulator(model, load_world("room" if world is None else world), noise)
    (robot_type, address), world_map = parse_port(port), None if world is None else load_world(world)
    options = DriverOptions(address, forward == "fluke", reconnect, world_map)
    robot: Robot = _import_robot_module(robot_type, "driver").connect(options)
    return robot


def format_ports() -> str:
    return "\n".join(_import_robot_module(robot_type, "discovery").format_ports() for robot_type in ROBOT_TYPES)


def run_diagnostics(port: str, robot: Robot, get_facts: Callable[[Sample], Iterable[str]]) -> Iterator[str]:
    """Yield diagnostic report lines for the real `robot` on `port`. Raises LinkError."""
    yield from _import_robot_module(parse_port(port)[0], "diagnostics").run_diagnostics(robot, get_facts)


@contextmanager
def emulate_scribbler(
    world: str, noise: Random | None, hardware: tuple[int, int, bool], delay_s: float
) -> Iterator[tuple[str, Robot]]:
    """Yield an emulated Scribbler's port and its simulator. POSIX only."""
    from nlrobot.robots.scribbler.emulator.firmware import Firmware
    from nlrobot.robots.scribbler.emulator.pty_server import Emulator
    from nlrobot.robots.scribbler.simulation_model import MODEL

    simulator = Simulator(MODEL, load_world(world), noise)
    with Emulator(Firmware(simulator, *hardware), delay_s) as emulator:
        yield emulator.port, simulator


def _import_robot_module(robot_type: str, module_name: str) -> Any:
    return import_module(f"{__package__}.{robot_type}.{module_name}")
