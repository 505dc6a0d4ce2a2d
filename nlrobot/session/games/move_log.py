"""Move logs, and conversion of chess matches to and from PGN."""

from dataclasses import replace

from nlrobot import limits
from nlrobot.files import FileError, FileTooBigError
from nlrobot.games import pgn
from nlrobot.games.game import SetupError
from nlrobot.games.pieces import PieceGame
from nlrobot.games.rules.chess import Chess
from nlrobot.ir.games import HUMAN_OPPONENT
from nlrobot.language.errors import RejectionError
from nlrobot.session.games.matches import BoardMatch, Match, Ply
from nlrobot.session.games.rendering.names import format_move_list, get_game_title

_ROBOT_NAME = "nlrobot"
_RESULTS = {0: "1-0", 1: "0-1"}
_DRAW_RESULT = "1/2-1/2"


def format_move_log(match: Match | None) -> str:
    """Format the moves of `match`. Raises `RejectionError` unless it is a chess or checkers match."""
    if not (isinstance(match, BoardMatch) and isinstance(game := match.game, PieceGame)):
        raise RejectionError("I only write down games of chess and checkers.")
    moves = [turn.move for turn in match.turns]
    return format_move_list(game, game.initial_board, moves) or "Nobody has moved yet."


def to_pgn(match: Match | None) -> str:
    """Serialize `match` as PGN. Raises `RejectionError` unless it is a chess match."""
    if not (isinstance(match, BoardMatch) and isinstance(match.game, Chess)):
        reason = f"our game is {get_game_title(match.name)}" if match else "we aren't playing a game"
        raise RejectionError(f"I can only save a game of chess, and {reason}.")
    names = ["Player", "Friend" if match.player == HUMAN_OPPONENT else f"{_ROBOT_NAME} {match.player}"]
    result = _RESULTS[match.winner] if match.winner is not None else _DRAW_RESULT if match.result else "*"
    headers = {"Event": "Casual game", "White": names[match.seat], "Black": names[1 - match.seat]}
    moves = [turn.move for turn in match.turns]
    return pgn.format_pgn(pgn.PgnGame(match.game, moves, headers | {"Result": result}))


def from_pgn(text: str, name: str) -> tuple[BoardMatch, bool]:
    """Parse the first game in `text`; return it and whether more games follow.

    The match's `player` is empty unless the headers name an nlrobot opponent. The user takes the side to move, unless
    nlrobot saved the file. Raises `FileError`.
    """
    if len(text) > limits.MAX_PGN_BYTES:
        raise FileTooBigError(f"{name} is too big: the limit is {limits.MAX_PGN_BYTES:,} bytes.")
    try:
        game, moves, headers, has_more = pgn.parse_pgn(text, limits.MAX_PGN_PLIES)
    except SetupError as error:
        raise FileError(f"I can't load {name}. {error}") from None
    board, turns = game.initial_board, []
    for move in moves:
        turns.append(Ply(board, move))
        board = game.apply_move(board, move)
    match = BoardMatch(game, "", seat=board.mover, turns=tuple(turns))
    for seat, side in enumerate(game.side_names):
        first_word, _, player = headers.get(side, "").partition(" ")
        if first_word == _ROBOT_NAME or headers.get(side) == "Friend":
            match = replace(match, seat=1 - seat, player=player or HUMAN_OPPONENT)
    if not match.result:
        loser_by_result = {text: 1 - winner for winner, text in _RESULTS.items()}
        result = headers.get("Result", "")
        match = replace(match, resigned=loser_by_result.get(result), agreed=result == _DRAW_RESULT)
    return match, has_more
