"""Display names of games, players, squares and moves."""

from collections.abc import Sequence
from typing import assert_never

from nlrobot.games.game import Board, Game, Move, MoveKind
from nlrobot.games.pieces import MoveInfo, PieceGame, get_square_name
from nlrobot.games.registry import GAMES, LEVELS
from nlrobot.language import grammar_files
from nlrobot.language.rendering.actions import capitalise_sentence, format_list

_SQUARE_NAMES = (
    *("top left", "top middle", "top right"),
    *("middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)
_DISPLAY_NAMES = {"menace": "MENACE", "menace-odds": "MENACE with odds", "engine": "the engine"}
COLUMN_LETTERS = "abcdefghi"


def get_game_title(game: str) -> str:
    return str(grammar_files.load_table("game_help")[game]["title"])


def get_example_move(game: str) -> str:
    return str(grammar_files.load_table("game_help")[game]["moves"][0])


def get_game_messages(game: str, section: str) -> dict[str, str]:
    """Return the `section` messages (pieces, faults or endings) of `game`, by key."""
    return dict(grammar_files.load_table("game_help")[game][section])


def format_instructions(game: str) -> str:
    page = grammar_files.load_table("game_help")[game]
    moves = ", ".join(f'"{move}"' for move in page["moves"])
    return f"{page['rules']} You can say, for example: {moves}."


def list_game_cards() -> list[dict[str, str | None]]:
    """Return the games listed on the web page, each with its board style."""
    styles = {name: spec.game.style for name, spec in GAMES.items() if spec.game}
    return [
        {"name": name, "title": capitalise_sentence(page["title"]), "style": styles.get(name)} | page["shelf"]
        for name, page in grammar_files.load_table("game_help").items()
    ]


def format_player(name: str) -> str:
    return _DISPLAY_NAMES.get(name) or name.replace("-", " ")


def format_play_style(name: str) -> str:
    if name == "engine":
        return "with the engine's help"
    return f"on {name}" if name in LEVELS else f"as {format_player(name)}"


def format_count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def format_square(game: Game, square: int, article: str = "the ") -> str:
    row, column = divmod(square, game.columns)
    if isinstance(game, PieceGame):
        return get_square_name(square)
    if game.has_gravity:
        return f"column {column + 1}"
    if game.rows == game.columns == 3:
        return article + _SQUARE_NAMES[square]
    return f"{COLUMN_LETTERS[column]}{row + 1}"


def format_move(game: Game, move: Move, article: str = "the ", board: Board | None = None) -> str:
    """Format `move`. With `board`, a chess move includes the piece and any promotion."""
    if isinstance(game, PieceGame):
        path = " to ".join(map(get_square_name, game.get_path(move)))
        if game.numbered_squares or not board:
            return path
        move_info = game.get_move_info(board, move)
        if move_info.castling_rook is not None:
            return _format_castling(move_info)
        return f"{move_info.kind} {path}" + (f" promoting to a {move_info.promotion}" if move_info.promotion else "")
    return " to ".join(format_square(game, square, article) for square in move) or "a pass"


def _format_castling(move_info: MoveInfo) -> str:
    return f"castle {'king' if move_info.path[1] > move_info.path[0] else 'queen'}side"


def format_move_list(game: PieceGame, board: Board, moves: Sequence[Move]) -> str:
    """Format `moves` in scoresheet notation: "1. e4 e5 2. Nf3"."""
    tokens = [f"{board.plies // 2 + 1}..."] if board.mover and moves else []
    for move in moves:
        tokens += [f"{board.plies // 2 + 1}."] * (not board.mover) + [game.format_notation(board, move)]
        board = game.apply_move(board, move)
    return " ".join(tokens)


def _narrate_piece_move(game: PieceGame, board: Board, move: Move) -> str:
    move_info, pieces = game.get_move_info(board, move), game.get_pieces(board)
    if move_info.castling_rook is not None:
        return _format_castling(move_info)
    path = format_move(game, move)
    if game.numbered_squares:
        phrases = [f"{'jump' if move_info.captured else 'move'} from {path} ({game.format_notation(board, move)})"]
        phrases += [f"take {format_count(len(move_info.captured), 'piece')}"] * (len(move_info.captured) > 1)
        return format_list(phrases + (["get a king"] if move_info.promotion else []))
    phrases = [f"move the {move_info.kind} from {path}"]
    phrases += [
        f"take the {pieces[square].kind}{' en passant' * (square not in move)}" for square in move_info.captured
    ]
    return format_list(phrases + ([f"promote to a {move_info.promotion}"] if move_info.promotion else []))


def narrate_move(game: Game, board: Board, move: Move) -> str:
    """Format `move` as a verb phrase to follow "I" or "you"."""
    if not move:
        return "can't move, and pass"
    if isinstance(game, PieceGame):
        return _narrate_piece_move(game, board, move)
    return f"{_get_move_verb(game.get_move_kind(board))} {format_move(game, move)}"


def _get_move_verb(move_kind: MoveKind) -> str:
    match move_kind:
        case MoveKind.PLACE:
            return "take"
        case MoveKind.DROP:
            return "play"
        case MoveKind.LIFT:
            return "lift"
        case MoveKind.SLIDE | MoveKind.JUMP | MoveKind.MOVE:
            return f"{move_kind} from"
    assert_never(move_kind)
