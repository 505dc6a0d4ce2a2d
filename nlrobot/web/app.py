"""The FastAPI application: routers, static files and exception handlers."""

import mimetypes
from collections.abc import Collection
from importlib.metadata import version
from pathlib import Path

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles

from nlrobot.files import sanitize_text
from nlrobot.web.classroom.session_registry import Classroom
from nlrobot.web.middleware import SecurityMiddleware
from nlrobot.web.protocol.errors import USER_FACING_ERRORS, ProtocolError, to_protocol_error
from nlrobot.web.routes import account, challenges, files, sessions, teacher, voice, websocket, workspace

_API_DESCRIPTION = (
    "Talk to simulated robots in English. The WebSocket `/api/sessions/{id}/events` sends events "
    "and poses as they happen. A failure has its cause in `detail`."
)


def create_app(classroom: Classroom, host_names: Collection[str]) -> FastAPI:
    # Disable FastAPI's documentation pages, which load scripts from the internet.
    app = FastAPI(
        title="nlrobot", description=_API_DESCRIPTION, version=version("nlrobot"), docs_url=None, redoc_url=None
    )
    app.state.classroom, app.state.transcriber = classroom, None
    bearer = [
        Depends(HTTPBearer(auto_error=False))
    ]  # Declares the scheme for OpenAPI only; the middleware validates the token.
    for module in sessions, files, voice, teacher, challenges, account, workspace:
        app.include_router(module.router, dependencies=bearer)
    app.include_router(account.public_router)
    app.include_router(websocket.router)
    mimetypes.add_type("text/javascript", ".js")  # Windows may map .js to text/plain
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "page", html=True))
    app.add_middleware(SecurityMiddleware, authenticate=classroom.auth.authenticate_token, allowed_hosts=host_names)
    for error_type in RequestValidationError, ProtocolError, *USER_FACING_ERRORS:
        app.add_exception_handler(error_type, _handle_error)
    return app


async def _handle_error(_: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        detail = "; ".join(
            f"{'.'.join(map(str, error_detail['loc']))}: {error_detail['msg']}" for error_detail in error.errors()
        )
        error = ProtocolError(422, sanitize_text(detail))
    error = to_protocol_error(error)
    headers = {"Retry-After": str(error.retry_after_s)} if error.retry_after_s else None
    return JSONResponse({"detail": error.detail}, error.status, headers)
