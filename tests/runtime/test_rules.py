"""Rule semantics (firing, arbitration, debouncing, stalls) and rule table edits."""

from pathlib import Path

import pytest

from nlrobot.robots.scribbler.sensors import ScribblerSensor
from nlrobot.robots.simulator.simulator import Simulator

TICK_S = 0.05
WALL_AHEAD = {"size": [4, 2], "robot": {"at": [3, 1]}}
WALL_IN_RANGE = {"size": [4, 2], "robot": {"at": [3.8, 1]}}
WALL_ON_LEFT = {"size": [4, 2], "robot": {"at": [2, 1.85], "heading": 20}}
TAPE_ACROSS = {"size": [4, 2], "robot": {"at": [1, 1]}, "lines": [[[1.3, 0], [1.3, 2]]]}
TEXTBOOK = (Path(__file__).parents[2] / "examples/textbook.txt").read_text().splitlines()[3:]


def stub_sensor(monkeypatch, sensor, readings):
    """Make `sensor` return `readings` in order, then repeat the last one. A None reading simulates a failed read."""
    original_read_raw, readings = Simulator.read_raw, list(readings)

    def read_stub(self, sensors):
        values = original_read_raw(self, sensors)
        if sensor in values:
            values[sensor] = readings.pop(0) if readings[1:] else readings[0]
        return {name: value for name, value in values.items() if value}

    monkeypatch.setattr(Simulator, "read_raw", read_stub)


class TestFiring:
    def test_beep_fires_once_per_rising_edge(self, make_robot):
        robot = make_robot(WALL_IN_RANGE)
        robot.do("beep whenever you see a wall", 3)
        assert len(robot.get_events("beep")) == 1
        robot.do("back up 30 cm", None, "go forward 30 cm", None, 3)
        assert len(robot.get_events("beep")) == 2

    def test_turn_preempts_task_until_condition_is_false(self, make_robot):
        robot = make_robot(WALL_AHEAD)
        robot.do("turn left whenever you see a wall", "go forward 1 m", None)
        assert 60 < robot["heading"] < 120
        assert robot["travelled"] == pytest.approx(1)

    def test_duration_includes_preempted_time(self, make_robot):
        robot = make_robot(WALL_AHEAD)
        robot.do("turn left whenever you see a wall", "move for 7 seconds", None)
        assert robot["t"] == pytest.approx(7)
        assert robot["travelled"] < 1

    def test_bounded_motion_completes_and_repeats_while_true(self, make_robot):
        robot = make_robot(WALL_IN_RANGE)
        robot.do("whenever you see a wall, beep and back up 5 cm", 5)
        assert robot["travelled"] == pytest.approx(0.1)
        assert len(robot.get_events("beep")) == 1

    def test_stop_rule_cancels_task_but_allows_leaving_line(self, make_robot):
        robot = make_robot(TAPE_ACROSS)
        robot.do("stop when you see a line", "go forward 1 m", None)
        assert robot["x"] == pytest.approx(1.25, abs=0.01)
        robot.do("go forward 50 cm", None)
        assert robot["x"] == pytest.approx(1.75, abs=0.01)

    def test_stop_rule_cancels_new_drive_toward_wall(self, make_robot):
        robot = make_robot(WALL_IN_RANGE)
        robot.do("stop when you see a wall", 1, "forward", 2)
        assert robot["travelled"] == 0
        robot.do("back up 20 cm", None)
        assert robot["x"] == pytest.approx(3.6)

    def test_while_rule_reverts_when_condition_ends(self, robot):
        robot.do("keep your left light on while it is dark", "stop while it is dark", "forward", 1)
        robot.do("make it dark", 1)
        assert (robot["leds"]["left"], robot["moving"]) == (True, False)
        robot.do("make it light", 1)
        assert (robot["leds"]["left"], robot["x"]) == (False, pytest.approx(0.3))

    def test_one_shot_rule_is_removed_after_firing(self, robot):
        robot.do("the next time it is dark, beep twice")
        robot.do("make it dark", 1, "make it light", 1, "make it dark", 1)
        assert (len(robot.get_events("beep")), robot["rules"]) == (2, [])

    def test_rule_emits_start_and_end_events(self, make_robot):
        robot = make_robot(WALL_ON_LEFT)
        robot.do("turn right whenever you see a wall to your left", 3)
        rule = "Whenever you see a wall to your left, turn right."
        assert [(event["rule"], event["phase"]) for event in robot.get_events("rule")] == [
            (rule, "start"),
            (rule, "end"),
        ]


