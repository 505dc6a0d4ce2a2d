"""PGN parsing and serialization, using python-chess."""

import io
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from nlrobot.games.game import Move, SetupError
from nlrobot.games.rules.chess import STARTING_FEN, Chess, from_library_move, import_chess

_COMMENT_OR_TAG = re.compile(r'(?m)\{[^}]*\}|;.*|^%.*|\[\s*(\w+)\s+("(?:[^"\\\n]|\\.|"(?!\s*\]))*")\s*\]')
# A game ends at its result or at the next game's tag. If the first tag recurs, the first game has no movetext.
_FIRST_GAME = re.compile(
    r'\s*(?P<tags>\[(\w+) ".*\n(?:\s*\[(?!\2 )\w+ ".*\n)*)?'
    r'(?P<movetext>(?s:.*?)(?:(?:1-0|0-1|1/2-1/2|\*)(?!\s*\))|(?=\[\w+ ")|\Z))'
)
_WORD = re.compile(r"[^\W\d_][\w=-]*|[{\[]")
_MOVE_SHAPE = re.compile(r".*[a-h][1-8](=?[NBRQnbrq])?(ep?)?=?|O-O(-O)?|Z0|e?p|e")
_ASCII_TRANSLATION = str.maketrans("♔♕♖♗♘♚♛♜♝♞‐‑–−×“”", 'KQRBNKQRBN----x""')


class PgnGame(NamedTuple):
    game: Chess
    moves: Sequence[Move]
    headers: Mapping[str, str]
    has_more: bool = False  # whether more games follow in the text


def format_pgn(record: PgnGame) -> str:
    pgn = import_chess("chess.pgn")
    node = root = pgn.Game()
    root.setup(record.game.fen)
    root.headers.update(record.headers)
    board = record.game.initial_board
    for move in record.moves:
        node = node.add_variation(board.extra.moves[move])
        board = record.game.apply_move(board, move)
    return f"{root.accept(pgn.StringExporter())}\n"


def parse_pgn(text: str, max_plies: int) -> PgnGame:
    """Parse the main line of the first game in `text`. Raises SetupError."""
    pgn = import_chess("chess.pgn")
    tags, movetext, has_more = _normalise_first_game(text)
    headers = dict(pgn.read_headers(io.StringIO(tags)) or {})
    if (variant := headers.get("Variant", "")).lower() not in ("", "standard", "chess", "from position"):
        raise SetupError(f'It is the variant "{variant[:20]}", and I only play ordinary chess.')
    game = Chess(headers.get("FEN", STARTING_FEN))
    game.check_playable()
    _check_nothing_is_skipped(movetext)
    moves: list[Move] = []

    class MainLineVisitor(pgn.BaseVisitor):  # type: ignore[misc,name-defined]
        def begin_variation(self) -> Any:
            return pgn.SKIP

        def begin_parse_san(self, board: Any, san: str) -> None:
            if len(moves) >= max_plies:
                raise SetupError(f"It is too long: the limit is {max_plies // 2:,} moves each.")
            self.move_label = f"{Chess.side_names[not board.turn]}'s move {board.fullmove_number}, {san},"

        def visit_move(self, board: Any, move: Any) -> None:
            if not move:
                raise SetupError(f"{self.move_label} is a null move, and a player can't pass in chess.")
            moves.append(from_library_move(move))

        def handle_error(self, error: Exception) -> None:
            raise SetupError(f"{self.move_label} is not legal, or fits more than one piece.")

        def visit_result(self, result: str) -> None:
            headers["Result"] = result

        def result(self) -> None:
            return None

    pgn.read_game(io.StringIO(f'[FEN "{game.initial_board.extra.rules.fen()}"]\n{movetext}'), Visitor=MainLineVisitor)
    if not (moves or headers):
        raise SetupError("It has no game in it.")
    return PgnGame(game, moves, headers, has_more)


def _normalise_first_game(text: str) -> tuple[str, str, bool]:
    """Return (tags, movetext, has_more) for the first game in `text`, with one tag per line and the movetext on one
    line.

    `chess.pgn` would end the game at a blank line, which email clients and editors insert, and ignore a tag after a
    comment.
    """
    text = text.translate(_ASCII_TRANSLATION).replace("½", "1/2")
    text = _COMMENT_OR_TAG.sub(lambda match: f"[{match[1]} {match[2]}]\n" if match[1] else " ", text)
    game_match = _FIRST_GAME.match(text)
    assert game_match
    return (
        re.sub(r"\n\s+", "\n", game_match["tags"] or ""),
        " ".join(game_match["movetext"].split()),
        bool(text[game_match.end() :].strip()),
    )


def _check_nothing_is_skipped(movetext: str) -> None:
    """Raise SetupError for text in `movetext` that `chess.pgn` would skip with no error, such as "e9"."""
    for word in _WORD.findall(movetext):
        if not _MOVE_SHAPE.fullmatch(word):
            raise SetupError(f'"{word[:20]}" is not a move as PGN writes them, such as Nf3 or e4.')
    if movetext.count("(") > movetext.count(")"):
        raise SetupError('A variation opens with "(" and is never closed.')
    if movetext.count("(") < movetext.count(")"):
        raise SetupError('It has a ")" with no "(" before it.')
    if re.match(r"[\d. ]*\(", movetext):
        raise SetupError("It has a variation before its first move.")
