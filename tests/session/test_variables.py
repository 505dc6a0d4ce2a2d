"""Variables, expressions, random numbers, parameters and recording, end to end."""

import csv
from pathlib import Path

import pytest

from nlrobot import Session, limits

VARIABLE_NAMES = "size count score speed side sides length width level total n x steps a side_length"
TAPES = {"size": [4, 2], "robot": {"at": [0.5, 1]}, "lines": [[[x, 0], [x, 2]] for x in (1, 1.5, 2)]}


def get_spoken_texts(robot):
    return [event["text"] for event in robot.get_events("say")]


def get_error_texts(robot):
    return [event["text"] for event in robot.get_events("error")]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("what is 2 + 8 * 5", 42),
        ("what is (2 + 8) * 5?", 50),
        ("what is 12 / 2 / 3", 2),
        ("what is 10-3", 7),
        ("what is 2 ^ 3 ^ 2", 512),
        ("what is -n + 1", -2),
        ("what is n-1", 2),
        ("what is n -1", 2),
        ("what is 0.1 + 0.2", 0.3),
        ("what is 7 mod n", 1),
        ("what is half of size", 0.15),
        ("what is 10% of size", 0.03),
        ("what is 1 m + size", 1.3),
        ("what is size / 2 seconds", 0.15),
        ("what is the square root of (size squared + 40 cm * 40 cm)", 0.5),
        ("what is 2.5 rounded", 3),
        ("what is the sine of 30 degrees", 0.5),
        ("what is the difference between n and 10", 7),
        ("is n odd?", True),
        ("is size at least 1 foot?", False),
        ("is n between 1 and 3?", True),
        ("n != 3?", False),
    ],
)
def test_expression_evaluation(robot, line, expected):
    reply = robot.do("let n be 3", "let size be 30 cm", line)
    assert (reply.status, reply.value) == ("answer", expected)


@pytest.mark.parametrize("name", VARIABLE_NAMES.split())
def test_common_variable_names_are_accepted(robot, name):
    robot.do(f"{name} = 20 cm", f"double {name}", f"go forward {name}", None, f"say {name}", None)
    assert (robot["x"], robot["values"], get_spoken_texts(robot)) == (0.4, {name.replace("_", " "): 0.4}, ["40 cm"])


@pytest.mark.parametrize(
    ("line", "message", "suggestions"),
    [
        ("beep and go forward sise", 'no value called "sise"', ["beep and go forward size"]),
        ("beep and add 1 to total", 'no value called "total"', None),
        ("beep and set m to m + 1", "", None),
        ("beep and add 3 seconds to size", "one is a length, and the other a time", []),
        ("beep, then wait size", "", None),
        ("beep size times", "needs a plain number", []),
        ("beep, then go forward 1 m / 0", "divide by 0", []),
        ("beep, then go forward 600 m * 2", "too far", []),
        ("beep when size is more than 3", "units don't agree", []),
        ("beep and go forward 10 - 20 cm", "", None),
        ("let left be 3", "its own meaning", []),
        ("let zig be 3", "a word that you taught me", []),
        ("to zag, beep and zag", "circular", []),
        ("count to 5000", "up to 1,000", []),
        ("let n be 1e13", "too big", []),
        ("let n be " + " + ".join(["size"] * 61), "too long", []),
    ],
)
def test_invalid_input_is_rejected_before_execution(robot, line, message, suggestions):
    robot.do("let size be 30 cm", "to zig, blink")
    reply = robot.tell(line)
    robot.wait(1)
    assert (reply.status, message in reply.text) == ("refused", True), reply.text
    assert suggestions in (None, reply.suggestions)
    assert (robot.get_events("beep"), robot["values"], robot["rules"]) == ([], {"size": 0.3}, [])


def test_variable_count_is_limited(robot, monkeypatch):
    monkeypatch.setattr(limits, "MAX_VARIABLES", 2)
    robot.do("x = 1", "y = 2", "x = 3")
    assert "limit is 2" in robot.tell("z = 1").text


