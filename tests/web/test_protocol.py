"""Tests of the page protocol directly on a `Session`, with no server, thread pool or event loop."""

import json
import subprocess
import sys

import pytest
from pydantic import TypeAdapter
from support.emulator import wait_until

from nlrobot import limits
from nlrobot.session import Session
from nlrobot.session.policy import SERVER_POLICY
from nlrobot.session.scheduling.executor import Workers
from nlrobot.web.protocol import handlers
from nlrobot.web.protocol.errors import ProtocolError
from nlrobot.web.protocol.event_stream import EventStream, Subscriber
from nlrobot.web.protocol.messages import StreamMessage
from nlrobot.web.protocol.page_session import PageSession
from nlrobot.web.protocol.request import PageRequest
from nlrobot.web.protocol.workspace import PersistentWorkspace

MESSAGE_ADAPTER = TypeAdapter(StreamMessage)


class DirectClient:
    """A minimal adapter: it calls the handlers directly, and validates each message against its declared type."""

    def __init__(self, session, is_persistent):
        self.page = PageSession(session, Workers(), EventStream(is_persistent))
        self.wakeups = []
        self.subscriber = Subscriber(self.page.stream, None, lambda: self.wakeups.append(True))
        self.page.stream.subscribers.add(self.subscriber)

    def call(self, handler, *args):
        return PageRequest(self.page).run(handler, *args)

    def tell(self, *lines):
        for line in lines:
            reply = self.call(handlers.submit_line, line)
            assert reply.status in ("ok", "answer"), reply.text
            self.page.session.wait()

    def receive_messages(self):
        """Publish a frame, and return the latest new message of each type."""
        self.page.frames.invalidate_view()
        self.page.publish_frame(self.page.session)
        messages = {}
        for text in map(json.dumps, self.subscriber.iter_new_messages()):
            message = json.loads(text)
            has_state_keys = message["event"] in ("game", "end")
            MESSAGE_ADAPTER.validate_json(text, strict=True, extra="ignore" if has_state_keys else "forbid")
            messages[message["event"]] = message
        return messages


@pytest.fixture
def make_client():
    sessions = []

    def create_client(is_persistent=False, **options):
        sessions.append(Session(policy=SERVER_POLICY, **options))
        return DirectClient(sessions[-1], is_persistent)

    yield create_client
    for session in sessions:
        session.close()


@pytest.fixture
def client(make_client):
    return make_client()


