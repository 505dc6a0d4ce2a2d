"""Tests for the display-only renderings of the IR, which are never parsed."""

import pytest
from support.strategies import LEXICON

from nlrobot.ir.conditions import Fact, FactTest
from nlrobot.language.context import LineContext
from nlrobot.language.pipeline import parse_line
from nlrobot.language.rendering.actions import format_brief_rule, format_past_action
from nlrobot.language.rendering.conditions import format_condition


def parse_single(line):
    return parse_line(line, LineContext(LEXICON))[0].statement


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("go back 5 cm", "went backward 5 cm"),
        ("keep turning left", "turned left"),
        ("stop", "stopped"),
        ('say "it is I"', 'said "it is I"'),
        ("pen down", "lowered my pen"),
        ("face north", "faced north"),
        ("wiggle", 'did "wiggle"'),
    ],
)
def test_action_renders_in_past_tense(command, expected):
    assert format_past_action(parse_single(command).action) == expected


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        (FactTest(Fact.WALL_LEFT), "I saw a wall to my left"),
        (FactTest(Fact.LINE, False), "I didn't see a line"),
        (FactTest(Fact.STUCK), "I was stuck"),
        (FactTest(Fact.BATTERY_LOW, False), "my battery was not low"),
    ],
)
def test_condition_renders_in_past_tense(condition, expected):
    assert format_condition(condition, first_person=True, past_tense=True) == expected


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("turn right when you see a wall on your left", "wall left → turn right"),
        ("while it is dark and you don't see a line, beep", "while dark and no line → beep"),
        ("blink every 2 seconds", "every 2 seconds → blink your lights"),
    ],
)
def test_rule_summary(rule, expected):
    assert format_brief_rule(parse_single(rule)) == expected
