"""API routes that upload and download a session's scripts, worlds, games and pictures."""

from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel, Field

from nlrobot.web.protocol import handlers
from nlrobot.web.protocol.results import DiagnosticsResult, ExportResult, TextResult
from nlrobot.web.routes.bodies import TextBody, WorldUpload
from nlrobot.web.routes.dependencies import Runner

router = APIRouter(prefix="/api/sessions/{id}", tags=["robots"])


class ScriptRequest(TextBody):
    run: bool = Field(False, description="Run it, if it has no problems")


class ExportRequest(BaseModel):
    script: str | None = None


class GameUpload(TextBody):
    name: str = "game.pgn"


class LegacyWorkspace(BaseModel):
    format: Literal[1]
    script: str
    world: str
    name: str


@router.post("/script")
async def check_script(script: ScriptRequest, runner: Runner) -> DiagnosticsResult:
    """Check `script`, and run it if `run` is set and there are no errors."""
    return await runner.run_upload(handlers.check_script, script.text, script.run)


@router.post("/python")
async def export_python(body: ExportRequest, runner: Runner) -> ExportResult:
    """Export `script`, or else the chat, as a myro program. No route executes Python."""
    return await runner.run_upload(handlers.export_python, body.script)


@router.get("/replay", response_class=PlainTextResponse)
async def get_replay(runner: Runner) -> bytes:
    """Return the chat history as a script."""
    return await runner.run(handlers.export_replay)


@router.get("/recording", response_class=PlainTextResponse)
async def get_recording(runner: Runner) -> bytes:
    """Return the recorded data as CSV."""
    return await runner.run(handlers.export_recording)


@router.get("/world", response_class=PlainTextResponse)
async def get_world_file(runner: Runner) -> str:
    """Return the simulated world in world file format."""
    return await runner.run(handlers.export_world)


@router.put("/world", status_code=204)
async def open_world(file: WorldUpload, runner: Runner) -> None:
    """Parse the world in `file` and load it into the simulator."""
    await runner.run_upload(handlers.import_world, file.text, file.name, should_save=True)


@router.get("/game", response_class=PlainTextResponse)
async def get_game_file(runner: Runner) -> str:
    """Return the current chess game as PGN."""
    return await runner.run(handlers.export_pgn)


@router.put("/game", status_code=204)
async def open_game(file: GameUpload, runner: Runner) -> None:
    """Load the first chess game in the PGN `file`."""
    await runner.run_upload(handlers.import_pgn, file.text, file.name, should_save=True)


@router.put("/work")
async def import_legacy_workspace(body: LegacyWorkspace, runner: Runner) -> DiagnosticsResult:
    """Import the rules, definitions and world from the first release's browser storage."""
    return await runner.run_upload(
        handlers.import_legacy_workspace, body.script, body.world, body.name, should_save=True
    )


@router.get("/pictures/{number}.png", response_class=Response)
async def get_picture(number: int, runner: Runner) -> Response:
    """Return the recent picture or plot `number` as PNG."""
    return Response(runner.request.run(handlers.get_picture, number), media_type="image/png")


@router.post("/text")
async def decode_text_file(request: Request, runner: Runner) -> TextResult:
    """Decode the request body as text, detecting its encoding."""
    return await runner.run(handlers.decode_text_file, await request.body())
