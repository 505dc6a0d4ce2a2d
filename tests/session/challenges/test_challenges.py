"""Grading of built-in and custom challenges, from the command line and in a chat."""

import json
from pathlib import Path

import pytest
import yaml

from nlrobot import cli
from nlrobot.language.lexer.blocks import split_blocks
from nlrobot.session.challenges.challenge import load_builtin_challenges

ANSWERS = yaml.safe_load(Path(__file__).with_name("answers.yaml").read_text(encoding="utf-8"))
CHALLENGE_YAML = """\
title: Stop at the wall
task: Drive up to the wall and stop without touching it.
worlds:
  - {size: [3, 2], robot: {at: [0.5, 1]}}
  - {size: [3, 2], robot: {at: [2, 1]}}
goal: {end_near: [2.75, 1], within: 0.15, collisions: 0, seconds: 60}
sensors_only: true
hints: [Which word ends a drive early?]
"""


@pytest.fixture
def grader(capsys):
    def grade_answer(text, challenge, suffix=".txt"):
        Path(f"mine{suffix}").write_text(text, encoding="utf-8")
        exit_code = cli.main(["run", f"mine{suffix}", "--challenge", challenge, "--json"])
        stdout, stderr = capsys.readouterr()
        return {"code": exit_code, "errors": stderr} | json.loads(stdout or "{}")

    return grade_answer


@pytest.mark.parametrize("name", load_builtin_challenges())
def test_reference_answer_passes_and_empty_or_wrong_answer_fails(grader, name):
    (correct_answer, wrong_answer), challenge = ANSWERS[name], load_builtin_challenges()[name]
    suffix = ".py" if challenge.python else ".txt"
    result = grader(correct_answer, name, suffix)
    assert (result["code"], result["star"]) == (0, challenge.max_star_steps is not None), result
    for text in "", wrong_answer:
        result = grader(text, name, suffix)
        assert (result["code"], result["errors"]) == (1, ""), result


@pytest.mark.parametrize(
    "number", [n for n, each in enumerate(load_builtin_challenges().values(), 1) if each.max_star_steps]
)
def test_reference_answer_passes_interactively(robot, number):
    robot.do("beep every 9 seconds", f"challenge {number}", "turn left", "try again")
    assert robot["paused"] == [1]
    robot.do("forget rule 1")
    for line in split_blocks(ANSWERS[[*load_builtin_challenges()][number - 1]][0].strip().split("\n")):
        robot.do("\n".join(line), None)
    reply = robot.tell("check my answer")
    assert (reply.value, "★" in reply.text) == (True, True), reply.text


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Go forward until you see a wall.", "Hooray"),
        ("Stop whenever you see a wall.\nGo forward.", "Hooray"),
        ("Go forward 185 cm.", "In the first world I stopped 40 cm short."),
        ("Go forward 225 cm.", "In the second world I bumped into something."),
        ("Go to x 2.75 y 1.", "may not use my map"),
        ("To cheat, go to x 2.75 y 1.\nCheat whenever it is not dark.", "may not use my map"),
        ("Put yourself at x 2.75 y 1.", "doesn't count"),
        ("Go forward until you see a wall.\nKeep turning.", "still going after 60 seconds"),
        ("Go flibble.", "has mistakes"),
    ],
)
def test_custom_challenge_is_graded_with_reason(grader, text, reason):
    Path("wall.yaml").write_text(CHALLENGE_YAML, encoding="utf-16")
    result = grader(text, "wall.yaml")
    assert reason in result["text"]
    assert result["code"] == (reason != "Hooray")


def test_python_is_graded_and_infinite_loop_times_out(grader):
    code = "from myro import *\nwhile getIR() == [1, 1]:\n    forward(1)\nstop()\n"
    assert grader(code, "wall", ".py")["code"] == 0
    assert "still going" in grader(f"{code}while True:\n    turnLeft(1)", "wall", ".py")["text"]


@pytest.mark.parametrize(
    ("old_text", "new_text", "message"),
    [
        ("within", "witin", ':6: witin: I don\'t know this key. Did you mean "within"?'),
        ("[2, 1]", "[9, 1]", ":5: robot.at"),
        ("[2.75, 1]", "[7, 1]", ":6: goal: [7, 1] is outside"),
        ("seconds: 60", "beeps: 1.5", ":6: goal.beeps"),
        ("seconds: 60", "keep_away: 1", ":6: goal.keep_away"),
        ("seconds: 60", "draws: [[[1, 1]]]", ":6: goal.draws"),
        ("sensors_only: true", "python: true\nthen: [beep]", ":7: python"),
        ("seconds: 60", "seconds: 1e9", ":6: goal.seconds"),
        ("title: Stop at the wall\n", "", 'needs "title"'),
    ],
)
def test_challenge_file_error_reports_line_and_key(grader, old_text, new_text, message):
    Path("wall.yaml").write_text(CHALLENGE_YAML.replace(old_text, new_text))
    result = grader("Beep.", "wall.yaml")
    assert (result["code"], message in result["errors"]) == (2, True), result


