"""Workspaces are per user, and changes are persisted before they are published."""

import json
import os
import random
import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path
from socket import has_dualstack_ipv6

import httpx
import pytest
from support.emulator import wait_until
from support.servers import (
    ApiClient,
    InProcessServer,
    RemoteSession,
    SubprocessServer,
    get_chat_history,
    get_chat_text,
    lease_robot,
    receive_message,
)
from websockets.exceptions import ConnectionClosed

from nlrobot import limits
from nlrobot.files import FileError
from nlrobot.session.persistence.database import Database
from nlrobot.session.persistence.terminal_repositories import RulebookRepository, decode_definitions
from nlrobot.session.persistence.user_repository import UserRepository

DATABASE_PATH = Path("home/nlrobot.db")


def get_simulator(service, remote):
    return service.classroom.user_sessions[remote.id].simulator


def run_to_completion(service, remote, *lines):
    remote("PUT", "/speed", speed=8)
    for line in lines:
        remote.do(line)
        get_simulator(service, remote).wait()


@pytest.mark.realtime
def test_workspace_is_restored_stopped_after_restart():
    keys = "rules", "paused", "words", "values", "places", "world", "game", "x", "y", "heading"
    with closing(InProcessServer()) as service:
        ada = service.sign_in_pupil("Ada").open_workspace()
        run_to_completion(
            service,
            ada,
            *["switch to the lamp world", "put a wall from x 0.1 y 0.1 to x 0.4 y 0.1"],
            *["to wiggle, turn left 30 degrees", "let size be 5 cm", "remember this place as base"],
            *["use the red pen, lower the pen, go forward size and wiggle", "record size"],
            *["go forward whenever you see a line", "beep when you see a wall", "pause rule 2"],
            *["train against random for 60 games", "play tic tac toe on easy", "I resign"],
            *["play connect four", "column 4", "take a picture"],
        )
        ada("PUT", "/editor", text="wiggle twice", version=0)
        wait_until(lambda: ada("GET", "/pictures/1.png").is_success)
        saved_state, ink = ada("GET").json(), get_simulator(service, ada).drawing()
        explanation = ada.tell("why did you play that?")
    with closing(InProcessServer()) as service:
        ada = service.sign_in_pupil("ada", "CAT").open_workspace()
        assert {key: ada[key] for key in keys} == {key: saved_state[key] for key in keys}
        assert get_simulator(service, ada).drawing()[0]["colour"] == ink[0]["colour"] == "red"
        assert ada.tell("why did you play that?") == explanation
        assert ada("GET", "/recording").text.endswith(",0.05\r\n")
        assert ada("GET", "/pictures/1.png").is_success
        assert ada.client.post("/desk", json={}).json()["script"] == "wiggle twice"
        assert "60 games" in ada.tell("is menace getting better?")["text"]
        ada.do("play tic tac toe on easy")
        assert ada["game"]["score"] == {"you": 0, "other": 1, "draws": 0}
        assert "To wiggle" in (chat := get_chat_text(ada))
        assert "Welcome back" in chat
        ada.do("put a line in front of you")
        assert "you had been away" in ada.tell("why did you stop?")["text"]
        ada.do("reset the world")
        assert get_simulator(service, ada).monitor.get_view().scene.world.walls == ()
        assert service.sign_in_pupil("Bo").open_workspace()["words"] == []


@pytest.mark.realtime
def test_pose_is_restored_in_unedited_world():
    with closing(InProcessServer()) as service:
        run_to_completion(service, service.teacher.open_workspace(), "go forward 30 cm")
    with closing(InProcessServer()) as service:
        assert service.teacher.open_workspace()["x"] == 1.8