@pytest.mark.parametrize(
    ("steps", "line_number", "message"),
    [
        ("Repeat 3 times:\n    Beep.\n    Go forward 1 cm / n.", 5, "divide by 0"),
        ("To dig a depth:\n    If depth > 0:\n        Dig depth + 1.\nDig 1.", 5, "100 deep"),
        ("Add 2 to n.\nRepeat until n is 0:\n    Double n.", 5, "too big"),
        ("Beep n - 1 times.", 3, "came to -1"),
        ("Turn left at n.", 3, "came to 0%"),
        ("Whenever 1 / n is more than 2, beep.", 3, "divide by 0"),
        ("Never go backward.\nGo forward (n - 5) cm.", 4, "promised"),
    ],
)
def test_runtime_error_stops_robot_and_reports_line(robot, steps, line_number, message):
    Path("sums.txt").write_text(f"Let n be 0.\nGo forward.\n{steps}\nSay done.")
    robot.do("load sums.txt", 3)
    (error,) = get_error_texts(robot)
    assert error.startswith(f"sums.txt, line {line_number}: I stopped at"), error
    assert (message in error, robot["moving"], get_spoken_texts(robot)) == (True, False, [])


def test_busy_loop_yields_to_ticks_and_stop(robot):
    robot.do("let n be 0", "repeat forever: add 1 to n", 1)
    iteration_count = robot["values"]["n"]
    assert 20 < iteration_count <= 25 * limits.MAX_STEPS_PER_TICK
    robot.do("stop", 1)
    assert robot["values"]["n"] == iteration_count


@pytest.mark.parametrize(
    "loop",
    [
        "repeat until n is 3: add 1 to n and say n",
        "until n >= 3, add 1 to n and say n",
        "while n < 3:\n  n += 1\n  say n",
        "for each k from 1 to 3: say k",
        "count to three",
        "to recite a number, if number > 0, (recite number - 1, then say number). Recite 3",
        "to recite a number:\n  If number is 0, stop\n  Recite number - 1\n  Say number\nRecite 3",
    ],
)
def test_loops_complete_last_iteration(robot, loop):
    robot.do("let n be 0", loop, None)
    assert (get_spoken_texts(robot), robot["rules"]) == (["1", "2", "3"], [])


def test_if_on_variable_branches_and_when_creates_rule(robot):
    robot.do("let n be 0", "if n is 1, turn right", "when n is 1, turn left", "add 1 to n", 10)
    assert (robot["heading"], len(robot["rules"])) == (90, 1)
    assert "n was 1" in robot.do("why did you turn?").text


def test_parameters_are_local(robot):
    robot.do("let size be 1 m", "to grow a size, double size and go forward size", "grow 10 cm", None)
    assert (robot["x"], robot["values"]) == (0.2, {"size": 1})


def test_missing_argument_or_unit_is_requested(robot):
    robot.do("to oblong a width and a height, go forward width, turn left and go forward height")
    assert "what should height be" in robot.tell("oblong 30 cm").text
    robot.do("20 cm", None, "let n be 10")
    assert robot.tell("go forward n").text.startswith("n what")
    robot.do("cm", None)
    assert (robot["x"], robot["y"]) == (0.3, 0.3)


def test_every_slot_type_accepts_variable(robot):
    robot.do("let n be 2", "let gap be 1 second", "let power be 50%", "let size be 10 cm")
    robot.do("beep n times for gap at n * 220 Hz", None, "go forward at power for gap", None)
    assert [(event["seconds"], event["hz"]) for event in robot.get_events("beep")] == [(1, 440)] * 2
    robot.do("go forward", "stop after size", None, "draw a shape with n + 1 sides of size", None)
    assert (robot["x"], robot["turned"]) == pytest.approx((0.175, 360), abs=1e-3)
    robot.do("take a picture every gap * n", 4.1)
    assert len(robot.get_events("picture")) == 2


def test_line_crossings_are_counted(make_robot):
    robot = make_robot(TAPES)
    robot.do("go forward 1.2 m and count the lines", None)
    assert robot.do("how many lines did you see?").value == 2
    robot.do("stop counting", "go backward and stop after the second line", None)
    assert (robot["x"], robot["values"]) == (pytest.approx(0.93, abs=0.05), {"lines": 2})


