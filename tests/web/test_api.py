"""The HTTP and WebSocket API, as used by programs and classrooms."""

import itertools
import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from support.emulator import EmulatorHarness, wait_until
from support.fault_injection import block_parsing
from support.servers import ApiClient, RemoteSession, SubprocessServer, lease_robot, receive_message
from websockets.exceptions import ConnectionClosedOK, InvalidStatus

from nlrobot import limits
from nlrobot.robots.scribbler.transport.serial_port import MOTORS
from nlrobot.session.scheduling import shared_scheduler


@pytest.fixture
def remote(service):
    return service.teacher.create_session()


@pytest.mark.realtime
def test_serve_command_serves_api_through_workers():
    with closing(SubprocessServer()) as service:
        assert service.address.startswith("http://127.0.0.1:")
        remote = service.teacher.create_session("Room")
        with remote.open_socket() as socket:
            assert remote.tell("do you see a wall?") == {
                "status": "answer", "text": "No. I don't see a wall.", "value": False,
                "suggestions": [],
            }  # fmt: skip
            assert "limit is 1,000 metres" in remote.tell("go forward 1e99 metres")["text"]
            remote.do("to wiggle, turn left 9 degrees", "wiggle and take a picture")
            path = receive_message(socket, "picture")["path"]
            assert remote("GET", f"/{path}").content.startswith(b"\x89PNG")
            remote.do("play connect four, you go first")
            receive_message(socket, "game", lambda game: game["turn"] == "you")
            remote.do("train against random for 20 games")
            receive_message(socket, "report", lambda report: "20 games" in report["text"])
            assert remote("DELETE").json()["heading"] == 9
            receive_message(socket, "end")
            with pytest.raises(ConnectionClosedOK):
                receive_message(socket, "nothing")
        assert remote("GET").status_code == 404
        paths = service.teacher.get(f"{service.address}/openapi.json").json()["paths"]
        assert "/api/sessions/{id}/tell" in paths
    assert [*map(str, Path().rglob("*"))] == ["home", "home/nlrobot.db"]


def test_pose_and_trail_events_are_streamed(remote):
    with remote.open_socket() as socket:
        remote("PUT", "/speed", speed=8)
        remote.do("go forward 30 cm, turn left and go forward 30 cm")
        trail = {}

        def has_arrived(pose):
            if update := pose.get("trail"):
                trail.update(enumerate(update["stretches"], update["from"]))
            return pose["y"] == 0.3

        receive_message(socket, "pose", has_arrived)
    assert trail == {0: [0, 0, 0.3, 0], 1: [0.3, 0, 0.3, 0.3]}
    with remote.open_socket("?since=0") as socket:
        assert receive_message(socket, "typed")["past"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Authorization": ""}, 401),
        ({"Authorization": "Bearer wrong"}, 401),
        ({"Host": "elsewhere.example"}, 403),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
    ],
)
def test_token_host_and_origin_are_validated(service, remote, headers, status):
    assert service.teacher.post("/sessions", headers=headers).status_code == status
    assert len(service.classroom.user_sessions) == 1
    if "Host" not in headers:
        with pytest.raises(InvalidStatus):
            remote.open_socket(
                additional_headers={"Authorization": f"Bearer {service.classroom.auth.teacher_token}"} | headers
            )


@pytest.mark.parametrize(
    "line",
    ["load mine.txt", "save my rules to new.txt", "switch to world.yaml", 'load world "world.yaml"', "calibrate"],
)
def test_file_access_is_rejected(service, remote, line):
    Path("mine.txt").write_text("beep")
    Path("world.yaml").write_text("size: [2, 2]")
    remote.do("beep when it is dark")
    assert remote.tell(line)["status"] == "refused"
    assert remote("POST", "/script", text=line, run=True).json()["problems"]
    assert service.teacher.post("/sessions", json={"world": "world.yaml"}).status_code == 422
    assert sorted(map(str, Path().iterdir())) == ["home", "mine.txt", "world.yaml"]


def test_pupil_sessions_are_isolated(service):
    owner, other_pupil = service.sign_in_pupil("Ada"), service.sign_in_pupil("<b>\x1b")
    owner_session, other_session = owner.create_session(), other_pupil.create_session()
    owner_session.do("to wiggle, beep")
    assert other_session.tell("wiggle")["status"] == "refused"
    assert RemoteSession(other_pupil, owner_session.id)("POST", "/tell", text="beep").status_code == 404
    with pytest.raises(InvalidStatus):
        RemoteSession(other_pupil, owner_session.id).open_socket()
    for method, path in ("GET", ""), ("POST", "/stop"), ("PUT", "/robot"), ("GET", "/join.svg"):
        assert owner.request(method, f"/class{path}", json={"id": owner_session.id}).status_code == 403
    with ApiClient(service.address, service.classroom.auth.join_code) as code_client:
        assert code_client.get("/class").status_code == 401
    owner.create_session()
    assert owner_session("GET").status_code == 404
    assert [robot_summary["name"] for robot_summary in service.teacher.get("/class").json()["robots"]] == [
        "<b>\ufffd",
        "Ada",
    ]


