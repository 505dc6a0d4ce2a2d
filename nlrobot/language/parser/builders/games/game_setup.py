"""Builders for game setup, tournaments, training and game files."""

from dataclasses import dataclass
from pathlib import PurePath

from nlrobot import limits
from nlrobot.ir.games import (
    HUMAN_OPPONENT,
    PIECE_GAMES,
    ConfigureGame,
    GameOperation,
    GameRequest,
    PlayMove,
    PlayTournament,
    Throw,
    Train,
    is_pgn,
)
from nlrobot.ir.statements import Load, Save
from nlrobot.language.errors import RejectionError
from nlrobot.language.parser.builders.context import (
    BuildContext,
    StatementList,
    WeightedParse,
    builder,
    make_statements,
)
from nlrobot.language.parser.costs import Cost


@dataclass(frozen=True, slots=True)
class PlayerName:
    name: str


@dataclass(frozen=True, slots=True)
class GameCount:
    count: float  # not yet checked, since the limit depends on the request


@dataclass(frozen=True, slots=True)
class GameOptions:
    setup: ConfigureGame
    categories: frozenset[str]  # A subset of "play", "noun", "together", "setting" and "loose" (a bare player name).


def require_positive_int(number: float, description: str, maximum: int) -> int:
    if not (1 <= number <= maximum and number.is_integer()):
        raise RejectionError(f"{description} must be a whole number from 1 to {maximum:,}.")
    return int(number)


@builder
def build_player(context: BuildContext) -> PlayerName:
    if (depth := context.find_first(float)) is None:
        return PlayerName(context.get_value("LEVEL") or context.get_value("PLAYER"))
    plies = depth and require_positive_int(depth, "A lookahead", 99)
    return PlayerName(f"lookahead-{plies:.0f}-{context.get_value('TIE_BREAK')}".rstrip("-"))


@builder
def build_game_option(context: BuildContext) -> GameOptions | None:
    for category, token_type in ("play", "LETS_PLAY"), ("noun", "GAME_NOUN"), ("together", "TOGETHER"):
        if context.has_token(token_type):
            return GameOptions(ConfigureGame(), frozenset({category}))
    setting = _parse_setting(context)
    # These player names are ambiguous in isolation: "perfect" may be praise, and "rules" may request the rule list.
    is_ambiguous = setting and len(context.children) == 1 and setting.player in ("perfect", "rules", "best")
    return GameOptions(setting, frozenset({"loose" if is_ambiguous else "setting"})) if setting else None


