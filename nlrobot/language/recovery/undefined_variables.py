"""Detection of parse failures that are caused only by an undefined variable."""

from contextlib import suppress

from nlrobot.ir.definitions import Variable, find_definition, get_variables
from nlrobot.ir.quantities import Quantity
from nlrobot.language.errors import RejectionError, TooComplexError, quote_text
from nlrobot.language.parser.grammar import get_grammar
from nlrobot.language.parser.identifiers import load_word_list
from nlrobot.language.parser.parse import SentenceParse, parse_sentence
from nlrobot.language.parser.variable_names import find_assigned_names, is_valid_variable_name
from nlrobot.language.parser.work_limit import WorkBudget
from nlrobot.language.recovery.spelling import find_similar_words
from nlrobot.language.rendering.actions import format_list

_MAX_ATTEMPTS, _MAX_LISTED_NAMES = 3, 5
_VARIABLE_CUES = {"add", "increase", "decrease", "subtract", "double", "halve", "=", "*", "+"}
# After one of these, a word such as "gap" or "time" is an ordinary noun.
_NOUN_PREFIXES = {"a", "an", "every", "each", "next", "any", "at", "on", "in", "into", "to", "toward", "towards"}
_NOUN_PREFIXES |= {"through", "past", "near", "along", "across", "around", "round", "over", "from", "see", "find"}


def diagnose_undefined_variable(failed_parse: SentenceParse) -> RejectionError | None:
    sentence, environment = failed_parse.sentence, failed_parse.evaluator.environment
    words, new_names = sentence.texts, find_assigned_names(sentence.texts)
    if words[0] in ("let", "set") and new_names and any(word[-1:].isdigit() for word in words):
        typed_name = next((word.synonym for word in sentence.words if word.synonym), new_names[0])
        if find_definition(environment.lexicon, typed_name) and typed_name != new_names[0]:
            return RejectionError(f"{quote_text(typed_name)} is a word that you taught me. Choose another name.")
        if not is_valid_variable_name(typed_name) and (words[0] == "let" or " " not in typed_name):
            return RejectionError(f"I need {quote_text(typed_name)} to keep its own meaning. Choose another name.")
    header = environment.header
    names = [
        *(entry.name for entry in get_variables(environment.lexicon)),
        *new_names,
        *(header.parameters if header else ()),
    ]
    candidates = [
        (index, word)
        for index, word in enumerate(words)
        if word not in names and _is_possible_variable(index, names, words)
    ]
    candidates.sort(key=lambda entry: abs(entry[0] - failed_parse.chart.max_index))
    budget = WorkBudget(sentence.line)
    for index, word in candidates[:_MAX_ATTEMPTS]:
        with suppress(TooComplexError):
            lexicon = (*environment.lexicon, Variable(word, Quantity(0)))
            if parse_sentence(
                sentence, environment._replace(lexicon=lexicon), failed_parse.chart.start, budget
            ).candidates:
                return _make_error(failed_parse, index, [*dict.fromkeys(names)])
    return None


def _is_possible_variable(index: int, names: list[str], words: list[str]) -> bool:
    word = words[index]
    if word in ("a", "i") or not is_valid_variable_name(word):
        return False
    if any(text in names for _, text in find_similar_words(word, names)):
        return True
    uses_variables = not _VARIABLE_CUES.union(names).isdisjoint(words)
    if word in load_word_list("value_nouns"):
        preceding = [other for other in words[:index] if other not in ("the", "my", "your", "this", "that")]
        return uses_variables or _NOUN_PREFIXES.isdisjoint(preceding[-1:])
    return uses_variables and word not in get_grammar().vocabulary


def _make_error(failed_parse: SentenceParse, index: int, names: list[str]) -> RejectionError:
    from rapidfuzz import process

    sentence, word = failed_parse.sentence, failed_parse.sentence.texts[index]
    closest_names = [name for name, *_ in process.extract(word, names, limit=_MAX_LISTED_NAMES)]
    hint = f" I have {format_list([*map(quote_text, closest_names)])}." if closest_names else ""
    return RejectionError(
        f"I have no value called {quote_text(word)}.{hint}",
        f"let {word} be 5",
        sentence.get_column(index),
        tuple(sentence.replace_span(index, index + 1, name) for name in closest_names[:1]),
    )
