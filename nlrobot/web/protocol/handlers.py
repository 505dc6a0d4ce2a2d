"""Request handlers for a page's session. Each handler is synchronous; call it with `PageRequest.run`."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from nlrobot import limits
from nlrobot.errors import Diagnostic
from nlrobot.files import decode_text, sanitize_text
from nlrobot.language.errors import RejectionError
from nlrobot.language.grammar_files import get_examples_by_topic
from nlrobot.runtime.trace import SystemCause
from nlrobot.session import Reply
from nlrobot.session.games.rendering.names import list_game_cards
from nlrobot.session.scheduling.executor import Workers
from nlrobot.voice.speech_detection import Transcript
from nlrobot.voice.text_normalization import format_for_speech, format_spoken_suggestion
from nlrobot.web.protocol.errors import ProtocolError
from nlrobot.web.protocol.request import PageRequest
from nlrobot.web.protocol.results import (
    AboutResult,
    CompletionsResult,
    DiagnosticsResult,
    ExportResult,
    SpokenReply,
    TextResult,
    WorkspaceResult,
)
from nlrobot.world.io.loader import parse_world
from nlrobot.world.io.writer import serialise_world
from nlrobot.world.world import World

MIN_TIME_SCALE, MAX_TIME_SCALE = 0.25, 8
_WELCOME_BACK_MESSAGE = 'Welcome back! Your work is here, and I have stopped. To let me go on, say "carry on".'


def submit_line(request: PageRequest, line: str | Transcript) -> Reply:
    def switch_robot(use_hardware: bool) -> Reply:
        try:
            reply = Reply("ok", request.page.switch_robot(use_hardware, request.sequence_number))
        except RejectionError as error:
            reply = Reply("refused", error.text)
        request.page.send_event("reply", reply.text, status=reply.status, value=None, suggestions=[])
        return reply

    if isinstance(line, str):
        return request.session.input.submit_line(line, request.sequence_number, switch_robot)
    reply = request.session.input.submit_speech(*line, request.sequence_number, switch_robot)
    return reply or Reply("refused", "I heard no words.")


def submit_speech(request: PageRequest, line: str | Transcript) -> SpokenReply:
    reply = submit_line(request, line)
    spoken_text = format_for_speech(reply.text) + format_spoken_suggestion(reply.status, reply.suggestions)
    return SpokenReply(reply.status, reply.text, reply.value, reply.suggestions, spoken_text)


def stop_robot(request: PageRequest) -> None:
    submit_line(request, "stop")


def is_stop(request: PageRequest, text: str) -> bool:
    """Return whether `text` is a stop command, which must bypass any queue or rate limit."""
    return request.page.session.input.is_stop(text)


def get_state(request: PageRequest) -> dict[str, Any]:
    return request.session.state()


def get_completions(request: PageRequest, prefix: str) -> CompletionsResult:
    completions = request.session.editing.get_completions(prefix)
    return {"replaces": completions.replaces, "words": completions.words}


def check_script(request: PageRequest, text: str, should_run: bool) -> DiagnosticsResult:
    """Return the errors in the script `text`. If there are none and `should_run`, run it."""
    return _encode_diagnostics(request.session.scripts.submit_text(text, should_run, request.sequence_number))


def export_python(request: PageRequest, script: str | None) -> ExportResult:
    """Export `script`, or if None, the chat, as a myro program."""
    exports = request.session.exports
    try:
        if script is None:
            return {"code": exports.export_python(), "problem": ""}
        return {"code": exports.export_script_python(script, request.sequence_number), "problem": ""}
    except RejectionError as error:
        return {"code": "", "problem": error.text}


def export_replay(request: PageRequest) -> bytes:
    return request.session.exports.export_replay().encode(errors="replace")


def export_recording(request: PageRequest) -> bytes:
    return request.session.exports.export_recording_csv()


def export_world(request: PageRequest) -> str:
    return request.page.workers.run(partial(serialise_world, request.page.simulator.monitor.worlds.current), slow=True)


def import_world(request: PageRequest, text: str, filename: str) -> None:
    world = parse_world_upload(request.page.workers, text, filename)
    request.page.simulator.controls.enter_world(world, request.simulator_sequence_number)


def export_pgn(request: PageRequest) -> str:
    return request.session.exports.export_pgn()


def import_pgn(request: PageRequest, text: str, filename: str) -> None:
    filename = sanitize_text(filename[: limits.MAX_NAME_LENGTH])
    request.session.workspace.open_pgn(text, filename, request.sequence_number)


def import_legacy_workspace(request: PageRequest, script: str, world_text: str, world_name: str) -> DiagnosticsResult:
    world = parse_world_upload(request.page.workers, world_text, world_name)
    errors = request.page.session.workspace.add_rules(script)
    request.page.simulator.controls.enter_world(world)
    return _encode_diagnostics(errors)


def decode_text_file(_: PageRequest, data: bytes) -> TextResult:
    return {"text": decode_text(data, "That file")}


def set_time_scale(request: PageRequest, time_scale: float) -> None:
    if not MIN_TIME_SCALE <= time_scale <= MAX_TIME_SCALE:
        raise ProtocolError(422, f"The speed must be from {MIN_TIME_SCALE} to {MAX_TIME_SCALE}.")
    request.page.simulator.controls.set_time_speed(time_scale)


def get_picture(request: PageRequest, number: int) -> bytes:
    """Return the recent picture or plot `number` as PNG."""
    if not (png := request.session.monitor.pictures.get(number)):
        raise ProtocolError(404, "That picture is gone: I keep only the latest few.")
    return png


def update_editor(request: PageRequest, text: str, base_version: int | None, notice: str) -> int:
    return request.page.update_editor(text, base_version, notice)


def merge_notes(request: PageRequest, notes: Mapping[str, object]) -> None:
    merged_notes = {**request.page.notes, **notes}
    if len(json.dumps(merged_notes)) > limits.MAX_NOTES_BYTES:
        raise ProtocolError(413, "That is too much to keep.")
    request.page.notes = merged_notes


def resume_workspace(request: PageRequest, previous_id: str) -> None:
    """Stop the robot of a returning user, unless a page is connected or `previous_id` shows a reconnection."""
    page = request.page
    chat_events = page.stream.get_chat_events(0, page.stream.get_cursor().event_count)
    if chat_events and previous_id != page.id and not page.stream.subscribers:
        page.session.stops.stop(reason=SystemCause.USER_AWAY)
        if chat_events[-1].get("text") != _WELCOME_BACK_MESSAGE:
            page.send_event("notice", _WELCOME_BACK_MESSAGE)


def describe_workspace(request: PageRequest) -> WorkspaceResult:
    page = request.page
    world_name = page.simulator.monitor.worlds.current.name
    return {"id": page.id, "notes": page.notes, "script": page.editor["text"], "world": world_name}


def describe_service(*, is_teacher: bool, is_single_user: bool, has_voice: bool) -> AboutResult:
    """Return the given flags, with the example sentences and the games. This needs no session."""
    examples = {topic: lines for topic, lines in get_examples_by_topic().items() if topic not in ("scripts", "keys")}
    games = list_game_cards()
    return {"teacher": is_teacher, "alone": is_single_user, "voice": has_voice, "examples": examples, "games": games}


def parse_world_upload(workers: Workers, text: str, filename: str) -> World:
    name = re.sub(r"[^\w -]", "", re.sub(r"(?i)\.ya?ml$", "", filename))[:40].strip() or "my-world"
    if len(text.encode(errors="replace")) > limits.MAX_WORLD_BYTES:
        raise ProtocolError(413, f"That world is too big: the limit is {limits.MAX_WORLD_BYTES:,} bytes.")
    return workers.run(partial(parse_world, text, name), slow=True)


def _encode_diagnostics(errors: Iterable[Diagnostic]) -> DiagnosticsResult:
    return {"problems": [{"line": error.line, "column": error.column, "message": error.message} for error in errors]}
