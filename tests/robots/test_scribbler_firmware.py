"""Driver workarounds for Scribbler firmware and Windows quirks."""

import ctypes
import sys
import time
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
import serial
from support.emulator import wait_until

from nlrobot import LinkError, Session
from nlrobot.robots.scribbler import discovery
from nlrobot.robots.scribbler.emulator.firmware import Firmware
from nlrobot.robots.scribbler.encoders import Encoders
from nlrobot.robots.scribbler.motors import STOPPED, SteppedMotors
from nlrobot.robots.scribbler.sensors import LightScale, ScribblerCalibration, ScribblerSensor, make_samples
from nlrobot.robots.scribbler.simulation_model import MODEL
from nlrobot.robots.scribbler.transport.serial_port import MOTORS, STOP
from nlrobot.robots.scribbler.transport.wheel_timer import WheelTimer
from nlrobot.robots.simulator.simulator import Simulator
from nlrobot.runtime.perception import derive_facts
from nlrobot.world.world import World

TONE, ENCODERS = 113, 171


def make_firmware(dark=False, **options):
    return Firmware(Simulator(MODEL, World("bench", None, (0, 0), dark=dark)), fluke=0, **options)


def make_packet(*prefix):
    return bytes(prefix).ljust(9, b"\0")


@pytest.mark.parametrize(
    ("options", "lit_reading", "dark_reading"),
    [({}, 64660, 65517), ({"version": "1.0.1"}, 875, 18), ({"model": 1}, 13107, 0)],
)
def test_emulated_light_readings_depend_on_firmware(options, lit_reading, dark_reading):
    replies = [make_firmware(is_dark, **options).handle_request(make_packet(70)) for is_dark in (False, True)]
    assert [int.from_bytes(reply[9:11]) for reply in replies] == pytest.approx([lit_reading, dark_reading], abs=1)


@pytest.mark.parametrize(
    ("scale", "ambient_reading", "raw_readings", "expected_facts"),
    [
        (LightScale.S2, 64660, (64660, 64650, 64670), set()),
        (LightScale.S2, 64660, (65535, 65535, 65535), {"dark"}),
        (LightScale.S2, 64660, (63800, 64500, 64660), {"light", "light_left"}),
        (LightScale.S2, 64660, (61440, 61440, 61440), {"light", "light_ahead", "light_near"}),
        (LightScale.S2, 65535, (65535, 65534, 65535), {"dark"}),
        (LightScale.EARLY_S2, 875, (0, 0, 0), {"dark"}),
        (LightScale.EARLY_S2, 875, (875, 900, 1700), {"light", "light_right"}),
        (LightScale.S1, 800, (0, 0, 0), {"dark"}),
        (LightScale.S1, 0, (0, 0, 0), {"dark"}),
    ],
)
def test_light_facts_use_firmware_scale(scale, ambient_reading, raw_readings, expected_facts):
    (sample,) = make_samples(
        {ScribblerSensor.LIGHT: raw_readings}, ScribblerCalibration(light_scale=scale, room_light=ambient_reading)
    )
    assert {fact for fact, is_true in derive_facts(sample.readings).items() if is_true} == expected_facts


def test_early_firmware_detects_dark_and_skips_encoders(connect_robot):
    robot, emulator = connect_robot(version="1.0.1")
    assert robot.do("go 3 cm", None, "is it dark?").value is False
    emulator.set_world(dark=True)
    assert robot.do("is it dark?").value is True
    assert not emulator.get_packets(ENCODERS)


@pytest.mark.parametrize(("speed_percent", "step_count"), [(10, 2), (30, 3), (50, 6), (95, 11), (100, 12)])
def test_emulated_s2_quantises_speed_to_twelve_steps(speed_percent, step_count):
    firmware = make_firmware()
    firmware.handle_request(make_packet(MOTORS, 100 + speed_percent, 100 + speed_percent))
    firmware.advance(1)
    start_x_m = firmware.simulator.get_odometry().x
    firmware.advance(1)
    assert firmware.simulator.get_odometry().x - start_x_m == pytest.approx(0.15 * step_count / 12)


def run_until_stopped(timer, firmware):
    """Send `timer`'s commands to `firmware` with no latency, and return the run time in seconds."""
    for elapsed_ms in range(10_000):
        if (speeds := timer.take_command(elapsed_ms / 1000, 0.001)) is not None:
            if speeds == STOPPED:
                return elapsed_ms / 1000
            left_power, right_power = (100 + round(100 * speed) for speed in speeds)
            firmware.handle_request(make_packet(MOTORS, right_power, left_power))
        firmware.advance(0.001)
    raise AssertionError("the wheels never stopped")


