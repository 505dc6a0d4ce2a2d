"""Suggestions after a rejected or misinterpreted line, and their confirmation."""

import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support.strategies import LEXICON, actions, rules

from nlrobot import Session
from nlrobot.language.context import LineContext
from nlrobot.language.errors import RejectionError
from nlrobot.language.pipeline import parse_line
from nlrobot.language.rendering.actions import format_action, format_rule

COMMANDS = [
    "go forward 30 cm and turn left",
    "turn right 45 degrees",
    "back up 2 feet, then beep 3 times",
    "don't turn left",
    "never go backward",
    "go 40 cm and come back",
    "walk left 50 cm",
    "turn left and right 3 times",
    "when you see a wall on your left, turn right 20 degrees",
    "beep when it is not dark",
    "go forward until you see a wall",
    "turn on your left light for 2 seconds",
    "to zig, turn left 10 degrees",
    "put a wall 50 cm to your right",
    "take 6 pictures while you spin",
]
NOISE_WORDS = ["banana", "kitchen", "door", "the red", "hop", "quietly", "xyzzy", "of", "is", "with it"]
SIGNIFICANT_TOKENS = re.compile(r"\d+|left|right|cm|feet|degrees|seconds|never|n't|not")


def insert_word(line, index, word):
    words = line.split()
    words.insert(index % (len(words) + 1), word)
    return " ".join(words)


def try_parse(line):
    """Return the statements in `line`, or None if it is rejected or needs clarification."""
    try:
        result = parse_line(line, LineContext(LEXICON))
    except RejectionError:
        return None
    return [statement for statement, _ in result] if isinstance(result, list) else None


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("go forward 30 cm banana", "go forward 30 cm"),
        ("hop forward 30 cm", "go forward 30 cm"),
        ("turn right 20 degrees, you are a little crooked", "turn right 20 degrees"),
        ("go forward 1 metre and pick up the ball", "go forward 1 metre"),
        ("turn left whenever you see a cat", "whenever you see a wall, turn left"),
        ("turn right 2 feet", "turn right, then go forward 2 feet"),
        ("Beep. Turn left quietly.", "Beep. turn left 90 degrees."),
        ("type hello", 'say "hello"'),
        ("sya hello", 'say "hello"'),
        ("say fish and chips", 'say "fish and chips"'),
        ("go 1.000 mm", "go 1000 mm"),
        ("to zig, turn left 5 degrees quietly", "To zig, turn left 5 degrees"),
    ],
)
def test_best_suggestion_is_ranked_first(robot, line, expected):
    reply = robot.tell(line)
    assert (reply.status, reply.suggestions[:1]) == ("refused", [expected])
    assert robot.get_events("reply")[-1]["suggestions"] == reply.suggestions
    assert f"1. {expected}" in str(reply)


@pytest.mark.parametrize(
    "line",
    [
        "go to the kitchen",
        "build a tower on the left",
        "go around the table",
        "let me see a contest",
        "turn right to your three oclock",
    ],
)
def test_line_without_near_match_has_no_suggestions(robot, line):
    reply = robot.tell(line)
    assert (reply.status, reply.suggestions) == ("refused", [])
    assert "I can drive" not in reply.text
    assert not re.search("arms|recognise a contest", reply.text)


@pytest.mark.parametrize(
    ("answer", "x"), [("yes", 0.3), ("1", 0.3), ("the first", 0.3), ("no", 0), ("ok thanks", 0), ("2", 0)]
)
def test_suggestion_runs_only_when_confirmed(robot, answer, x):
    robot.tell("go forward 30 cm banana")
    robot.wait(5)
    robot.tell(answer)
    robot.wait()
    assert robot["x"] == x


@pytest.mark.parametrize("next_line", ["beep", "stop"])
def test_suggestion_expires_after_another_line(robot, next_line):
    robot.tell("go forward 30 cm banana")
    robot.do(next_line, None, "yes", None)
    assert robot["x"] == 0


def test_prohibited_command_is_not_suggested(robot):
    robot.do("never go backward")
    assert robot.tell("back up 30 cm banana").suggestions == []


def test_number_is_parsed_as_move_during_game(robot):
    robot.do("play tic tac toe", None)
    assert robot.tell("go forward 30 cm banana").suggestions == []
    robot.do("1", None)
    assert (robot["game"]["board"][0][0], robot["x"]) == ("X", 0)


