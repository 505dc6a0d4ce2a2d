"""Answers to "why", warnings about new rules, and `nlrobot explain`."""

import pytest

from nlrobot.cli import main

WALL_ON_RIGHT = {"size": [4, 2], "robot": {"at": [2, 0.15], "heading": -20}}
RIGHT_WALL_RULE = "turn left whenever you see a wall to your right"
ANY_WALL_RULE = "turn right whenever you see a wall"


@pytest.mark.parametrize(
    ("lines", "question", "expected"),
    [
        (
            [RIGHT_WALL_RULE, ANY_WALL_RULE, 2],
            "why did you turn?",
            ["turned left", "rule 1", "wall to your right", "getIR read 1 0", "ahead of rule 2"],
        ),
        ([RIGHT_WALL_RULE, ANY_WALL_RULE, 2], "why didn't rule 2 fire?", ["lost my wheels to rule 1"]),
        (["beep when it is dark", 1], "why didn't rule 1 fire?", ["it is not dark", "read 13107"]),
        (["beep when it is dark", "pause rule 1"], "why didn't you beep?", ["paused"]),
        (["turn left 10", 1], "why?", ['your order "turn left 10 degrees"']),
        ([], "why did you turn?", ["I didn't turn"]),
        ([], "why aren't you moving?", ["haven't told me"]),
        ([ANY_WALL_RULE, 0.2, "stop"], "why aren't you moving?", ["you told me to", "carry on"]),
        (["go forward", 5], "why aren't you moving?", ["stuck"]),
        (["back up 5 cm", 1], "why did you stop?", ["finished"]),
        (
            ["back up when it is dark", "spin when you are stuck", 1],
            "why aren't you moving?",
            ["Rules 1 and 2 could move me, but none is true"],
        ),
        (["back up", 1], "what are you doing?", ["go backward"]),
        (["beep", 1, "forget all the rules"], "did you beep?", ["Yes"]),
    ],
)
def test_explanation_reflects_execution_trace(make_robot, lines, question, expected):
    reply = make_robot(WALL_ON_RIGHT).do(*lines, question)
    assert reply.status == "answer"
    assert [fragment for fragment in expected if fragment not in reply.text] == [], reply.text


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        (["go forward when you don't see a wall", "back up when you see a wall"], "will fight"),
        ([ANY_WALL_RULE, RIGHT_WALL_RULE], "fights rule 1"),
        ([ANY_WALL_RULE, "give rule 1 priority 2", RIGHT_WALL_RULE], "can never fire: rule 1"),
        (["beep when you see a line"], "this world has no line"),
    ],
)
def test_conflicting_or_unreachable_rule_warns(robot, lines, warning):
    assert warning in robot.do(*lines).text


def test_compatible_rules_do_not_warn(robot):
    reply = robot.do("beep when you see a wall", RIGHT_WALL_RULE)
    assert reply.text == "Rule 2: whenever I see a wall to my right, I'll turn left."


@pytest.mark.parametrize(
    ("sentence", "exit_code", "expected"),
    [
        (RIGHT_WALL_RULE, 0, ["Parse tree", 'WHEN  "whenever"', "fact: wall_right"]),
        ("go foward 2 feet", 0, ["Words, mended", "2 feet"]),
        ("go forward 3", 0, ["would ask"]),
        ("go banana", 1, ['lost at "banana"']),
    ],
)
def test_explain_command_prints_parse_details(capsys, monkeypatch, sentence, exit_code, expected):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    assert main(["explain", sentence]) == exit_code
    stdout = capsys.readouterr().out
    assert [fragment for fragment in expected if fragment not in stdout] == []
