"""User-defined names: validation, inflection and matching in a sentence."""

from functools import cache, lru_cache

from nlrobot import limits
from nlrobot.ir.definitions import ConditionDefinition, Lexicon, NamedLocation, Procedure, Synonym, Variable
from nlrobot.language import grammar_files
from nlrobot.language.errors import RejectionError
from nlrobot.language.lexer.numbers import NUMBER_WORDS
from nlrobot.language.lexer.phrase_trie import PhraseTrie, Tag
from nlrobot.language.lexer.tokenizer import Sentence, Word, split_words
from nlrobot.language.parser.grammar import get_grammar

ARTICLES = frozenset({"a", "an", "the", "your"})
_TOKEN_TYPES = {
    Procedure: "ACTION_WORD",
    ConditionDefinition: "STATE_WORD",
    NamedLocation: "PLACE_NAME",
    Variable: "VALUE",
}


@cache
def load_word_list(list_name: str) -> frozenset[str]:
    return frozenset(grammar_files.load_table("spelling")[list_name].split())


def is_name_word(word: str) -> bool:
    return word.replace("'", "").isalpha() and word not in load_word_list("non_name_words")


def is_stop_phrase(words: list[str]) -> bool:
    content_words = [word for word in words if word not in ARTICLES]
    return any(tag.token_type == "STOP" for tag in get_grammar().phrases.get_tags(content_words))


def validate_name(name: str) -> None:
    words = name.split()
    if is_stop_phrase(words) or any(form in words for form in ("stop", "stops", "stopping", "stopped")):
        raise RejectionError(f'"{name}" would hide "stop", which must always stop me.')
    if len(name) > limits.MAX_NAME_LENGTH:
        raise RejectionError(f"A name can have up to {limits.MAX_NAME_LENGTH} characters.")
    if {*words} <= load_word_list("reserved") | NUMBER_WORDS | ARTICLES | {"to"}:
        raise RejectionError(f'I need "{name}" to keep its own meaning. Choose another name.')


def generate_inflections(word: str) -> list[str]:
    """Return `word` and the possible spellings of its -s, -ing and -ed forms."""
    stems = {word, word.removesuffix("e"), word + word[-1]}
    inflections = [stem + suffix for stem in sorted(stems) for suffix in ("ing", "ed")]
    return [word, f"{word}s", f"{word}es", *inflections]


@lru_cache(maxsize=32)
def _compile_phrases(names: tuple[tuple[str, str], ...]) -> PhraseTrie:
    phrases, reserved_words = PhraseTrie(), load_word_list("reserved")
    for name, token_type in names:
        first_word, *remaining_words = name.split()
        if token_type in ("VALUE", "INPUT", "TAUGHT_VALUE"):
            phrases.add_words([first_word, *remaining_words], Tag(token_type, name))
            continue
        spellings = [[first_word, *remaining_words]]
        if token_type == "ACTION_WORD":
            # "Wiggled" is not an imperative, so it is tagged as a gerund, like "wiggling".
            spellings += [
                [form, *remaining_words] for form in generate_inflections(first_word)[1:] if form not in reserved_words
            ]
            spellings += [
                [first_word, *remaining_words[:-1], form]
                for last_word in remaining_words[-1:]
                for form in generate_inflections(last_word)
            ]
        for words in spellings:
            inflected_words = [
                new_word for new_word, base_word in zip(words, spellings[0], strict=True) if new_word != base_word
            ]
            is_gerund = any(word.endswith(("ing", "ed")) for word in inflected_words)
            if token_type:
                phrases.add_words(words, Tag(token_type, name, is_gerund))
            phrases.add_words(words, Tag("TAUGHT", name))
    return phrases


def get_defined_phrases(lexicon: Lexicon, new_variables: tuple[str, ...] = ()) -> PhraseTrie:
    names = dict.fromkeys((name, "VALUE") for name in new_variables)
    for definition in lexicon:
        names[definition.name, _TOKEN_TYPES.get(type(definition), "")] = None
        if isinstance(definition, Variable):
            names[definition.name, "TAUGHT_VALUE"] = None
        elif isinstance(definition, Procedure):
            names |= dict.fromkeys((parameter.name, "INPUT") for parameter in definition.parameters)
    return _compile_phrases(tuple(names))


def expand_synonyms(sentence: Sentence, lexicon: Lexicon) -> Sentence:
    """Return `sentence` with each synonym in `lexicon` replaced by its target phrase."""
    synonyms = {tuple(definition.name.split()): definition for definition in lexicon if isinstance(definition, Synonym)}
    if not synonyms:
        return sentence
    texts, words, index = sentence.texts, [], 0
    while index < len(texts):
        lengths = range(min(limits.MAX_NAME_WORDS, len(texts) - index), 0, -1)
        matched_words = next(
            (candidate for length in lengths if (candidate := tuple(texts[index : index + length])) in synonyms), ()
        )
        if matched_words and not sentence.words[index].synonym:
            span = sentence.words[index].start, sentence.words[index + len(matched_words) - 1].end
            synonym = synonyms[matched_words]
            words += [Word(text, *span, synonym.name) for text in split_words(synonym.phrase)]
            index += len(matched_words)
        else:
            words.append(sentence.words[index])
            index += 1
    return sentence.with_words(words)
