import gc
import json
import os
import signal
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings
from support.sessions import ScriptedSession

# Many tests spawn nlrobot; without bytecode caching, compilation dominates the run time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# Restore the default handlers of the signals that tests send: under a shell's "&" or nohup, child processes inherit
# SIG_IGN.
for name, default_handler in ("SIGINT", signal.default_int_handler), ("SIGHUP", signal.SIG_DFL):
    if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_IGN:
        signal.signal(getattr(signal, name), default_handler)

settings.register_profile(
    "repeatable", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("repeatable")


_MARKERS_BY_FIXTURE = {
    "browser": "browser",
    **dict.fromkeys(("fast_connection", "make_playground", "service", "terminal"), "realtime"),
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for fixture_name in _MARKERS_BY_FIXTURE.keys() & item.fixturenames:
            item.add_marker(_MARKERS_BY_FIXTURE[fixture_name])


def pytest_collection_finish():
    # Reduce garbage collection overhead: the parser allocates heavily, and each pass would also scan every library's
    # objects.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def isolated_home(tmp_path, monkeypatch):
    monkeypatch.setenv("NLROBOT_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def make_robot(tmp_path):
    """A factory for sessions in `world`: a built-in name, a path or a dict."""
    robots = []

    def create_session(world="open", **options):
        if isinstance(world, dict):
            path = tmp_path / f"world-{len(robots)}.yaml"
            path.write_text(json.dumps(world))
            world = path
        robots.append(ScriptedSession(world, **options))
        return robots[-1]

    yield create_session
    for robot in robots:
        robot.close()


@pytest.fixture
def robot(make_robot):
    return make_robot("open")


@pytest.fixture
def fast_connection(monkeypatch):
    """Disable myro's sleeps and shorten the drain timeout, to speed up connecting to an emulator."""
    from nlrobot.robots.scribbler.transport import myro_loader

    monkeypatch.setattr(myro_loader.load_scribbler_module(), "time", SimpleNamespace(sleep=lambda _: None))
    monkeypatch.setattr("nlrobot.robots.scribbler.transport.serial_port._DRAIN_TIMEOUT_S", 0.17)


@pytest.fixture
def connect_robot(monkeypatch, fast_connection):
    """A factory that returns a session and the Scribbler emulator it is connected to."""
    from support.emulator import EmulatorHarness

    resources = []

    def create_session(forward="nose", emulator=None, name=None, **options):
        resources.append(emulator := emulator or EmulatorHarness(**options))
        monkeypatch.setattr("nlrobot.robots.scribbler.transport.serial_port._DRAIN_TIMEOUT_S", 0.15 + emulator.delay_s)
        resources.append(ScriptedSession(robot=name or emulator.port, forward=forward))
        return resources[-1], emulator

    yield create_session
    for resource in reversed(resources):
        resource.close()


@pytest.fixture
def make_playground(tmp_path):
    """A factory for an Aseba playground and, if `connects`, a session connected to it."""
    from support.aseba_playground import Playground, get_skip_reason

    if reason := get_skip_reason():
        pytest.skip(reason)
    resources = []

    def create_playground(connects=True, world=None, **options):
        resources.append(aseba := Playground(tmp_path, **options))
        if not connects:
            return aseba
        resources.append(ScriptedSession(world, robot=aseba.port))
        return resources[-1], aseba

    yield create_playground
    for resource in reversed(resources):
        resource.close()