def test_protocol_imports_without_server_packages():
    code = (
        "import sys; sys.modules.update(dict.fromkeys(['fastapi', 'starlette', 'uvicorn', 'pydantic']));"
        "import nlrobot.web.protocol.handlers, nlrobot.web.protocol.workspace"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize("robot_type", ["scribbler", "thymio"])
def test_first_frame_has_every_section_and_later_frames_only_changes(make_client, robot_type):
    client = make_client(simulate=robot_type)
    sections = {"robot", "editor", "course", "rules", "world", "values", "undoable", "board", "script", "names"}
    assert client.receive_messages().keys() == sections | {"pose"}
    messages = client.receive_messages()
    assert messages.keys() == {"pose"}
    assert "trail" not in messages["pose"]
    client.tell("go forward 10 cm")
    messages = client.receive_messages()
    assert "world" not in messages
    assert messages["pose"]["travelled"] == pytest.approx(0.1, abs=0.01)
    assert not messages["pose"]["trail"]["whole"]


def test_subscriber_is_woken_and_receives_typed_events(client):
    client.tell("beep")
    assert client.wakeups
    client.tell("when you see a wall, beep", "never go backward", "pen down", "go forward 5 metres", "take a picture")
    client.tell("record the battery", "play tic tac toe")
    wait_until(lambda: any(event["event"] == "picture" for event in client.page.session.events))
    messages = client.receive_messages()
    assert messages.keys() >= {"typed", "reply", "beep", "rule", "collision", "say", "picture", "recording", "game"}
    assert [rule["number"] for rule in messages["rules"]["rules"]] == [1]
    assert messages["pose"]["ink"]["pens"][0] == ["black", 0.01]
    assert client.call(handlers.get_picture, 1).startswith(b"\x89PNG")
    assert client.call(handlers.export_recording).count(b"\n") == 2


def test_slow_subscriber_drops_oldest_events():
    subscriber = Subscriber(stream := EventStream(), None, lambda: None)
    for number in range(5000):
        stream.add_event({"event": "say", "t": 0, "text": str(number)})
    assert [event["n"] for event in subscriber.iter_new_messages()] == list(range(4501, 5001))


def test_stop_cancels_earlier_request(client):
    earlier_request = PageRequest(client.page)
    client.call(handlers.stop_robot)
    earlier_request.run(handlers.submit_line, "go forward")
    client.page.session.wait(1)
    assert client.call(handlers.get_state)["travelled"] == 0


def test_script_is_completed_checked_run_and_exported(client):
    assert "forward" in client.call(handlers.get_completions, "go forw")["words"]
    (script_error,) = client.call(handlers.check_script, "forward\nturn glub\n", True)["problems"]
    assert (script_error["line"], script_error["column"]) == (2, 6)
    assert client.call(handlers.export_python, "turn glub")["problem"].startswith("Line 1")
    assert client.call(handlers.check_script, "turn left 90 degrees", True) == {"problems": []}
    client.page.session.wait()
    assert client.call(handlers.get_state)["heading"] == pytest.approx(90, abs=1)
    assert "myro" in client.call(handlers.export_python, None)["code"]
    assert b"turn left" in client.call(handlers.export_replay)


def test_world_and_game_files_round_trip(client):
    text = client.call(handlers.decode_text_file, b"size: [2, 1]\n")["text"]
    client.call(handlers.import_world, text, "../hall.yaml")
    client.call(handlers.import_world, client.call(handlers.export_world), "copy.yaml")
    world = client.receive_messages()["world"]
    assert (world["name"], world["size"]) == ("copy", [2, 1])
    client.call(handlers.import_pgn, "1. e4 e5 *", "opening.pgn")
    assert "1. e4 e5" in client.call(handlers.export_pgn)


@pytest.mark.parametrize(
    ("handler", "args", "status"),
    [
        (handlers.get_picture, [7], 404),
        (handlers.import_world, ["#" * (limits.MAX_WORLD_BYTES + 1), "big.yaml"], 413),
        (handlers.merge_notes, [{"note": "x" * limits.MAX_NOTES_BYTES}], 413),
        (handlers.import_world, ["size: big", "bad.yaml"], 422),
        (handlers.export_pgn, [], 422),
        (handlers.set_time_scale, [100], 422),
    ],
)
def test_failure_raises_protocol_error_with_status(client, handler, args, status):
    with pytest.raises(ProtocolError) as error_info:
        client.call(handler, *args)
    assert error_info.value.status == status


def test_persistent_page_withholds_replies_until_saved_and_is_restored(make_client):
    client = make_client(is_persistent=True)
    client.tell("when you see a wall, beep")
    client.call(handlers.update_editor, "spin", 0, "")
    client.call(handlers.merge_notes, {"tab": "script"})
    assert "reply" not in client.receive_messages()
    changes, cursor = PersistentWorkspace(client.page).collect_changes(full_save=True)
    client.page.stream.publish_through(cursor)
    assert client.receive_messages()["reply"]["status"] == "ok"

    restored_client = make_client(is_persistent=True)
    PersistentWorkspace(restored_client.page).restore(changes.payloads)
    workspace = restored_client.call(handlers.describe_workspace)
    assert (workspace["script"], workspace["notes"]) == ("spin", {"tab": "script"})
    assert restored_client.call(handlers.get_state)["rules"] == client.call(handlers.get_state)["rules"]
