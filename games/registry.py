"""Registry of games and players by name."""

import re
from random import Random
from typing import NamedTuple

from nlrobot.games.game import Board, Game, SetupError
from nlrobot.games.players import generic, uci_engine
from nlrobot.games.players.connect_four_players import ConnectFourStrategy
from nlrobot.games.players.generic import TIE_BREAKS, Choice, GameStrategy, Player
from nlrobot.games.players.menace import LEARNERS
from nlrobot.games.players.piece_players import PieceStrategy
from nlrobot.games.players.tic_tac_toe_players import TicTacToeStrategy
from nlrobot.games.rules.achi import Achi
from nlrobot.games.rules.checkers import Checkers
from nlrobot.games.rules.chess import Chess
from nlrobot.games.rules.connect_four import ConnectFour
from nlrobot.games.rules.konane import Konane
from nlrobot.games.rules.tic_tac_toe import TicTacToe

ROCK_PAPER_SCISSORS = "rock-paper-scissors"
LEVELS = ("easy", "medium", "hard", "perfect")
ENGINE = "engine"
_ALIASES = {"stockfish": ENGINE}
_LOOKAHEAD_PATTERN = re.compile(rf"lookahead-([0-9]{{1,3}})(?:-({'|'.join(TIE_BREAKS)}))?")


class GameSpec(NamedTuple):
    game: Game | None  # The game at its default board size; None for a game without a board.
    players: tuple[str, ...]  # round-robin participants
    levels: tuple[str, str, str, str]
    depth_range: range = range(0)
    strategy: type[GameStrategy] = GameStrategy
    max_fast_depth: int = 3  # searches up to this depth take milliseconds


GAMES = {
    TicTacToe.name: GameSpec(
        TicTacToe(),
        (
            *("random", "lookahead-1", "lookahead-2", "lookahead-4", "lookahead-9", "rules"),
            *("hill-climbing", "alpha-beta", "perfect", *LEARNERS),
        ),
        ("random", "lookahead-2-random", "hill-climbing", "perfect"),
        range(1, 10),
        TicTacToeStrategy,
    ),
    ConnectFour.name: GameSpec(
        ConnectFour(),
        ("random", "lookahead-1", "lookahead-3", "lookahead-5", "timed", "perfect"),
        ("lookahead-1", "lookahead-3", "timed", "perfect"),
        range(15),
        ConnectFourStrategy,
    ),
    ROCK_PAPER_SCISSORS: GameSpec(None, ("random", "mix", "last-throw", "best"), ("mix", "last-throw", "best", "best")),
    Achi.name: GameSpec(
        Achi(),
        ("random", "lookahead-1", "lookahead-2", "lookahead-6", "perfect"),
        ("random", "lookahead-2", "lookahead-6", "perfect"),
        range(1, 13),
    ),
    Konane.name: GameSpec(
        Konane(),
        ("random", "lookahead-1", "lookahead-2", "lookahead-4", "timed", "perfect"),
        ("random", "lookahead-2", "timed", "perfect"),
        range(1, 7),
    ),
    Checkers.name: GameSpec(
        Checkers(),
        ("random", "lookahead-1", "lookahead-2", "lookahead-4", "timed"),
        ("lookahead-2", "lookahead-4", "timed", "perfect"),
        range(1, 9),
        PieceStrategy,
    ),
    Chess.name: GameSpec(
        Chess(),
        ("random", "lookahead-1", "lookahead-2", "lookahead-3", "timed", ENGINE),
        ("lookahead-1", "lookahead-2", "timed", ENGINE),
        range(1, 5),
        PieceStrategy,
        max_fast_depth=1,
    ),
}


def get_board_game(name: str, size: tuple[int, int] | None = None) -> Game:
    """Return the game `name` at `size` (columns, rows). Raises SetupError."""
    if not (game := GAMES[name].game):
        raise SetupError(f"{name} is not played on a board.")
    game.check_playable()
    return game.resize_board(*size) if size else game


def get_strategy(game: Game) -> GameStrategy:
    return GAMES[game.name].strategy(game)


def has_player(game: str, name: str) -> bool:
    spec, lookahead_match = GAMES[game], _LOOKAHEAD_PATTERN.fullmatch(name)
    return bool(spec.depth_range) if lookahead_match else name in (*spec.players, *LEVELS)


def resolve_player_name(game: str, name: str) -> str:
    """Resolve the level or alias `name` to a player. Raises SetupError if it is invalid."""
    spec, name = GAMES[game], _ALIASES.get(name, name)
    if not has_player(game, name):
        names = dict.fromkeys(re.sub("[0-9]+", "N", player) for player in (*spec.players, *LEVELS))
        raise SetupError(f"There is no player {name} for {game}. There is: {', '.join(names)}.")
    if lookahead_match := _LOOKAHEAD_PATTERN.fullmatch(name):
        check_lookahead(game, int(lookahead_match[1]))
    return spec.levels[LEVELS.index(name)] if name in LEVELS else name


def is_fast_player(game: str, name: str) -> bool:
    """Return whether the player `name` takes only milliseconds per move."""
    name = resolve_player_name(game, name)
    lookahead_match = _LOOKAHEAD_PATTERN.fullmatch(name)
    is_shallow = name == "random" or bool(lookahead_match and int(lookahead_match[1]) <= GAMES[game].max_fast_depth)
    return is_shallow or not is_large_game(game)


def is_large_game(name: str) -> bool:
    """Return whether the strongest players of the game `name` take a second per move."""
    game = GAMES[name].game
    return bool(game and not game.is_small)


def check_lookahead(game: str, depth: int) -> None:
    depth_range = GAMES[game].depth_range
    if depth not in depth_range:
        raise SetupError(f"A lookahead for {game} is from {depth_range[0]} to {depth_range[-1]}.")


def make_player(game: Game, name: str, random: Random, use_wall_clock: bool = False) -> Player:
    """Create the player `name`; a learner starts untrained. Raises SetupError."""
    name = resolve_player_name(game.name, name)
    if lookahead_match := _LOOKAHEAD_PATTERN.fullmatch(name):
        return get_strategy(game).make_lookahead_player(random, int(lookahead_match[1]), lookahead_match[2])
    match name:
        case "random":
            return generic.make_random_player(game, random)
        case "alpha-beta":
            return generic.make_alpha_beta_player(game, random)
        case "timed":
            return generic.make_timed_player(game, random, use_wall_clock)
        case "engine" if isinstance(game, Chess):
            return uci_engine.make_engine_player(use_wall_clock)
        case "perfect":
            game.check_solvable()
            return get_strategy(game).make_perfect_player(random)
    return get_strategy(game).make_custom_player(name, random)


def choose_move(game: Game, name: str, board: Board, seed: int, use_wall_clock: bool) -> Choice:
    """Choose one move. The arguments are picklable, for use in a worker process."""
    return make_player(game, name, Random(seed), use_wall_clock)(board)
