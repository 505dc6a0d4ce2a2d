"""Exports a session as a replay script, CSV, PGN or Python."""

from functools import partial

from nlrobot.language.errors import RejectionError
from nlrobot.session.dispatch.script_reader import ScriptReader
from nlrobot.session.execution.script_progress import EDITOR_SCRIPT_PATH
from nlrobot.session.execution.state import SessionState
from nlrobot.session.export import selection
from nlrobot.session.export.lowering import translate_lines
from nlrobot.session.games.move_log import to_pgn
from nlrobot.session.planning.requests import Script
from nlrobot.session.scheduling.executor import Workers


class ExportService:
    """The export service. Its PGN and Python methods may raise a `UserFacingError`."""

    def __init__(self, state: SessionState, reader: ScriptReader, workers: Workers) -> None:
        self._state, self._reader, self._workers = state, reader, workers

    def export_replay(self) -> str:
        with self._state.lock:
            return self._state.log.replay.to_script()

    def add_replay_comment(self, comment: str) -> None:
        with self._state.lock:
            self._state.log.replay.add_comment(comment)

    def export_recording_csv(self) -> bytes:
        with self._state.lock:
            return self._state.recorder.recording.to_csv()

    def export_pgn(self) -> str:
        return to_pgn(self._state.games.match)

    def export_python(self, script: Script | None = None) -> str:
        """Export `script` as Python, or if None, the command log without its untranslatable parts."""
        if script:
            program = selection.select_script(script, self._reader.get_initial_state())
        else:
            with self._state.lock:
                program = selection.select_chat(self._state.log)
        return self._workers.run(partial(translate_lines, *program, not script), slow=True)

    def export_script_python(self, text: str, sequence_number: int) -> str:
        script = self._reader.read_script(EDITOR_SCRIPT_PATH, text, sequence_number)
        if script.errors:
            raise RejectionError(f"Line {script.errors[0].line}: {script.errors[0].message}")
        return self.export_python(script)
