"""Error isolation, so that a failure in one session does not affect the others."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def log_exceptions() -> Iterator[None]:
    """Log and suppress any exception, so that a background loop continues."""
    try:
        yield
    except Exception:
        logging.getLogger("uvicorn.error").exception("Something went wrong in the server.")