def test_wrong_join_codes_are_rate_limited(service):
    def post_join(code):
        return service.teacher.post(
            "/join", json={"code": code, "name": "Ada", "secret": "cat", "new": True}
        ).status_code

    assert post_join(f" {service.classroom.auth.join_code.lower()} ") == 200
    assert [post_join("WRONG") for _ in range(6)] + [post_join(service.classroom.auth.join_code)] == [403] * 5 + [
        429
    ] * 2


def test_teacher_stops_all_robots(service):
    remotes = [service.sign_in_pupil().create_session() for _ in range(3)]
    for remote in remotes:
        remote.do("forward")
    service.teacher.post("/class/stop")
    assert [remote["moving"] for remote in remotes] == [False] * 3


def test_teacher_line_continues_after_its_stop(service):
    remote = service.sign_in_pupil().create_session()
    remote.do("forward")
    reply = service.teacher.post(f"{remote.path}/tell", json={"text": "stop, then turn left"}).json()
    assert (reply["status"], "left" in reply["text"]) == ("ok", True)


def test_limits_return_413_or_429_except_for_stop(service, remote, monkeypatch):
    oversized_body = json.dumps({"text": "a" * limits.MAX_BODY_BYTES}).encode()
    for content in oversized_body, iter([oversized_body]):
        response = service.teacher.post(f"{remote.path}/tell", content=content)
        assert (response.status_code, "256,000 bytes" in response.text) == (413, True)
    remote.do("forward")
    service.classroom.user_sessions[remote.id].limiter.bucket.consume(1000)
    response = remote("POST", "/tell", text="beep")
    assert (response.status_code, int(response.headers["Retry-After"]) > 0) == (429, True)
    assert remote.tell("Stop!")["status"] == "ok"
    assert not service.classroom.user_sessions[remote.id].simulator.state()["moving"]
    monkeypatch.setattr(limits, "MAX_SESSIONS", 1)
    assert service.teacher.post("/sessions").status_code == 429


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b'{"text": 5}', b"\xff\xfe", b'{"text": "\\ud800"}'])
def test_malformed_body_gets_error_message(service, remote, body):
    response = service.teacher.post(f"{remote.path}/tell", content=body, headers={"Content-Type": "application/json"})
    payload = response.json()
    assert isinstance(payload.get("detail"), str) or payload["status"] == "refused"


def test_idle_session_expires_unless_subscribed(service, monkeypatch):
    subscribed_session = service.teacher.create_session()
    with subscribed_session.open_socket():
        idle_session = service.teacher.create_session()
        monkeypatch.setattr(limits, "IDLE_TIMEOUT_S", 0)
        wait_until(lambda: idle_session.id not in service.classroom.user_sessions)
        assert subscribed_session.id in service.classroom.user_sessions


def test_scripts_and_worlds_are_checked(remote):
    errors = remote("POST", "/script", text="forward\nturn glub\n", run=True).json()["problems"]
    assert ([(error["line"], error["column"]) for error in errors], remote["moving"]) == ([(2, 6)], False)
    assert "size" in remote("PUT", "/world", text="size: big").json()["detail"]
    text = remote.client.post(f"{remote.path}/text", content="size: [2, 1]\r\n".encode("utf-16")).json()
    remote("PUT", "/world", name="../hall.yaml", **text)
    assert (remote["world"], remote["y"]) == ("hall", 0.5)


def test_downloaded_replay_reproduces_state(service, remote, make_robot):
    remote("PUT", "/speed", speed=8)
    for line in (
        "go forward 5 metres",
        "turn glub",
        "beep when it is dark",
        "go forward 3",
        "no",
        "back up 3",
        "feet",
        "blink when you see a line",
        "that's not what I meant",
        "My Turns\n1. turn left 10 degrees\n2. turn left 5 degrees",
    ):
        remote.tell(line)
        service.classroom.user_sessions[remote.id].simulator.wait(0.5)
    remote("POST", "/script", text="to hop:\n  turn left 20 degrees\n  go forward 5 cm\nhop\nmake it dark", run=True)
    wait_until(lambda: service.classroom.user_sessions[remote.id].simulator.monitor.get_view().scene.world.dark)
    remote.do("put a wall from x 2 y 2 to x 3 y 2", "forward")
    remote("POST", "/stop")
    Path("replay.txt").write_text(remote("GET", "/replay").text)
    replay_robot, keys = make_robot("room"), ["x", "y", "heading", "travelled", "rules", "world"]
    replay_robot.do("load replay.txt", None)
    assert [replay_robot[key] for key in keys] == [remote[key] for key in keys]
    assert len(replay_robot.get_events("beep")) == len(replay_robot.monitor.get_view().scene.world.walls) == 1


