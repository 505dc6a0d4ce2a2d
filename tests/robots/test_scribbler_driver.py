"""The Scribbler driver and upstream myro, against the emulator over a pseudo-terminal.

These tests run in real time, so tolerances are wide; benchmarks/link.py measures accuracy.
"""

import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
from support.emulator import EmulatorHarness, wait_until

from nlrobot import LinkError, Session
from nlrobot.cli import main
from nlrobot.robots.scribbler import discovery
from nlrobot.robots.scribbler.motors import STOPPED
from nlrobot.robots.scribbler.transport.wheel_timer import WheelTimer
from nlrobot.world.world import World

NLROBOT = [sys.executable, "-m", "nlrobot"]
MOTORS, STOP, TONE, BEAMS, SET_FORWARDNESS = 109, 108, 113, {85, 86, 87}, 128
WALL_AHEAD, WALL_BEHIND = (0.2, -1, 0.2, 1), (-0.2, -1, -0.2, 1)
POST_AHEAD_LEFT, POST_BEHIND_RIGHT = (0.2, 0.12, 0.2, 0.15), (-0.15, -0.04, -0.19, -0.15)


def test_heading_can_be_set_on_real_robot(connect_robot):
    robot, emulator = connect_robot()
    robot.do("you are facing north", "face east", None, 0.3)
    assert robot["heading"] == pytest.approx(0, abs=15)
    assert emulator.simulator.get_odometry().heading == pytest.approx(-90, abs=15)


HARDWARE_CONFIGS = {
    "simulator": None,
    "S1, cable": {"model": 1, "fluke": 0},
    "S1, Fluke 1": {"model": 1, "fluke": 1, "stores_fluke_forward": False},
    "S2, cable": {"model": 2, "fluke": 0},
    "S2, Fluke 1": {"model": 2, "fluke": 1, "delay_ms": 50},
    "S2, Fluke 2, slow": {"model": 2, "fluke": 2, "delay_ms": 150},
}


@pytest.mark.parametrize("config", HARDWARE_CONFIGS)
def test_sensing_and_motion_match_simulator_on_all_hardware(connect_robot, make_robot, config):
    if HARDWARE_CONFIGS[config]:
        robot, emulator = connect_robot(**HARDWARE_CONFIGS[config])
        simulator, set_world = emulator.simulator, emulator.set_world
    else:
        robot = make_robot("open")
        simulator = robot._state.robot

        def set_world(**world_options):
            simulator.set_world(World("bench", None, (0, 0), **world_options))

    assert robot.do("do you see a wall?").value is False
    set_world(walls=(POST_AHEAD_LEFT,), tapes=(((0, -0.012), (1, -0.012)),), dark=True)
    query = "is there a wall on your left and no wall on your right and a line on your right"
    assert robot.do(f"{query} and it is dark?").value is True
    set_world()

    robot.do("go forward 10 cm, turn left 60 degrees slowly, turn right 15 degrees slowly", None, 0.3)
    for pose in simulator.get_odometry()._asdict(), robot.state():
        assert (pose["x"], pose["y"]) == pytest.approx((0.1, 0), abs=0.025)
        assert pose["heading"] == pytest.approx(45, abs=15)

    robot.do('left light on, say "hi"', "beep for 0.25 seconds", None, 0.3)
    assert (simulator.switches["left"], robot.get_events("say")[0]["text"], len(robot.get_events("beep"))) == (
        True,
        "hi",
        1,
    )

    robot.do("stop when it is dark", "back up", 0.3)
    assert robot["moving"]
    set_world(dark=True)
    robot.wait(1.2)
    previous_odometry = simulator.get_odometry()
    robot.wait(0.2)
    assert (robot["moving"], simulator.get_odometry()) == (False, previous_odometry)


@pytest.mark.parametrize("stores_fluke_forward", [False, True], ids=["stores nose", "stores fluke"])
@pytest.mark.parametrize("forward", ["nose", "fluke"])
def test_sides_are_relative_to_forward_setting(connect_robot, forward, stores_fluke_forward):
    is_nose_forward = forward == "nose"
    post = POST_AHEAD_LEFT if is_nose_forward else POST_BEHIND_RIGHT
    robot, emulator = connect_robot(forward, fluke=1, stores_fluke_forward=stores_fluke_forward, walls=[post])
    assert robot.do("is there a wall on your left and no wall on your right?").value is True
    assert robot.do("is there a wall behind you?").value is False
    robot.do("go forward 4 cm slowly and turn left 45 degrees slowly", None)
    assert emulator.final_odometry.x == pytest.approx(0.04 if is_nose_forward else -0.04, abs=0.025)
    assert emulator.final_odometry.heading == pytest.approx(45, abs=15)
    assert not emulator.get_packets(SET_FORWARDNESS)


