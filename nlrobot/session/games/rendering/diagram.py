"""Text diagrams of a game. () marks the last move and [] the winning line."""

from typing import assert_never

from nlrobot.games.game import BoardStyle
from nlrobot.games.pieces import PieceGame
from nlrobot.games.registry import GAMES
from nlrobot.session.games.matches import GameSnapshot
from nlrobot.session.games.rendering.names import COLUMN_LETTERS

DiagramRow = list[tuple[str, str]]  # (style, text) spans
_CHESS_GLYPHS = dict(zip("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟", strict=True))
_CHECKERS_GLYPHS = {"b": "●", "w": "○", "B": "♚", "W": "♔"}
_ASCII_TRANSLATION = str.maketrans("│─┼└┘╲╱·", "|-+++\\/.")
_MAX_THROWS_SHOWN = 7


def render_ascii(snapshot: GameSnapshot) -> str:
    rows = ("".join(text for _, text in row) for row in render_diagram(snapshot, plain=True))
    return "\n".join(f"  {row}".rstrip() for row in rows).translate(_ASCII_TRANSLATION)


def render_diagram(snapshot: GameSnapshot, plain: bool = False) -> list[DiagramRow]:
    """Render `snapshot` as styled rows. If `plain`, use letters instead of glyphs and colours."""
    if "throws" in snapshot:
        return _render_throws(snapshot)
    game = GAMES[snapshot["name"]].game
    assert game
    cells, style = _render_cells(snapshot), game.style
    width = len(cells[0])
    match style:
        case BoardStyle.CHEQUERED:
            assert isinstance(game, PieceGame)
            return _render_chequered(snapshot, game, plain)
        case BoardStyle.GRID:
            return _render_grid(cells, "│", ["┼".join(["───"] * width)] * (len(cells) - 1))
        case BoardStyle.RACK:
            numbers = "".join(f" {n} " for n in range(1, width + 1))
            rows = [[("rack", "│"), *row, ("rack", "│")] for row in cells]
            return [[("dim", f" {numbers}")], *rows, [("rack", f"└{'───' * width}┘")]]
        case BoardStyle.POINTS:
            return _render_grid(cells, "───", [" │ ╲   │   ╱ │", " │ ╱   │   ╲ │"])
        case BoardStyle.STONES:
            return _render_grid(cells, "", [])
    assert_never(style)


def _render_cells(snapshot: GameSnapshot) -> list[DiagramRow]:
    board, rows = snapshot["board"], []
    is_numbered = len(board) * len(board[0]) <= 9
    for row_index, marks in enumerate(board):
        row = []
        for square, mark in enumerate(marks, row_index * len(marks) + 1):
            style, label = (mark.lower(), mark) if mark != "." else ("dim", square if is_numbered else "·")
            if square in snapshot["winning_line"]:
                row.append((f"{style},line", f"[{label}]"))
            else:
                row.append((style, f"({label})" if square in snapshot["last"] else f" {label} "))
        rows.append(row)
    return rows


def _render_grid(cells: list[DiagramRow], cell_separator: str, row_separators: list[str]) -> list[DiagramRow]:
    letters = (" " * len(cell_separator)).join(f" {letter} " for letter in COLUMN_LETTERS[: len(cells[0])])
    rows: list[DiagramRow] = [[("dim", f"  {letters}")]]
    for row_number, (first_cell, *other_cells) in enumerate(cells, 1):
        rows.append([("dim", f"{row_number} "), first_cell])
        rows[-1] += [span for cell in other_cells for span in (("rack", cell_separator), cell)]
        rows += [[("rack", f"  {separator}")] for separator in row_separators[row_number - 1 : row_number]]
    return rows


def _render_chequered(snapshot: GameSnapshot, game: PieceGame, is_plain_text: bool) -> list[DiagramRow]:
    """Render a chess or checkers board with the user's side at the bottom."""
    marks, indices = "".join(snapshot["board"]), range(8)[:: -1 if snapshot["seat"] else 1]

    def render_cell(square: int) -> tuple[str, str]:
        mark, is_last = marks[square], square + 1 in snapshot["last"]
        style = "dark-square" if sum(divmod(square, 8)) % 2 else "light-square"
        style = "checked" if square + 1 == snapshot["check"] else "moved" if is_last else style
        if mark == "." and square in game.numbered_squares:
            number = game.numbered_squares.index(square) + 1
            return f"{style},number", "( )" if is_last and is_plain_text else f"{number:^3}"
        if mark != "." and game.numbered_squares:
            mark = snapshot["colours"][mark != snapshot["you"]][0]
            mark = mark.upper() if square + 1 in snapshot["kings"] else mark
        if is_plain_text:
            mark = " " if game.numbered_squares and mark == "." else mark
            return style, f"({mark})" if is_last else f" {mark} "
        return style, f" {(_CHECKERS_GLYPHS if game.numbered_squares else _CHESS_GLYPHS).get(mark, ' ')} "

    rows = [[("dim", f"{8 - row} "), *(render_cell(8 * row + column) for column in indices)] for row in indices]
    return [*rows, [("dim", "  " + "".join(f" {COLUMN_LETTERS[column]} " for column in indices))]]


def _render_throws(snapshot: GameSnapshot) -> list[DiagramRow]:
    rows: list[DiagramRow] = [[("dim", f"{'you':<10}me")]]
    for throw in snapshot["throws"][-_MAX_THROWS_SHOWN:]:
        rows.append([("x", f"{throw['you']:<10}"), ("o", throw["robot"])])
    return rows if snapshot["result"] else [*rows, [("dim", f"{'?':<10}chosen")]]
