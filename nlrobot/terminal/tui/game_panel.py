"""The game panel beside the map."""

from nlrobot.language.rendering.actions import capitalise_sentence
from nlrobot.session.games.matches import GameSnapshot
from nlrobot.session.games.rendering.diagram import render_diagram
from nlrobot.session.games.rendering.names import format_player, get_game_title
from nlrobot.terminal.tui.live_map import StyledRow
from nlrobot.terminal.tui.status_panel import draw_heading, truncate_text

_STATUS_TEMPLATES = {
    ("you", None): "You win!",
    ("robot", None): "I win!",
    ("friend", None): "{other} wins!",
    ("draw", None): "A draw",
    (None, "you"): "Your move, {you}",
    (None, "friend"): "Your move, {other}",
    (None, "robot"): "Thinking…",
}


def get_game_height(game: GameSnapshot) -> int:
    """Return the panel height for `game` in rows, excluding the heading."""
    return len(render_diagram(game)) + 1


def draw_game(game: GameSnapshot, width: int, height: int) -> list[StyledRow]:
    board = render_diagram(game)
    margin = " " * ((width - max(sum(len(text) for _, text in row) for row in board)) // 2)
    own_side, other_side = map(str.title, game.get("colours") or (game["you"], "XO"[game["you"] == "X"]))
    is_two_player = game["player"] == "friend"
    status = _STATUS_TEMPLATES[game["result"], game["turn"]].format(you=own_side, other=other_side)
    if is_two_player and game["result"] == "you":
        status = f"{own_side} wins!"
    elif "throws" in game and not game["result"]:
        status = "Your throw"
    elif game.get("check") and game["turn"] not in (None, "robot"):
        status = f"In check: {own_side if game['turn'] == 'you' else other_side}"
    own_label, other_label = (own_side, other_side) if is_two_player else ("you", "me")
    own_label, other_label = (own_label[0], other_label[0]) if is_two_player else (own_label, other_label)
    score = f"{own_label} {game['score']['you']}, {other_label} {game['score']['other']} "
    padding: list[StyledRow] = [[]] * min(2, (height - len(board) - 1) // 2)
    return [
        draw_heading(capitalise_sentence(get_game_title(game["name"])), width, format_player(game["player"])),
        *padding,
        *([("", margin), *((f"class:{style}", text) for style, text in row)] for row in board),
        *padding[:1],
        [("class:title", f" {status:<16}"), ("", truncate_text(score, width - 17).rjust(width - 17))],
    ]