@pytest.mark.parametrize(
    ("options", "rejections"),
    [
        (
            {"fluke": 0},
            {
                "beep when there is a wall behind you": "in the Fluke",
                "battery?": "in the Fluke",
                "go 1 m and take a picture": "no camera",
                "beep when you see something red": "no camera",
                "what colours do you see?": "no camera",
                "turn on your centre light": "centre light",
                "make it dark": "only works in the simulator",
            },
        ),
        (
            {"fluke": 2, "forward": "fluke"},
            {
                "turn left when you see a wall to your right": "cannot tell left from right",
                "is there a light ahead?": "face backward",
            },
        ),
    ],
)
def test_missing_capability_is_rejected_with_reason(connect_robot, options, rejections):
    robot, emulator = connect_robot(**options)
    for line, reason in rejections.items():
        reply = robot.tell(line)
        assert (reply.status, reason in reply.text) == ("refused", True), reply.text
    assert robot.do("lights on", "wall?").value is False
    assert not emulator.get_packets(MOTORS)


def test_only_required_sensors_are_polled(connect_robot):
    robot, emulator = connect_robot(fluke=1)
    robot.do("beep whenever you see a wall", "wall?", 0.5)
    assert not emulator.get_packets(*BEAMS)
    robot.do("say ouch when there is a wall behind you")
    emulator.set_world(walls=(WALL_BEHIND,))
    wait_until(lambda: robot.get_events("say"))


def test_if_step_waits_for_sensor_reading(connect_robot):
    robot, _ = connect_robot(walls=[WALL_BEHIND])
    robot.do("then if there is a wall behind you, say yes, otherwise say no", None)
    assert [event["text"] for event in robot.get_events("say")] == ["yes"]


def test_beep_is_chunked_so_stop_can_interrupt(connect_robot):
    robot, emulator = connect_robot()
    startup_tone_count = len(emulator.get_packets(TONE))
    robot.do("beep for 0.35 seconds at 440 Hz", None)
    chunks = [
        (int.from_bytes(packet[1:3]), int.from_bytes(packet[3:5]))
        for packet in emulator.get_packets(TONE)[startup_tone_count:]
    ]
    assert chunks == [(100, 440)] * 3 + [(50, 440)]
    robot.do("forward", "beep for 30 seconds", 0.3, "stop")
    wait_until(lambda: emulator.is_stopped, 2)


def test_stall_stops_robot_and_is_reported(connect_robot):
    robot, emulator = connect_robot(walls=[(0.12, -1, 0.12, 1)], delay_ms=50)
    robot.do("go forward 1 m", None)
    assert (robot["collisions"], "blocked" in robot.get_events("say")[0]["text"]) == (1, True)
    wait_until(lambda: emulator.is_stopped, 2)


def test_low_battery_warns_once(connect_robot):
    emulator = EmulatorHarness()
    emulator.simulator.charge = 0.1
    robot, _ = connect_robot(emulator=emulator)
    assert robot.do("battery?", 0.3, "battery?").value == pytest.approx(6.2, abs=0.05)
    assert ["6.2 volts" in event["text"] for event in robot.get_events("warning")] == [True]


FAULTS = {
    "silent": lambda reply: b"",
    "cut short": lambda reply: reply[:-1],
    "a stray byte first": lambda reply: b"\0" + reply,
    "a stray byte within": lambda reply: reply[:-11] + b"\0\0" + reply[-11:],
    "unplugged": None,
}


@pytest.mark.parametrize("fault", FAULTS)
def test_link_failure_yields_no_readings_and_reconnects_stopped(connect_robot, fault):
    emulator = EmulatorHarness(fluke=1)
    Path("robot").symlink_to(emulator.port)
    robot, _ = connect_robot(emulator=emulator, name="robot")
    robot.do("beep at walls", "beep when there is a wall behind you", "go forward 5 m", "then beep")
    wait_until(lambda: not emulator.is_stopped)
    start_s = robot["t"]
    if FAULTS[fault]:
        emulator.corrupt_reply = FAULTS[fault]
    else:
        emulator.close()
    wait_until(lambda: robot.get_events("link"))
    (lost_event,) = robot.get_events("link")
    assert "may still be driving" in lost_event["text"]
    assert lost_event["t"] - start_s <= 2
    assert [robot.tell(line).status for line in ("wall?", "forward")] == ["refused"] * 2
    assert fault == "unplugged" or emulator.is_stopped

    with EmulatorHarness(fluke=1) as replacement_emulator:
        Path("new").symlink_to(replacement_emulator.port)
        Path("new").replace("robot")
        wait_until(lambda: robot.get_events("link")[-1]["state"] == "restored")
        assert robot.do("carry on", 0.3, "wall?").value is False
        assert (replacement_emulator.requests[0][1][0], replacement_emulator.get_packets(MOTORS)) == (STOP, [])
        assert (len(robot["rules"]), robot.get_events("rule"), robot.get_events("beep")) == (2, [], [])
        robot.close()