class TestArbitration:
    @pytest.mark.parametrize(
        ("lines", "turns_left"),
        [
            (["turn right when you see a wall on your left", "turn left when you see a wall"], False),
            (["turn right when you see a wall", "turn left when it is not dark"], True),
            (["turn left when it is not dark", "turn right when you see a wall"], False),
            (
                [
                    "turn right when you see a wall on your left",
                    "turn left when you see a wall",
                    "rule 2 is more important than rule 1",
                ],
                True,
            ),
        ],
    )
    def test_precedence_is_priority_then_specificity_then_recency(self, make_robot, lines, turns_left):
        robot = make_robot(WALL_ON_LEFT)
        robot.do(*lines, 0.1)
        assert (robot["heading"] > 20) is turns_left

    def test_rules_on_different_actuators_run_concurrently(self, make_robot):
        robot = make_robot(WALL_IN_RANGE)
        robot.do("beep at walls", "turn left at walls", "lights on when you see a wall", 0.1)
        assert (robot["moving"], robot["leds"]["left"], len(robot.get_events("beep"))) == (True, True, 1)

    def test_beeps_are_serialised(self, robot):
        robot.do("beep for 1 second", "beep for 1 second", None)
        assert (len(robot.get_events("beep")), robot["t"] >= 2) == (2, True)


class TestEditing:
    def test_same_condition_and_actuator_replaces_rule_until_undo(self, robot):
        robot.do("turn left when you see a wall", "beep when you see a wall")
        reply = robot.do("back up if there is a wall on your left or right")
        assert 'replaces "whenever you see a wall, turn left"' in reply.text
        assert len(robot["rules"]) == 2
        robot.do("undo")
        assert robot["rules"][0] == "Whenever you see a wall, turn left."

    def test_rules_can_be_added_and_removed_while_moving(self, make_robot):
        robot = make_robot(WALL_AHEAD)
        robot.do("forward", 2, "turn left whenever you see a wall", 3.3)
        heading = robot["heading"]
        robot.do("forget that rule", 0.3)
        assert 0 < heading == robot["heading"]
        assert robot["moving"]

    def test_paused_rule_is_listed_but_does_not_fire(self, robot):
        robot.do("beep when it is dark", "pause rule 1", "make it dark", 1)
        assert "(paused)" in robot.do("rules").text
        assert not robot.get_events("beep")
        robot.do("resume rule 1", 1)
        assert len(robot.get_events("beep")) == 1

    @pytest.mark.parametrize(
        ("line", "remaining_keywords"),
        [
            ("stop beeping at walls", ["dark", "stuck"]),
            ("don't beep when it is dark", ["wall", "stuck"]),
            ("forget the rule about being stuck", ["wall", "dark"]),
            ("forget the rules about beeping", ["stuck"]),
            ("forget rules 1 and 3", ["dark"]),
            ("forget the last rule", ["wall", "dark"]),
        ],
    )
    def test_deletes_rule_by_number_or_description(self, robot, line, remaining_keywords):
        robot.do("beep when you see a wall", "beep when it is dark", "back up when stuck", line)
        assert len(robot["rules"]) == len(remaining_keywords)
        assert all(keyword in rule for keyword, rule in zip(remaining_keywords, robot["rules"], strict=True))

    @pytest.mark.parametrize(
        "line", ["forget the rule about beeping", "forget rule 1 and forget rule 7", "go 1 m. pause rule 3"]
    )
    def test_rejected_edit_changes_nothing(self, robot, line):
        robot.do("beep when you see a wall", "beep when it is dark")
        initial_state = robot.state()
        assert robot.tell(line).status == "refused"
        assert robot.state() == initial_state

    def test_rule_count_is_limited(self, robot, monkeypatch):
        monkeypatch.setattr("nlrobot.limits.MAX_RULES", 2)
        robot.do("beep when you see a wall", "beep when it is dark", "beep twice when it is dark")
        assert "too many rules" in robot.tell("beep when you are stuck").text


