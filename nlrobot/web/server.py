"""The HTTP server."""

import asyncio
import ipaddress
import socket

import uvicorn

from nlrobot import limits
from nlrobot.web.app import create_app
from nlrobot.web.classroom.session_registry import Classroom


class Server(uvicorn.Server):
    def __init__(self, classroom: Classroom, host: str) -> None:
        self.classroom = classroom
        self.app = create_app(classroom, _get_allowed_hosts(host))
        config = uvicorn.Config(
            self.app,
            log_level="error",
            access_log=False,  # disabled because WebSocket URLs contain the token
            proxy_headers=False,
            ws_max_size=1024,
            # A stalled client is disconnected within the ping interval plus the timeout.
            ws_ping_interval=limits.WEBSOCKET_TIMEOUT_S / 4,
            ws_ping_timeout=limits.WEBSOCKET_TIMEOUT_S / 2,
            ws_per_message_deflate=False,
            timeout_keep_alive=60,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    async def main_loop(self) -> None:
        classroom = self.classroom
        background_tasks = asyncio.gather(
            classroom.run_sweep_loop(), classroom.monitor_lease(), classroom.clock.run_fast_ticks()
        )
        try:
            await super().main_loop()
        finally:
            background_tasks.cancel()
            await asyncio.gather(background_tasks, return_exceptions=True)
            if lease := self.classroom.lease:
                await self.classroom.run_in_thread(lease.session.close)
            # Close the workers first, so that a request blocked on one does not delay exit.
            self.classroom.workers.close()
            await asyncio.gather(*map(self.classroom.close_session, list(self.classroom.user_sessions.values())))


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _get_allowed_hosts(host: str) -> set[str]:
    """Return the Host header names allowed for `host`; "*" matches any IP literal."""
    if is_loopback(host):
        return {"localhost"}
    hostname = socket.gethostname().lower()
    return {"*", "localhost", host.lower(), hostname, f"{hostname.partition('.')[0]}.local"}
