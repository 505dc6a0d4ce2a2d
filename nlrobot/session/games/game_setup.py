"""Match creation and option changes."""

from contextlib import suppress
from dataclasses import replace

from nlrobot.games.game import SetupError
from nlrobot.games.pieces import PieceGame
from nlrobot.games.players import uci_engine
from nlrobot.games.registry import (
    ENGINE,
    GAMES,
    LEVELS,
    ROCK_PAPER_SCISSORS,
    get_board_game,
    has_player,
    resolve_player_name,
)
from nlrobot.ir.games import HUMAN_OPPONENT, ConfigureGame
from nlrobot.language.errors import RejectionError
from nlrobot.language.rendering.actions import format_list
from nlrobot.session.games.matches import BoardMatch, Match, ThrowMatch
from nlrobot.session.games.rendering.commentary import format_opening, format_status
from nlrobot.session.games.rendering.names import format_play_style, get_game_title
from nlrobot.session.replies import Reply

NO_GAME = "We aren't playing a game.", "play tic tac toe"


def format_game_titles(conjunction: str) -> str:
    return format_list([get_game_title(name) for name in GAMES], conjunction)


def handle_setup(match: Match | None, setup: ConfigureGame) -> tuple[Match | None, Reply]:
    """Start or reconfigure a match from `setup`. Raises `RejectionError` or SetupError."""
    if not (name := resolve_game_name(match.name if match else None, setup)):
        if setup == ConfigureGame(starts=True) or (setup.starts and not setup.rematch):
            return match, Reply("question", f"Which game: {format_game_titles('or')}?")
        raise RejectionError(*NO_GAME)
    _validate_options(name, setup)
    if match and match.name == name and not (setup.starts or match.result):
        return _update_match(match, setup)
    new_match = _create_match(match if match and match.name == name else None, name, setup)
    if match:
        new_match = replace(new_match, earlier=match.score)
    is_swapped = isinstance(new_match, BoardMatch) and isinstance(match, BoardMatch) and new_match.piece != match.piece
    prefix = "You two swap pieces. " * (is_swapped and new_match.player == HUMAN_OPPONENT and not setup.game)
    prefix += "I've put the last game away. " if match and match.has_begun and not match.result else ""
    return new_match, Reply("ok", prefix + format_opening(new_match))


def change_level(match: Match, delta: int) -> tuple[Match, Reply]:
    player = LEVELS[-1] if match.player == ENGINE else match.player
    level = LEVELS.index(player) if player in LEVELS else 1
    if not 0 <= level + delta < len(LEVELS):
        raise RejectionError(f"I am already playing {format_play_style(match.player)}.")
    return _update_match(match, ConfigureGame(player=LEVELS[level + delta]))


def swap_sides(match: BoardMatch) -> tuple[Match, Reply]:
    """Swap the players' seats and pieces, leaving the position unchanged."""
    new_match = replace(match, seat=1 - match.seat, piece=match.get_piece(1 - match.seat), asked=None)
    return new_match, Reply("ok", f"You are {new_match.get_side_name(new_match.seat)}. {format_status(new_match)}")


def assign_opponent(loaded_match: BoardMatch, previous: Match | None) -> BoardMatch:
    """Return `loaded_match` with the first valid opponent among its own, that of `previous`, and "medium"."""
    previous_player = previous.player if previous and previous.name == loaded_match.name else ""
    for player in filter(None, [loaded_match.player, previous_player]):
        with suppress(SetupError):
            return replace(loaded_match, player=_validate_player(replace(loaded_match, player=player)).player)
    return replace(loaded_match, player="medium")


def resolve_game_name(current_game: str | None, setup: ConfigureGame) -> str | None:
    if setup.game or setup.best_of:
        return setup.game or ROCK_PAPER_SCISSORS
    player = setup.player
    candidates = [name for name in GAMES if player and player not in LEVELS and has_player(name, player)]
    if current_game and (setup.rematch or not setup.starts):
        should_switch = len(candidates) == 1 and current_game not in candidates
        return candidates[0] if should_switch else current_game
    return candidates[0] if len(candidates) == 1 else None


def _validate_options(name: str, setup: ConfigureGame) -> None:
    if name != ROCK_PAPER_SCISSORS and setup.best_of:
        raise RejectionError('"Best of" is for rock-paper-scissors. Here I just keep the score.')
    if name == ROCK_PAPER_SCISSORS:
        if setup.piece or setup.size or setup.user_first is not None:
            raise RejectionError("Rock-paper-scissors has no board, no pieces and no first player.")
        if setup.player == HUMAN_OPPONENT:
            raise RejectionError("You two don't need me for that: you would see each other's throws.")


