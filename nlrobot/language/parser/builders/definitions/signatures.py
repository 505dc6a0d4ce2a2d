"""Builders for a definition's signature: its name and parameters."""

import re
from dataclasses import dataclass

from nlrobot.ir.definitions import find_definition
from nlrobot.ir.expressions import IMPLICIT_PARAMETERS, Parameter
from nlrobot.ir.quantities import Dimension, Unit
from nlrobot.language import grammar_files
from nlrobot.language.lexer.tokenizer import QUOTATION
from nlrobot.language.parser.builders.context import BuildContext, WeightedParse, builder
from nlrobot.language.parser.costs import Cost
from nlrobot.language.parser.grammar import get_grammar, get_token_types
from nlrobot.language.parser.identifiers import ARTICLES, load_word_list

_NON_NAME_TOKENS = {"SIDE", "DIRECTION", "HELPER", "COMPASS"}
_VERB_TOKENS = {"MOVE", "SAY", "BEEP", "DRAW", "TAKE", "PLAY", "WAIT", "ACTION_WORD"}
_POSSESSIVES = ("my", "our", "his", "her", "their")
_DEFINITION_NOUNS = ("word", "command", "action", "function", "trick")


@dataclass(frozen=True, slots=True)
class ParameterList:
    parameters: tuple[Parameter, ...]


@dataclass(frozen=True, slots=True)
class DefinitionSignature:
    name: str
    parameters: tuple[Parameter, ...]
    has_means_keyword: bool  # if True, a condition or synonym may follow
    has_bare_prefix: bool = False  # True if the only definition prefix is "to".
    weak_separator: str = ""  # The separator "is" or ":", if it is the only marker of a definition.
    may_be_purpose: bool = False  # it may give the purpose of an order: "to get past the box, ..."


@builder
def build_parameter_list(context: BuildContext) -> ParameterList | None:
    dimension_name, remaining = context.get_value("TAKES"), context.find_first(ParameterList) or ParameterList(())
    dimension = (
        Unit[context.get_value("UNIT")].dimension if not dimension_name else Dimension.__members__.get(dimension_name)
    )
    parameter = IMPLICIT_PARAMETERS.get(dimension) if dimension else Parameter("amount")
    return (
        None
        if not parameter or parameter in remaining.parameters
        else ParameterList((parameter, *remaining.parameters))
    )


@builder
def build_signature(context: BuildContext) -> DefinitionSignature | None:
    prefix, separator, name = context.get_value("TEACH"), context.get_value("MEANS"), context.get_first(str)
    if separator == "after a lead" and not prefix:
        return (
            None  # Reject this separator without a definition prefix: "turn left, I mean right" is a self-correction.
        )
    if prefix == "loosely" and not separator:
        return None
    if prefix != "plainly" and separator != "plain" and not _is_new_name(name):
        # Without an explicit marker, reject a name that contains known words, as in "for the next one, turn left".
        return None
    if not prefix and name.startswith("in ") and len(name.split()) > 2 and QUOTATION not in context.texts:
        return None  # Reject a name that includes an introductory phrase, as in "in my language adelante means ...".
    parameter_list = context.find_first(ParameterList) or ParameterList(())
    if not _is_complete_name(name, context):
        return None
    return DefinitionSignature(
        name,
        parameter_list.parameters,
        context.has_token("MEANS"),
        context.first_word == "to",
        may_be_purpose=_may_be_purpose(name, context),
    )


def _may_be_purpose(name: str, context: BuildContext) -> bool:
    """Return whether the signature in `context`, which defines `name`, also reads as a purpose clause."""
    texts = context.texts
    if "to" not in texts or QUOTATION in texts or context.get_all(ParameterList):
        return False
    prefix = texts[: texts.index("to")]
    if "way" in prefix and "the" in texts[len(prefix) :]:
        return True  # "the way to the kitchen is ..."
    if not {*prefix} <= load_word_list("purpose_prefixes") or context.get_value("MEANS") == "plain":
        return False
    if "ACTION_WORD" in get_token_types(*name.split()) or find_definition(context.environment.lexicon, name):
        return False
    clause = " ".join(word for word in texts[len(prefix) + 1 :] if word.isalpha())
    return any(re.match(pattern, clause) for pattern in grammar_files.load_table("spelling")["purpose_clauses"])


def _is_complete_name(name: str, context: BuildContext) -> bool:
    """Return whether `name` was matched without skipping filler words, such as those in "to say hello to my friend"."""
    if context.first_word != "to" or QUOTATION in context.texts:
        return True
    if name.split()[0] in _POSSESSIVES:
        return False  # Reject a name that starts with a possessive: "to my friend, beep" is not a definition.
    words_after_to = context.texts[context.texts.index("to") + 1 :]
    words = (word for word in words_after_to if word not in ("do", "make", "be", *ARTICLES))
    first_word = name.split()[0]
    return (
        first_word in words_after_to[:1]
        or next(words, "") == first_word
        or any(token.synonym for token in context.sentence.words[context.span])
    )


@builder
def build_prefixed_signature(context: BuildContext) -> DefinitionSignature | None:
    signature = context.get_first(DefinitionSignature)
    # "You must to follow the line" is an ungrammatical command, not a definition.
    is_grammar_error = signature.has_bare_prefix and context.texts[: context.texts.index("to")][-1:] not in (
        [","],
        [":"],
        ["on"],
        ["how"],
    )
    return None if is_grammar_error else signature


@builder
def build_unpunctuated_signature(context: BuildContext) -> WeightedParse | None:
    # Without an explicit definition prefix, the name must be a new word, which excludes "left is ...".
    name, parameter_list = context.get_first(str), context.find_first(ParameterList) or ParameterList(())
    if context.get_value("TEACH") != "plainly" and not (_is_new_name(name) and context.has_token("RUN_ON")):
        return None
    if get_token_types(name.split()[0]) & _NON_NAME_TOKENS:
        return (
            None  # Reject a name that starts with a direction or auxiliary verb, as in "to your left turn 90 degrees".
        )
    if name in _DEFINITION_NOUNS and ARTICLES & {*context.texts[-2:]}:
        # Reject a generic noun as the name: in "learn the word deliver", "word" is not the name being defined.
        return None
    has_bare_prefix = context.first_word == "to"
    if has_bare_prefix and (get_token_types(name.split()[0]) & _VERB_TOKENS or not _is_complete_name(name, context)):
        # Reject a known verb or a partial name after a bare "to": "to go forward turn left" is not a definition.
        return None
    separator = "" if context.get_value("TEACH") == "plainly" else context.texts[-1]
    signature = DefinitionSignature(
        name, parameter_list.parameters, False, has_bare_prefix, separator, _may_be_purpose(name, context)
    )
    return WeightedParse(signature, Cost.DECISIVE_PENALTY)


def _is_new_name(name: str) -> bool:
    return get_grammar().vocabulary.isdisjoint(name.split())
