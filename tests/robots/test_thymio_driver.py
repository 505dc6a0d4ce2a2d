"""The Thymio driver, against the Aseba playground. These tests run in real time."""

import itertools
import signal
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from support.aseba_playground import BUTTONS, PROGRAM_VARIABLES_OFFSET, PROXIMITY, SET, STOP, TARGETS
from support.emulator import wait_until
from support.servers import SubprocessServer, lease_robot

from nlrobot import LinkError, Session
from nlrobot.cli import main
from nlrobot.robots.thymio import discovery
from nlrobot.robots.thymio.program import PROGRAM_VARIABLES
from nlrobot.robots.thymio.sensors import to_distance_m

TEXTBOOK = Path(__file__).parents[2] / "examples" / "textbook.txt"


def read_mailbox(aseba, *names):
    snapshot = aseba.latest_snapshot
    return tuple(snapshot[PROGRAM_VARIABLES_OFFSET + PROGRAM_VARIABLES.index(name)] for name in names)


def count_moving_snapshots(aseba, start_index):
    """Wait until the robot stops, then count the snapshots from `start_index` in which a wheel is moving.

    The playground has its own clock, so under load this count is more reliable than wall-clock time.
    """
    wait_until(lambda: aseba.is_stopped)
    return sum(any(snapshot[TARGETS : TARGETS + 2]) for snapshot in aseba.snapshots[start_index:])


def test_textbook_script_runs_without_collisions(make_playground):
    aseba = make_playground(connects=False, size=(90, 70), at=(45, 35), angle=0.3)
    command = [sys.executable, "-m", "nlrobot", "run", TEXTBOOK, "--robot", aseba.port, "--json"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "locked" not in result.stdout
    moving_snapshots = [snapshot for snapshot in aseba.snapshots if min(snapshot[TARGETS : TARGETS + 2]) > 0]
    assert len(moving_snapshots) > len(aseba.snapshots) / 3
    assert min(to_distance_m(snapshot[PROXIMITY : PROXIMITY + 5]) for snapshot in moving_snapshots) > 0.02
    assert result.stdout.count('"beep"') > 5
    assert aseba.is_stopped


def test_onboard_turn_timing_does_not_drift(make_playground):
    robot, aseba = make_playground(at=(85, 50))
    robot.do("repeat 4 times: turn left 90 degrees", None, 0.3)
    _, left_reading, _, right_reading, *_ = aseba.proximity
    assert left_reading > 2000
    assert left_reading == pytest.approx(
        right_reading, rel=0.08
    )  # Equal readings mean that the robot is perpendicular to the wall, within a few degrees.


def test_stops_before_wall_and_reports_blocked(make_playground):
    robot, aseba = make_playground(at=(70, 50))
    robot.do("go forward 1 metre", None)
    assert "blocked" in robot.events[-1]["text"].lower()
    assert aseba.is_stopped
    assert robot.do("what is the distance ahead?").value < 0.04
    assert robot.do("back up 5 cm", None, 0.3, "what is the distance ahead?").value > 0.05


def test_reading_at_range_limit_is_not_treated_as_near_wall(make_playground):
    robot, _ = make_playground(at=(76, 50))
    robot.do("go forward at 20% speed until the distance ahead is less than 11 cm", None, 0.3)
    assert robot.do("what is the distance ahead?").value == pytest.approx(0.105, abs=0.01)


def test_colours_tones_and_buttons_are_transmitted(make_playground):
    robot, aseba = make_playground()
    robot.do("turn your top light orange", "turn on your left light", "beep for 5 seconds at 440 Hz")
    wait_until(lambda: read_mailbox(aseba, "hz", "sixtieths", "new_sound", "new_lights") == (440, 0, 0, 0))
    assert read_mailbox(aseba, "centre_r", "centre_g", "centre_b", "left_b", "right_b") == (32, 21, 0, 32, 0)
    robot.do("stop", 'say "ow" when the centre button is pressed')
    wait_until(lambda: read_mailbox(aseba, "sixtieths") == (-1,))
    aseba.send(SET, BUTTONS + 2, 1)
    wait_until(lambda: robot.get_events("say"))
    assert robot.do("is the centre button pressed and the back button is not pressed?").value is True
    assert "doesn't tell me" in robot.tell("what is your battery?").text
    robot.close()
    assert read_mailbox(aseba, "centre_r", "left_b") == (0, 0)


@pytest.mark.parametrize("signal_name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL", "SIGSTOP"])
def test_wheels_stop_within_one_second_of_any_signal(make_playground, signal_name):
    aseba = make_playground(connects=False)
    Path("spin.txt").write_text("Beep for 20 seconds while you turn left 3600 degrees.")
    command = [sys.executable, "-m", "nlrobot", "run", "spin.txt", "--robot", aseba.port]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: not aseba.is_stopped, 60)
            process.send_signal(getattr(signal, signal_name))
            assert count_moving_snapshots(aseba, len(aseba.snapshots)) <= 1 / 0.03
            wait_until(lambda: read_mailbox(aseba, "sixtieths") == (-1,))
        finally:
            process.kill()


