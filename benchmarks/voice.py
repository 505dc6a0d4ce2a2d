"""Benchmark of spoken lines against the same lines typed. The voices are synthetic: espeak-ng and Piper, both GPL.

uv run --extra voice --with piper-tts python benchmarks/voice.py FOLDER [MODEL] [LINES]

The clips are generated once and cached in FOLDER, because Piper's output is nondeterministic. Transcripts are cached
there too, until the recogniser's code changes. A clip is correct if the robot's final state, and its answer to a query,
match those for the typed line.
"""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
import time
import wave
from collections import Counter
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

from nlrobot import Session
from nlrobot.voice import recognition, speech_detection
from nlrobot.voice.audio_decoding import RATE_HZ, load_samples
from nlrobot.voice.errors import import_optional
from nlrobot.voice.models import DEFAULT_MODEL
from nlrobot.voice.recognition import Recogniser
from nlrobot.voice.speech_detection import Candidate, Transcript

VOICES = "en_US/ljspeech/medium/en_US-ljspeech-medium", "en_GB/cori/high/en_GB-cori-high"
VOICES += ("en_US/john/medium/en_US-john-medium",)
ESPEAK = "espeak-ng"  # Whisper recognises this voice poorly even without added noise.
SNR_DB = 10
# Sentences that are not addressed to the robot, but resemble commands.
DISTRACTORS = [
    "I left my bag at home", "is it my turn yet?", "that's not right", "go and ask the teacher",
    "we went for a walk", "my back hurts", "he turned left at the shop", "I look forward to it",
    "who has the red pen?", "write your name at the top", "it was about two feet long",
    "my brother can draw a horse", "keep it down please", "the lights went out last night",
    "she took a picture of us", "what time is lunch?", "we drove for an hour",
    "move over a bit, Sam", "there is nothing left", "you were right",
]  # fmt: skip
SENTENCES_PATH = Path(__file__).with_name("spoken.txt")


def read_trials(path):
    setup_line = ""
    for line in path.read_text().splitlines():
        if line.startswith("["):
            setup_line = line[1:-1]
        elif not line.startswith("#"):
            yield setup_line, line


def load_clips(directory, voice, texts):
    paths = [directory / f"{Path(voice).name} {text.rstrip('?')}.wav" for text in texts]
    if voice == ESPEAK:
        for path, text in zip(paths, texts, strict=True):
            subprocess.run([ESPEAK, "-v", "en-us", "-s", "150", "-w", path, text], check=True)
    elif not all(map(Path.exists, paths)):
        from huggingface_hub import hf_hub_download

        PiperVoice = import_optional("piper", "Making clips").PiperVoice

        files = [hf_hub_download("rhasspy/piper-voices", f"en/{voice}.onnx{suffix}") for suffix in ("", ".json")]
        speaker = PiperVoice.load(*files)
        for path, text in zip(paths, texts, strict=True):
            with wave.open(str(path), "wb") as file:
                speaker.synthesize_wav(text[0].upper() + text[1:] + "." * (text[-1] != "?"), file)
    return map(load_samples, paths)


class CachingRecogniser:
    """A recogniser that caches its transcripts in a directory."""

    def __init__(self, model, directory):
        self.times_s = []
        self._directory, self._recogniser = directory, Recogniser(model, print)
        self._recogniser.load()
        code = [Path(module.__file__).read_bytes() for module in (speech_detection, recognition)]
        self._version = b"".join([model.encode(), *code])

    def transcribe(self, samples):
        key = hashlib.sha256(self._version + samples.tobytes()).hexdigest()
        if not (path := self._directory / f"{key}.json").exists():
            start_s = time.perf_counter()
            transcript = self._recogniser.transcribe(samples)
            path.write_text(json.dumps([*transcript, time.perf_counter() - start_s]))
        candidates, is_confident, elapsed_s = json.loads(path.read_text())
        self.times_s.append(elapsed_s)
        return Transcript(tuple(Candidate(*candidate) for candidate in candidates), is_confident)


def generate_noise(random, sample_count, slope):
    """Return `sample_count` samples of unit-power noise. `slope` is 0 for white, 1 for pink and 2 for brown."""
    spectrum = np.fft.rfft(random.standard_normal(sample_count))
    shaped_noise = np.fft.irfft(spectrum / np.arange(1, len(spectrum) + 1) ** (slope / 2), sample_count)
    return (shaped_noise / shaped_noise.std()).astype("float32")