def _parse_setting(context: BuildContext) -> ConfigureGame | None:
    numbers = context.get_all(float)
    if name := context.find_first(PlayerName):
        return ConfigureGame(player=name.name)
    if context.has_token("GAME"):
        return ConfigureGame(context.get_value("GAME"), starts=True)
    if context.has_token("REMATCH"):
        return ConfigureGame(starts=True, rematch=True)
    if context.has_token("WHO_STARTS"):
        return ConfigureGame(user_first=context.get_value("WHO_STARTS") == "user")
    if context.has_token("TWO_PLAYERS"):
        return ConfigureGame(player=HUMAN_OPPONENT)
    if context.has_token("MARK"):
        return ConfigureGame(
            piece="XO"[(context.get_value("MARK") == "X") != (context.get_value("WHOSE_PIECE") == "user")]
        )
    if context.has_token("BEST_OF"):
        count = require_positive_int(numbers[-1], "The number of throws", limits.MAX_BEST_OF)
        best_of = 2 * count - 1 if context.get_value("BEST_OF") == "first to" else count
        return ConfigureGame(best_of=best_of) if numbers[:-1] in ([], [best_of // 2 + 1]) else None
    columns, rows = (require_positive_int(number, "A side of the board", 99) for number in numbers)
    return ConfigureGame(size=(rows, columns) if context.has_token("ROWS_AND") else (columns, rows))


@builder
def build_game_options(context: BuildContext) -> GameOptions | None:
    first_options, last_options = context.get_all(GameOptions)[0], context.get_all(GameOptions)[-1]
    has_game_name = last_options.setup.game or "noun" in last_options.categories
    if has_game_name and first_options.setup == ConfigureGame(user_first=True) and not context.has_token("LINK"):
        return None  # Reject "I start" as a turn-order option directly before a game, as in "I want to start a game".
    merged_setup = first_options.setup.merge(last_options.setup)
    return GameOptions(merged_setup, first_options.categories | last_options.categories) if merged_setup else None


@builder
def build_game_setup(context: BuildContext) -> StatementList | WeightedParse | None:
    setup, categories = context.get_first(GameOptions).setup, context.get_first(GameOptions).categories
    if categories == {"setting"} and setup == ConfigureGame(setup.game, starts=True):
        # Clear `starts`, so that a bare game name does not end a match in progress.
        return WeightedParse(make_statements(ConfigureGame(setup.game)), Cost.WEAK_PENALTY)
    if {"play", "noun"} <= categories and not setup.starts:
        return WeightedParse(make_statements(setup.merge(ConfigureGame(starts=True)) or setup), Cost.PENALTY)
    return make_statements(setup) if "setting" in categories or {"play", "loose"} <= categories else None


@builder
def build_setup_and_move(context: BuildContext) -> StatementList | None:
    setup = ConfigureGame(context.get_value("GAME"), starts=True) if context.has_token("GAME") else ConfigureGame()
    for options in context.get_all(GameOptions):
        if not (merged_setup := setup.merge(options.setup)):
            return None
        setup = merged_setup
    (move,) = context.get_first(StatementList).statements
    is_valid_move = isinstance(move, PlayMove) and bool(move.target) != (setup.game in PIECE_GAMES)
    return make_statements(setup, move) if setup.starts and is_valid_move else None


@builder
def build_throw(context: BuildContext) -> StatementList:
    return make_statements(Throw(context.get_value("THROW")))


@builder
def build_game_request(context: BuildContext) -> StatementList | None:
    if context.texts == ["pgn"] and context.sentence.texts[: context.span.start][-1:] == ["."]:
        return None  # Reject "pgn" after a full stop, where it is a file extension, as in "load chess.pgn".
    return make_statements(
        GameRequest(GameOperation(context.get_value("GAME_REQUEST")), context.get_value("GAME") or None)
    )


@builder
def build_game_count(context: BuildContext) -> GameCount:
    return GameCount(context.get_first(float))


@builder
def build_tournament(context: BuildContext) -> WeightedParse | None:
    counts, games = context.get_all(GameCount), context.get_values("GAME")
    if len(counts) > 1 or len(games) > 1:
        return None
    names = tuple(player_name.name for player_name in context.get_all(PlayerName))
    game_count = require_positive_int(counts[0].count, "The number of games", limits.MAX_CHAT_GAMES) if counts else None
    tournament = PlayTournament(names, game_count, context.get_value("GAME") or None)
    return WeightedParse(make_statements(tournament), Cost.WEAK_BONUS)


@builder
def build_training_request(context: BuildContext) -> StatementList | None:
    names, counts = [player_name.name for player_name in context.get_all(PlayerName)], context.get_all(GameCount)
    opponent = names.pop() if context.has_token("VERSUS") else "random"
    if len(counts) > 1:
        return None
    game_count = counts and require_positive_int(counts[0].count, "The number of games", limits.MAX_TRAINING_GAMES)
    return make_statements(Train(opponent, game_count or None, names[0] if names else None))


@builder
def build_game_start(context: BuildContext) -> WeightedParse:
    return WeightedParse(make_statements(ConfigureGame(starts=True)), Cost.STRONG_PENALTY)


@builder
def build_save_game(context: BuildContext) -> StatementList:
    name = context.find_first(str) or "game"
    if not is_pgn(name):
        raise RejectionError(
            "I need a name for the file that ends in .pgn.", f"save the game to {PurePath(name).stem}.pgn"
        )
    return make_statements(Save(name, content_type="game"))


@builder
def build_load_game(context: BuildContext) -> StatementList | None:
    return make_statements(Load(name)) if is_pgn(name := context.get_first(str)) else None