def test_robot_lease_is_exclusive(leased_service):
    service, emulator = leased_service
    first_session, second_session = service.sign_in_pupil().create_session(), service.sign_in_pupil().create_session()
    first_session.do("to flibble, go forward", "beep when you see a wall")
    assert "isn't your turn" in first_session.tell("run mine on the real robot")["text"]
    service.teacher.put("/class/robot/speed", json={"share": 0.5})
    with lease_robot(service, first_session):
        assert (first_session["world"], len(first_session["rules"])) == ("Scribbler", 1)
        first_session.do("flibble", "faster", "stop when you see a line")
        second_session.do("back up")
        wait_until(lambda: not emulator.is_stopped)
        speeds = {abs(speed - 100) for packet in emulator.get_packets(MOTORS) for speed in packet[1:3]}
        assert speeds == {52}  # 52 is the centre of the S2's speed step 6 of 12.
        with lease_robot(service, second_session):
            wait_until(lambda: emulator.is_stopped)
            assert (second_session["rules"], second_session.tell("flibble")["status"]) == ([], "refused")
            assert (first_session["world"], len(first_session["rules"])) == ("open", 2)


@pytest.mark.parametrize("cause", ["closes the page", "falls silent", "is ended"])
def test_leased_robot_stops_and_resets_on_disconnect(leased_service, cause, monkeypatch):
    service, emulator = leased_service
    remote = service.sign_in_pupil().create_session()
    remote.do("go forward unless you see a wall", "back up when you don't see a line")
    with lease_robot(service, remote) as socket:
        wait_until(lambda: not emulator.is_stopped)
        if cause == "falls silent":
            monkeypatch.setattr(limits, "HEARTBEAT_TIMEOUT_S", 0)
        else:
            socket.close() if cause == "closes the page" else remote("DELETE")
        wait_until(lambda: emulator.is_stopped and not service.classroom.lease.session.state()["rules"])


def test_stop_cancels_transfer_to_real_robot(leased_service):
    service, emulator = leased_service
    remote, line = service.sign_in_pupil().create_session(), "run mine on the real robot"
    remote.do("go forward whenever it is light")
    service.teacher.put("/class/robot", json={"id": remote.id})
    with remote.open_socket(), ThreadPoolExecutor(1) as pool, block_parsing(line) as parsing_started:
        future = pool.submit(remote.tell, line)
        assert parsing_started.wait(15)
        remote.do("stop")
    assert ("You stopped me" in future.result()["text"], emulator.get_packets(MOTORS)) == (True, [])


def test_rules_unsupported_by_real_robot_are_reported(leased_service):
    service, _ = leased_service
    remote = service.sign_in_pupil().create_session()
    remote.do(
        "when it is light, follow the red ball"
    )  # The real robot cannot run this rule, because its camera faces backward.
    with pytest.raises(AssertionError, match="Rule 1 won't work"), lease_robot(service, remote):
        pass
    assert remote["world"] == "open"


@pytest.mark.realtime
@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_shutdown_stops_the_real_robot(signal_number):
    with EmulatorHarness() as emulator, closing(SubprocessServer("--robot", emulator.port)) as service:
        remote = service.teacher.create_session()
        with lease_robot(service, remote):
            remote.do("forward")
            wait_until(lambda: not emulator.is_stopped)
            service.process.send_signal(signal_number)
            service.process.wait(20)
        assert emulator.is_stopped


def test_session_with_slow_ticks_lags_and_is_marked_slow(monkeypatch):
    cpu_times_s = itertools.count(step=0.05)
    monkeypatch.setattr(shared_scheduler.time, "thread_time", lambda: next(cpu_times_s))
    subscription = shared_scheduler.TickSubscription(lambda _: True, print, due_s=100, profile_until_s=101)
    subscription.run_due_ticks(100)
    assert (subscription.due_s, subscription.slow_until_s > 100) == (100.5, True)


def test_instant_steps_are_spread_over_ticks(remote):
    with remote.open_socket() as socket:
        remote.do('say "a" 200 times')
        times = [receive_message(socket, "say")["t"] for _ in range(200)]
    assert len(set(times)) > 2
