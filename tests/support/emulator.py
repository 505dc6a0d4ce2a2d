"""A Scribbler emulator whose world and received packets tests can set and inspect."""

import os
import time

import pytest

from nlrobot.robots.scribbler.emulator.firmware import Firmware
from nlrobot.robots.scribbler.simulation_model import MODEL
from nlrobot.robots.scribbler.transport.serial_port import MOTORS, STOP
from nlrobot.robots.simulator.simulator import Simulator
from nlrobot.world.world import World

if os.name != "posix":
    pytest.skip("this needs a pseudo-terminal", allow_module_level=True)

from nlrobot.robots.scribbler.emulator.pty_server import Emulator


def wait_until(predicate, timeout_s=15):
    deadline = time.monotonic() + timeout_s
    while not predicate():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class EmulatorHarness(Emulator):
    def __init__(self, delay_ms=20, walls=(), **firmware_options):
        self.simulator = Simulator(MODEL, World("bench", None, (0, 0), walls=tuple(walls)))
        super().__init__(Firmware(self.simulator, **{"boot_s": 0} | firmware_options), delay_ms / 1000)

    def set_world(self, **world_options):
        with self.lock:
            self.simulator.set_world(World("bench", None, (0, 0), **world_options))

    @property
    def final_odometry(self):
        """The simulator's odometry, read once the last motor packet is a stop."""
        wait_until(lambda: self.is_stopped)
        return self.simulator.get_odometry()

    def get_packets(self, *opcodes):
        with self.lock:
            return [request for _, request in self.requests if request[0] in opcodes]

    @property
    def is_stopped(self):
        return self.get_packets(MOTORS, STOP)[-1][0] == STOP
