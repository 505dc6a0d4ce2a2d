"""The settings and dependencies that a host injects into a session."""

from dataclasses import dataclass, field

from nlrobot.session.persistence.database import Database
from nlrobot.session.policy import LOCAL_POLICY, SessionPolicy
from nlrobot.session.scheduling.executor import Workers
from nlrobot.session.scheduling.scheduler import Scheduler


@dataclass(frozen=True)
class SessionSettings:
    """The defaults use no thread, no process and no stored data."""

    seed: int = 0
    world_name: str = "room"  # the world in which the replay starts
    reconnects: bool = True  # whether to reconnect after the link is lost
    policy: SessionPolicy = LOCAL_POLICY
    scheduler: Scheduler = field(default_factory=Scheduler)
    workers: Workers = field(default_factory=Workers)
    database: Database = field(default_factory=lambda: Database(None))
