"""Table-driven parser tests. To cover a new phrasing, add an entry to sentences.yaml."""

from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest
import yaml

from nlrobot.ir.conditions import COLOURS
from nlrobot.ir.quantities import Quantity
from nlrobot.language import grammar_files
from nlrobot.language.builtin_procedures import load_builtin, load_builtin_sources
from nlrobot.language.context import LineContext
from nlrobot.language.errors import RejectionError
from nlrobot.language.parser.builders.registry import BUILDERS
from nlrobot.language.parser.completion import get_completions
from nlrobot.language.parser.grammar import get_grammar
from nlrobot.language.pipeline import parse_line

TABLE = yaml.load((Path(__file__).parent / "sentences.yaml").read_text(encoding="utf-8"), yaml.BaseLoader)


def normalize_ir(value):
    """Return `value` with quantities in base units, so that 1 m equals 100 cm."""
    if isinstance(value, Quantity):
        return value.dimension, round(value.base_value, 6)
    if is_dataclass(value):
        return type(value), [normalize_ir(getattr(value, f.name)) for f in fields(value) if f.compare]
    return [normalize_ir(element) for element in value] if isinstance(value, tuple) else value


def parse_normalized(line):
    result = parse_line(line, LineContext(top_speed_m_s=0.15))
    assert isinstance(result, list), result.question
    return [normalize_ir(located_statement.statement) for located_statement in result]


@pytest.mark.parametrize(
    ("canonical", "paraphrase"), [(plain, each) for plain, others in TABLE["same"].items() for each in others]
)
def test_paraphrase_parses_to_same_ir(canonical, paraphrase):
    assert parse_normalized(paraphrase) == parse_normalized(canonical)


def test_canonical_sentences_are_distinct():
    parses = [repr(parse_normalized(canonical)) for canonical in TABLE["same"]]
    assert len(set(parses)) == len(parses)


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [(line, "refused", words) for line, words in TABLE["refused"].items()]
    + [(line, "question", words) for line, words in TABLE["asked"].items()],
)
def test_unaccepted_line_gives_reason_and_has_no_effect(robot, line, status, message):
    initial_state = robot.state()
    reply = robot.tell(line)
    assert (reply.status, message in reply.text) == (status, True), reply.text
    robot.wait(1)
    assert robot.state() == initial_state | {"t": 1}
    assert [event["event"] for event in robot.events] == ["reply"]


@pytest.mark.parametrize("line", TABLE["refused"])
def test_rejection_offers_only_valid_suggestions(make_robot, line):
    reply = make_robot().tell(line)
    for suggestion in reply.suggestions + reply.text.split("Try: ")[1:]:
        assert make_robot().tell(suggestion).status in ("ok", "answer")


@pytest.mark.parametrize(
    ("question", "answer", "key", "expected"),
    [
        ("go forward 3", "feet", "x", 0.9144),
        ("go forward 3", "um, seconds please", "x", 0.45),
        ("go forward 3", "30 cm", "x", 0.3),
        ("go forward 3", "never mind", "x", 0),
        ("go forward 3", "turn left", "heading", 90),
        ("turn write", "yes", "heading", -90),
        ("turn write", "no", "heading", 0),
        ("turn 45 degrees", "to the right", "heading", -45),
        ("turn left then right 30 degrees", "1", "heading", 0),
        ("turn left then right 30 degrees", "the second one", "heading", 60),
        ("fd 30 rt 90 fd 20", "cm", "y", -0.2),
    ],
)
def test_short_answer_resolves_clarification(robot, question, answer, key, expected):
    assert robot.tell(question).status == "question"
    robot.do(answer, None)
    assert robot[key] == pytest.approx(expected)


def test_missing_arguments_are_requested_in_order(robot):
    statuses = [robot.tell(line).status for line in ("go 3 and turn", "degrees", "feet", "left")]
    robot.wait()
    assert statuses == ["question", "question", "question", "ok"]
    assert (robot["x"], robot["heading"]) == pytest.approx((0.9144, 90))


def test_clarification_expires_after_another_line(robot):
    robot.tell("go forward 3")
    robot.do("beep")
    assert robot.tell("feet").status == "refused"


@pytest.mark.parametrize(
    ("prefix", "included_word", "excluded_word"),
    [
        ("", "turn", "metres"),
        ("go for", "forward", "forget"),
        ("go forward 3 ", "metres", "wall"),
        ("beep whenever you see a ", "wall", "seconds"),
        ("is there a wall in ", "front", "beep"),
        ("Beep. Switch to the M", "maze", "move"),
    ],
)
def test_completions_match_grammar(prefix, included_word, excluded_word):
    candidates = get_completions(prefix).words
    assert included_word in candidates
    assert excluded_word not in candidates


def test_invalid_prefix_has_no_completions():
    assert get_completions("fly to the ").words == get_completions('say "open ').words == []


def test_grammar_uses_every_builder_and_terminal():
    productions = [production for group in get_grammar().productions.values() for production in group]
    assert set(BUILDERS) <= {production.name for production in productions}
    assert all(production.name in BUILDERS for production in productions if production.name != production.origin)
    assert all(production.expansion for production in productions)
    used_symbols = {symbol for production in productions for symbol in production.expansion}
    assert get_grammar().terminals - used_symbols == {"FILLER"}


def test_absolute_speed_becomes_fraction_of_top_speed():
    (located_statement,) = parse_line("go at 10 cm a second", LineContext(top_speed_m_s=0.4))
    assert located_statement.statement.action.speed == 0.25
    with pytest.raises(RejectionError, match="up to 100%, 8 cm a second"):
        parse_line("go at 10 cm a second", LineContext(top_speed_m_s=0.08))
    with pytest.raises(RejectionError, match="don't know my top speed"):
        parse_line("go at 10 cm a second")


def test_builtin_procedure_names_match_grammar():
    grammar_names = {
        *grammar_files.load_table("definitions")["ACTION_WORD"],
        *grammar_files.load_table("tempo_and_keys")["ACTION_WORD"],
    }
    verbs = grammar_files.load_table("vision")["PURSUE"].keys() - {"go to"}
    grammar_names |= {f"{verb} something {colour}" for verb in verbs for colour in COLOURS}
    assert (
        load_builtin_sources().keys()
        == grammar_names | grammar_files.load_table("tempo_and_keys")["READY_RULES"].keys()
    )
    assert [load_builtin(name).name for name in load_builtin_sources()] == [*load_builtin_sources()]
