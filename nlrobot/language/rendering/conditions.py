"""Rendering of conditions in the first or second person, present or past tense, or brief form."""

import re
from typing import assert_never

from nlrobot.ir.conditions import (
    BUTTON_BY_KEY,
    COLOUR_BY_FACT,
    AllOf,
    AnyOf,
    Compare,
    Condition,
    Fact,
    FactTest,
    NamedCondition,
    NthOccurrence,
    Sustained,
    Timer,
    negate_condition,
)
from nlrobot.ir.expressions import Expression
from nlrobot.language.rendering.quantities import format_quantity
from nlrobot.language.rendering.variables import format_comparison

# The placeholders are filled from a PhraseTable.
_COLOUR_TEMPLATES = {
    "": "{you_see_some}{}",
    "_left": "{you_see_some}{} {to_your}left",
    "_ahead": "{you_see_some}{} ahead",
    "_right": "{you_see_some}{} {to_your}right",
    "_behind": "{you_see_some}{} behind {me}",
    "_near": "{you_are}close to something {}",
}
_FACT_TEMPLATES = {
    Fact.WALL: "{you_see}wall",
    Fact.WALL_LEFT: "{you_see}wall {to_your}left",
    Fact.WALL_RIGHT: "{you_see}wall {to_your}right",
    Fact.WALL_BEHIND: "{you_see}wall behind {me}",
    Fact.LINE: "{you_see}line",
    Fact.LINE_LEFT: "{you_see}line {to_your}left",
    Fact.LINE_RIGHT: "{you_see}line {to_your}right",
    Fact.LIGHT: "{you_see}light",
    Fact.LIGHT_LEFT: "{you_see}light {to_your}left",
    Fact.LIGHT_RIGHT: "{you_see}light {to_your}right",
    Fact.LIGHT_AHEAD: "{you_see}light ahead",
    Fact.DARK: "{it_is}dark",
    Fact.LIGHT_NEAR: "{you_are}close to a light",
    Fact.STUCK: "{you_are}stuck",
    Fact.BATTERY_LOW: "{your}battery {is}low",
    Fact.WON: "{you_do}win",
    Fact.LOST: "{you_do}lose",
    Fact.DREW: "the game {is}a draw",
    Fact.SPACE_KEY: "the space bar {is}pressed",
    **{Fact(f"{way}_key"): f"the {way} arrow {{is}}pressed" for way in ("up", "down", "left", "right")},
    Fact.ANY_BUTTON: "{one_of}{your}buttons {is_so}pressed",
    **{button: f"{{your}}{button.replace('_', ' ')} {{is}}pressed" for button in BUTTON_BY_KEY.values()},
    **{
        fact: _COLOUR_TEMPLATES[fact.removeprefix(colour)].replace("{}", colour)
        for fact, colour in COLOUR_BY_FACT.items()
    },
}
PhraseTable = dict[str, str | tuple[str, str]]  # A tuple value holds the (affirmative, negative) forms of the phrase.
SECOND_PERSON: PhraseTable = {
    "you": "you",
    "me": "you",
    "your": "your ",
    "to_your": "to your ",
    "you_see": ("you see a ", "you don't see a "),
    "you_see_some": ("you see something ", "you don't see anything "),
    "you_are": ("you are ", "you are not "),
    "you_do": ("you ", "you don't "),
    "is": ("is ", "is not "),
    "one_of": ("one of ", "none of "),
    "is_so": "is ",
    "it_is": ("it is ", "it is not "),
    "there_is": ("there is ", "there is no "),
}
FIRST_PERSON: PhraseTable = SECOND_PERSON | {
    "you": "I",
    "me": "me",
    "your": "my ",
    "to_your": "to my ",
    "you_see": ("I see a ", "I don't see a "),
    "you_see_some": ("I see something ", "I don't see anything "),
    "you_are": ("I am ", "I am not "),
    "you_do": ("I ", "I don't "),
}
_PAST: PhraseTable = {
    "is": ("was ", "was not "),
    "is_so": "was ",
    "it_is": ("it was ", "it was not "),
    "there_is": ("there was ", "there was no "),
}
_SECOND_PERSON_PAST: PhraseTable = {
    "you_see": ("you saw a ", "you didn't see a "),
    "you_see_some": ("you saw something ", "you didn't see anything "),
    "you_are": ("you were ", "you were not "),
    "you_do": ("you did ", "you didn't "),
}
_FIRST_PERSON_PAST: PhraseTable = {
    "you_see": ("I saw a ", "I didn't see a "),
    "you_see_some": ("I saw something ", "I didn't see anything "),
    "you_are": ("I was ", "I was not "),
    "you_do": ("I did ", "I didn't "),
}
BRIEF: PhraseTable = SECOND_PERSON | {
    "your": "",
    "to_your": "",
    "you_see": ("", "no "),
    "you_see_some": ("", "no "),
    "you_are": ("", "not "),
    "it_is": ("", "not "),
}
# Matches the condition names that are rendered as adjectives. Other names are rendered as nouns.
_ADJECTIVE = re.compile(r"(ed|en|y|ing|ful|less|ous|safe|lost|free|\bin|ble)$|^(in|on|at|near|too) ")


def format_condition(condition: Condition, first_person: bool = False, past_tense: bool = False) -> str:
    phrases = FIRST_PERSON if first_person else SECOND_PERSON
    if past_tense:
        phrases = phrases | _PAST | (_FIRST_PERSON_PAST if first_person else _SECOND_PERSON_PAST)
    return render_condition(condition, phrases)


def render_condition(condition: Condition, phrases: PhraseTable) -> str:
    match condition:
        case AllOf(parts) | AnyOf(parts):
            conjunction = " and " if isinstance(condition, AllOf) else " or "
            return conjunction.join(_render_operand(part, phrases) for part in parts)
        case FactTest(fact, is_positive):
            return fill_template(_FACT_TEMPLATES[fact], phrases, is_positive)
        case Compare():
            return format_comparison(condition, phrases["you"] == "I", phrases["is"] == _PAST["is"])
        case NamedCondition(name, _, is_positive):
            prefix = "{you_are}" if _ADJECTIVE.search(name) else "{there_is}"
            return fill_template(prefix, phrases, is_positive) + name
        case Timer() | Sustained() | NthOccurrence() if not condition.expected:
            return f"not ({render_condition(negate_condition(condition), phrases)})"
        case Timer(duration, repeats):
            duration_text = format_quantity(duration)
            if repeats:
                return f"every {duration_text.removeprefix('1 ')}"
            return f"{duration_text} {'has' if duration_text.startswith('1 ') else 'have'} passed"
        case Sustained(inner_condition, duration):
            return f"{_render_operand(inner_condition, phrases)} for {format_quantity(duration)}"
        case NthOccurrence(inner_condition, occurrence_count):
            return f"{_render_operand(inner_condition, phrases)} {format_repeat_count(occurrence_count)}"
        case _:
            assert_never(condition)


def fill_template(template: str, phrases: PhraseTable, is_positive: bool) -> str:
    return template.format_map(
        {
            placeholder: phrase if isinstance(phrase, str) else phrase[not is_positive]
            for placeholder, phrase in phrases.items()
        }
    )


def _render_operand(condition: Condition, phrases: PhraseTable) -> str:
    text = render_condition(condition, phrases)
    return f"({text})" if isinstance(condition, AllOf | AnyOf) else text


def format_repeat_count(count: int | Expression | None) -> str:
    if isinstance(count, Expression):
        return f"{format_quantity(count)} times"
    return {None: "over and over", 1: "once", 2: "twice"}.get(count, f"{count} times")
