"""The context in which a handler runs."""

from collections.abc import Callable

from nlrobot.web.protocol.errors import USER_FACING_ERRORS, to_protocol_error
from nlrobot.web.protocol.page_session import PageSession


class PageRequest:
    """One request to `page`. Create it on arrival, so that a later stop or robot switch cancels it."""

    def __init__(self, page: PageSession) -> None:
        self.page = page
        with page.switch_lock:
            self.session, self.sequence_number = page.session, page.session.stops.next_sequence_number()
        self.simulator_sequence_number = page.simulator.stops.next_sequence_number()

    def run[T, *Args](self, handler: Callable[[PageRequest, *Args], T], *args: *Args) -> T:
        """Call `handler` with `args`. Every user-facing failure is raised as a `ProtocolError`."""
        try:
            return handler(self, *args)
        except USER_FACING_ERRORS as error:
            raise to_protocol_error(error) from error