def generate_non_speech(random):
    times_s = np.arange(3 * RATE_HZ) / RATE_HZ
    yield from (np.zeros(seconds * RATE_HZ, "float32") for seconds in (1, 5))
    yield from (
        level * generate_noise(random, len(times_s), slope) for slope in (0, 1, 2) for level in (0.003, 0.03, 0.1, 0.3)
    )
    yield from ((0.3 * np.sin(2 * np.pi * hz * times_s)).astype("float32") for hz in (50, 440, 880))
    yield from (
        0.3 * generate_noise(random, len(times_s), 1) * (times_s % period_s < 0.04) for period_s in (0.15, 0.4, 1)
    )


def run_trial(setup_line, send_input):
    """Run `setup_line`, then `send_input`; return the reply status and the robot's outcome."""
    with Session() as session:
        if setup_line:
            session.tell(setup_line)
            session.wait()
        reply = send_input(session)
        session.wait(60)
        events = [
            (event["event"], event.get("text", "").lower().strip(".!"), event.get("hz"))
            for event in session.events
            if event["event"] in ("beep", "say", "picture")
        ]
        view, status = session.monitor.get_view(), reply and reply.status
        definition_names = [definition.name for definition in session.monitor.get_view().rulebook.lexicon]
        value = reply.value if status == "answer" else None
        return status, (view.state, view.scene.world, view.scene.ink, events, definition_names, value)


def send_transcript(transcript, session):
    return session.input.submit_speech(*transcript, session.stops.next_sequence_number())


def grade_transcript(setup_line, text, transcript):
    status, actual_outcome = run_trial(setup_line, partial(send_transcript, transcript))
    if status in (None, "refused", "question"):
        assert actual_outcome == run_trial(setup_line, lambda _: None)[1], transcript
        return {None: "unheard", "question": "asked"}.get(status, status)
    typed_status, expected_outcome = run_trial(setup_line, lambda session: session.tell(text))
    assert typed_status in ("ok", "answer"), text
    return "right" if actual_outcome == expected_outcome else "WRONG"


def main(directory, model=DEFAULT_MODEL, sentences_path=SENTENCES_PATH):
    (directory := Path(directory)).mkdir(exist_ok=True)
    recogniser, random = CachingRecogniser(model, directory), np.random.default_rng(0)
    os.environ["NLROBOT_HOME"] = (home := tempfile.TemporaryDirectory()).name
    trials = list(read_trials(Path(sentences_path)))
    for is_noisy in False, True:
        for voice in VOICES if is_noisy else (*VOICES, ESPEAK):
            counts = Counter()
            for trial, samples in zip(trials, load_clips(directory, voice, [text for _, text in trials]), strict=True):
                added_noise = is_noisy * samples.std() * 10 ** (-SNR_DB / 20) * generate_noise(random, len(samples), 1)
                recognition_result = recogniser.transcribe(samples + added_noise)
                counts[result := grade_transcript(*trial, recognition_result)] += 1
                if result != "right":
                    print(f"  {result}: {trial[1]!r} as {recognition_result.text!r}", file=sys.stderr)
            print(f"{Path(voice).name}, {f'{SNR_DB} dB' if is_noisy else 'clean'}: {dict(counts)}", flush=True)
    recognition_result = [recogniser.transcribe(samples).text for samples in generate_non_speech(random)]
    print(f"Silence and noise: {recognition_result.count('')} of {len(recognition_result)} gave no words")
    trigger_counts = Counter()
    for voice in *VOICES, ESPEAK:
        for text, samples in zip(DISTRACTORS, load_clips(directory, voice, DISTRACTORS), strict=True):
            state = run_trial("", partial(send_transcript, recogniser.transcribe(samples)))[1][0]
            trigger_counts[text] += bool(state["travelled"] or state["turned"] or state["rules"])
    clip_count = (len(VOICES) + 1) * len(DISTRACTORS)
    print(f"Chatter: {trigger_counts.total()} of {clip_count} clips moved it", *+trigger_counts)
    print(f"Median time for a clip: {median(recogniser.times_s):.1f} s")
    home.cleanup()


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
