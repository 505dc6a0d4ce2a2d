"""Local speech recognition with Whisper."""

import math
import os
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from nlrobot.voice.audio_decoding import MAX_AUDIO_S, RATE_HZ, Samples
from nlrobot.voice.errors import VoiceError, import_optional, summarise_error
from nlrobot.voice.models import DEFAULT_MODEL, prepare_model
from nlrobot.voice.speech_detection import (
    EMPTY_TRANSCRIPT,
    Candidate,
    Transcript,
    detect_speech_with_hint,
    merge_candidates,
)

__all__ = ["Candidate", "Recogniser", "Transcript"]

_PURPOSE = "Listening"
# A wide beam is no more accurate than a narrow one, but it yields alternative candidates.
_BEAM_SIZE = 10
_PADDING_SAMPLES = RATE_HZ // 2  # Whisper misrecognises a word with no leading silence.
_WINDOW_SAMPLES = MAX_AUDIO_S * RATE_HZ
_MAX_TOKENS_PER_SECOND = 8  # Twice the normal speech rate. The limit terminates decoder repetition loops.
# Whisper treats this prompt as the preceding text. It contains no numbers, "left" or "right", to avoid biasing them.
_VOCABULARY_HINT = (
    " Drive forward a few centimeters. Turn some degrees. Don't spin. Beep if you see a wall or a"
    " line. Move back some inches. Draw with the pen. Flash the lights. Stop."
)


class Recogniser:
    """A thread-safe speech recogniser. Inference releases the GIL."""

    def __init__(self, model: str = DEFAULT_MODEL, on_progress: Callable[[str], None] = lambda line: None) -> None:
        self._model_name = model
        self._on_progress = on_progress
        self._lock = threading.Lock()
        self._whisper: Any = None

    def load(self) -> None:
        """Load the model, downloading it if necessary. Raises VoiceError; can be retried."""
        with self._lock:
            if self._whisper is not None:
                return
            # Import first, so that nothing is downloaded if the voice extra is missing.
            faster_whisper = import_optional("faster_whisper", _PURPOSE)
            directory = prepare_model(self._model_name, self._on_progress)
            try:
                faster_whisper.vad.get_vad_model()
                self._whisper = faster_whisper.WhisperModel(
                    str(directory), device="cpu", compute_type="int8", cpu_threads=min(4, os.cpu_count() or 1)
                )
            except Exception as error:  # A corrupt tokenizer raises a bare Exception.
                raise VoiceError(
                    f"I can't open the speech model in {directory} ({summarise_error(error)}), "
                    "so replace or delete that folder."
                ) from error

    def transcribe(self, samples: Samples) -> Transcript:
        """Return the transcript of `samples`, deterministically. Raises VoiceError."""
        if len(samples) > _WINDOW_SAMPLES:
            raise VoiceError(f"That is over {MAX_AUDIO_S} seconds, so say one command at a time.")
        self.load()
        try:
            with self._lock:
                speech = _extract_speech(samples)
                if not len(speech):
                    return EMPTY_TRANSCRIPT
                max_tokens = min(200, 16 + _MAX_TOKENS_PER_SECOND * len(speech) // RATE_HZ)
                decode = partial(self._decode, self._encode(speech), max_tokens)
                return detect_speech_with_hint(*decode(""), lambda: decode(_VOCABULARY_HINT)[0])
        except (RuntimeError, ValueError, MemoryError) as error:
            raise VoiceError(
                f"The speech model {self._model_name} failed ({summarise_error(error)}), so try another."
            ) from error

    def _encode(self, speech: Samples) -> Any:
        extractor = self._whisper.feature_extractor
        # Whisper was trained on zero-padded windows, and is more accurate with them.
        window = import_optional("numpy", _PURPOSE).pad(speech, (0, _WINDOW_SAMPLES - len(speech)))
        return self._whisper.encode(extractor(window)[:, : extractor.nb_max_frames])

    def _decode(self, encoder_output: Any, max_tokens: int, hint: str) -> tuple[list[Candidate], float]:
        """Return the merged candidates for `encoder_output`, and the no-speech probability.

        This bypasses faster-whisper's `transcribe`, which returns only the best candidate.
        """
        whisper = self._whisper
        tokenizer = import_optional("faster_whisper.tokenizer", _PURPOSE).Tokenizer(
            whisper.hf_tokenizer, whisper.model.is_multilingual, task="transcribe", language="en"
        )
        prompt_tokens = [tokenizer.sot_prev, *tokenizer.encode(hint)] if hint else []
        [result] = whisper.model.generate(
            encoder_output,
            [[*prompt_tokens, *tokenizer.sot_sequence, tokenizer.no_timestamps]],
            beam_size=_BEAM_SIZE,
            num_hypotheses=_BEAM_SIZE,
            max_length=2 * max_tokens + len(prompt_tokens),  # CTranslate2 reserves half of `max_length` for the prompt.
            length_penalty=0,  # With no length penalty, each score is a log probability.
            return_scores=True,
            return_no_speech_prob=True,
        )
        candidates = [
            Candidate(tokenizer.decode(tokens), math.exp(score) if len(tokens) < max_tokens else 0)
            for tokens, score in zip(result.sequences_ids, result.scores, strict=True)
        ]
        return merge_candidates(candidates), result.no_speech_prob


def _extract_speech(samples: Samples) -> Samples:
    """Return the parts of `samples` that pass voice activity detection."""
    numpy = import_optional("numpy", _PURPOSE)
    padded_samples = numpy.pad(samples.astype("float32"), _PADDING_SAMPLES)
    spans = import_optional("faster_whisper.vad", _PURPOSE).get_speech_timestamps(padded_samples)
    chunks = [padded_samples[span["start"] : span["end"]] for span in spans]
    speech: Samples = numpy.concatenate([padded_samples[:0], *chunks])[:_WINDOW_SAMPLES]
    return speech