# pyserial leaves a reset socket for the garbage collector to close.
@pytest.mark.filterwarnings("ignore:unclosed <socket:ResourceWarning")
@pytest.mark.parametrize("fault", ["silence", "hanging up", "another program"])
def test_link_loss_is_reported_within_two_seconds_and_reconnects_stopped(make_playground, fault):
    robot, aseba = make_playground()
    robot.do("beep whenever you see a wall", "keep turning left", 0.3)
    fault_time_s = robot["t"]
    if fault == "silence":
        aseba.is_link_down = True
    else:
        aseba.disconnect_client() if fault == "hanging up" else aseba.send(STOP)
    wait_until(lambda: robot.get_events("link"))
    assert robot.get_events("link")[0]["t"] - fault_time_s < 2
    wait_until(lambda: aseba.is_stopped)
    aseba.is_link_down = False
    wait_until(lambda: robot.get_events("link")[-1]["state"] == "restored")
    assert aseba.is_stopped
    assert len(robot["rules"]) == 1
    robot.do("turn right 30 degrees", None)


def test_calibration_is_applied_and_reported_by_doctor(make_playground, capsys):
    robot, aseba = make_playground(size=(200, 100))
    for line in "calibrate", "ready", "80 cm", "straight", "skip", "ready", "ready":
        reply = robot.tell(line)
        robot.wait()
    assert "couldn't tell those apart" in reply.text  # Line calibration fails because the playground has no tape.
    assert "I drive 20.0 cm" in robot.tell("skip").text
    robot.close()
    assert main(["doctor", "--robot", aseba.port]) == 0
    report = capsys.readouterr().out
    for expected in "Thymio II, firmware 11", "20.0 cm", "proximity 0 0 0", "All is well.":
        assert expected in report


def test_navigation_uses_given_map(make_playground, tmp_path):
    world = tmp_path / "floor.yaml"
    world.write_text("size: [1, 1]\nboxes: [{at: [0.62, 0.4], size: [0.05, 0.2]}]")
    robot, aseba = make_playground(world=world)
    robot.do("go to x 0.85 y 0.5 and face east", None, 0.3)
    assert robot["travelled"] > 0.5
    assert to_distance_m(aseba.proximity[2:3]) == pytest.approx(0.07, abs=0.04)


def test_connection_error_reports_cause(monkeypatch):
    monkeypatch.setattr("nlrobot.robots.thymio.aseba._DISCOVERY_ATTEMPTS", 1)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        name = f"thymio:tcp:127.0.0.1:{listener.getsockname()[1]}"
        with pytest.raises(LinkError, match="No Thymio answers on 127"):
            Session(robot=name)
    for port, cause in [
        (name, "Connection refused"),
        ("Thymio:no-such-port", "No such file"),
        ("thymio:tcp:localhost", "Give a host and a port"),
    ]:
        with pytest.raises(LinkError, match=cause):
            Session(robot=port)


@pytest.mark.parametrize("thymio_count", range(3))
def test_port_is_autodetected_only_with_one_thymio(monkeypatch, thymio_count):
    usb_ids = [(0x0403, 0x6001), *itertools.repeat((0x0617, 0x000A), thymio_count)]
    ports = [SimpleNamespace(device=f"COM{n}", vid=v, pid=p) for n, (v, p) in enumerate(usb_ids)]
    monkeypatch.setattr(discovery.list_ports, "comports", lambda: ports)
    if thymio_count == 1:
        assert discovery.resolve_port("") == "COM1"
    else:
        with pytest.raises(LinkError, match="--robot thymio:COM2" if thymio_count else "Plug in"):
            discovery.resolve_port("")


def test_leased_thymio_runs_rules_from_simulator(make_playground):
    aseba = make_playground(connects=False)
    with closing(SubprocessServer("--robot", aseba.port)) as service:
        remote_session = service.teacher.create_session()
        remote_session.do("turn red when the centre button is pressed")
        with lease_robot(service, remote_session) as websocket:
            remote_session.do("keep turning left")
            aseba.send(SET, BUTTONS + 2, 1)
            wait_until(lambda: websocket.send("here") or read_mailbox(aseba, "centre_r", "centre_g") == (32, 0))
            assert not aseba.is_stopped
            service.process.terminate()
            service.process.wait(20)
    assert aseba.is_stopped
