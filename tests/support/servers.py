"""Test servers on the loopback interface, and API clients for them."""

import itertools
import json
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

import httpx
from websockets.sync.client import connect

from nlrobot.session import Session
from nlrobot.session.persistence.database import Database
from nlrobot.session.persistence.user_repository import UserRepository
from nlrobot.session.policy import SERVER_POLICY
from nlrobot.session.scheduling.executor import Workers, preload_grammar
from nlrobot.web.classroom.robot_lease import RobotLease
from nlrobot.web.classroom.session_registry import Classroom
from nlrobot.web.server import Server

_MARKERS = itertools.count()


class ApiClient(httpx.Client):
    def __init__(self, address, token):
        headers = {"Authorization": f"Bearer {token}"}
        super().__init__(base_url=f"{address}/api", headers=headers, timeout=30, trust_env=False)
        self.address, self.token = address, token

    def create_session(self, world="open"):
        return RemoteSession(self, self.post("/sessions", json={"world": world}).json()["id"])

    def open_workspace(self):
        return RemoteSession(self, self.post("/desk", json={}).json()["id"])

    def join(self, name, secret="cat", new=True):
        code = self.get("/class").json()["code"]
        return self.post("/join", json={"code": code, "name": name, "secret": secret, "new": new})

    def sign_in_pupil(self, name, secret="cat"):
        """Return a client for pupil `name`, registering the pupil if necessary."""
        response = self.join(name, secret)
        response = response if response.is_success else self.join(name, secret, new=False)
        return ApiClient(self.address, response.json()["token"])


class RemoteSession:
    def __init__(self, client, session_id):
        self.client, self.id, self.path = client, session_id, f"/sessions/{session_id}"

    def __call__(self, method, path="", **body):
        return self.client.request(method, self.path + path, json=body or None)

    def __getitem__(self, key):
        return self("GET").json()[key]

    def tell(self, text):
        return self("POST", "/tell", text=text).json()

    def do(self, *lines):
        for line in lines:
            reply = self.tell(line)
            assert reply["status"] in ("ok", "answer"), reply
        return reply

    def open_socket(self, query="", **options):
        address = f"{self.client.address.replace('http', 'ws')}/api{self.path}/events{query}"
        options.setdefault("additional_headers", {"Authorization": f"Bearer {self.client.token}"})
        return connect(address, proxy=None, max_queue=None, **options)


def receive_message(connection, event_type, predicate=lambda _: True, timeout_s=15):
    for _ in range(2000):
        if (message := json.loads(connection.recv(timeout_s)))["event"] == event_type and predicate(message):
            return message
    raise AssertionError(f"received no matching {event_type} event")


class InProcessServer:
    """A server on a thread of this process. It has no worker processes, so it starts fast."""

    def __init__(self, robot=None):
        preload_grammar()
        lease = robot and RobotLease(Session(robot=robot, policy=SERVER_POLICY))
        self.classroom = Classroom(Workers(), UserRepository(Database.from_home_directory()), lease)
        self.server = Server(self.classroom, "127.0.0.1")
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.teacher = ApiClient(self.address, self.classroom.auth.teacher_token)
        self._clients = [self.teacher]
        self._thread = threading.Thread(target=self.server.run, args=[[self._listener]])
        self._thread.start()

    def sign_in_pupil(self, name="", secret="cat"):
        self._clients.append(self.teacher.sign_in_pupil(name or f"Pupil {len(self._clients)}", secret))
        return self._clients[-1]

    def close(self):
        for client in self._clients:
            client.close()
        self.server.should_exit = True
        self._thread.join()
        self.classroom.close()


class SubprocessServer:
    """`nlrobot serve`, run as a subprocess."""

    def __init__(self, *arguments):
        command = [sys.executable, "-m", "nlrobot", "serve", "--port", "0", *arguments]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.url = self.process.stdout.readline().strip()
        url_parts = urlsplit(self.url)
        self.port, self.address = url_parts.port, f"http://{url_parts.netloc}"
        self.teacher = ApiClient(self.address, parse_qs(url_parts.query)["token"][0])

    def close(self):
        if not self.teacher.is_closed:
            self.teacher.close()
            self.process.terminate()
            stderr = self.process.communicate(timeout=20)[1]
            assert "Traceback" not in stderr, stderr


@contextmanager
def lease_robot(service, remote):
    with remote.open_socket() as socket:
        service.teacher.put("/class/robot", json={"id": remote.id})
        socket.send("here")
        remote.do("run mine on the real robot")
        yield socket


def get_chat_history(remote):
    """Return the past events that the server replays to a new client of `remote`."""
    marker = f"what is {next(_MARKERS)} plus 1?"
    remote.tell(marker)
    with remote.open_socket("?since=0") as socket:
        messages = [json.loads(socket.recv(15))]
        while messages[-1].get("text") != marker:
            messages.append(json.loads(socket.recv(15)))
    return [message for message in messages if message.get("past")]


def get_chat_text(remote):
    return "\n".join(message.get("text", "") for message in get_chat_history(remote))