@pytest.mark.realtime
@pytest.mark.parametrize("seed", range(int(os.environ.get("NLROBOT_TEST_KILL_SEEDS", 1))))
def test_published_state_survives_sigkill(seed):
    rng, published_states = random.Random(seed), {"Ada": {}, "Bo": {}}

    def send_edits(remote, observed_state):
        def record_events(socket):
            with suppress(ConnectionClosed):
                while message := json.loads(socket.recv()):
                    if message["event"] == "reply":
                        observed_state["chat"] = message
                    elif message["event"] == "values" and message["values"]:
                        observed_state["count"] = max(observed_state.get("count", 0), int(message["values"][0][1]))
                    elif message["event"] == "world":
                        observed_state["walls"] = len(message["things"]["wall"])

        with remote.open_socket() as socket, suppress(httpx.TransportError):
            (reader := threading.Thread(target=record_events, args=[socket])).start()
            remote.tell("let count be 0") if "count" not in remote["values"] else None
            for n in range(observed_state.get("lines", 0) + 1, 10**6):
                wall = f"put a wall from x {n / 100} y 0.1 to x {n / 100} y 0.2"
                remote.tell([wall, "add 1 to count", "wait 0.1 seconds, then add 1 to count"][n % 3])
                if remote("PUT", "/editor", text=str(n), version=n - 1).is_success:
                    observed_state["lines"] = n
                edits_started.set()
        reader.join()

    for is_last in False, False, False, True:
        service, edits_started = SubprocessServer(), threading.Event()
        with (
            service.process,
            service.teacher,
            service.teacher.sign_in_pupil("Ada") as ada,
            service.teacher.sign_in_pupil("Bo") as bo,
        ):
            try:
                sessions = dict(zip(published_states, (ada.open_workspace(), bo.open_workspace()), strict=True))
                for name, remote in sessions.items():
                    observed_state, world = published_states[name], remote("GET", "/world").text
                    assert remote["values"].get("count", 0) >= observed_state.get("count", 0)
                    assert world.count(", 0.2]") >= observed_state.get("walls", 0)
                    assert int(remote.client.post("/desk", json={}).json()["script"] or 0) >= observed_state.get(
                        "lines", 0
                    )
                    assert not observed_state or observed_state["chat"] | {"past": True} in get_chat_history(remote)
                if not is_last:
                    threads = [
                        threading.Thread(target=send_edits, args=(sessions[n], published_states[n]))
                        for n in published_states
                    ]
                    for thread in threads:
                        thread.start()
                    assert edits_started.wait(30)
                    threading.Event().wait(rng.uniform(0.2, 0.8))
            finally:
                service.process.kill()
            for thread in threads:
                thread.join()
    assert min(observed_state["count"] * observed_state["walls"] for observed_state in published_states.values()) > 0


def test_state_is_persisted_before_it_is_published(service, monkeypatch):
    def is_42(message):
        return message["values"] == [["count", "42"]]

    remote, original_save_workspaces, release_write = (
        service.teacher.open_workspace(),
        UserRepository.save_parts,
        threading.Event(),
    )
    remote.do("let count be 1", "wait 0.5 seconds and then add 41 to count")
    with remote.open_socket() as socket:
        monkeypatch.setattr(
            UserRepository, "save_parts", lambda *args: release_write.wait(20) and original_save_workspaces(*args)
        )
        wait_until(lambda: remote["values"]["count"] == 42)
        with pytest.raises(TimeoutError):
            receive_message(socket, "values", is_42, timeout_s=0.5)
        release_write.set()
        receive_message(socket, "values", is_42)


def test_leased_robot_workspace_is_persisted_and_isolated(leased_service):
    service, _ = leased_service
    ada, bo = service.sign_in_pupil("Ada").open_workspace(), service.sign_in_pupil("Bo").open_workspace()
    with lease_robot(service, ada):
        ada.do("to flibble, beep", "play tic tac toe", "I resign")
        with closing(sqlite3.connect(DATABASE_PATH)) as db:
            assert "flibble" in str([*db.execute("SELECT json FROM work WHERE part = 'rules'")])
        service.teacher.put("/class/robot/speed", json={"share": 0.5})
        with lease_robot(service, bo):
            assert (bo["words"], bo["game"]) == ([], None)
    assert (ada["words"], ada["game"]["score"]["other"]) == (["flibble"], 1)
    assert "teacher stopped me" in ada.tell("why did you stop?")["text"]
    assert "The teacher has set the real robot's top speed to 50%" in (chat := get_chat_text(ada))
    assert "The teacher has taken the real robot back" in chat
    for holder in ada.id, None:
        service.teacher.put("/class/robot", json={"id": holder})
    assert "The teacher has taken back your turn" in get_chat_text(ada)


