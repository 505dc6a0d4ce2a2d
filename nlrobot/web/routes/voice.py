"""The API route for speech input from the web page."""

import asyncio

from fastapi import APIRouter, Request

from nlrobot.voice.audio_decoding import load_samples
from nlrobot.voice.recognition import Recogniser
from nlrobot.voice.speech_detection import Transcript
from nlrobot.web.protocol import handlers
from nlrobot.web.protocol.errors import ProtocolError
from nlrobot.web.protocol.results import SpokenReply
from nlrobot.web.routes.dependencies import Runner

router = APIRouter(prefix="/api", tags=["robots"])
_MAX_PENDING_TRANSCRIPTIONS = 8  # a longer queue would make commands stale


class SharedTranscriber:
    """A speech recogniser shared by all sessions, with a bounded queue."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._pending_count = 0

    async def transcribe(self, audio: bytes) -> Transcript:
        if self._pending_count >= _MAX_PENDING_TRANSCRIPTIONS:
            raise ProtocolError(429, "Too many people are talking to me. Try again, or type.")
        self._pending_count += 1
        try:
            return await asyncio.to_thread(lambda: self._recogniser.transcribe(load_samples(audio)))
        finally:
            self._pending_count -= 1


@router.post("/sessions/{id}/listen")
async def submit_speech(request: Request, runner: Runner) -> SpokenReply:
    """Transcribe the audio in the request body and submit it. The reply includes `spoken`, a short form of its text."""
    transcriber: SharedTranscriber | None = request.app.state.transcriber
    if not transcriber:
        raise ProtocolError(404, "This server doesn't listen. Start it with --voice")
    with runner.user_session.limiter.limit_uploads("recording"):
        transcript = await transcriber.transcribe(await request.body())
    try:
        return await runner.run(handlers.submit_speech, transcript, should_save=True)
    except ProtocolError as error:
        # A stop command bypasses the rate limit and a stale workspace.
        if error.status in (409, 429) and await runner.run_unlimited(handlers.is_stop, transcript.text):
            return await runner.run_unlimited(handlers.submit_speech, "stop")
        raise
