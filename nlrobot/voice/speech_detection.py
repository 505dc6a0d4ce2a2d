"""Speech detection from the recogniser's candidates. The grammar interprets the text.

The model splits probability between "Stop.", "stop" and "Stop!", or "centimeters" and "cm", so equivalent candidates
are merged first.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from nlrobot.language.lexer.numbers import SINGLE_WORD_NUMBERS


class Candidate(NamedTuple):
    text: str
    probability: float


class Transcript(NamedTuple):
    candidates: tuple[Candidate, ...]  # Most probable first; empty for silence or noise.
    is_confident: bool  # If False, the user must confirm the transcript before it is executed.

    @property
    def text(self) -> str:
        return self.candidates[0].text if self.candidates else ""


EMPTY_TRANSCRIPT = Transcript((), is_confident=False)

_MIN_PROBABILITY = 0.4
_SKIP_HINT_PROBABILITY = 0.8
_UNCERTAIN_NO_SPEECH = 0.5
_NOISE_NO_SPEECH = 0.6

_CANONICAL_WORDS = {
    **{word: str(number) for word, number in SINGLE_WORD_NUMBERS.items()},
    **dict.fromkeys(["centimeter", "centimeters", "centimetre", "centimetres"], "cm"),
    **dict.fromkeys(["millimeter", "millimeters", "millimetre", "millimetres"], "mm"),
    **dict.fromkeys(["meter", "meters", "metre", "metres"], "m"),
    **dict.fromkeys(["degree", "°"], "degrees"),
    **dict.fromkeys(["a", "an", "the"], ""),
    **dict.fromkeys(["backward", "backwards"], "back"),
    **{"forwards": "forward", "hertz": "hz", "okay": "ok"},
    # Homophones, which the grammar disambiguates.
    **{"to": "2", "too": "2", "for": "4", "won": "1", "ate": "8", "write": "right"},
}
# Whisper was trained on subtitles, and hallucinates their most common lines on silence.
_HALLUCINATION = re.compile(
    r"(you|so|oh|uh|um|h?m+|bye)*"
    r"|(thankyou|thanks)(somuch|verymuch)?4(watching|listening).*|(please)?subscribe.*|subtitlesby.*"
)
# These phrases are common hallucinations, but also occur in real speech.
_POSSIBLE_HALLUCINATION = re.compile(r"(thankyou|thanks)(somuch|verymuch)?(bye)*|ok|yeah")
_SOUND_EFFECT = re.compile(r"\[.*?\]|\(.*?\)|\*.*?\*|♪")


def merge_candidates(candidates: Iterable[Candidate]) -> list[Candidate]:
    """Merge equivalent `candidates` under their most probable spelling, sorted best first."""
    groups: dict[str, list[Candidate]] = defaultdict(list)
    for candidate in sorted(candidates, key=lambda candidate: -candidate.probability):
        groups[_normalise_text(candidate.text)].append(candidate)
    merged_candidates = [
        Candidate(group[0].text.strip(), sum(candidate.probability for candidate in group)) for group in groups.values()
    ]
    return sorted(merged_candidates, key=lambda candidate: -candidate.probability)


def detect_speech(candidates: list[Candidate], no_speech_probability: float) -> Transcript:
    """Return a transcript of the merged `candidates`, empty if they are not speech."""
    if not candidates:
        return EMPTY_TRANSCRIPT
    best_candidate = candidates[0]
    words = _tokenize_text(best_candidate.text)
    is_likely = best_candidate.probability >= _MIN_PROBABILITY
    is_confident = is_likely and no_speech_probability < _UNCERTAIN_NO_SPEECH
    if (
        _HALLUCINATION.fullmatch("".join(words))
        or (_POSSIBLE_HALLUCINATION.fullmatch("".join(words)) and not is_confident)
        or (no_speech_probability > _NOISE_NO_SPEECH and not is_likely)
    ):
        return EMPTY_TRANSCRIPT
    return Transcript(tuple(candidates), no_speech_probability < _UNCERTAIN_NO_SPEECH and not _has_repetition(words))


def detect_speech_with_hint(
    candidates: list[Candidate], no_speech_probability: float, decode_with_hint: Callable[[], list[Candidate]]
) -> Transcript:
    """Run `detect_speech`, averaging uncertain `candidates` with `decode_with_hint()`.

    With a vocabulary hint, Whisper hallucinates commands in noise, so hinted candidates do not affect speech detection.
    """
    unhinted_transcript = detect_speech(candidates, no_speech_probability)
    if not unhinted_transcript.is_confident or candidates[0].probability >= _SKIP_HINT_PROBABILITY:
        return unhinted_transcript
    merged_candidates = merge_candidates(
        Candidate(text, probability / 2) for text, probability in candidates + decode_with_hint()
    )
    return Transcript(
        tuple(merged_candidates), is_confident=not _has_repetition(_tokenize_text(merged_candidates[0].text))
    )


def _has_repetition(words: list[str]) -> bool:
    """Return whether `words` contain a decoder repetition loop, whose score increases with each repeat."""
    return set(words) != {"stop"} and bool(re.search(r"( .+?)\1\1(?= |$)", " " + " ".join(words)))


def _normalise_text(text: str) -> str:
    """Normalise `text`, keeping spaces only between numbers.

    As a result, "back up" equals "backup", but "1 5" differs from "15".
    """
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(_tokenize_text(text)))


def _tokenize_text(text: str) -> list[str]:
    text = _SOUND_EFFECT.sub(" ", text.lower()).replace("’", "'").replace("n't", " not")
    tokens = re.findall(r"(?:(?<!\w)-)?\d+(?:[./]\d+)?|[^\W\d_]+|°", text)
    canonical_text = " ".join(filter(None, (_CANONICAL_WORDS.get(word, word) for word in tokens)))
    return re.sub(
        r"\b([2-9])0 ([1-9])\b", r"\1\2", canonical_text
    ).split()  # Join tens and units into one number, so that "forty five" becomes "45".
