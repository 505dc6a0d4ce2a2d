"""Middleware that checks host, origin, token and size before the body is read."""

import asyncio
import ipaddress
from collections.abc import Callable, Collection
from urllib.parse import urlsplit

from fastapi import HTTPException
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nlrobot import limits

_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


def get_bearer_token(connection: HTTPConnection) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    # Browsers cannot set headers on a WebSocket, so accept a query parameter.
    return connection.query_params.get("token", "") if connection.scope["type"] == "websocket" else ""


class SecurityMiddleware:
    def __init__(self, app: ASGIApp, authenticate: Callable[[str], object], allowed_hosts: Collection[str]) -> None:
        self._app, self._authenticate, self._allowed_hosts = app, authenticate, allowed_hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        max_bytes = limits.MAX_AUDIO_BYTES if scope["path"].endswith("/listen") else limits.MAX_BODY_BYTES
        size_error, received_bytes = f"That is too big: the limit is {max_bytes:,} bytes.", 0
        connection = HTTPConnection(scope)
        content_length = connection.headers.get("content-length", "0")

        async def receive_with_limit() -> Message:
            nonlocal received_bytes
            message = await receive()
            received_bytes += len(message.get("body", b""))
            if received_bytes > max_bytes:
                raise HTTPException(413, size_error)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_SECURITY_HEADERS)
            await send(message)

        rejection = self._check_request(connection)
        if not rejection and content_length.isdigit() and int(content_length[:20]) > max_bytes:
            rejection = 413, size_error
        if not rejection:
            try:
                return await self._app(scope, receive_with_limit, send_with_headers)
            except asyncio.CancelledError:  # uvicorn cancels slow requests at shutdown
                rejection = 503, "The server is shutting down."
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close"})
        headers = {"WWW-Authenticate": "Bearer"} if rejection[0] == 401 else None
        response = JSONResponse({"detail": rejection[1]}, rejection[0], headers)
        return await response(scope, receive, send_with_headers)

    def _check_request(self, connection: HTTPConnection) -> tuple[int, str] | None:
        host, origin = (connection.headers.get(name) for name in ("host", "origin"))
        if not (host and self._is_allowed_host(host)):
            return 403, "That is not this server's name. Use the address that it printed."
        if origin is not None and origin.lower() not in (f"http://{host.lower()}", f"https://{host.lower()}"):
            return 403, "Requests from other web sites are not allowed."
        path = connection.scope["path"]
        if path.startswith("/api") and path != "/api/join" and not self._authenticate(get_bearer_token(connection)):
            return 401, 'This needs the token, as "Authorization: Bearer TOKEN".'
        return None

    def _is_allowed_host(self, host: str) -> bool:
        """Return whether `host` is allowed. DNS rebinding cannot forge an IP literal."""
        try:
            hostname = urlsplit(f"//{host}").hostname or ""
            return (
                hostname in self._allowed_hosts
                or ipaddress.ip_address(hostname).is_loopback
                or "*" in self._allowed_hosts
            )
        except ValueError:
            return False