@pytest.mark.parametrize("speed", [0.05, 0.1, 0.2, 0.3, 0.45, 0.5, 0.99, 1, -0.3])
@pytest.mark.parametrize("duration_s", [0.15, 1.2])
def test_s2_distance_and_duration_are_accurate_at_any_speed(speed, duration_s):
    timer, firmware = WheelTimer(SteppedMotors(False)), make_firmware()
    timer.request_speeds((speed, speed), duration_s, 0)
    run_until_stopped(timer, firmware)
    assert firmware.simulator.get_odometry().x == pytest.approx(0.15 * speed * duration_s, abs=3e-4)
    timer = WheelTimer(SteppedMotors(False))
    timer.request_speeds((speed, speed), duration_s, 0, is_timed=True)
    assert run_until_stopped(timer, firmware) == pytest.approx(duration_s, abs=0.002)


def test_encoders_compensate_for_slow_wheels(connect_robot):
    robot, emulator = connect_robot(speed_ratio=0.7)
    robot.do("go forward 20 cm, turn left 90 degrees", None, 0.3)
    for pose in emulator.final_odometry._asdict(), robot.state():
        assert pose["x"] == pytest.approx(0.2, abs=0.02)  # Without encoder feedback, x would be 0.14 m.
        assert pose["heading"] == pytest.approx(90, abs=10)
    assert robot["travelled"] == pytest.approx(emulator.final_odometry.travelled, abs=0.01)


@pytest.mark.parametrize("counts", [(0, 0), (-150, -150), (75, 75), (300, 300), (150, 0)])
def test_implausible_encoder_counts_are_ignored(counts):
    encoders = Encoders()
    totals = ((n * counts[0], n * counts[1]) for n in range(12))
    assert {encoders.measure_travel(total, (0.25, 0.25), False) for total in totals} == {None}
    assert (encoders.has_fault, encoders.speed_ratio) == (True, 1)


def test_zero_duration_tone_is_never_sent(connect_robot):
    robot, emulator = connect_robot()
    robot.do("beep for 0.1003 seconds", None, 0.1)
    assert [int.from_bytes(tone[1:3]) for tone in emulator.get_packets(TONE)[-2:]] == [100, 1]
    assert not emulator.firmware.has_endless_tone
    (firmware := make_firmware()).handle_request(make_packet(TONE, 0, 0, 1, 184))
    assert firmware.has_endless_tone


def test_driver_waits_for_s2_reboot_on_connect(connect_robot):
    start_s = time.monotonic()
    robot, emulator = connect_robot(fluke=0, boot_s=3.5)
    received_s, first_packet = emulator.requests[0]
    assert (received_s - start_s >= 3.5, first_packet[0]) == (True, STOP)
    assert robot.do("wall?").value is False


def test_windows_console_close_stops_wheels(connect_robot, monkeypatch):
    robot, emulator = connect_robot()
    handlers = {}
    kernel32 = SimpleNamespace(SetConsoleCtrlHandler=handlers.__setitem__)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", lambda *_: lambda f: f, raising=False)
    monkeypatch.setattr("nlrobot.robots.shutdown_hooks.sys", SimpleNamespace(platform="win32"))
    robot._state.robot._shutdown_hooks.install()
    (handler,) = handlers
    robot.do("forward")
    wait_until(lambda: not emulator.is_stopped)
    assert (handler(0), emulator.is_stopped) == (
        False,
        False,
    )  # The handler ignores event 0 (Ctrl-C), which Python handles.
    assert (handler(2), emulator.is_stopped) == (False, True)
    robot.close()
    assert handlers == {handler: False}


def test_windows_bluetooth_error_includes_hint(monkeypatch):
    def raise_timeout(*_, **__):
        cause = "OSError(22, 'The semaphore timeout period has expired.', None, 121)"
        raise serial.SerialException(f"could not open port 'COM5': {cause}")

    monkeypatch.setattr(serial, "Serial", raise_timeout)
    with pytest.raises(LinkError, match=r"COM5: Bluetooth got no answer. Switch the robot on"):
        Session(robot="COM5")


def test_auto_finds_outgoing_fluke_port_on_windows(monkeypatch):
    def make_port(name, address):
        service = "{00001101-0000-1000-8000-00805F9B34FB}"
        hwid = rf"BTHENUM\{service}_LOCALMFG&000F\7&1F&0&{address}_C00000000"
        description = f"Standard Serial over Bluetooth link ({name})"
        return SimpleNamespace(device=name, description=description, hwid=hwid)

    def query_device_name(key, _):
        if key.endswith("00aabbccddee"):
            raise PermissionError
        return b"Fluke2-0A1B\0" if key.endswith("001e19010a1b") else b"Headphones\0", 3

    addresses = ["000000000000", "001122334455", "001E19010A1B", "00AABBCCDDEE"]
    ports = [make_port(f"COM{n}", address) for n, address in enumerate(addresses, 3)]
    registry = SimpleNamespace(
        HKEY_LOCAL_MACHINE=0, OpenKey=lambda _, key: nullcontext(key), QueryValueEx=query_device_name
    )
    monkeypatch.setattr(discovery.list_ports, "comports", lambda: ports)
    monkeypatch.setattr(discovery, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setitem(sys.modules, "winreg", registry)
    assert discovery.resolve_port("auto") == "COM5"
    assert [candidate.name for candidate in discovery.find_candidate_ports()] == ["COM5", "COM4", "COM6"]
