"""Every content word reaches the IR, or the line is rejected."""

import random

import pytest
from support.grammar_sampling import get_patterns_by_value, sample_token, sample_tokens
from support.strategies import LEXICON

from nlrobot.ir.actions import Beep, Repeat, Side, Turn
from nlrobot.ir.expressions import RandomValue
from nlrobot.ir.quantities import Quantity
from nlrobot.ir.statements import Command
from nlrobot.language.context import LineContext
from nlrobot.language.errors import RejectionError
from nlrobot.language.parser.builders.context import Step
from nlrobot.language.parser.builders.registry import BUILDERS
from nlrobot.language.parser.work_limit import WorkBudget
from nlrobot.language.pipeline import parse_line, parse_line_with_budget
from nlrobot.language.rendering.actions import format_action

ROOT_SYMBOLS = ("motion", "motion", "_action", "_action", "wrapped", "tail", "prefix_rule", "postfix_rule", "request")
# No two values of one of these token types mean the same.
CONTENT_TYPES = {"NUMBER", "FIGURE", "SIDE", "DIRECTION", "COMPASS", "SPEED", "UNIT", "COLOUR", "ORDINAL", "GAUGE"}
CONTENT_TYPES |= {"VALUE", "QUOTED", "TEXT", "LETTERS", "ON_OFF", "PAIR", "FUNCTION", "RELATION"}
NEGATION_TYPES = {"NOT", "NONE", "DONT"}
DELETABLE_TYPES = NEGATION_TYPES | {"AND_A_HALF", "NUMBER", "FIGURE", "COMPASS", "COLOUR", "VALUE"}
EXEMPT_TYPES = {"INSTEAD_OF", "YEARS_OLD", "I_AM"}  # a replaced step and an age are rightly not in the IR


def try_parse(tokens):
    """Return the statements for `tokens`, or None if they are rejected or need clarification."""
    line = " ".join(token.text for token in tokens)
    try:
        result = parse_line_with_budget(line, LineContext(LEXICON), WorkBudget(line))
    except RejectionError:
        return None
    return [statement for statement, _ in result] if isinstance(result, list) else None


def iter_mutations(tokens, rng):
    """Yield `tokens` with one content word changed or deleted, for each content word."""
    for index, token in enumerate(tokens):
        if token.token_type in CONTENT_TYPES and len(get_patterns_by_value(token.token_type)) > 1:
            yield [*tokens[:index], sample_token(token.token_type, rng, token.value), *tokens[index + 1 :]]
        if token.token_type in DELETABLE_TYPES:
            yield [*tokens[:index], *tokens[index + 1 :]]


def find_unnoticed_mutations(seed, sentence_count):
    """Return the (sentence, mutation) pairs with the same IR, among `sentence_count` accepted random sentences."""
    rng, pairs = random.Random(seed), []
    while sentence_count:
        tokens = sample_tokens(rng.choice(ROOT_SYMBOLS), rng)
        mutations = [*iter_mutations(tokens, rng)]
        # A repeated word or a second negation may rightly be redundant.
        content_words = [
            "not" if token.token_type in NEGATION_TYPES else token.text
            for token in tokens
            if token.token_type in CONTENT_TYPES | DELETABLE_TYPES
        ]
        is_exempt = len({*content_words}) < len(content_words) or any(
            token.token_type in EXEMPT_TYPES or "#" in token.text for token in tokens
        )
        if len(tokens) <= 8 and mutations and not is_exempt and (expected := try_parse(tokens)):
            sentence_count -= 1
            pairs += [(tokens, mutation) for mutation in mutations if try_parse(mutation) == expected]
    return [tuple(" ".join(token.text for token in tokens) for tokens in pair) for pair in pairs]


@pytest.mark.parametrize("seed", range(2))
def test_changing_or_deleting_a_content_word_changes_the_ir(seed):
    assert find_unnoticed_mutations(seed, 80) == []


@pytest.mark.parametrize(
    ("rule_name", "faulty_builder", "line", "dropped_text"),
    [
        ("motion", lambda _: Step(Turn(Side.LEFT)), "beep, then turn left", "left"),
        ("repeat_step", lambda context: context.get_first(Step), "blink 3 times", "3"),
        ("step_at_speed", lambda context: context.get_first(Step), "slowly (turn left)", "slowly"),
        ("detection_test", lambda context: context.conditions[0], "beep when you never see a wall", "never"),
        ("say", lambda _: Step(Beep()), "say good night", "good night"),
    ],
)
def test_builder_that_drops_a_content_word_is_rejected(monkeypatch, rule_name, faulty_builder, line, dropped_text):
    monkeypatch.setitem(BUILDERS, rule_name, faulty_builder)
    with pytest.raises(RejectionError, match=f'what to do with "{dropped_text}"'):
        parse_line(line)


