"""Detection of moves that are mentioned but not played, as in "do I have to jump?" and "you can take it"."""

from functools import cache

from nlrobot.ir.games import PlayMove
from nlrobot.language import grammar_files
from nlrobot.language.lexer.numbers import parse_number
from nlrobot.language.lexer.phrase_trie import PhraseTrie, build_phrase_trie
from nlrobot.language.lexer.tokenizer import Sentence

_CUE_WINDOW_WORDS = 6  # A cue must start within this many words; a later one would follow the move itself.
_MAX_CUE_WORDS = 4


@cache
def _load_cues() -> PhraseTrie:
    return build_phrase_trie(grammar_files.load_table("spelling")["move_mentions"])


def is_move_mention(move: PlayMove, sentence: Sentence) -> bool:
    texts, has_pieces = sentence.texts, bool(move.descriptions and move.descriptions[0].constraints)
    lacks_square = has_pieces and not move.descriptions[0].has_square
    is_first_person = bool({"my", "me", "mine"} & {*texts})

    def is_applicable(constraint: str, start: int, end: int) -> bool:
        return {
            "always": True,
            "with pieces": has_pieces,
            "with no square": lacks_square,
            "with no my": not is_first_person,
            "first, with no my": has_pieces and not (start or is_first_person),
            "before a number": bool(parse_number(texts, end)),
        }[constraint]

    return (lacks_square and "?" in sentence.terminator) or any(
        is_applicable(cue.value, start, end)
        for start in range(_CUE_WINDOW_WORDS)
        for end in range(start + 1, min(start + _MAX_CUE_WORDS + 1, len(texts)))
        for cue in _load_cues().get_tags(texts[start:end])
    )
