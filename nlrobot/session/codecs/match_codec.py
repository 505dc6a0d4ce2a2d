"""JSON codec for the current match and scores. A board is stored as its move list."""

from dataclasses import asdict, replace
from typing import Any

from nlrobot.games.game import Board, Game
from nlrobot.games.players.generic import Choice, ChoiceBasis
from nlrobot.games.registry import ROCK_PAPER_SCISSORS, get_board_game, resolve_player_name
from nlrobot.games.rules.chess import Chess
from nlrobot.ir.games import HUMAN_OPPONENT
from nlrobot.session.games.matches import BoardMatch, Match, Round, Score, Scores, ThrowMatch

_THROWS = ("rock", "paper", "scissors")


def encode_games(match: Match | None, scores: Scores) -> dict[str, Any]:
    return {"scores": [[*key, *score] for key, score in scores.items()], "match": match and _encode_match(match)}


def decode_games(fields: dict[str, Any]) -> tuple[Match | None, Scores]:
    """Decode and validate `fields`, which may come from a script.

    Raises one of `DECODE_ERRORS`.
    """
    scores = {(str(name), str(player)): _decode_score(counts) for name, player, *counts in fields["scores"]}
    if not (match_data := fields["match"]):
        return None, scores
    if match_data["player"] != HUMAN_OPPONENT or match_data["name"] == ROCK_PAPER_SCISSORS:
        resolve_player_name(match_data["name"], match_data["player"])
    match = (
        _decode_throw_match(match_data)
        if match_data["name"] == ROCK_PAPER_SCISSORS
        else _decode_board_match(match_data)
    )
    return replace(match, earlier=_decode_score(match_data["earlier"]), is_scored=bool(match_data["is_scored"])), scores


def _encode_match(match: Match) -> dict[str, Any]:
    common_keys = "name", "player", "earlier", "resigned", "is_scored"
    if isinstance(match, ThrowMatch):
        return {key: getattr(match, key) for key in (*common_keys, "best_of", "rounds", "committed")}
    game = match.game
    default_game = get_board_game(game.name)
    size = [game.columns, game.rows]
    return {key: getattr(match, key) for key in (*common_keys, "piece", "seat", "has_taught", "agreed")} | {
        "size": None if size == [default_game.columns, default_game.rows] else size,
        "fen": game.fen if isinstance(game, Chess) and game != default_game else None,
        "moves": [
            [move, choice and asdict(replace(choice, scores={})) | {"scores": [*choice.scores.items()]}]
            for _, move, choice in match.turns
            if move  # passes are reapplied automatically
        ],
    }


def _decode_score(counts: list[int]) -> Score:
    return Score(*map(int, counts))


def _decode_throw_match(data: dict[str, Any]) -> ThrowMatch:
    def validate_throw(name: str) -> str:
        return _THROWS[_THROWS.index(name)]

    rounds = (
        Round(
            validate_throw(user_throw), validate_throw(robot_throw), validate_throw(prediction) if prediction else None
        )
        for user_throw, robot_throw, prediction in data["rounds"]
    )
    best_of = int(data["best_of"]) if data["best_of"] else None
    match = ThrowMatch(data["player"], best_of, rounds=tuple(rounds), resigned=bool(data["resigned"]))
    return replace(match, committed=validate_throw(data["committed"]))


def _decode_board_match(data: dict[str, Any]) -> BoardMatch:
    game = get_board_game(data["name"], (int(data["size"][0]), int(data["size"][1])) if data["size"] else None)
    if isinstance(game, Chess) and data.get("fen"):
        game = Chess(str(data["fen"]))
    match = BoardMatch(game, data["player"], "XO"[data["piece"] == "O"], int(bool(data["seat"])))
    for squares, choice in data["moves"]:
        legal_moves = game.get_moves(match.board)
        if choice:
            _validate_moves(game, match.board, [squares, *choice.get("line", ())])
        match = match.apply_move(
            move := legal_moves[legal_moves.index(tuple(squares))], choice and _decode_choice(choice, move)
        )
    resigned = None if data["resigned"] is None else int(bool(data["resigned"]))
    agreed = bool(data.get("agreed"))
    return replace(match, resigned=resigned, has_taught=bool(data["has_taught"]), agreed=agreed)


def _validate_moves(game: Game, board: Board, moves: list[list[int]]) -> None:
    for move in map(tuple, moves):
        if move not in game.get_moves(board):
            raise ValueError("a move is not legal")
        board = game.apply_move(board, move)


def _decode_choice(data: dict[str, Any], move: tuple[int, ...]) -> Choice:
    scores = {tuple(map(int, squares)): score + 0 for squares, score in data["scores"]}
    line = tuple(map(tuple, data.get("line", ())))
    return replace(Choice(**data), move=move, basis=ChoiceBasis(data["basis"]), scores=scores, line=line)