class TestCorners:
    @pytest.mark.parametrize("noise", [False, True])
    @pytest.mark.parametrize(
        "world",
        [
            "room",
            "maze",
            {"size": [2, 2], "robot": {"at": [1, 1], "heading": 45}},
            {"size": [2, 0.4], "robot": {"at": [1, 0.2]}},
            {"size": [3, 2], "walls": [[3, 1, 0.5, 1.5], [3, 1, 0.5, 0.5]], "robot": {"at": [1, 1]}},
        ],
        ids=["room", "maze", "square on to a corner", "dead end", "wedge"],
    )
    def test_textbook_rules_escape_corners(self, make_robot, world, noise):
        robot = make_robot(world, noise=noise)
        robot.do(*TEXTBOOK, None)
        assert robot["collisions"] == 0
        assert robot["travelled"] >= (4 if noise else 5)


class TestReadings:
    def test_readings_are_debounced_over_two_ticks(self, robot, monkeypatch):
        robot.do("turn left whenever you see a wall")
        stub_sensor(monkeypatch, ScribblerSensor.IR, [(0, 0), (1, 1), (0, 0)])
        robot.wait(3 * TICK_S)
        assert not robot["moving"]
        robot.wait(TICK_S)
        assert robot["moving"]

    def test_failed_reading_is_neither_true_nor_false(self, make_robot, monkeypatch):
        stub_sensor(monkeypatch, ScribblerSensor.IR, [None])
        robot = make_robot()
        robot.do("beep when you see a wall", "blink when you don't see a wall", 1)
        assert robot.get_events("rule") == []
        assert "no reading" in robot.tell("do you see a wall?").text

    def test_rule_on_missing_sensor_is_rejected(self, make_robot):
        robot = make_robot(simulate="thymio")
        for line in "beep when you see a light", "go until it is dark":
            assert "no light sensors" in robot.tell(line).text
        assert (robot["rules"], robot["moving"]) == ([], False)


class TestStalls:
    def test_unhandled_stall_stops_and_reports_distance(self, make_robot):
        robot = make_robot(WALL_IN_RANGE)
        robot.do("go forward 1 m and beep", None)
        assert (robot["collisions"], robot["moving"], robot.get_events("beep")) == (1, False, [])
        assert "blocked after 11 cm" in robot.get_events("say")[0]["text"]

    def test_stuck_rule_handles_stall(self, make_robot):
        robot = make_robot(WALL_IN_RANGE)
        robot.do("when you are stuck, back up and turn right", "forward", 4)
        assert (robot["heading"], robot["moving"], robot.get_events("say")) == (-90, True, [])

    def test_turning_wall_rule_enables_stall_recovery(self, robot):
        robot.do("turn left when you see a wall", "put a wall behind you", "back up", 2.5)
        assert (robot["collisions"], robot["heading"]) == (1, 60)

    def test_stall_stops_rule_driven_motion(self, make_robot):
        robot = make_robot(WALL_IN_RANGE)
        robot.do("go forward whenever you see a wall", 5)
        assert (robot["moving"], len(robot.get_events("say"))) == (False, 1)


@pytest.mark.parametrize("line", ["stop you silly robot", "stop right there mister"])
def test_stop_with_form_of_address_stops_robot(robot, line):
    robot.do("go forward 10 m", 1, line, 0.1)
    assert not robot["moving"]
