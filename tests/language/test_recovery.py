"""Recovery never acts on a guess, definitions need an invitation, and refusals name their cause."""

import random
from functools import cache

import pytest
from support.grammar_sampling import sample_tokens

from nlrobot.ir.analysis.timing import is_open_ended
from nlrobot.ir.definitions import Procedure
from nlrobot.ir.statements import Command, InputCorrections, SmallTalk
from nlrobot.language.context import LineContext
from nlrobot.language.errors import RejectionError
from nlrobot.language.homophones import parse_transcript
from nlrobot.language.pipeline import parse_line
from nlrobot.language.rendering.summaries import format_as_input
from nlrobot.language.transcript_ranking import select_transcript

REMARKS = [
    "actually I need to go",
    "actually it's time to turn around",
    "actually we turn left here",
    "you can actually go back 2 steps",
    "it actually moves",
    "sorry, I have to go back a bit",
    "oops, that was right",
    "my dad can drive",
    "brb",
]


def parse_statements(line, context=None):
    """Return the statements that `line` runs, without corrections and small talk, or None if it is declined."""
    try:
        result = parse_line(line, context)
    except RejectionError:
        return None
    if not isinstance(result, list):
        return None
    return [statement for statement, _ in result if not isinstance(statement, InputCorrections | SmallTalk)]


@pytest.mark.parametrize("line", ["brb gotta go", "brb go back 20 cm", "gtg go", "idk turn left"])
def test_abbreviation_is_not_corrected_to_a_filler(line):
    with pytest.raises(RejectionError, match="which I don't know"):
        parse_line(line)


@pytest.mark.parametrize(
    ("line", "suggestion"),
    [
        ("go foward", "go forward"),
        ("keep truning left", "keep turning left"),
        ("draw a square. Actually go", "go forward"),
        ("go forward, no, backward", "go backward"),
        ("bep forever", "keep beeping"),
        ("no go more please", "go forward 10 cm"),
        ("no go back a bit", "go backward 10 cm"),
        ("go forward 30 cm and then actually turn left", "go forward 30 cm, then turn left"),
        ("tv turn left", "turn left 90 degrees"),
        ("turn go forward 20 cm", "go forward 20 cm"),
        ("Wall on the right? Turn left.", "whenever you see a wall to your right, turn left"),
    ],
)
def test_guess_needs_confirmation(robot, line, suggestion):
    reply = robot.tell(line)
    robot.wait(1)
    assert (reply.status, robot["travelled"], robot["turned"]) == ("question", 0, 0)
    assert [parse_statements(text) for text in reply.suggestions] == [parse_statements(suggestion)]
    assert robot.tell("yes").status == "ok"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("go foward 40 cm then trun left", "go forward 40 cm then turn left"),
        ("go foward until you see a wall", "go forward until you see a wall"),
        ("go forward 50 cm, actually turn left", "turn left"),
        ("turn left, no, can you turn right", "turn right"),
        ("turn left, no, face north", "face north"),
        ("tu turn uh turn left", "turn left"),
        ("no turn left 45 degrees", "turn left 45 degrees"),
        ("To get round it, turn right and go forward 30 cm", "turn right and go forward 30 cm"),
        ("To get past it, turn right", "turn right"),
        ("in order to get there, go forward 1 m", "go forward 1 m"),
    ],
)
def test_certain_interpretation_needs_no_confirmation(line, expected):
    assert parse_statements(line) == [statement for statement, _ in parse_line(expected)]


@cache
def sample_commands():
    """Return (line, statements) for accepted commands sampled from the grammar. Free text would absorb a remark."""
    rng, commands = random.Random(23), []
    while len(commands) < 100:
        tokens = sample_tokens("command", rng)
        line = " ".join(token.text for token in tokens)
        has_text = any(token.token_type in ("SAY", "TEXT", "LETTERS") for token in tokens)
        if len(line.split()) < 10 and not has_text and (statements := parse_statements(line)):
            commands.append((line, statements))
    return commands


def test_appended_remark_never_changes_the_action():
    rng = random.Random(23)
    for line, statements in sample_commands():
        extended_line = f"{line}{rng.choice(',.')} {rng.choice(REMARKS)}"
        assert parse_statements(extended_line) in (None, statements), extended_line


