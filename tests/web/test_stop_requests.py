"""Stop requests succeed under slow parsing, rate limits and worker failures."""

import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest
from support.emulator import wait_until
from support.fault_injection import block_parsing
from support.servers import InProcessServer, SubprocessServer, receive_message

from nlrobot import limits
from nlrobot.session.scheduling.executor import WorkerError, Workers
from nlrobot.voice.speech_detection import Candidate, Transcript
from nlrobot.web.routes import voice

LONG_SCRIPT = "".join(f"go forward {n % 9 + 1}.{n} mm\n" for n in range(5000))


@pytest.mark.parametrize(
    "stop_request",
    [
        {"path": "/stop"},
        {"path": "/tell", "text": "hold on, please"},
        {"path": "/tell", "text": "omg stahp"},
        {"path": "/overtake", "text": "watch out!"},
    ],
)
@pytest.mark.parametrize("slow_request", [{"path": "/tell"}, {"path": "/script", "run": True}])
def test_stop_preempts_and_cancels_slow_line_or_script(service, stop_request, slow_request):
    remote = service.teacher.create_session()
    remote.do("forward")
    with ThreadPoolExecutor(1) as pool, block_parsing("back up") as parsing_started:
        future = pool.submit(remote, "POST", text="back up", **slow_request)
        assert parsing_started.wait(15)
        assert service.teacher.create_session().do("beep")
        assert remote("POST", **stop_request).is_success
        assert not remote["moving"]
    assert ("You stopped me" in future.result().text, remote["moving"]) == (True, False)


def test_worker_failure_allows_stop_and_gives_503_for_script(service, monkeypatch):
    def raise_worker_error(*_, **__):
        raise WorkerError("The workers have gone.")

    remote = service.teacher.create_session()
    remote.do("forward")
    monkeypatch.setattr(Workers, "run", raise_worker_error)
    assert remote.tell("beep")["text"] == "The workers have gone."
    assert remote("POST", "/script", text="beep").status_code == 503
    assert (remote.tell("don't move")["text"], remote["moving"]) == ("Stopped.", False)


@pytest.mark.realtime
def test_dead_workers_are_replaced_and_sigterm_exits_cleanly():
    with closing(SubprocessServer()) as service, ThreadPoolExecutor(1) as pool:
        remote = service.teacher.create_session()
        assert remote("POST", "/script", text="beep").json() == {"problems": []}
        for worker in psutil.Process(service.process.pid).children():
            if "spawn_main" in " ".join(worker.cmdline()):
                worker.kill()
        remote.do("forward", "stop")
        assert remote("POST", "/script", text="beep").json() == {"problems": []}
        with remote.open_socket() as socket:
            future = pool.submit(remote, "POST", "/script", text=LONG_SCRIPT)
            receive_message(socket, "board", lambda board: board["reading"])
            service.process.send_signal(signal.SIGTERM)
            assert "problems" not in future.result().json()


@pytest.mark.realtime
def test_unresponsive_websocket_is_closed(monkeypatch):
    monkeypatch.setattr(limits, "WEBSOCKET_TIMEOUT_S", 0.4)
    with closing(InProcessServer()) as service:
        remote = service.teacher.create_session()
        subscribers = service.classroom.user_sessions[remote.id].stream.subscribers
        with remote.open_socket(close_timeout=0) as socket:
            wait_until(lambda: subscribers)
            socket.protocol.send_frame = lambda frame: None  # Suppress pong frames to simulate an unresponsive client.
            wait_until(lambda: not subscribers, 5)


def test_spoken_stop_bypasses_script_and_rate_limit(service, monkeypatch):
    monkeypatch.setattr(voice, "load_samples", lambda audio: audio)
    recogniser = SimpleNamespace(transcribe=lambda _: Transcript((Candidate("Stop.", 0.9),), True))
    service.server.app.state.transcriber = voice.SharedTranscriber(recogniser)
    remote = service.teacher.create_session()
    with ThreadPoolExecutor(1) as pool, block_parsing("back up") as parsing_started:
        future = pool.submit(remote, "POST", "/script", text="back up", run=True)
        assert parsing_started.wait(15)
        service.classroom.user_sessions[remote.id].limiter.bucket.consume(1000)
        assert remote("POST", "/listen").json()["text"] == "Stopped."
    assert "You stopped me" in future.result().text


def test_request_interrupted_by_shutdown_gets_error_detail(service):
    remote = service.teacher.create_session()
    service.server.config.timeout_graceful_shutdown = 0.01
    with ThreadPoolExecutor(1) as pool, block_parsing("back up") as parsing_started:
        future = pool.submit(remote, "POST", "/script", text="back up")
        assert parsing_started.wait(15)
        service.server.should_exit = True
        assert future.result().json() == {"detail": "The server is shutting down."}


def test_stop_during_workspace_restore_keeps_rules_without_moving(service):
    remote, rule = service.teacher.create_session(), "Whenever it is not dark, go forward."
    workspace = {"format": 1, "script": rule, "world": "size: [2, 2]", "name": "mine"}
    with ThreadPoolExecutor(1) as pool, block_parsing(rule) as parsing_started:
        pool.submit(remote, "PUT", "/work", **workspace)
        assert parsing_started.wait(15)
        remote.do("stop")
    assert (remote["rules"], remote["world"], remote["moving"]) == ([rule], "mine", False)