def _validate_player(match: Match) -> Match:
    name = HUMAN_OPPONENT if match.player == HUMAN_OPPONENT else resolve_player_name(match.name, match.player)
    if name == ENGINE:
        uci_engine.require_engine()
        return replace(match, player=ENGINE)  # the engine is not a perfect player
    if name == "perfect" and isinstance(match, BoardMatch):
        try:
            match.game.check_solvable()
        except SetupError as error:
            raise RejectionError(str(error), f"play {get_game_title(match.name)} on hard") from None
    return match


def _create_match(previous_match: Match | None, name: str, setup: ConfigureGame) -> Match:
    is_rematch = previous_match and (setup.rematch or not setup.starts)
    previous_player = (
        previous_match.player if previous_match and (is_rematch or previous_match.player != HUMAN_OPPONENT) else None
    )
    player = setup.player or previous_player or ("best" if name == ROCK_PAPER_SCISSORS else "medium")
    if name == ROCK_PAPER_SCISSORS:
        best_of = previous_match.best_of if is_rematch and isinstance(previous_match, ThrowMatch) else None
        return _validate_player(ThrowMatch(player, setup.best_of or best_of))
    new_match = BoardMatch(get_board_game(name), player)
    if is_rematch and isinstance(previous_match, BoardMatch):
        seat_toggle = int(previous_match.result is not None)
        piece, seat = previous_match.get_piece(previous_match.seat ^ seat_toggle), previous_match.seat ^ seat_toggle
        new_match = replace(
            new_match,
            game=new_match.game if isinstance(previous_match.game, PieceGame) else previous_match.game,
            piece=piece,
            seat=seat,
        )
    return _validate_player(_apply_board_options(new_match, setup))


def _apply_board_options(match: BoardMatch, setup: ConfigureGame) -> BoardMatch:
    game = match.game.resize_board(*setup.size) if setup.size else match.game
    first_seat = game.initial_board.mover
    seat = match.seat if setup.user_first is None else first_seat ^ (not setup.user_first)
    if isinstance(game, PieceGame) and setup.piece:
        # The parser maps "black" to X and "white" to O.
        seat, requested_seat = game.colours.index("black" if setup.piece == "X" else "white"), seat
        if setup.user_first is not None and seat != requested_seat:
            raise RejectionError(f"In {get_game_title(game.name)}, {match.get_side_name(first_seat)} goes first.")
        if match.has_begun:
            return replace(match, seat=seat, piece=setup.piece, asked=None)
    turns = match.turns if (game, seat) == (match.game, match.seat) else ()
    return replace(match, game=game, seat=seat, turns=turns, piece=setup.piece or match.piece)


def _has_custom_start(match: Match) -> bool:
    """Return whether `match` starts from a loaded position."""
    game = match.game if isinstance(match, BoardMatch) else None
    return isinstance(game, PieceGame) and game != GAMES[game.name].game


def _update_match(match: Match, setup: ConfigureGame) -> tuple[Match, Reply]:
    new_match = replace(match, player=setup.player or match.player)
    if isinstance(new_match, BoardMatch):
        new_match = _apply_board_options(new_match, setup)
        if match.has_begun and not new_match.has_begun:
            raise RejectionError("It is too late for that in this game.", "new game, you go first")
    elif setup.best_of:
        new_match = replace(new_match, best_of=setup.best_of, rounds=())
    new_match = _validate_player(new_match)
    if not (match.has_begun or match.result or _has_custom_start(new_match)):
        return new_match, Reply("ok", format_opening(new_match))
    sentences = []
    if setup.player:
        is_human_opponent = new_match.player == HUMAN_OPPONENT
        sentences.append(
            "You two play on." if is_human_opponent else f"I'll play {format_play_style(new_match.player)}."
        )
    if isinstance(new_match, BoardMatch) and setup.piece:
        sentences.append(f"You are {new_match.get_side_name(new_match.seat)}.")
    if setup.best_of:
        sentences.append(f"Best of {setup.best_of}, from now. Rock, paper or scissors?")
    return new_match, Reply(
        "ok", " ".join(sentences) or f"We are playing {get_game_title(new_match.name)}. {format_status(new_match)}"
    )
