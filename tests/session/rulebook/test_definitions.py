"""User-defined procedures, conditions and synonyms, and saving and loading them."""

import itertools
from pathlib import Path

import pytest

from nlrobot import limits
from nlrobot.language.parser import grammar
from nlrobot.language.parser.completion import get_completions

WIGGLE = "to wiggle, turn left 30 degrees and turn right 30 degrees"
HOP = "to hop a distance, go forward that distance and beep"
TRAPPED = "you are trapped when you see a wall on both sides"
DEFINITIONS = (WIGGLE, HOP, TRAPPED, "port means left", "to dance, wiggle twice and hop 10 cm")
FACING_WALL = {"size": [4, 2], "robot": {"at": [3.8, 1]}}


@pytest.mark.parametrize(
    ("line", "key", "expected"),
    [
        ("dance", "turned", 120),
        ("could you do a wiggle please", "turned", 60),
        ("wigle", "turned", 60),
        ("wiggle slowly", "t", 1.1),
        ("hop 1 foot, then turn port", "x", 0.3048),
        ("turn port after hopping 5 cm", "heading", 90),
        ("go 10 cm, then if you are not trapped, wiggle", "turned", 60),
        ("don't wiggle", "turned", 0),
    ],
)
def test_definitions_work_like_builtins(robot, line, key, expected):
    robot.do(*DEFINITIONS, line, None)
    assert robot[key] == pytest.approx(expected)


def test_named_condition_works_in_query_and_rule(make_robot):
    robot = make_robot(FACING_WALL)
    assert robot.do(TRAPPED, "are you trapped?").value is True
    robot.do("back up 30 cm whenever you are trapped", 3)
    assert (robot["x"], robot.do("are you trapped?").value) == (3.5, False)


def test_missing_argument_is_requested(robot):
    robot.do(HOP)
    assert robot.tell("hop").text == "How far should I hop?"
    robot.do("20 cm", None)
    assert robot["x"] == 0.2


def test_redefinition_updates_callers_until_undone(robot):
    robot.do(*DEFINITIONS, "wiggle whenever it is dark", "to wiggle, turn left 5 degrees", "dance", None)
    assert robot["turned"] == 10
    robot.do("undo", "dance", None)
    assert robot["turned"] == 130


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("to wiggle, dance", "circular"),
        ("forget wiggle", 'for "dance"'),
        ("forget trapped", "for rule 1"),
        ("wiggle means you see a wall", "same kind of word"),
        ("wiggle 20 cm", "takes no amount"),
    ],
)
def test_change_that_breaks_dependants_is_rejected(robot, line, message):
    robot.do(*DEFINITIONS, "beep when you are trapped")
    initial_listing = robot.do("list my words").text
    reply = robot.tell(line)
    assert (reply.status, message in reply.text) == ("refused", True), reply.text
    assert robot.do("list my words").text == initial_listing


def test_exponential_expansion_hits_step_limit(robot):
    names = [f"z{letter}z" for letter in "abcdefghijkl"]
    robot.do("to zaz, beep")
    replies = [robot.tell(f"to {caller}, {callee} and {callee}") for callee, caller in itertools.pairwise(names)]
    rejection = next(reply for reply in replies if reply.status == "refused")
    assert f"{limits.MAX_EXPANDED_STEPS:,} steps" in rejection.text


def test_procedure_can_be_shown_and_deleted(robot):
    assert robot.do(HOP, "what does hop mean?").text.startswith("To hop a distance, go forward")
    robot.do("forget hop")
    assert robot.tell("hop 20 cm").status == "refused"


def test_completion_includes_definitions(robot):
    robot.do(*DEFINITIONS)
    assert get_completions("beep and wig", robot.lexicon).words == ["wiggle"]
    assert "trapped" in get_completions("beep when you are tr", robot.lexicon).words


def test_definition_does_not_rebuild_parser(robot, monkeypatch):
    tables = grammar.get_grammar()
    sizes = len(tables.vocabulary), sum(map(len, tables.productions.values()))
    monkeypatch.setattr(grammar, "load_grammar", None)
    robot.do(*DEFINITIONS, "dance")
    assert grammar.get_grammar() is tables
    assert (len(tables.vocabulary), sum(map(len, tables.productions.values()))) == sizes


def test_saved_definitions_round_trip(make_robot):
    source_robot, target_robot = make_robot(), make_robot()
    source_robot.do(*DEFINITIONS, "call this place the garage", "dance when you are trapped", "save to mine.txt")
    target_robot.do("load mine.txt", None)
    assert (target_robot.lexicon, target_robot["rules"]) == (source_robot.lexicon, source_robot["rules"])


def test_nested_script_blocks_execute(robot):
    Path("blocks.txt").write_text(
        "To box a distance:\r\n\tRepeat 4 times:\r\n\t\tgo that distance\r\n\r\n"
        "\t\t# a corner\r\n\t\tturn left\r\n\tIf it is dark:\r\n\t\tblink\r\n"
        "\tOtherwise:\r\n\t\tbeep\r\nbox 10 cm\r\n",
        newline="",
    )
    robot.do("load blocks.txt", None)
    assert (robot["travelled"], robot["turned"], len(robot.get_events("beep"))) == (0.4, 360, 1)


def test_syntax_error_in_block_reports_line_and_column(robot):
    Path("bad.txt").write_text("beep\nTo box:\n    turn left\n    go banana\n")
    assert "bad.txt:4:8: " in robot.tell("load bad.txt").text


def test_definition_without_body_is_rejected(robot):
    robot.do("to deliver, beep")
    assert robot.tell("learn the word deliver").status == "refused"
    assert robot["words"] == ["deliver"]