def test_ambiguous_line_executes_one_parse_and_suggests_alternative(robot):
    reply = robot.do("go 20 cm and turn left 4 times", None)
    assert reply.suggestions == ["(go forward 20 cm, then turn left 90 degrees) 4 times"]
    assert robot["travelled"] == 0.2
    robot.do("yes", None)
    assert robot["travelled"] == 1


def test_last_unit_is_suggested_but_not_assumed(robot):
    assert robot.tell("go forward 3").suggestions == []
    robot.do("inches", None)
    reply = robot.tell("back up 2")
    assert (reply.status, reply.suggestions) == ("question", ["go backward 2 inches"])
    robot.do("yes", None)
    assert robot["x"] == pytest.approx(0.0254)


def test_retraction_stops_and_suggests_alternative_parse(robot):
    robot.do("go 20 cm and turn left 4 times", 0.5)
    reply = robot.do("no, that's not what I meant")
    assert not robot["moving"]
    assert reply.suggestions == ["(go forward 20 cm, then turn left 90 degrees) 4 times"]
    robot.do("come back", None)
    assert robot["x"] == pytest.approx(0, abs=1e-3)


def test_retraction_undoes_only_last_line(robot):
    robot.do("beep when you are stuck")
    robot.do("Lights on. Make it dark. To zig, beep. Blink when you see a line.", None)
    robot.do("that's not what I meant", None, "that's not what I meant", None)
    assert (len(robot["rules"]), robot["words"], any(robot["leds"].values())) == (1, [], False)
    assert robot.do("is it dark?").value is False


@settings(max_examples=150)
@given(st.sampled_from(COMMANDS), st.integers(0, 20), st.sampled_from(NOISE_WORDS), st.integers(0, 2))
def test_suggestions_are_valid_and_preserve_significant_tokens(command, index, noise_word, choice_index):
    line = insert_word(command, index, noise_word)
    with Session("open") as session:
        reply = session.tell(line)
        assume(reply.suggestions)
        assert len(reply.suggestions) <= 3
        for suggestion in reply.suggestions if reply.status == "refused" else ():
            tokens = {*SIGNIFICANT_TOKENS.findall(suggestion.replace("n't", " not"))}
            assert {*SIGNIFICANT_TOKENS.findall(line.replace("n't", " not"))} <= tokens
        number = 1 + choice_index % len(reply.suggestions)
        assert session.tell(str(number)).status in ("ok", "answer")


sentences = st.sampled_from(COMMANDS) | actions.map(format_action) | rules.map(format_rule)


@settings(max_examples=300)
@given(sentences, st.integers(0, 40), st.sampled_from(["left", "right", "7", "not", "don't", "never"]))
def test_inserting_side_number_or_negation_changes_ir(line, index, word):
    # Skip a `word` that is already in `line`, because the parser drops a repeated word as a disfluency.
    assume(word not in re.findall(r"[\w']+", line) and (original_ir := try_parse(line)))
    modified_line = insert_word(line, index, word)
    # Skip phrases whose IR does not change: those where "right" is not a side, and "spin left", as left is the default.
    assume(not re.search("right (back|ahead|behind|to (your|the) (left|right))|spin left", modified_line))
    assert try_parse(modified_line) != original_ir


@pytest.mark.parametrize(
    "line",
    [
        "turn down the volume",
        "raise your left hand",
        "you were right",
        "walk backwards to the door",
        "tell me a secret",
        "draw a giraffe",
        "never go faster",
    ],
)
def test_small_word_overlap_gives_no_suggestion(robot, line):
    reply = robot.tell(line)
    assert (reply.status, reply.suggestions) == ("refused", [])


def test_leading_right_suggests_turn(robot):
    reply = robot.do("Right, go forward 20 cm")
    assert reply.suggestions == ["turn right 90 degrees, then go forward 20 cm"]


@pytest.mark.parametrize("next_line", ["flibber", "is it dark?", "go forward 3"])
def test_retraction_applies_only_to_previous_line(robot, next_line):
    robot.do("beep when you are stuck")
    robot.tell(next_line)
    robot.do("that's not what I meant")
    assert len(robot["rules"]) == 1


def test_retraction_does_not_restore_unrelated_pen_state(robot):
    robot.do("draw a square", 1, "beep", "that's wrong", None)
    assert not robot["pen_down"]


def test_retraction_may_include_replacement_command(robot):
    robot.do("lights on", "that's not what I meant, turn left", None)
    assert (robot["heading"], any(robot["leds"].values())) == (90, False)
