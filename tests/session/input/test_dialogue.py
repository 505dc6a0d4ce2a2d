"""Follow-ups that refer to earlier lines, and typo correction."""

import pytest


@pytest.mark.parametrize(
    ("command", "follow_up", "key", "expected"),
    [
        ("go forward 20 cm", "again", "x", 0.4),
        ("go forward 20 cm", "two more times", "x", 0.6),
        ("go forward 20 cm", "a bit more", "x", 0.3),
        ("back up 20 cm", "another 5 cm", "x", -0.25),
        ("go forward 20 cm", "the other way", "x", 0),
        ("turn left 30", "a bit more", "heading", 45),
        ("turn left 30", "another 20", "heading", 50),
        ("turn left 30", "no, the other way", "heading", 0),
        ("go forward 30 cm", "again, but slower", "t", 6),
    ],
)
def test_follow_up_refers_to_last_command(robot, command, follow_up, key, expected):
    robot.do(command, None, follow_up, None)
    assert robot[key] == pytest.approx(expected, abs=0.001)


def test_faster_and_slower_adjust_active_motion(robot):
    robot.do("go forward", 1, "slower", 1)
    assert robot["x"] == pytest.approx(0.225)
    assert "as fast as I can" in robot.do("faster", 1, "faster").text
    assert robot["x"] == pytest.approx(0.375)


def test_turn_and_carry_on_resumes_active_drive(robot):
    robot.do("back up slowly", "turn left and carry on", None, 2)
    assert (robot["heading"], robot["y"]) == pytest.approx((90, -0.15), abs=0.01)


def test_stop_for_a_moment_does_not_resume(robot):
    robot.do("go forward", 1, "stop for a moment", 5)
    assert (robot["x"], robot["moving"]) == (0.15, False)


def test_typo_correction_is_reported(robot):
    assert robot.do("go foward 40 cm", None).text.startswith('I read "foward" as "forward".')
    assert robot["x"] == 0.4


@pytest.mark.parametrize(
    "line", ["go forward fiev cm", "nevr turn left", "go forward for feet", "turn lift", "turn light"]
)
def test_numbers_negations_and_real_words_are_not_autocorrected(robot, line):
    assert robot.tell(line).status in ("question", "refused")
    robot.wait(1)
    assert robot["travelled"] == robot["turned"] == 0


@pytest.mark.parametrize(
    "remark", ["that's right", "um yeah right okay", "did you turn left?", "what does go forward mean?"]
)
def test_remark_with_motion_word_causes_no_motion(robot, remark):
    robot.do(remark, 1)
    assert robot["travelled"] == robot["turned"] == 0


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("hello", "Hello"),
        ("thank you!", "pleasure"),
        ("what's your name?", "nlrobot"),
        ("what can you do?", "plain English"),
    ],
)
def test_small_talk_gets_expected_reply(robot, line, expected):
    assert expected in robot.do(line).text


def test_open_question_reply_omits_yes_or_no(robot):
    assert robot.do("what is on your left?").text == "I don't see a wall to my left."
