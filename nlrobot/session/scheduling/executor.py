"""Executes a session's parsing, search and rendering tasks. The web service has a subclass."""

from collections.abc import Callable

from nlrobot.errors import UserFacingError
from nlrobot.language.pipeline import parse_line

ProgressCallback = Callable[[float], None]  # takes the fraction done; may raise to abort


def preload_grammar() -> None:
    """Load the grammar and the dictionary in advance, so that loading does not delay a line or a stop."""
    parse_line("turn left when you see a wall")
    parse_line("um, go forwrd for a second")


class WorkerError(UserFacingError):
    """A task failed because of its worker, not because of the task itself."""


class Workers:
    """Runs tasks on the calling thread. Tasks must be picklable, for subclasses with processes."""

    is_in_process = True

    def run[T](self, task: Callable[[], T], slow: bool = False) -> T:
        return task()

    def run_with_progress[T](self, task: Callable[[ProgressCallback], T], on_progress: ProgressCallback) -> T:
        return task(on_progress)

    def throttle(self) -> None:
        """Hook called between script lines, so that checking does not starve other sessions."""

    def close(self) -> None:
        """Shut down. Tasks still running in other processes raise WorkerError."""