@pytest.mark.realtime
def test_stale_write_from_second_server_conflicts():
    with closing(InProcessServer()) as first_server, closing(InProcessServer()) as second_server:
        stale_session = first_server.teacher.open_workspace()
        stale_session.do("to hop, beep")
        second_server.teacher.open_workspace().do("to skip, beep")
        assert stale_session("POST", "/tell", text="to jump, beep").status_code == 409
        assert first_server.teacher.open_workspace()["words"] == ["hop", "skip"]


def test_database_failure_is_reported_and_retried(service, monkeypatch):
    def raise_disk_full(*_):
        raise FileError("The disk is full.")

    remote = service.teacher.open_workspace()
    with monkeypatch.context() as patch:
        patch.setattr(Database, "execute", raise_disk_full)
        remote.do("to hop, beep")
        assert remote("PUT", "/editor", text="hop", version=0).json()["is_kept"] is False
        assert "disk is full" in service.teacher.get("/class").json()["problem"]
    remote("DELETE")
    assert (service.teacher.open_workspace()["words"], service.teacher.get("/class").json()["problem"]) == (["hop"], "")


@pytest.mark.parametrize("section", ["rules", "world", "games", "menace", "ink", "recording", "editor"])
def test_corrupt_section_is_reported_and_backed_up(service, section):
    service.teacher.open_workspace()("DELETE")
    with closing(sqlite3.connect(DATABASE_PATH)) as db:
        with db:
            db.execute("REPLACE INTO work VALUES ('teacher', ?, '[[[')", [section])
        assert f'bring back all of "{section}"' in get_chat_text(service.teacher.open_workspace())
        assert [*db.execute("SELECT json FROM work WHERE part LIKE 'unread%'")] == [("[[[",)]


@pytest.mark.realtime
def test_schema_1_database_is_migrated():
    Database(DATABASE_PATH).execute("INSERT INTO words VALUES ('hop', 'To hop, beep.')")
    with closing(sqlite3.connect(DATABASE_PATH)) as db:
        db.executescript("DROP TABLE people; DROP TABLE sign_ins; DROP TABLE work; PRAGMA user_version = 1")
    with closing(InProcessServer()) as service:
        service.sign_in_pupil("Ada").open_workspace().do("beep")
    payloads = RulebookRepository(Database(DATABASE_PATH)).load_parts("terminal")
    assert decode_definitions(payloads) == {"hop": "To hop, beep."}


def test_backups_survive_history_truncation_and_session_restart(service):
    remote = service.teacher.open_workspace()
    remote.do("put a lamp at x 1 y 1", "switch to the maze")
    remote("PUT", "/editor", text="mine", version=0)
    remote("PUT", "/editor", text="theirs \N{ROBOT FACE}", version=0)
    run_to_completion(service, remote, 'say "hi" 210 times')
    remote("DELETE")
    world, script = (event for event in get_chat_history(service.teacher.open_workspace()) if event["event"] == "spare")
    assert ("lights" in world["content"], script["content"]) == (True, "mine")


def test_lone_surrogate_breaks_no_endpoint(service):
    ada = service.sign_in_pupil("Ada").open_workspace()
    for method, path, extra_fields in ("PUT", "/editor", ', "version": 0'), ("POST", "/tell", ""):
        body = '{"text": "\\ud83d"' + extra_fields + "}"
        ada.client.request(method, ada.path + path, content=body, headers={"Content-Type": "application/json"})
    user_id = service.teacher.get("/class").json()["pupils"][0]["id"]
    assert service.teacher.get(f"/class/pupils/{user_id}").is_success
    assert ada.client.open_workspace().id == ada.id


