"""Questions about the past are answered from the trace, and rule warnings respect numeric ranges."""

import pytest

CRASH = ["go forward 2 m", "back up 50 cm"]
TURNS = ["turn left", "turn right", "turn left 30 degrees"]
WORLD = {"size": [2, 2], "robot": {"at": [0.5, 1]}, "lines": [[[1, 0], [1, 2]]]}


@pytest.mark.parametrize(
    ("lines", "question", "expected"),
    [
        (CRASH, "did you crash?", True),
        (CRASH, "have you bumped into anything?", True),
        (CRASH, "were you stuck?", True),
        (CRASH, "tell me if you crashed", True),
        (CRASH, "are you stuck?", False),
        (CRASH, "how many times did you crash?", 1),
        (["beep whenever it is not dark", *CRASH * 2], "how many times did you crash?", 2),
        (CRASH, "when did you crash?", pytest.approx(9.4, abs=0.2)),
        (CRASH, "did you see a wall?", True),
        (CRASH, "do you see a wall?", False),
        (CRASH, "did you go forward 2 m?", False),
        (CRASH, "did you go backward 50 cm?", True),
        (["go forward 1 m"], "did you crash?", False),
        (["go forward 1 m"], "did you see a line?", True),
        (["go forward 1 m", "back up 1 m"], "how many lines did you cross?", 2),
        (["go forward 20 cm"], "did you see a line?", False),
        (TURNS, "how many times did you turn?", 3),
        (TURNS, "how many times have you turned left?", 2),
        (TURNS, "did you turn right 30 degrees?", False),
        (["beep 3 times"], "how often did you beep?", 3),
        (["wait 2 seconds, then beep"], "when did you last beep?", 2),
        (["draw a square"], "did you draw a square?", True),
        (["beep whenever it is dark", "make it dark", "make it light"], "was it dark?", True),
        ([], "how many times did you win?", 0),
    ],
)
def test_past_query_is_answered_from_the_trace(make_robot, lines, question, expected):
    robot = make_robot(WORLD)
    for line in lines:
        robot.do(line, None, 0.2)
    assert robot.do(question).value == expected


@pytest.mark.parametrize(
    ("lines", "question"),
    [
        (["make it dark", "make it light"], "was it dark?"),
        (["draw a square"], "did you draw a circle?"),
        (["turn left", "beep 600 times"], "did you turn?"),
    ],
)
def test_unknown_past_is_not_denied(robot, lines, question):
    for line in lines:
        robot.do(line, None)
    reply = robot.tell(question)
    assert (reply.status, reply.value) == ("refused", None)


def test_did_i_win_checks_the_challenge(robot):
    robot.do("give me a challenge", "go forward 1 m", None)
    assert robot.do("did I win?").text.startswith("Hooray!")


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("over 80%", "under 20%", ""),
        ("over 50%", "under 50%", ""),
        ("over 20%", "under 80%", "fights rule 1"),
        ("over 80%", "over 20%", "Rule 1 can now never fire"),
    ],
)
@pytest.mark.parametrize("actions", [("turn left", "turn right"), ("go forward", "go backward")])
def test_conflict_warning_respects_numeric_ranges(robot, actions, first, second, expected):
    robot.do(f"{actions[0]} when the brightness is {first}")
    text = robot.do(f"{actions[1]} when the brightness is {second}").text
    assert expected in text if expected else "rule 1" not in text.lower()


def test_training_limit_is_stated_truly(robot):
    assert "from 1 to 10,000" in robot.tell("train menace for 5000000 games").text


@pytest.mark.parametrize(
    ("lines", "question", "expected"),
    [
        (CRASH, "why did you crash?", 'your order "go forward 2 metres"'),
        (TURNS, "why did you crash?", "I don't remember a crash."),
        (["draw a square"], "why did you draw a square?", "because of your order"),
        (TURNS, "why did you draw a square?", "I was never told exactly that."),
    ],
)
def test_cause_is_found_in_the_trace(make_robot, lines, question, expected):
    robot = make_robot(WORLD)
    for line in lines:
        robot.tell(line)
        robot.wait()
    assert expected in robot.tell(question).text


@pytest.mark.parametrize(
    ("lines", "question"),
    [
        (["beep", "beep"], "did you beep twice?"),
        (["run both wheels at 50% for 1 second"], "did you go forward?"),
        (["curve left 90 degrees"], "did you turn?"),
        (["face north"], "did you turn left?"),
    ],
)
def test_action_done_under_another_description_is_not_denied(make_robot, lines, question):
    robot = make_robot(WORLD)
    for line in lines:
        robot.do(line, None)
    assert robot.tell(question).value is not False
