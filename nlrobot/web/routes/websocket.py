"""The WebSocket route that sends a session's event stream."""

import asyncio
import contextlib
import json
import time

from fastapi import APIRouter, WebSocket
from pydantic_core import to_json
from starlette.websockets import WebSocketDisconnect

from nlrobot import limits
from nlrobot.web.middleware import get_bearer_token
from nlrobot.web.protocol.errors import ProtocolError
from nlrobot.web.protocol.event_stream import Subscriber
from nlrobot.web.protocol.messages import StreamMessage
from nlrobot.web.routes.dependencies import CurrentClassroom

router = APIRouter(prefix="/api")
_SENDS_PER_YIELD = 10


@router.websocket("/sessions/{id}/events")
async def stream_events(socket: WebSocket, id: str, classroom: CurrentClassroom, since: int | None = None) -> None:
    try:
        user_session = classroom.find_session(classroom.require_user(token := get_bearer_token(socket)), id)
    except ProtocolError:
        return await socket.close()
    stream, wakeup_event = user_session.stream, asyncio.Event()
    if len(stream.subscribers) >= limits.MAX_WEBSOCKETS:
        await socket.accept()
        return await socket.close(1013, f"A robot can have {limits.MAX_WEBSOCKETS} pages open, at most.")
    subscriber = Subscriber(stream, since, wakeup_event.set)
    get_revocation_reason = classroom.auth.make_revocation_check(token)
    stream.subscribers.add(subscriber)

    async def send_messages() -> None:
        while True:
            wakeup_event.clear()
            if reason := get_revocation_reason():
                return await socket.close(1008, reason)
            has_ended = stream.ended
            # A stalled client fails the ping timeout, so a blocked send eventually ends.
            for sent_count, message in enumerate(subscriber.iter_new_messages(), 1):
                await socket.send_text(_encode_message(message))
                if not sent_count % _SENDS_PER_YIELD:
                    await asyncio.sleep(0)  # send_text does not yield to the event loop
            if has_ended:
                return await socket.close()
            await wakeup_event.wait()

    async def receive_heartbeats() -> None:
        user_session.last_heartbeat_s = time.monotonic()
        while (await socket.receive())["type"] != "websocket.disconnect":
            user_session.last_heartbeat_s = time.monotonic()
            await asyncio.sleep(0.05)  # throttles a client by backpressure

    tasks: list[asyncio.Task[None]] = []
    try:
        await socket.accept()
        tasks = [asyncio.create_task(send_messages()), asyncio.create_task(receive_heartbeats())]
        done_tasks, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done_tasks:
            with contextlib.suppress(TimeoutError, WebSocketDisconnect, RuntimeError):
                task.result()
    finally:
        stream.subscribers.discard(subscriber)
        for task in tasks:
            task.cancel()
    return None


def _encode_message(message: StreamMessage) -> str:
    # to_json is faster, but rejects lone surrogates, which user text may contain.
    return to_json(message).decode() if message["event"] == "pose" else json.dumps(message)