def test_secrets_distinguish_duplicate_names_and_are_rate_limited(service):
    join = service.teacher.join
    first_session = service.sign_in_pupil("Sam", "cat").open_workspace()
    assert join("sam", "C A T").status_code == 409
    assert service.sign_in_pupil("sam", "dog").open_workspace().id != first_session.id
    assert [entry["label"] for entry in service.teacher.get("/class").json()["pupils"]] == ["Sam", "sam (2)"]
    assert [join(*entry).status_code for entry in [("Sam", "x"), (" ", "cat"), ("Sma", "cat", False)]] == [
        422,
        422,
        404,
    ]
    statuses = [join("Sam", f"guess {n}", new=False).status_code for n in range(5)]
    assert [*statuses, join("Sam", "cat", new=False).status_code] == [403] * 4 + [429] * 2
    assert b"dog" not in b"".join(path.read_bytes() for path in DATABASE_PATH.parent.iterdir())


def test_erasing_pupil_removes_all_stored_data(service):
    ada = service.sign_in_pupil("Adalovelace").open_workspace()
    ada.do('say "my private words"')
    user_id = service.teacher.get("/class").json()["pupils"][0]["id"]
    for method, path in (("GET", f"pupils/{user_id}"), ("DELETE", f"pupils/{user_id}"), ("PUT", "frozen")):
        assert ada.client.request(method, f"/class/{path}", json={"frozen": True}).status_code == 403
    service.teacher.delete(f"/class/pupils/{user_id}")
    stored_bytes = b"".join(path.read_bytes() for path in DATABASE_PATH.parent.iterdir())
    assert (b"Adalovelace" in stored_bytes, b"private" in stored_bytes, ada("GET").status_code) == (False, False, 401)


@pytest.mark.realtime
def test_token_survives_restart_but_not_sign_out():
    with closing(InProcessServer()) as service:
        signed_in_client, signed_out_client = service.sign_in_pupil("Ada"), service.sign_in_pupil("Bo")
        signed_out_client.delete("/sign-in")
    with closing(InProcessServer()) as service:
        for pupil, status in (signed_in_client, 200), (signed_out_client, 401):
            with ApiClient(service.address, pupil.token) as client:
                assert client.get("/about").status_code == status


def test_session_without_subscribers_is_suspended_and_receives_stop_all(service, monkeypatch):
    ada = service.sign_in_pupil("Ada").open_workspace()
    ada.do("keep turning")
    with monkeypatch.context() as patch:
        patch.setattr(limits, "SUSPEND_TIMEOUT_S", 0)
        wait_until(lambda: service.classroom.user_sessions[ada.id].is_suspended)
        service.teacher.post("/class/stop")
    assert not ada["moving"]
    ada.do("keep turning")
    RemoteSession(service.teacher, ada.id).do("stop")
    assert "because the teacher stopped me" in ada.tell("why did you stop?")["text"]


@pytest.mark.realtime
def test_replay_download_is_self_contained_and_deterministic(make_robot):
    with closing(InProcessServer()) as service:
        lines = "put a wall from x 2.2 y 0.2 to x 2.2 y 1.8", "to hop, go forward 10 cm", "hop"
        run_to_completion(service, service.teacher.open_workspace(), *lines, "play tic tac toe on easy", "centre")
    with closing(InProcessServer()) as service:
        remote = service.teacher.open_workspace()
        empty_square = "".join(remote["game"]["board"]).index(".") + 1
        run_to_completion(service, remote, f"square {empty_square}", "I resign", "hop", "left", "bye")
        get_simulator(service, remote).wait(8)
        run_to_completion(
            service, remote, "turn right a random angle from 60 to 80 degrees", "go forward until you see a wall"
        )
        run_to_completion(service, remote, "play connect four on easy", "column 1", "column 7")
        remote("POST", "/script", text="turn left\ngo forward", run=True)
        run_to_completion(service, remote, "wait 1 second")
        Path("replay.txt").write_text(remote("GET", "/replay").text)
        state = remote("GET").json()
    replay_robot, keys = make_robot("maze", seed=5), ["x", "y", "heading", "words", "world", "game"]
    replay_robot.do("load replay.txt", None)
    assert [replay_robot[key] for key in keys] == [state[key] for key in keys]
    assert replay_robot["t"] < state["t"] - 7
    replay_robot.do("reset the world")
    assert replay_robot.monitor.get_view().scene.world.walls == ()


