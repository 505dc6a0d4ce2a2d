"""Contract test for all robot backends. Each robot starts with a wall 45 cm ahead of its centre."""

import pytest
from support.emulator import wait_until

from nlrobot.robots.thymio.sensors import to_distance_m

WALL_M = 0.45


def start_simulator(request, robot_type):
    world = {"size": [1, 1], "robot": {"at": [1 - WALL_M, 0.5]}}
    robot = request.getfixturevalue("make_robot")(world, simulate=robot_type)
    return robot, lambda: not robot["moving"], lambda: 1 - robot["x"]


def start_emulator(request, **hardware):
    robot, emulator = request.getfixturevalue("connect_robot")(walls=[(WALL_M, -1, WALL_M, 1)], **hardware)
    return robot, lambda: emulator.is_stopped, lambda: WALL_M - emulator.final_odometry.x


def start_playground(request, **options):
    robot, aseba = request.getfixturevalue("make_playground")(at=(100 - 100 * WALL_M, 50), **options)
    return robot, lambda: aseba.is_stopped, lambda: 0.08 + to_distance_m(aseba.proximity[2:3])


ROBOT_FACTORIES = {
    "simulated Scribbler": lambda request: start_simulator(request, "scribbler"),
    "simulated Thymio": lambda request: start_simulator(request, "thymio"),
    "Scribbler 1, emulated": lambda request: start_emulator(request, model=1, fluke=1),
    "Scribbler 2, emulated": lambda request: start_emulator(request, model=2, fluke=2),
    "Thymio over TCP": start_playground,
    "Thymio on a serial port": lambda request: start_playground(request, over_usb=True),
}


@pytest.mark.realtime
@pytest.mark.parametrize("robot_type", ROBOT_FACTORIES)
def test_robot_satisfies_contract(request, robot_type):
    robot, has_stopped, get_wall_distance_m = ROBOT_FACTORIES[robot_type](request)
    start_x = robot["x"]
    assert robot.do("do you see a wall or a line?").value is False

    robot.do("let size be 15 cm", "go forward 2 * size", None, 0.3)
    assert robot["x"] - start_x == pytest.approx(0.3, abs=0.025)
    assert get_wall_distance_m() == pytest.approx(WALL_M - 0.3, abs=0.025)
    assert robot.do("do you see a wall?").value is True

    robot.do("turn around slowly", None, 0.3)
    assert abs(robot["heading"]) == pytest.approx(180, abs=15)
    assert robot.do("do you see a wall?").value is False
    assert robot.do("do you see a wall behind you?").value is True

    robot.do('go home, face east, turn on your left light, beep and say "hi"', None)
    assert robot["x"] == pytest.approx(start_x, abs=0.03)
    assert (robot["leds"]["left"], len(robot.get_events("beep")), len(robot.get_events("say"))) == (True, 1, 1)

    robot.do("stop whenever you see a wall", "go forward slowly", 0.5)
    for _ in range(100):
        robot.wait(0.1 * robot["moving"])
    wait_until(has_stopped)
    assert 0.1 < get_wall_distance_m() < 0.33
    assert robot["collisions"] == 0
    explanation = robot.do("why did you stop?").text
    assert "rule 1" in explanation
    assert " read " in explanation

    robot.do("keep turning left", 0.5)
    assert not has_stopped()
    robot.do("omg stop")
    wait_until(has_stopped)
    robot.do("keep turning right", 0.5)
    robot.close()
    assert has_stopped()
