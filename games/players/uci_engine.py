"""A player backed by a user-installed UCI engine, through `chess.engine`. Each move starts a new process."""

import logging
import os
import shutil
import signal
import subprocess
from concurrent.futures import Future
from contextlib import suppress
from contextvars import Context, copy_context
from typing import Any

from nlrobot.games.game import Board, SetupError
from nlrobot.games.players.generic import Choice, ChoiceBasis, Player
from nlrobot.games.rules.chess import from_library_move, import_chess
from nlrobot.games.search import check_cancelled

MOVE_TIMEOUT_S = 8.0  # covers the entire move
_SEARCH_TIME_S, _SEARCH_NODES = 0.7, 200_000
_POLL_INTERVAL_S = 0.05
_DEBIAN_GAMES_DIRECTORY = "/usr/games"  # often absent from PATH
_INSTALL_HINT = "Install Stockfish, or set NLROBOT_ENGINE to the path of a UCI engine."
_ILLEGAL_MOVE = "The chess engine gave a move that is not legal."

logging.getLogger("chess.engine").addHandler(
    logging.NullHandler()
)  # Suppress the library's warnings, which would overwrite the terminal UI.


class EngineError(SetupError):
    """The engine is missing, timed out, exited or sent an invalid response."""


def find_engine() -> str | None:
    if configured_path := os.environ.get("NLROBOT_ENGINE"):
        return shutil.which(configured_path)
    return shutil.which("stockfish") or shutil.which("stockfish", path=_DEBIAN_GAMES_DIRECTORY)


def require_engine() -> str:
    """Return the engine's path. Raises EngineError if none is installed."""
    if not (path := find_engine()):
        configured_path = os.environ.get("NLROBOT_ENGINE")
        reason = f"NLROBOT_ENGINE is {configured_path}, which I can't run" if configured_path else "I found no engine"
        raise EngineError(f"{reason}, so my strongest chess is on hard. {_INSTALL_HINT}")
    return path


def make_engine_player(use_wall_clock: bool) -> Player:
    """Create a player that runs the engine. Raises EngineError.

    Without `use_wall_clock` it uses a node limit, so that runs are reproducible.
    """
    path, uci = require_engine(), import_chess("chess.engine")
    limit = uci.Limit(time=_SEARCH_TIME_S) if use_wall_clock else uci.Limit(nodes=_SEARCH_NODES)

    def choose_move(board: Board) -> Choice:
        caller_context = copy_context()

        async def resolve_future(future: Future[Choice]) -> None:
            future.set_result(await _run_engine(path, board, limit, caller_context))

        try:
            choice: Choice = uci.run_in_background(resolve_future, name="nlrobot-engine")
        except TimeoutError:
            raise EngineError(f"The chess engine gave no move in {MOVE_TIMEOUT_S:g} seconds.") from None
        except OSError as error:
            raise EngineError(f"I can't start the chess engine: {error.strerror}.") from None
        except uci.EngineTerminatedError:
            raise EngineError("The chess engine stopped running before it had moved.") from None
        except uci.EngineError as error:
            is_illegal = isinstance(error.__context__, ValueError)
            raise EngineError(_ILLEGAL_MOVE if is_illegal else f"The chess engine failed: {error}.") from None
        return choice

    return choose_move


async def _run_engine(path: str, board: Board, limit: Any, caller_context: Context) -> Choice:
    """Run the engine at `path` for one search, polling `caller_context` for cancellation."""
    import asyncio  # Imported lazily, because the import is slow.

    # Killing the engine fails futures that nothing awaits, which asyncio would print.
    asyncio.get_running_loop().set_exception_handler(lambda loop, context: None)
    # Start a new session so that Ctrl-C, which only stops the robot, does not signal the engine.
    popen = import_chess("chess.engine").UciProtocol.popen
    transport, engine = await popen(path, stderr=subprocess.DEVNULL, start_new_session=True)
    search_task = asyncio.create_task(asyncio.wait_for(_search(engine, board, limit), MOVE_TIMEOUT_S))
    try:
        while not search_task.done():
            caller_context.run(check_cancelled)
            await asyncio.wait([search_task], timeout=_POLL_INTERVAL_S)
        return search_task.result()
    finally:
        search_task.cancel()
        with suppress(OSError, AttributeError):  # Kill the process group, because `path` may be a wrapper script.
            os.killpg(transport.get_pid(), signal.SIGKILL)
        transport.close()
        await engine.returncode


async def _search(engine: Any, board: Board, limit: Any) -> Choice:
    position = board.extra.first.copy()
    for library_move in board.extra.since:
        position.push(library_move)
    await engine.initialize()
    # Unlike `play`, `analysis` keeps the best line's score apart from those of other MultiPV lines.
    analysis = await engine.analysis(position, limit)
    async for _ in analysis:
        pass
    if not (best_move := (await analysis.wait()).move):
        raise EngineError(_ILLEGAL_MOVE)
    move, info = from_library_move(best_move), analysis.info
    depth, node_count, score = info.get("depth", 0), info.get("nodes", 0), info.get("score")
    if score and (moves_to_mate := score.relative.mate()):
        final_ply = board.plies + 2 * abs(moves_to_mate) - (moves_to_mate > 0)
        return Choice(move, ChoiceBasis.ENGINE, {}, depth, node_count, 1 if moves_to_mate > 0 else -1, final_ply)
    scores = {move: score.relative.score()} if score and not score.is_mate() else {}
    return Choice(move, ChoiceBasis.ENGINE, scores, depth, node_count)
