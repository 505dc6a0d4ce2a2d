"""The public `Session`: a `SessionCore` configured with a robot, a scheduler, workers and the local database."""

import os
from functools import partial
from random import Random

from nlrobot.robots.registry import open_robot
from nlrobot.session.core import SessionCore
from nlrobot.session.grading import grade_in_worker
from nlrobot.session.persistence.database import Database
from nlrobot.session.policy import LOCAL_POLICY, SessionPolicy
from nlrobot.session.scheduling.executor import Workers
from nlrobot.session.scheduling.scheduler import Scheduler
from nlrobot.session.scheduling.thread_scheduler import ThreadScheduler
from nlrobot.session.settings import SessionSettings


class Session(SessionCore):
    """A session with one robot, controlled in English.

    `world` is a builtin name or a path; an invalid one raises WorldError. By default a simulated robot is in "room",
    and a real one has no map. Time advances only in `wait`, unless `realtime` is set. `robot` is the port of a real
    robot, which runs in real time; a connection failure raises LinkError. `simulate` is the type of simulated robot,
    such as "thymio". The remaining parameters are internal to nlrobot's front ends.
    """

    def __init__(
        self,
        world: str | os.PathLike[str] | None = None,
        seed: int = 0,
        noise: bool = False,
        *,
        realtime: bool = False,
        robot: str | os.PathLike[str] | None = None,
        forward: str = "nose",
        reconnect: bool = True,
        simulate: str | None = None,
        policy: SessionPolicy = LOCAL_POLICY,
        scheduler: Scheduler | None = None,
        workers: Workers | None = None,
        database: Database | None = None,
    ) -> None:
        opened_robot = open_robot(world, Random(seed) if noise else None, robot, forward, reconnect, simulate)
        scheduler = scheduler or (ThreadScheduler() if realtime or robot is not None else Scheduler())
        workers, database = workers or Workers(), database or Database.from_home_directory()
        settings = SessionSettings(seed, os.fspath(world or "room"), reconnect, policy, scheduler, workers, database)
        super().__init__(opened_robot, settings, partial(grade_in_worker, workers, simulate))