def test_stopwatch_matches_elapsed_time_query(robot):
    robot.do("wait 1 second", None, "start the stopwatch, go 30 cm, and stop the stopwatch", None, 5)
    assert robot.do("what is the stopwatch?").value == robot.do("how long did that take?").value == 2


def test_random_numbers_are_seeded():
    def roll_dice(seed):
        with Session(seed=seed) as session:
            session.tell("roll a die 60 times")
            session.wait()
            return [event["text"] for event in session.events if event["event"] == "say"]

    assert roll_dice(1) == roll_dice(1) != roll_dice(2)
    assert {*roll_dice(1)} == {*"123456"}


def test_continuous_wheel_speeds_track_variables_and_are_clamped(robot):
    robot.do("let power be 300%", "keep running both wheels at power", 1, "set power to -50%", 1)
    assert (robot["x"], robot["travelled"]) == pytest.approx((0.075, 0.225), abs=0.01)
    robot.do("stop", "never go backward")
    assert robot.tell("run your left wheel at -100% and your right wheel at 20%").status == "refused"


def test_prompt_waits_for_correctly_typed_answer(robot):
    robot.do("ask 'How far?' and call it size, then go forward size", None, 5)
    assert (get_spoken_texts(robot), robot["x"]) == (["How far?"], 0)
    assert [robot.tell(line).status for line in ("turn left", "30")] == ["refused"] * 2
    robot.do("30 cm", None)
    assert robot["x"] == 0.3


def test_undo_restores_only_affected_variables(robot):
    robot.do("let n be 1", "let ticks be 0", "add 1 to ticks every second", "add 5 to n", 2.1)
    robot.do("undo")
    assert robot["values"] == {"n": 1, "ticks": 2}
    robot.do("undo")
    assert (robot["values"], robot["rules"]) == ({"n": 1, "ticks": 2}, [])


def test_variables_round_trip_after_type_change(robot, make_robot):
    robot.do("let size be 1 m / 3", "to hop, go forward size + 1 cm", "beep when size > 2 m", "let n be 2")
    robot.do(
        "pause rule 1",
        "to reset all, set n to 0 and set laps to 0",
        "set size to 5 seconds. Save my rules to mine.txt",
        None,
    )
    assert "I need" in robot.tell("forget size").text
    restored_robot = make_robot()
    restored_robot.do("load mine.txt", None)
    assert [restored_robot[key] for key in ("values", "rules", "words")] == [
        robot[key] for key in ("values", "rules", "words")
    ]
    assert restored_robot["values"] == {"size": 5, "n": 2, "laps": 0}


def test_variables_and_procedures_persist_across_chats():
    with Session() as first_session:
        first_session.storage.load_saved_rulebook()
        for line in "let size be 10 cm", "to hop, go forward size", "add 5 cm to size":
            first_session.tell(line)
    with Session("open") as second_session:
        second_session.storage.load_saved_rulebook()
        second_session.tell("hop")
        second_session.wait()
        assert second_session.state()["x"] == 0.15


def test_v1_definitions_keep_their_semantics(robot):
    Path("old.txt").write_text(
        "# nlrobot rules, format 1. To use them, say: load, and this file's name.\n"
        'To count, beep twice.\n"size" means "30 cm".\nTo "roll a die", go forward 1 cm.\n'
        'To record a distance, go forward that distance, then say "score".\n'
    )
    robot.do("let score be 4", "load old.txt", None, "count, roll a die and record size", None)
    assert (len(robot.get_events("beep")), robot["x"], get_spoken_texts(robot)) == (2, 0.31, ["score"])


def test_completion_includes_variables(robot):
    robot.do("let stride be 10 cm")
    assert robot.editing.get_completions("go forward stri").words[0] == "stride"


def test_recording_exports_as_table_csv_and_plot(robot):
    robot.do("let n be 2", "record -n and the distance travelled every second", "go 30 cm", 2.5)
    robot.do("record the brightness", "save the recording to run.csv", "plot it")
    assert robot.recording()[1] == {"time": 2, "-1 * n": -2, "distance travelled": 0.3, "brightness": None}
    assert [*csv.reader(Path("run.csv").read_text().splitlines())] == [
        ["time (s)", "'-1 * n", "distance travelled (m)", "brightness"],
        ["1.0", "-2.0", "0.15", ""],
        ["2.0", "-2.0", "0.3", ""],
        ["2.5", "", "", "1.0"],
    ]
    assert Path(robot.get_events("picture")[0]["path"]).read_bytes().startswith(b"\x89PNG")