def test_article_after_a_note_is_not_the_note_a():
    action = Repeat(Beep(0.15, 130.81), RandomValue(Quantity(1), Quantity(5)))
    assert parse_line(format_action(action))[0].statement == Command(action)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("move forward once", "go forward 20 cm"),
        ("back up 1 time", "go backward 20 cm"),
        ("repeat 1 times: go forward", "go forward 20 cm"),
        ("go north just once", "face north, then go forward 20 cm"),
        ("go in circles twice", "drive two circles"),
        ("when you see a wall, turn left once", "when you see a wall, turn left 90 degrees"),
        ("when you see a wall, wander just this once", "the next time you see a wall, wander"),
        ("one right turn", "turn right 90 degrees"),
        ("two right turns", "turn right 180 degrees"),
        ("make 3 left turns", "turn left 270 degrees"),
        ("make a 45 left turn", "turn left 45 degrees"),
        ("go backwards once more", "go backward 20 cm"),
        ("turn on only your left light", "turn off your centre and right lights, then turn on your left light"),
        ("turn 5 left", "turn left 5 degrees"),
        ("one spin", "spin"),
        ("right 1", "turn right 1 degree"),
        ("draw two half circles", "draw a semicircle and a semicircle"),
        ("draw a staircase with 8 steps", "draw 8 stairs"),
        ("draw a 4 step staircase 40 cm high", "draw 4 stairs, each 10 cm"),
        ("draw a rectangle 20 cm high and 40 cm wide", "draw a 40 by 20 cm rectangle"),
        ("go forward some", "go forward a bit"),
        ("go forward until you have gone forward 30 cm", "go forward 30 cm"),
        ("take 3 photos, 2 seconds apart", "take a photo every 2 seconds 3 times"),
        ("let z be the remainder of 10 / 3", "let z be 10 mod 3"),
        ("the lights are off?", "are your lights off?"),
        ("say good morning Mrs. Beep", 'say "good morning Mrs. Beep"'),
        ("say at 5 p.m. go home", 'say "at 5 p.m. go home"'),
        ("wait 500 ms. Turn left", "wait 500 ms; turn left"),
    ],
)
def test_line_means_the_same_as(line, expected):
    assert [statement for statement, _ in parse_line(line)] == [statement for statement, _ in parse_line(expected)]


@pytest.mark.parametrize(
    "line",
    [
        "wander once",
        "follow the line twice",
        "take one left",
        "two turns",
        "turn two right",
        "draw a star 3",
        "when it is very bright, beep",
        "draw a spiral with 4 steps",
        "what is the average brightness?",
        "go forward until you have gone back 30 cm",
        "go forward a",
        "do the lights",
        "do anything",
        "the lights",
        "when your lights are off, beep",
        "five minutes left",
        "ur right",
        "you go really fast",
        "say nothing",
        "say the 6 times table",
    ],
)
def test_line_with_an_unrepresentable_word_does_nothing(robot, line):
    assert robot.tell(line).status in ("refused", "question")


def test_three_stairs_match_the_challenge(robot):
    robot.do("draw 3 stairs", None)
    assert (robot["x"], robot["y"], robot["travelled"]) == pytest.approx((0.6, 0.6, 1.2), abs=1e-3)


@pytest.mark.parametrize("steps", ["turn away from it", "back up 5 cm and turn away"])
@pytest.mark.parametrize("heading", [-50, 50])
def test_turn_away_turns_from_the_side_that_sees_the_wall(make_robot, steps, heading):
    robot = make_robot({"size": [2, 4], "robot": {"at": [1.5, 2], "heading": heading}})
    robot.do(f"if there is an obstacle, {steps}", "go forward", 8)
    assert robot["collisions"] == 0
    assert robot["heading"] / heading > 1  # further in the same direction, away from the wall


@pytest.mark.parametrize("condition", ["something is too close", "you get too close to a wall", "a wall is very near"])
def test_too_close_is_a_distance_on_a_robot_with_a_distance_sensor(condition):
    context = LineContext(has_distance_sensor=True)
    expected = parse_line("when the distance ahead is less than 5 cm, back up", context)
    assert parse_line(f"when {condition}, back up", context) == expected


def test_place_name_with_a_determiner_gets_no_article(robot):
    assert '"go to my house"' in robot.do("remember this place as my house").text


def test_bracketed_number_is_an_expression(robot):
    assert robot.do("what is (1)").value == 1