def test_watchdog_stops_wheels():
    timer = WheelTimer()
    timer.request_speeds((1, 1), float("inf"), now=0)
    assert timer.take_command(0, 0.05) == (1, 1)
    assert (timer.take_command(1, 0.05), timer.take_command(1.6, 0.05)) == (None, STOPPED)


def test_move_duration_starts_at_send_time():
    timer = WheelTimer()
    timer.request_speeds((1, 1), 1, now=0)
    timer.take_command(0.15, 0.15)
    assert timer.collect_travel(0.2)[0] == pytest.approx(0.05)
    assert timer.get_time_to_stop_s(0.2) == pytest.approx(0.95)


def test_calibration_is_measured_saved_and_reloaded(connect_robot, monkeypatch):
    monkeypatch.setattr("nlrobot.robots.calibration._DRIVE_S", 1)
    monkeypatch.setattr("nlrobot.robots.calibration._SPIN_S", 0.5)
    robot, emulator = connect_robot(fluke=1, stores_fluke_forward=False)
    for line, expected in [
        ("calibrate", "2 m clear"),
        ("ready", "How far did I go"),
        ("30 cm", "Wait until"),
        (None, ""),
        ("30 km", "can't be right"),
        ("about 30 cm", "to one side"),
        ("2 cm left", "Mark which way"),
        ("ok", "How many degrees"),
        (None, ""),
        ("100", "Clear a metre"),
        ("ready", "15 cm"),
        ("ready", "couldn't tell those apart"),
        ("ready", "15 cm"),
    ]:
        assert expected in (robot.tell(line).text if line else str(robot.wait()))
    emulator.set_world(walls=((-2, -0.16, 2, -0.16),))
    assert "I drive 30.0 cm and turn 200 degrees a second. I've saved" in robot.do("ready").text
    robot.close()

    robot, emulator = connect_robot(fluke=1, stores_fluke_forward=False)
    robot.do("go forward 10 cm", None)
    assert emulator.final_odometry.travelled == pytest.approx(0.05, abs=0.025)
    assert emulator.final_odometry.heading < -0.5  # Drift compensation steers the robot slightly to the right.
    other_robot, _ = connect_robot(emulator=EmulatorHarness(fluke=1, name="Other"))
    assert other_robot._state.robot.calibration.full_speed_m_s == 0.15


def test_stop_cancels_calibration_without_saving(connect_robot, tmp_path):
    robot, emulator = connect_robot()
    assert [robot.tell(line).status for line in ("calibrate", "ready")] == ["question"] * 2
    robot.do(0.2, "stop", 0.2)
    assert (emulator.is_stopped, robot.tell("30 cm").status) == (True, "refused")
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize("text", ["{", '{"format": 2}', '{"format": 1, "robots": [{"veer": 9}]}'])
def test_invalid_calibration_file_warns_and_is_preserved(connect_robot, tmp_path, text):
    (tmp_path / "home").mkdir()
    (path := tmp_path / "home/robots.json").write_text(text)
    robot, _ = connect_robot(fluke=0)
    robot.wait(0.1)
    assert "robots.json" in robot.get_events("warning")[0]["text"]
    assert path.read_text() == text


def test_doctor_reports_hardware_and_readings(connect_robot, capsys, monkeypatch):
    monkeypatch.setattr("nlrobot.robots.diagnostics._LIVE_INTERVAL_S", 0)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    with EmulatorHarness(model=1, fluke=1, walls=[WALL_AHEAD]) as emulator:
        assert main(["doctor", "--robot", emulator.port]) == 0
        assert not emulator.get_packets(MOTORS)
    report = capsys.readouterr().out
    for expected in "Scribbler, firmware 2.6.2", "Fluke 1", "8.0 volts", " ms", "ir 0 0", "shade it":
        assert expected in report


@pytest.mark.parametrize(
    ("port_names", "expected_port"),
    [
        (["/dev/ttyS0", "/dev/ttyUSB0", "/dev/cu.Fluke2-0A1B-Fluke2"], "/dev/cu.Fluke2-0A1B-Fluke2"),
        (["/dev/ttyS0", "/dev/ttyUSB0", "/dev/rfcomm0"], None),
        (["/dev/cu.IPRE6-1-DevB", "/dev/cu.IPRE6-2-DevB"], None),
    ],
)
def test_auto_selects_only_unambiguous_port(monkeypatch, port_names, expected_port):
    ports = [SimpleNamespace(device=name, description="n/a", hwid="") for name in port_names]
    monkeypatch.setattr(discovery.list_ports, "comports", lambda: ports)
    if expected_port:
        assert discovery.resolve_port("auto") == expected_port
    else:
        with pytest.raises(LinkError, match=port_names[-1]) as error:
            Session(robot="auto")
        assert "ttyS0" not in str(error.value)


