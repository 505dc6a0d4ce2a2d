"""The session core, with its dependencies injected."""

import threading
from concurrent.futures import Executor

import pytest

from nlrobot.robots.registry import open_robot
from nlrobot.session import SessionCore
from nlrobot.session.policy import LOCAL_POLICY, SERVER_POLICY
from nlrobot.session.scheduling.scheduler import InlineExecutor, Scheduler
from nlrobot.session.settings import SessionSettings


class ManualScheduler(Scheduler):
    """A real-time scheduler whose host calls `tick` itself, as a browser would."""

    is_realtime = True
    speed = 1

    def create_executor(self) -> Executor:
        return InlineExecutor()

    def start_ticker(self, tick, on_failure):
        self.tick = tick
        return self

    def stop(self):
        del self.tick


@pytest.fixture(autouse=True)
def forbid_threads(monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", lambda thread: pytest.fail(f"{thread} was started"))


@pytest.mark.parametrize("policy", [LOCAL_POLICY, SERVER_POLICY], ids=["local", "server"])
def test_virtual_clock_starts_no_thread(policy):
    with SessionCore(open_robot("maze"), SessionSettings(policy=policy), grade=None) as session:
        session.storage.load_saved_rulebook()
        for line in "to wiggle, turn left", "solve the maze", "take a picture", "train menace for 10 games":
            assert session.tell(line).status == "ok"
            session.wait()
    event_types = {event["event"] for event in session.events}
    assert ("picture" in event_types, "error" in event_types) == (True, False)
    assert session.state()["travelled"] > 1


def test_host_can_drive_real_time_with_no_thread():
    scheduler = ManualScheduler()
    with SessionCore(open_robot("room"), SessionSettings(scheduler=scheduler), grade=None) as session:
        for line in "go to the top left corner", "play tic tac toe", "centre":
            assert session.tell(line).status == "ok"
            for _ in range(400):
                scheduler.tick(True, True)
        state = session.state()
    assert (state["x"] < 0.5, state["y"] > 1.5, state["game"]["turn"]) == (True, True, "you")
    assert "".join(state["game"]["board"]).count(".") == 7
