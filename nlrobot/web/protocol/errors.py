"""The error type of a failed request."""

from nlrobot.errors import StoppedError
from nlrobot.files import FileError, sanitize_text
from nlrobot.language.errors import RejectionError
from nlrobot.session.scheduling.executor import WorkerError
from nlrobot.voice.errors import VoiceError
from nlrobot.world.errors import WorldError

USER_FACING_ERRORS = (RejectionError, StoppedError, WorkerError, WorldError, FileError, VoiceError)


class ProtocolError(Exception):
    """A failed request. `status` is an HTTP status code on every transport, and `detail` is shown to the user."""

    def __init__(self, status: int, detail: str, retry_after_s: int | None = None) -> None:
        super().__init__(detail)
        self.status, self.detail, self.retry_after_s = status, detail, retry_after_s


def to_protocol_error(error: Exception) -> ProtocolError:
    """Convert `error`, which is a `ProtocolError` or one of `USER_FACING_ERRORS`."""
    if isinstance(error, ProtocolError):
        return error
    detail = error.text if isinstance(error, RejectionError) else str(error)
    return ProtocolError(503 if isinstance(error, WorkerError) else 422, sanitize_text(detail))
