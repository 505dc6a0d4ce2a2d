"""Simple steps parse up to the length limits; highly ambiguous input hits the work limit."""

import pytest

from nlrobot import limits
from nlrobot.ir.actions import get_children, walk_action
from nlrobot.language.context import LineContext
from nlrobot.language.errors import RejectionError, TooComplexError
from nlrobot.language.lexer.blocks import split_blocks
from nlrobot.language.parser.work_limit import WorkBudget
from nlrobot.language.pipeline import parse_line, parse_line_with_budget

STEPS = [
    "go forward 10 cm",
    "turn left 30 degrees",
    "say hello",
    "do a spin",
    "beep 3 times",
    "wait 1 second",
    "make a left turn",
    "blink",
    "run forward 1 m",
    "go forward until you see a wall",
]
NESTED_STEPS = ["Repeat 2 times:\n  If it is dark:\n   beep\n  Otherwise:\n   back up a bit"]


def build_max_text(prefix, steps, separator, max_length):
    """Append `steps` cyclically to `prefix`, up to `max_length` characters. Return the text and its step count."""
    text, step_count = prefix + steps[0], 1
    while len(extended_text := text + separator + steps[step_count % len(steps)]) <= max_length:
        text, step_count = extended_text, step_count + 1
    return text, step_count


def count_leaf_steps(text):
    (located_statement,) = parse_line(text)
    return sum(not get_children(step) for step in walk_action(located_statement.statement.action))


@pytest.mark.parametrize(
    ("heading", "steps", "leaves_per_step"),
    [
        ("To zip:", ["beep"], 1),
        ("Repeat 4 times:", STEPS, 1),
        ("Whenever you see a wall:", STEPS, 1),
        ("To zip:", NESTED_STEPS, 2),
    ],
)
def test_block_of_max_length_parses(heading, steps, leaves_per_step):
    text, step_count = build_max_text(f"{heading}\n ", steps, "\n ", limits.MAX_BLOCK_LENGTH)
    assert count_leaf_steps(text) == step_count * leaves_per_step


@pytest.mark.parametrize("separator", [", ", " and ", ", then ", ". "])
@pytest.mark.parametrize("steps", [["beep"], ["say cheese"], ["do a beep"], STEPS[:-1]], ids=lambda s: s[0])
def test_line_of_max_length_parses(steps, separator):
    text, step_count = build_max_text("", steps, separator, limits.MAX_LINE_LENGTH)
    assert count_leaf_steps(text) == step_count


@pytest.mark.parametrize(("prefix", "separator"), [("", " then "), ("To zip:\n ", "\n ")])
def test_parse_work_is_linear_in_step_count(prefix, separator):
    def measure_work(repeat_count):
        text = prefix + separator.join(STEPS * repeat_count)
        parse_line_with_budget(text, LineContext(), budget := WorkBudget(text))
        return budget.consumed

    assert measure_work(4) < 2.5 * measure_work(2)


def test_highly_ambiguous_line_exceeds_work_limit():
    with pytest.raises(TooComplexError):
        parse_line("go after " * 100 + "beep")


def test_error_at_end_of_long_block_is_reported():
    text, _ = build_max_text("To zip:\n ", STEPS, "\n ", 3000)
    with pytest.raises(RejectionError, match="xylophone"):
        parse_line(f"{text}\n xylophone")


@pytest.mark.parametrize(
    "heading", ["To hop:", "to hop", "Beep. To hop", "If dark,", "If dark: # why", "If dark：", "If dark ..."]
)
def test_heading_is_grouped_with_its_block(heading):
    assert list(split_blocks([heading, "  beep", "go"])) == [[heading, "  beep"], ["go"]]
