"""Builders for questions about past actions: "why did you ...", "did you ..."."""

from dataclasses import dataclass

from nlrobot.ir.actions import LEDS, Action, Beep, Blink, Drive, Say, SetLights, Side, Stop, TakePicture, Turn
from nlrobot.ir.conditions import GAME_RESULTS, Fact, get_facts, is_sensed_event
from nlrobot.ir.statements import AskDid, AskWhy, Command, PastAspect
from nlrobot.language.lexer.phrase_trie import Tag
from nlrobot.language.parser.builders.context import (
    BuildContext,
    PreferredParse,
    StatementList,
    Step,
    StepForm,
    WeightedParse,
    builder,
    make_statements,
)
from nlrobot.language.parser.builders.rules import ParsedRuleSelector
from nlrobot.language.parser.costs import Cost

_PAST_TENSE_WORDS = frozenset(
    {"did", "saw", "seen", "been", "crashed", "bumped", "collided", "hit", "crossed", "passed", "touched"}
)
_PAST_ACTIONS: dict[str, Action | None] = {
    "anything": None,
    "turn": Turn(None),
    "move": Drive(backward=None),
    "reverse": Drive(backward=True),
    "stop": Stop(),
    "beep": Beep(),
    "say": Say(""),
    "lights": SetLights(LEDS, True),
    "blink": Blink(LEDS),
    "picture": TakePicture(),
}


@dataclass(frozen=True, slots=True)
class PastAction:
    action: Action | None


@builder
def build_past_action(context: BuildContext) -> WeightedParse | None:
    name = context.get_value("DEED")
    if context.has_token("SIDE") and name not in ("turn", "move"):
        return None
    action = Turn(Side(context.get_value("SIDE")), default_deg=90) if context.has_token("SIDE") else _PAST_ACTIONS[name]
    return WeightedParse(
        PastAction(action), Cost.BONUS
    )  # The negative cost ranks this parse above the parse as a step.


def _extract_action(context: BuildContext) -> Action | None:
    child = context.find_first(PastAction) or context.find_first(Step)
    return child.action if child else None


@builder
def build_ask_why(context: BuildContext) -> StatementList | PreferredParse | None:
    text = " ".join(context.texts)
    if "why do not we" in text:
        return None  # Reject "why don't we", which introduces a suggestion and not a question.
    selection, step, negation_count = (
        context.find_first(ParsedRuleSelector),
        context.find_first(Step),
        len(context.get_values("NOT")),
    )
    if "why do not you" in text and step and getattr(step.action, "quantity", None):
        return None
    if negation_count > 1 or (step and step.form is StepForm.VERBLESS and not isinstance(step.action, Turn)):
        return None
    action = _extract_action(context)
    question = make_statements(AskWhy(selection.selector if selection else action, happened=not negation_count))
    may_be_command = "why do not you" in text and action and not context.is_question
    return PreferredParse(question, make_statements(Command(action))) if may_be_command and action else question


@builder
def build_ask_why_crashed(context: BuildContext) -> StatementList:
    return make_statements(AskWhy(Fact.STUCK))


def _get_aspect(context: BuildContext) -> PastAspect:
    name = "when" if context.has_token("LAST_TIME_YOU") else context.get_value("PAST_ASPECT") or "whether"
    return PastAspect[name.upper()]


@builder
def build_ask_did(context: BuildContext) -> StatementList | None:
    action, aspect = _extract_action(context), _get_aspect(context)
    # "Didn't you beep?" asks the same as "did you beep?", but "when did you not beep?" has no answer.
    if not action or (context.get_values("NOT") and aspect is not PastAspect.WHETHER):
        return None
    return make_statements(AskDid(action, aspect))


@builder
def build_ask_happened(context: BuildContext) -> WeightedParse | None:
    """Build a query about a condition's history, if the sentence is in a past tense."""
    condition, aspect, words = context.conditions[0], _get_aspect(context), {*context.texts}
    is_past = aspect is not PastAspect.WHETHER or context.has_token("WAS") or bool(words & _PAST_TENSE_WORDS)
    if not (is_past and is_sensed_event(condition)) or ("not" in words and aspect is not PastAspect.WHETHER):
        return None
    if aspect is PastAspect.WHETHER and get_facts(condition) & GAME_RESULTS:
        return None  # "did you win?" is about the latest game
    if aspect is PastAspect.COUNT and not context.has_token("WAS"):
        return None  # `ask_count` first looks for a rule that counts it
    is_fragment = not (context.is_question or any(isinstance(child, Tag) for child in context.children))
    return WeightedParse(StatementList((AskDid(condition, aspect),), is_fragment=is_fragment), Cost.STRONG_BONUS)