def test_full_recording_reports_one_error(robot, monkeypatch):
    monkeypatch.setattr(limits, "MAX_RECORDED_ROWS", 3)
    robot.do("record the brightness every second", 10)
    assert (len(robot.recording()), len(get_error_texts(robot))) == (3, 1)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("define corner as 72 degrees", {"n": 2.5, "corner": 72}),
        ("assign the value 4 to k", {"n": 2.5, "k": 4}),
        ("copy n into best", {"n": 2.5, "best": 2.5}),
        ("multiply n by itself", {"n": 6.25}),
        ("round n to the nearest whole number", {"n": 3}),
        ("put n back to zero", {"n": 0}),
        ("put n in the table", {"n": 2.5}),
    ],
)
def test_assignment_phrasings(robot, line, expected):
    robot.do("let n be 2.5", line, None)
    assert robot["values"] == expected
    assert len(robot.recording()) == ("table" in line)


def test_concurrent_timer_does_not_repeat_drive(robot):
    robot.do("go forward 45 cm while recording your position every half second", 10)
    assert (robot["x"], robot["rules"], len(robot.recording())) == (0.45, [], 6)


def test_loop_counter_is_local_to_procedure(robot):
    robot.do("To row:\n  For each i from 1 to 3:\n    Beep.", "for each i from 1 to 2: row", None)
    assert len(robot.get_events("beep")) == 6


def test_recursive_calls_have_separate_locals(robot):
    steps = "Let part be size / 2.", "Go forward part.", "Tree part.", "Go backward part."
    robot.do("\n    ".join(["To tree a size:\n  If size > 5 cm:", *steps]), "tree 40 cm", None)
    assert (robot["x"], robot["travelled"]) == (0, 0.7)


def test_loop_with_sensor_condition_completes_last_iteration(robot):
    loop = "repeat until n is 3 or you see a wall: add 1 to n, go forward 10 cm"
    robot.do("let n be 0", loop, None)
    assert robot["x"] == 0.3


def test_between_evaluates_random_operand_once(robot):
    if_statement = "if a random number from 1 to 10 is between 5 and 6, add 1 to hits"
    robot.do("let hits be 0", f"repeat 1000 times: {if_statement}", None)
    assert 160 < robot["values"]["hits"] < 240


def test_heading_comparison_accepts_angles_up_to_360(robot):
    robot.do("turn left until your heading is more than 200 degrees", None)
    assert -160 < robot["heading"] < -150


def test_unitless_variable_compares_as_brightness_percentage(robot):
    assert robot.do("let limit be 50", "is the brightness more than limit?").value is True


def test_power_binds_tighter_than_unary_minus(robot):
    assert [robot.do(f"what is {base} ^ 2").value for base in ("-2", "(-2)")] == [-4, 4]


def test_undo_restores_recording_and_plot_requires_recorded_column(robot):
    robot.do("let best be 9", "record best", "clear the recording", "undo", "plot best")
    assert (len(robot.recording()), robot["values"]) == (1, {"best": 9})
    assert robot.tell("plot the battery").status == "refused"


def test_parameter_is_usable_in_argument_expression(robot):
    robot.do("To blast with n:\n  If n > 0:\n    Beep.\n    Blast with n minus 1.", "blast 3", None)
    assert len(robot.get_events("beep")) == 3


def test_periodic_recording_ends_with_drive(robot):
    robot.do("record the distance travelled every second while you go forward 45 cm", 10)
    assert (robot["x"], len(robot.recording())) == (0.45, 3)


def test_long_sequence_of_articles_gets_reply(robot):
    robot.do("let a be 1")
    assert robot.tell("a " * 495 + "stop").status in ("ok", "refused")


@pytest.mark.parametrize("line", ["go gap to the left", "go gap ahead", "go forward distance"])
def test_variable_is_not_parsed_as_distance_sensor(robot, line):
    robot.do("let gap be 10 cm", "let distance be 10 cm", line, None)
    assert robot["travelled"] == pytest.approx(0.1)
