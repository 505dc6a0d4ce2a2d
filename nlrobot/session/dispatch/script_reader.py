"""Opens script loaders that report their progress and that a stop can cancel."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nlrobot.session.dispatch.stop_controller import StopController
from nlrobot.session.execution.state import SessionState
from nlrobot.session.input.dialogue_state import DialogueState
from nlrobot.session.input.script_loader import ScriptLoader
from nlrobot.session.planning.requests import Script
from nlrobot.session.planning.state import PlanningState
from nlrobot.session.scheduling.executor import ProgressCallback, Workers


class ScriptReader:
    def __init__(
        self, state: SessionState, dialogue_state: DialogueState, stops: StopController, workers: Workers
    ) -> None:
        self.progress: float | None = None  # validated fraction of the script being loaded, or None
        self.on_progress: ProgressCallback = lambda fraction: None
        self._state, self._dialogue_state, self._stops, self._workers = state, dialogue_state, stops, workers

    def get_initial_state(self) -> PlanningState:
        """Return the planning state for a script's first line.

        The grammar start symbol is reset, so that "left" is not parsed as a move in the chat's current game.
        """
        return self._state.get_planning_state()._replace(grammar_start="start")

    def read_script(self, path: Path, text: str | None, sequence_number: int) -> Script:
        """Parse and check `text`, or the file at `path` if `text` is None. Raises `FileError` or `StoppedError`."""
        with self.open_loader(self.get_initial_state(), sequence_number) as loader:
            return loader.load_script(path, text)

    @contextmanager
    def open_loader(self, planning_state: PlanningState, sequence_number: int) -> Iterator[ScriptLoader]:
        """Yield a loader that raises `StoppedError` once `sequence_number` is cancelled."""

        def report_progress(fraction: float) -> None:
            self._stops.check_not_cancelled(sequence_number, "while I was reading that script")
            self.progress = fraction
            self.on_progress(fraction)

        self._stops.check_not_cancelled(sequence_number)
        try:
            previous_rules = self._dialogue_state.previous_rules
            yield ScriptLoader(planning_state, self._workers, report_progress, previous_rules, self._state.log)
        finally:
            if self.progress is not None:
                self.on_progress(1)
            self.progress = None
