"""Checking and running whole scripts, from a file or from the page's editor."""

from pathlib import Path

from nlrobot.errors import Diagnostic
from nlrobot.session.challenges.progress import ChallengeTracker
from nlrobot.session.dispatch.line_dispatcher import LineDispatcher
from nlrobot.session.dispatch.request_dispatcher import RequestDispatcher
from nlrobot.session.dispatch.script_reader import ScriptReader
from nlrobot.session.dispatch.stop_controller import NEVER_CANCELLED
from nlrobot.session.execution.script_progress import EDITOR_SCRIPT_PATH
from nlrobot.session.execution.state import SessionState
from nlrobot.session.planning.requests import Script
from nlrobot.session.scheduling.executor import ProgressCallback
from nlrobot.session.services.controls import ControlService


class ScriptService:
    """Every method that reads or runs a script may raise a `UserFacingError`."""

    def __init__(
        self,
        state: SessionState,
        reader: ScriptReader,
        lines: LineDispatcher,
        requests: RequestDispatcher,
        controls: ControlService,
        challenges: ChallengeTracker,
    ) -> None:
        self._state, self._reader, self._line_dispatcher = state, reader, lines
        self._requests, self._controls, self._challenges = requests, controls, challenges

    def set_progress_callback(self, callback: ProgressCallback) -> None:
        """Pass `callback` the fraction of each script checked so far, and 1 at the end."""
        self._reader.on_progress = callback

    def check_file(self, path: Path) -> Script:
        """Load and validate the script at `path` without running it."""
        return self._reader.read_script(path, None, NEVER_CANCELLED)

    def run_script(self, script: Script) -> None:
        self._requests.submit(script)

    def submit_text(self, text: str, should_run: bool, sequence_number: int) -> tuple[Diagnostic, ...]:
        """Return the errors in the editor's `text`.

        If there are none and `should_run`, run it instead of current commands.
        """
        script = self._reader.read_script(EDITOR_SCRIPT_PATH, text, sequence_number)
        if should_run and not script.errors:
            if (challenge := self._challenges.current) and self._state.robot.capabilities.is_simulated:
                self._controls.enter_world(challenge.trials[0][0], sequence_number, "I am back at the start.")
            elif self._state.is_busy:
                self._line_dispatcher.submit_line("stop", sequence_number)
            self._requests.submit(script, sequence_number, publish_reply=True)
        return script.errors