def test_recovered_action_is_never_endless():
    def is_endless(statements):
        return any(isinstance(statement, Command) and is_open_ended(statement.action) for statement in statements or ())

    endless_lines = [line for line, statements in sample_commands() if is_endless(statements)]
    assert len(endless_lines) > 10
    for line in endless_lines:
        word = max(line.split(), key=len)
        for variant in line.replace(word, word[:-1] + word[-2:], 1), f"blink, sorry, {line}":
            assert not is_endless(parse_statements(variant)), variant


def test_homophone_never_starts_an_endless_drive():
    assert parse_transcript("go foreword", LineContext()).question == 'Did you mean "go forward"?'
    assert isinstance(parse_transcript("go foreword 20 cm", LineContext()), list)


@pytest.mark.parametrize(
    "line",
    [
        "To get past the box, turn right and go forward 30 cm",
        "in order to get out, turn left",
        "To reach the door, go forward 1 m",
        "To make room, back up 20 cm",
        "heading = 90",
        "brightness = 50",
        "colour = red",
        "circle r=20",
        "square size=20",
        "beep f=440",
        "wait t=2",
    ],
)
def test_order_teaches_nothing(robot, line):
    assert robot.tell(line).status in ("question", "refused")
    robot.wait(1)
    assert not robot.lexicon


@pytest.mark.parametrize(
    ("line", "context"),
    [
        ('To "get past the box", turn right', LineContext()),
        ("To get past the box:\n    Turn right", LineContext()),
        ("here is how to get past the box: turn right", LineContext()),
        ("To get past the box, turn right", LineContext(in_list=True)),
    ],
)
def test_clear_invitation_defines_a_word(line, context):
    (definition,) = parse_statements(line, context)
    assert (type(definition), definition.name) == (Procedure, "get past the box")


@pytest.mark.parametrize(
    ("line", "expected", "unexpected"),
    [
        ("make it blue", "not what they mean together", "too soon"),
        ("show my program", "not what they mean together", "too soon"),
        ("Will", "on its own", "too soon"),
        ("Sam", 'say "help"', "too soon"),
        ("turn left when", "too soon", "I can drive"),
        ("turn right at the gap", 'lost at "gap"', "value"),
        ("go through the gap", "lost at", "value"),
        ("every time u turn left flash ur lights", "lost at", "value"),
        ("when the score gets to 3, beep", 'no value called "score"', "lost"),
        ("clap three times", '"clap", which I don\'t know', "I followed"),
        ("to zorb, frobble twice", '"frobble", which I don\'t know', "I followed"),
        ("can you make a sandwich", "I can't make food", "I can drive"),
        ("heading = 90", "is a reading", "I can drive"),
    ],
)
def test_refusal_names_the_cause(robot, line, expected, unexpected):
    reply = robot.tell(line)
    assert (reply.status, expected in reply.text, unexpected in reply.text) == ("refused", True, False), reply.text


@pytest.mark.parametrize(
    "line", ["bruh just turn around", "beep twice and open the door", "beep when you get to the edge", "turn write"]
)
def test_suggestion_is_canonical(robot, line):
    suggestions = robot.tell(line).suggestions
    assert suggestions
    assert [format_as_input(parse_statements(text)) for text in suggestions] == suggestions


def test_particle_is_not_suggested_as_a_direction(robot):
    assert "south" not in " ".join(robot.tell("if you get close to a wall slow down").suggestions)


@pytest.mark.parametrize(
    ("hypotheses", "expected"),
    [
        ([("Move over a bit, Sam.", 0.2), ("Move over a bit some.", 0.7)], False),
        ([("Back up 20 cm, man.", 0.8), ("Back up 20 cm, Dan.", 0.1)], False),
        ([("Move over a bit.", 0.9)], False),
        ([("Back up 20 cm.", 0.9)], True),
        ([("Say hello, Sam.", 0.9)], True),
    ],
)
def test_spoken_chatter_needs_confirmation(hypotheses, expected):
    ranked = sorted(hypotheses, key=lambda hypothesis: -hypothesis[1])
    assert select_transcript(ranked, LineContext(), expects_answer=False)[1] is expected