def test_chat_gives_hints_replays_failure_and_persists_progress(robot, make_robot):
    assert robot.tell("check my answer").status == "refused"
    assert "Pizza Delivery" in robot.do("give me a challenge").text
    assert [robot.do("hint").text[:11] for _ in range(2)] == ["Hint 1 of 2", "Hint 2 of 2"]
    robot.do("go forward 60 cm", None)
    assert "40 cm short" in robot.do("check my answer").text
    robot.do("1", "go forward", 1 / 0.15, "stop")
    assert robot.do("check my answer").value is True
    assert "Round the Corner" in robot.do("yes").text
    robot.do("challenge 10", "go forward 225 cm", None, "check my answer", "watch it", None)
    assert robot["collisions"] == 1
    next_session = make_robot("room")
    assert "1. Pizza Delivery ✓" in next_session.do("list the challenges").text
    assert "Round the Corner" in next_session.do("give me a challenge").text


def test_retry_resets_pen_and_pose(robot):
    robot.do("challenge 8", "pen down and go forward 10 cm", None, "try again")
    assert (robot["pen_down"], robot["x"], robot.drawing()) == (False, 0.65, [])


@pytest.mark.parametrize(
    ("number", "line"),
    [(1, "drive to the green ring"), (1, "go 1 metre and then stop"), (8, "draw a hexagon with 30 cm sides")],
)
def test_paraphrased_answer_earns_star(robot, number, line):
    assert "★" in robot.do(f"challenge {number}", line, None, "check my answer").text


@pytest.mark.parametrize(
    ("number", "lines"),
    [
        (3, ["drive 80 cm to the door", "beep twice and say pizza"]),
        (4, ["turn left", "back up 50 cm into the garage"]),
        (4, ["reverse 50 cm into the garage"]),
        (6, ["beep every 40 cm, five times", "yes"]),
        (6, ["go 2 metres and beep every 40 cm"]),
        (6, ["beep every 40 cm as you drive 210 cm"]),
        (6, ["go 40 cm and beep", "keep doing that until you have done it 5 times", "yes"]),
        (6, ["go 40 cm and beep, and keep doing that until you have done it 5 times"]),
        (10, ["drive up to the wall and stop without touching it"]),
        (10, ["stop without touching it", "yes"]),
        (10, ["go to the wall but don't hit it"]),
        (10, ["go forward and stop without touching the wall"]),
    ],
)
def test_answer_may_use_task_phrasing(robot, number, lines):
    robot.do(f"challenge {number}")
    for line in lines:
        robot.tell(line)
        robot.wait()
    reply = robot.tell("check my answer")
    assert reply.value, reply.text


def test_replay_shows_graded_run_and_requires_an_answer(robot):
    assert robot.do("challenge 9", "check my answer").suggestions == ["hint"]
    assert robot.tell("watch it").status == "refused"
    robot.do("to deliver, go forward 30 cm and beep", "check my answer", "watch it", None)
    assert robot["x"] == pytest.approx(0.4 + 3 * 0.3)


@pytest.mark.parametrize(
    ("lines", "should_pass"),
    [
        (["challenge 1", "go forward 3 metres", 1 / 0.15, "stop"], True),
        (["challenge 1", "go forward 3 metres", 2, "go forward 70 cm", None], True),
        (["challenge 1", "go forward 1 metre", 2, "stop", 3, "carry on", None], True),
        (["challenge 1", "go forward 1 metre", 2, "stop"], False),
        (["challenge 21", "drive to the wall and count the lines", None, "say lines", None], True),
        (["challenge 21", 'say "1 3 4"'], False),
        (["challenge 25", "go backward 70 cm", None], False),
        (["challenge 4", "go to the garage", None, "face north", None], False),
        (["challenge 10", "go forward until your x is more than 2.7 metres", None], False),
    ],
)
def test_grade_matches_interactive_run(robot, lines, should_pass):
    reply = robot.do(*lines, "check my answer")
    assert reply.value is should_pass, reply.text


def test_challenge_start_resets_distance_travelled(robot):
    robot.do("go forward 2 m", None, "challenge 22", "go forward until you see a wall", None)
    robot.do("back up the distance travelled / 2", None)
    assert robot["x"] == pytest.approx(1.52, abs=0.02)


@pytest.mark.parametrize("line", ["put yourself at x 1 y 0.5", "undo", "switch to the room world"])
def test_answer_not_run_from_start_pose_is_not_graded(robot, line):
    robot.do("challenge 1", "challenge 2", "go forward 10 cm", None, line)
    assert robot.tell("check my answer").suggestions == ["try again"]
    assert robot.do("yes", "check my answer").value is False


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("I'm stuck", "Hint 1"),
        ("I need help!", "Hint 1"),
        ("I'm done", "Not yet"),
        ("did I do it?", "Not yet"),
        ("what do I have to do?", "Drive up to the wall"),
        ("challenge round the corner", "Challenge 2:"),
        ("go back to challenge 2", "Challenge 2:"),
        ("go to the green ring", "I can't see it"),
    ],
)
def test_active_challenge_sets_context_of_lines(robot, line, expected):
    robot.do("challenge 10")
    assert expected in robot.tell(line).text


def test_best_and_last_ten_attempts_are_stored_without_unused_definitions(robot):
    robot.do("to nap, wait 1 second", "beep every 9 seconds", "challenge 1", "go forward 1 m", None)
    robot.do("check my answer", "try again", *["check my answer"] * 11)
    attempts = robot.challenges.progress["results"]["pizza"]["attempts"]
    assert [attempt["number"] for attempt in attempts] == [1, *range(3, 13)]
    assert attempts[0]["answer"] == "Go forward 1 metre."
