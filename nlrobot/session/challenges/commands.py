"""Commands that are recognised only while a challenge is active."""

from collections.abc import Iterable
from functools import cache

from nlrobot.ir.statements import CourseOperation, CourseRequest
from nlrobot.language import grammar_files
from nlrobot.language.lexer.phrase_trie import PhraseTrie, build_phrase_trie
from nlrobot.language.lexer.tokenizer import split_words
from nlrobot.session.challenges.challenge import Challenge

RING_HELP = "A ring only shows where to go: I can't see it. Tell me which way, and how far."


def parse_challenge_command(text: str, challenges: Iterable[Challenge]) -> CourseRequest | None:
    words = [word for word in split_words(text) if word not in (",", "please")]
    for tag in _load_phrases().get_tags(words):
        return CourseRequest(CourseOperation(tag.value))
    if words[:1] == ["challenge"]:
        for number, challenge in enumerate(challenges, 1):
            if words[1:] in (title := split_words(challenge.title), title[title[:1] == ["the"] :]):
                return CourseRequest(CourseOperation.START, number)
    return None


@cache
def _load_phrases() -> PhraseTrie:
    return build_phrase_trie(grammar_files.load_table("challenge_commands"))
