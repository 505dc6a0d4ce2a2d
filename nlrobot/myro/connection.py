"""The global robot connection that myro's functions use."""

import atexit
from dataclasses import dataclass, field
from pathlib import Path

from nlrobot.session import Session, SessionCore
from nlrobot.session.events import Event
from nlrobot.session.services.direct_control import DirectControl
from nlrobot.terminal.event_formatter import format_event
from nlrobot.world.io.loader import BUILTIN_WORLDS


@dataclass
class MyroConnection:
    session: SessionCore
    pilot: DirectControl
    is_injected: bool = False  # True under `nlrobot run`, where the program cannot replace the connection.
    fluke_first: bool | None = None  # None if unset, in which case the robot drives nose first.
    translation: float = 0
    rotation: float = 0
    name: str = "Scribby"
    last_sensors: dict[str, object] = field(default_factory=dict)
    sensors_are_fresh: bool = False  # True if no motor command has been sent since the last sensor read.
    timers: dict[object, tuple[float, float]] = field(
        default_factory=dict
    )  # Maps each call site to (start, duration), in seconds.
    shown_warnings: set[str] = field(default_factory=set)

    def warn(self, text: str) -> None:
        if text not in self.shown_warnings:
            self.shown_warnings.add(text)
            self.pilot.add_event("warning", text)


_connections: list[MyroConnection] = []


def get_connection() -> MyroConnection:
    if not _connections:
        initialize()
    return _connections[0]


def set_connection(connection: MyroConnection) -> None:
    _connections[:] = [connection]


def initialize(id: str | int | None = None) -> None:
    """Connect to `id`: a real robot's port, a built-in world's name or a world file.

    Does nothing under `nlrobot run`, whose options select the robot.
    """
    if _connections and _connections[0].is_injected and not _connections[0].session.monitor.has_ended:
        return
    while _connections:
        _connections.pop().session.close()
    name = "room" if id in (None, "simulator", "sim") else f"COM{id}" if type(id) is int else str(id)
    is_world = name in BUILTIN_WORLDS or Path(name).suffix.lower() in (".yaml", ".yml")
    session = Session(name, realtime=True) if is_world else Session(robot=name, reconnect=False)
    atexit.register(session.close)
    session.monitor.add_listener(_print_event)
    set_connection(MyroConnection(session, session.controls.start_direct_control()))


def _print_event(event: Event) -> None:
    if event["event"] != "beep" and (text := format_event(event)):
        print(text)
