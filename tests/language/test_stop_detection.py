"""Tests that a stop cue stops the robot, unless the entire line parses as a different statement."""

from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from support.strategies import grammar_phrases

from nlrobot import Session
from nlrobot.language import stop_detection
from nlrobot.language.parser.grammar import get_grammar

TICK_S = 0.05
PANIC_LINES = yaml.safe_load(Path(__file__).with_name("panic_lines.yaml").read_bytes())


@pytest.fixture
def driving(robot):
    robot.do("go forward", 1)
    return robot


def assert_stops(session, line):
    """Assert that `session` accepts `line` and that the robot does not move afterwards. Return the reply."""
    pose = [session.state()[key] for key in ("x", "y", "heading")]
    reply = session.tell(line)
    session.wait(TICK_S)
    assert (reply.status, session.state()["moving"]) == ("ok", False), reply.text
    session.wait(1)
    assert [session.state()[key] for key in ("x", "y", "heading")] == pose
    return reply


@pytest.mark.parametrize("line", PANIC_LINES)
def test_emergency_stop_line_stops_moving_robot(driving, line):
    assert assert_stops(driving, line).text.count("Stopped") == 1


@pytest.mark.parametrize("line", ["don't, stop blarg", "Bus! Stop", "never. Stop, blorp"])
def test_punctuation_splits_an_exception(driving, line):
    assert_stops(driving, line)


@pytest.mark.parametrize(
    "line",
    ["please " * 40 + "stop", "stop " * 40, "blorp " * 100 + "stop", "stop " + "x" * 100_000],
    ids=lambda line: line[:20],
)
def test_long_line_with_stop_word_stops_robot(driving, line):
    assert_stops(driving, line)


@st.composite
def stop_words(draw):
    word = draw(st.sampled_from(["stop", "halt", "freeze", "abort", "cancel", "wait"]))
    index = draw(st.integers(0, len(word) - 1))
    variants = [word, word.upper(), word * 2, " ".join(word), f"{word}!!"]
    variants.append(word[:index] + word[index] * 3 + word[index:])
    return draw(st.sampled_from([*variants, "stop"[: index % 4] + "q" + "stop"[index % 4 :]]))


unknown_words = st.lists(
    st.text("abcdefghijklmnopqrstuvwxyzéß", min_size=2, max_size=9).filter(
        lambda word: word not in get_grammar().vocabulary
    ),
    max_size=5,
)


@settings(max_examples=200)
@given(unknown_words, stop_words(), unknown_words, st.sampled_from([" ", ", ", ". ", "! "]))
def test_stop_word_among_unknown_words_stops_within_one_tick(prefix_words, stop_word, suffix_words, separator):
    with Session("open") as session:
        session.tell("go forward")
        session.wait(0.2)
        assert_stops(session, separator.join([*prefix_words, stop_word, *suffix_words]))


@settings(max_examples=150)
@given(
    st.lists(grammar_phrases("FILLER", "OPENER"), max_size=2),
    grammar_phrases("STOP"),
    st.lists(st.sampled_from(["wrong way", "other way", "left", "right", "back", "no", "watch out"]), max_size=2),
    st.sampled_from([", ", ". ", "! "]),
)
def test_stop_without_motion_verb_starts_no_motion(prefix_words, stop_word, suffix_words, separator):
    with Session("open") as session:
        session.tell("go forward")
        session.wait(0.2)
        assert_stops(session, separator.join([" ".join([*prefix_words, stop_word]), *suffix_words]))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("if it gets dark, stop", "Rule 1: whenever it is dark, I'll stop."),
        ("if you see a wall stpo", "Rule 1: whenever I see a wall, I'll stop."),
        ("beep when there is no line", "Rule 1"),
        ("don't crash", "Rule 1"),
        ("stop after 20 cm", "I'll stop once I have gone 20 cm more."),
        ("go forward 1 m and stop", "I'll go forward 1 metre, then stop."),
        ("stop beeping", "I won't beep."),
        ("don't stop", "I won't stop."),
        ("never stop", "I can't promise that"),
        ('say "stop"', "I'll say"),
        ("pitstop means wait 2 seconds then beep", "pitstop"),
        ("did you stop?", "No, I didn't stop."),
        ("why didn't you stop?", 'busy with your order "go forward"'),
        ("what does stop mean?", "I'll stop"),
        ("good job!!", ""),
        ("TURN LEFT!", "I'll turn left"),
        ("wait a second", "I'll wait 1 second."),
        ("what are you doing?", "go forward"),
        ("help", "plain English"),
        ("no, left", "I'll turn left"),
        ("I don't know what a flurb is", "got lost"),
        ("go to the top shelf", "got lost"),
        ("turn left 1 degree, " * 20 + "and stop", "then stop"),
    ],
    ids=lambda text: text[:30],
)
def test_line_with_non_stop_parse_does_not_stop_robot(driving, line, expected):
    assert expected in driving.tell(line).text
    driving.wait(TICK_S)
    assert driving["moving"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("stp", 'I read "stp" as "stop". Stopped.'),
        ("omg stop ur gonna crash", 'Stopped. I didn\'t follow "omg" or "ur gonna crash".'),
        ("too far!", 'Stopped. I took "too far!" as a stop. To go on, say "carry on".'),
        ("why won't you stop?", 'Stopped. I was still busy with your order "go forward".'),
    ],
)
def test_reply_reports_unparsed_text_and_stop_is_resumable(robot, line, expected):
    robot.do("stop", "go forward", 1)
    assert assert_stops(robot, line).text == expected
    robot.do("carry on", TICK_S)
    assert robot["moving"]


def test_explicit_command_after_stop_is_executed(driving):
    driving.do("stop, then turn left", None)
    assert (driving["heading"], driving["moving"]) == (90, False)


@pytest.mark.parametrize("line", ["basta", "bsata", "omg basta", "red alert you flurb"])
def test_user_defined_stop_procedure_is_stop_cue(robot, line):
    robot.do("basta means stop", "to red alert, stop and beep", "go forward", 1)
    assert_stops(robot, line)


def test_stop_cue_cancels_pending_steps(robot):
    robot.do("wait 2 seconds, then go forward 1 m", 1, "oh no", 5)
    assert robot["travelled"] == 0


def test_stop_word_suspends_motion_rules(robot):
    robot.do("go forward whenever it is dark")
    assert robot.tell("no flurb").status == "refused"
    robot.do("omg stop", "make it dark", 1)
    assert robot["travelled"] == 0


def test_stop_cue_among_unknown_words_is_rejected_when_idle(robot):
    assert robot.tell("stop at the flurb").status == "refused"
    assert robot.tell("stp").text.endswith("Stopped.")


def test_no_answers_pending_question_unless_exclaimed(driving):
    assert driving.tell("go to the top shelf").suggestions
    assert (driving.tell("no").text, driving["moving"]) == ("OK.", True)
    driving.tell("go to the top shelf")
    assert_stops(driving, "no!")


def test_line_without_stop_cue_is_parsed_once(driving, monkeypatch):
    monkeypatch.setattr(stop_detection, "parse_line_with_budget", None)
    assert driving.do("beep whenever you see a wall").status == "ok"
