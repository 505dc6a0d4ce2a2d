"""Seeded property tests of the parser and the control loop."""

import re
from pathlib import Path

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from support.strategies import LEXICON, actions, grammar_phrases, rules

from nlrobot import Session
from nlrobot.ir.analysis.resources import get_used_resources
from nlrobot.language.lexer.tokenizer import split_sentences
from nlrobot.language.rendering.actions import format_action, format_rule_sentence
from nlrobot.language.rendering.definitions import format_definition

_TABLE = yaml.safe_load((Path(__file__).parent / "sentences.yaml").read_text(encoding="utf-8"))
# Exclude multi-sentence commands, because a negation applies only to the first sentence.
COMMANDS = [each for row in _TABLE["same"].values() for each in row if not re.search(r"[.!?;] ", each)]
fragments = grammar_phrases() | st.sampled_from(["go", "turn", "left", "and", "2", "1e9", "0", "(", ")"])


def make_session(world):
    session = Session(world)
    for definition in LEXICON:
        assert session.tell(format_definition(definition)).status == "ok"
    return session


@settings(max_examples=70)
@given(actions)
def test_negated_generated_command_never_moves_robot(action):
    with make_session("open") as session:
        session.tell(f"don't {format_action(action)}")
        session.wait(1)
        assert session.state()["travelled"] == session.state()["turned"] == 0


@settings(max_examples=250)
@given(st.lists(st.text() | st.lists(fragments, max_size=7).map(" ".join), min_size=1, max_size=3))
def test_arbitrary_text_never_raises(lines):
    with Session() as session:
        for line in lines:
            reply = session.tell(line)
            assert reply.status in ("ok", "answer", "question", "refused")
            assert reply.text
            session.wait(0.2)


non_camera_actions = actions.filter(lambda action: "camera" not in get_used_resources(action))


@settings(max_examples=40)
@given(
    st.lists(rules.filter(lambda rule: "camera" not in get_used_resources(rule.action)), max_size=4), non_camera_actions
)
def test_stop_overrides_all_rules(rule_list, action):
    with make_session("maze") as session:
        for line in [*map(format_rule_sentence, rule_list), format_action(action)]:
            session.tell(line)
            session.wait(1)
        session.tell("stop")
        stopped_state = session.state()
        session.tell("put a wall in front of you")
        session.tell("make it dark")
        session.wait(3)
        assert not stopped_state["moving"]
        assert session.state()["travelled"] == stopped_state["travelled"]
        assert session.state()["turned"] == stopped_state["turned"]


@settings(max_examples=150)
@given(
    st.sampled_from([order for order in COMMANDS if len(split_sentences(order)) == 1]),
    st.sampled_from(["don't", "Do not", "please never", "dont"]),
)
def test_negated_natural_command_never_moves_robot(command, negation):
    with Session("open") as session:
        session.tell("go forward 1 cm")
        session.wait()
        session.tell(f"{negation} {command}")
        session.wait(1)
        assert (session.state()["travelled"], session.state()["turned"]) == (0.01, 0)
