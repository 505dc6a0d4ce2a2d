"""Tests that each rule in the parser's decision lists affects the parse of that rule's example."""

import pytest

from nlrobot.language.builtin_procedures import load_builtin
from nlrobot.language.lexer.tokenizer import split_sentences
from nlrobot.language.parser.builders.actions.chains import CHAIN_RULES
from nlrobot.language.parser.builders.context import ParserEnvironment
from nlrobot.language.parser.builders.postfix_rules import POSTFIX_RULES
from nlrobot.language.parser.costs import Cost
from nlrobot.language.parser.parse import parse_sentence


def parse_outcome(text):
    """Return the best parses of `text`, and the alternatives that would be suggested."""
    (sentence,) = split_sentences(text)
    parse_result = parse_sentence(sentence, ParserEnvironment(get_builtin=load_builtin))
    near_candidates = parse_result.get_near_candidates(Cost.WEAK_PENALTY) if parse_result.candidates else []
    alternatives = [candidate.values for candidate in near_candidates if candidate.is_alternative]
    return [(candidate.values, str(candidate.rejection)) for candidate in parse_result.candidates], alternatives


@pytest.mark.parametrize(
    ("decision_list", "rule"),
    [
        pytest.param(decision_list, rule, id=rule.apply.__name__)
        for decision_list in (CHAIN_RULES, POSTFIX_RULES)
        for rule in decision_list.rules
    ],
)
def test_example_parses_differently_without_its_rule(decision_list, rule, monkeypatch):
    outcome = parse_outcome(rule.example)
    assert rule.rejects or outcome[0]
    monkeypatch.setattr(
        decision_list, "rules", [other_rule for other_rule in decision_list.rules if other_rule is not rule]
    )
    assert parse_outcome(rule.example) != outcome
