"""A word with two uses never causes an action when the sentence shows its other use."""

import pytest


@pytest.mark.parametrize(
    "line",
    [
        "draw a triangle with side 20, no 30, in red",
        "go 10 in reverse",
        "turn left, right?",
        "go forward 20 cm, right?",
        "spin 2 the left",
        "Class, we will stop in five minutes",
        "announce that the floor is lava",
        "say you went forward 20, where would you be",
        "do you like playing chess",
        "i like dancing",
        "make a noise like a siren",
        "announce that lunch is ready",
        "back to square one I guess",
        "did you hit a wall and back up?",
        "did you go forward and turn left?",
        "why did you beep and turn left?",
        "to get to school, turn left",
        "to get to the door, go forward 1 m",
        "to zoom, go foward",
        "beep when it is very dark",
        "turn left unless there's a wall there",
        "go back if there is no wall there",
    ],
)
def test_line_is_declined(robot, line):
    assert robot.tell(line).status in ("refused", "question")


@pytest.mark.parametrize("line", ["go forward 1 m and stop before you turn left", "did you go forward or turn left?"])
def test_no_turn_is_started_or_suggested(robot, line):
    reply = robot.tell(line)
    assert reply.status == "refused"
    assert not any("turn" in suggestion for suggestion in reply.suggestions)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("go 10 in forward", "I'll go forward 10 inches."),
        ("TURN LEFT!!!11", "I'll turn left 90 degrees."),
        ("can you like turn left", "I'll turn left 90 degrees."),
        ("say that is great", 'I\'ll say "that is great".'),
        ("is your pen up or down", "My pen is up."),
    ],
)
def test_line_keeps_its_meaning(robot, line, expected):
    assert robot.tell(line).text == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("to wiggle", True),
        ("repeat 4 times", True),
        ("to wiggle, turn left", False),
        ("when I press space, beep", False),
    ],
)
def test_complete_sentence_is_not_a_block_heading(robot, line, expected):
    assert robot.editing.is_block_heading(line) is expected