@pytest.mark.parametrize(
    "line", ['world {"name": 1}', 'games {"scores": [], "match": {"name": "go"}}', "seed x", "what"]
)
def test_invalid_replay_directive_reports_line(robot, line):
    Path("replay.txt").write_text(f"[0 s] beep\n[1 s] #: {line}")
    assert "replay.txt:2" in robot.tell("load replay.txt").text


def test_v1_replay_uses_its_seed(make_robot):
    heading = "# A conversation with nlrobot. For the same games, run it with --seed 7"
    Path("old.txt").write_text(f"{heading}\n[0 s] bye\n[0.1 s] say a random number from 1 to 9999")
    replay_robot, live_robot = make_robot("open"), make_robot("open", seed=7)
    replay_robot.do("load old.txt", None)
    live_robot.do("say a random number from 1 to 9999", None)
    assert replay_robot.get_events("say")[0]["text"] == live_robot.get_events("say")[0]["text"]


@pytest.mark.realtime
def test_ipv6_wildcard_host_accepts_ipv4():
    if not has_dualstack_ipv6():
        pytest.skip("this machine has no IPv6")
    with (
        closing(SubprocessServer("--host", "::")) as service,
        ApiClient(f"http://127.0.0.1:{service.port}", "none") as pupil,
    ):
        assert pupil.get(f"{pupil.address}/").is_success


@pytest.mark.realtime
def test_definitions_for_other_robot_type_are_preserved():
    def run_session(robot_type, *lines):
        with closing(InProcessServer()) as service:
            service.classroom.simulate = robot_type
            remote = service.teacher.open_workspace()
            remote.do("where are you?", *lines)
            return remote["words"], remote["rules"], remote["paused"]

    thymio_lines = "to glimmer, turn red", "glimmer when the centre button is pressed", "pause rule 2"
    run_session("thymio", "beep when you see a wall", *thymio_lines)
    assert run_session("scribbler") == ([], ["Whenever you see a wall, beep."], [])
    run_session("scribbler", "forget rule 1", "stop when you see a line")
    for _ in range(2):
        definitions, rules, paused_rules = run_session("thymio")
        assert (definitions, len(rules), paused_rules) == (["glimmer"], 2, [2])
        assert "button" in rules[1]


@pytest.mark.realtime
def test_chess_game_runs_in_workers_and_survives_restart():
    with closing(SubprocessServer()) as service, service.teacher.sign_in_pupil("Ada") as ada:
        remote = ada.open_workspace()
        assert remote("GET", "/game").is_client_error
        assert remote("PUT", "/game", text="1. e4 e5 2. Qh5 Nc6").is_success
        remote.do("Bc4")
        wait_until(lambda: remote["game"]["turn"] == "you")
        assert remote.tell("hint")["text"].startswith("Try ")
        saved_state, explanation = remote["game"], remote.tell("why did you play that?")
    with closing(InProcessServer()) as service:
        remote = service.sign_in_pupil("Ada").open_workspace()
        assert (remote["game"], remote.tell("why did you play that?")) == (saved_state, explanation)
        assert "1. e4 e5 2. Qh5 Nc6 3. Bc4 " in remote("GET", "/game").text
        remote.do("Nf3")