def test_myro_is_imported_without_side_effects():
    program = """
import atexit, signal, sys
from unittest import mock
sys.modules["tkinter"] = None
sys.addaudithook(lambda event, _: event in ("socket.__new__", "subprocess.Popen") and print(event))
from nlrobot.robots.scribbler.transport.myro_loader import load_scribbler_module
hooks = lambda: (signal.getsignal(signal.SIGINT), sys.excepthook, atexit._ncallbacks())
before = hooks()
assert load_scribbler_module().Scribbler and hooks() == before
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
    assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")


API_PROGRAM = "import sys, nlrobot; s = nlrobot.Session(robot=sys.argv[1]); s.tell('forward'); s.wait"
EXIT_PATHS = {
    "the end of a script": (["run", "go.txt", "--for", "0.5"], None, 0),
    "the end of a pipe": (["--for", "0.5"], None, 0),
    "Ctrl-C": (["run", "go.txt", "--for", "60"], signal.SIGINT, 130),
    "SIGTERM": (["run", "go.txt", "--for", "60"], signal.SIGTERM, 143),
    "SIGHUP": (["run", "go.txt", "--for", "60"], signal.SIGHUP, 129),
    "Ctrl-Z": (["run", "go.txt", "--for", "60"], signal.SIGTSTP, 128 + signal.SIGTSTP),
    "a silent link": (["run", "go.txt", "--for", "60"], "silent", 3),
    "a program's exception": (f"{API_PROGRAM}(0.5); 1 / 0", None, 1),
    "a program's SIGTERM": (f"{API_PROGRAM}(60)", signal.SIGTERM, 143),
}


def run_exit_path(exit_path):
    arguments, trigger, _ = EXIT_PATHS[exit_path]
    with EmulatorHarness() as emulator, Path("go.txt").open() as stdin:
        command = [*NLROBOT, *arguments, "--robot", emulator.port, "--json"]
        if isinstance(arguments, str):
            command = [sys.executable, "-c", arguments, emulator.port]
        with subprocess.Popen(command, stdin=stdin, stdout=-1, stderr=-1) as process:
            wait_until(lambda: emulator.get_packets(MOTORS), 60)
            if trigger == "silent":
                emulator.corrupt_reply = FAULTS[trigger]
            elif trigger:
                process.send_signal(trigger)
            stdout, stderr = process.communicate(timeout=30)
        assert all(json.loads(line) for line in stdout.splitlines())
        assert (b"Traceback" in stderr) == (exit_path == "a program's exception")
        assert emulator.final_odometry.travelled > 0
        return process.returncode, emulator.is_stopped


@pytest.mark.realtime
def test_last_motor_packet_is_stop_on_every_exit_path():
    Path("go.txt").write_text("forward")
    # Run concurrently, because each process spends most of its time in myro's sleeps.
    with ThreadPoolExecutor(5) as pool:
        results = dict(zip(EXIT_PATHS, pool.map(run_exit_path, EXIT_PATHS), strict=True))
    assert results == {exit_path: (exit_code, True) for exit_path, (_, _, exit_code) in EXIT_PATHS.items()}


@pytest.mark.realtime
@pytest.mark.parametrize(
    ("corrupt_reply", "message"),
    [
        (None, "no such port"),
        (FAULTS["silent"], "did not answer"),
        (lambda reply: b"fluke:2.9.1,\n", "only the Fluke"),
        (lambda reply: b"12:30:00 OK\n", "no sense"),
    ],
    ids=["missing", "silent", "Fluke alone", "another device"],
)
def test_port_without_robot_prints_one_error_and_exits_with_3(capsys, monkeypatch, corrupt_reply, message):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr("nlrobot.robots.scribbler.transport.serial_port._BOOT_TIMEOUT_S", 0.1)
    Path("go.txt").write_text("forward")
    with EmulatorHarness() as emulator:
        emulator.corrupt_reply = corrupt_reply
        assert main(["run", "go.txt", "--robot", emulator.port if corrupt_reply else "nothing"]) == 3
    stdout, stderr = capsys.readouterr()
    assert (stdout, len(stderr.splitlines()), message in stderr) == ("", 1, True)


def test_emulate_prints_usable_port(connect_robot):
    with subprocess.Popen([*NLROBOT, "emulate", "--world", "track"], stdout=-1, stderr=-1) as process:
        try:
            with Session(robot=process.stdout.readline().decode().strip()) as session:
                assert session.tell("are you on a line?").value is True
        finally:
            process.terminate()
