"""Builders for tempo, keys and buttons, builtin rule sets and introductions."""

from dataclasses import dataclass

from nlrobot import limits
from nlrobot.ir.actions import If, get_steps
from nlrobot.ir.analysis.tempo import BEATS_PER_MINUTE
from nlrobot.ir.conditions import BUTTON_BY_KEY, KEYS, Fact, FactTest
from nlrobot.ir.statements import PressKey, Rule, SmallTalk
from nlrobot.language.errors import RejectionError
from nlrobot.language.parser.builders.context import (
    BuildContext,
    StatementList,
    WeightedParse,
    builder,
    make_statements,
)
from nlrobot.language.parser.builders.motion.modifiers import Speed
from nlrobot.language.parser.costs import Cost
from nlrobot.language.parser.grammar import get_token_types

_TEMPO_BY_SPEED = {
    0.25: 0.5,
    0.5: 2 / 3,
    0.75: 1,
    1: 1.5,
}  # The keys are the speed fractions of "very slowly", "slowly", "moderately" and "fast".


@dataclass(frozen=True, slots=True)
class Tempo:
    factor: float


@builder
def build_tempo(context: BuildContext) -> Tempo:
    bpm, (min_bpm, max_bpm) = (float(context.get_value("TEMPO") or context.get_first(float)), limits.TEMPO_RANGE_BPM)
    if not min_bpm <= bpm <= max_bpm:
        raise RejectionError(f"I can play from {min_bpm} to {max_bpm} beats a minute.")
    return Tempo(round(bpm) / BEATS_PER_MINUTE)


def extract_tempo(context: BuildContext) -> float | None:
    """Return the tempo factor, or None if the speed given applies only to the wheels."""
    if speed := context.find_first(Speed):
        return _TEMPO_BY_SPEED.get(speed.fraction) if isinstance(speed.fraction, float) else None
    return context.get_first(Tempo).factor if context.get_all(Tempo) else 1


def _get_key_fact(context: BuildContext) -> Fact:
    if button := context.get_value("BUTTON"):
        return Fact(f"{button}_button")
    key = Fact(f"{context.get_value('KEY')}_key")
    is_on_robot = context.environment.has_buttons or "your" in context.texts
    is_button = is_on_robot and "button" in context.texts and key is not Fact.SPACE_KEY
    return BUTTON_BY_KEY[key] if is_button else key


@builder
def build_key_test(context: BuildContext) -> FactTest | None:
    if context.get_value("BUTTON") == "no":
        return None if context.has_token("NOT") else FactTest(Fact.ANY_BUTTON, False)
    fact = _get_key_fact(context)
    if context.environment.has_buttons and "arrow" in context.texts and "key" not in context.texts:
        fact = BUTTON_BY_KEY.get(
            fact, fact
        )  # Map an arrow key to a robot button, because the robot's buttons are labelled with arrows.
    return FactTest(fact, not context.has_token("NOT"))


@builder
def build_held_key(context: BuildContext) -> FactTest | None:
    """Build a test for a held robot button, or return None for a keyboard key, which reports only presses."""
    condition = build_key_test(context)
    return None if not condition or condition.fact in KEYS else condition


@builder
def build_press_key(context: BuildContext) -> WeightedParse | None:
    is_explicit = context.first_word in ("press", "tap") or {"key", "arrow", "space", "button"} & {*context.texts}
    if context.get_value("BUTTON") == "no":
        return None
    return WeightedParse(make_statements(PressKey(_get_key_fact(context))), Cost.BONUS) if is_explicit else None


@builder
def build_builtin_rules(context: BuildContext) -> WeightedParse:
    steps = get_steps(context.environment.get_builtin(context.get_value("READY_RULES")).action)
    rules = (Rule(step.condition, step.action) for step in steps if isinstance(step, If))
    return WeightedParse(StatementList(tuple(rules)), Cost.WEAK_BONUS)


@builder
def build_introduction(context: BuildContext) -> StatementList | None:
    """Build an introduction, or return None unless it ends the sentence: its free-text name could consume a command."""
    has_command = any("MOVE" in get_token_types(word) for word in (context.find_first(str) or "").split()[1:])
    is_full_sentence = context.is_sentence_end and not has_command
    context.discard(*context.get_all(str), *context.get_all(float))  # small talk stores no name or age
    return make_statements(SmallTalk(context.get_value("INTRODUCES") or "introduction")) if is_full_sentence else None


@builder
def build_unsupported_key(context: BuildContext) -> None:
    if (
        "hit" not in context.texts and "push" not in context.texts
    ):  # Skip "hit" and "push", which may describe a collision, as in "when you hit a wall".
        message = "The only keys that I can watch for are the space bar and the four arrows."
        raise RejectionError(message, "when I press space, beep")
