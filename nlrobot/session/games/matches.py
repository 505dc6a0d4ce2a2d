"""Immutable match state, so that a line can be planned before it is committed."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from nlrobot.games.game import Board, Game, Move, MoveKind
from nlrobot.games.pieces import PieceGame
from nlrobot.games.players.generic import Choice
from nlrobot.games.registry import ROCK_PAPER_SCISSORS
from nlrobot.games.rock_paper_scissors import beats
from nlrobot.ir.games import HUMAN_OPPONENT, PlayMove

GameSnapshot = dict[str, Any]  # the value of `state()["game"]`


class Score(NamedTuple):
    you: int = 0
    other: int = 0
    draws: int = 0

    def add_result(self, result: str | None) -> Score:
        is_loss = result not in (None, "you", "draw")
        return Score(self.you + (result == "you"), self.other + is_loss, self.draws + (result == "draw"))


ZERO_SCORE = Score()
Scores = Mapping[tuple[str, str], Score]  # keyed by (game name, opponent)


class Ply(NamedTuple):
    before: Board
    move: Move
    choice: Choice | None = None  # set for the robot's moves


@dataclass(frozen=True)
class BoardMatch:
    game: Game
    player: str  # the requested opponent: a player name or a difficulty level
    piece: str = "X"  # the user's piece
    seat: int = 0  # the user's seat; seat 0 moves first
    earlier: Score = ZERO_SCORE
    turns: tuple[Ply, ...] = ()
    resigned: int | None = None  # the seat that resigned
    asked: PlayMove | None = None  # an ambiguous move awaiting clarification
    is_scored: bool = True  # False if the result was against another opponent
    has_taught: bool = False  # prevents retraining when an ending is undone and replayed
    agreed: bool = False  # whether a draw was agreed

    @property
    def name(self) -> str:
        return self.game.name

    @cached_property
    def board(self) -> Board:
        return self.game.apply_move(*self.turns[-1][:2]) if self.turns else self.game.initial_board

    @property
    def move_kind(self) -> MoveKind:
        return self.game.get_move_kind(self.board)

    @property
    def opponent(self) -> str:
        return HUMAN_OPPONENT if self.player == HUMAN_OPPONENT else "robot"

    @property
    def winner(self) -> int | None:
        return self.game.get_winner(self.board) if self.resigned is None else 1 - self.resigned

    @property
    def result(self) -> str | None:
        if self.winner is None:
            return "draw" if self.agreed or self.game.is_over(self.board) else None
        return "you" if self.winner == self.seat else self.opponent

    @property
    def turn(self) -> str | None:
        return None if self.result else "you" if self.board.mover == self.seat else self.opponent

    @property
    def has_begun(self) -> bool:
        """Whether a human player has made a move."""
        return any(turn.move and not turn.choice for turn in self.turns)

    @property
    def score(self) -> Score:
        return self.earlier.add_result(self.result if self.is_scored else None)

    def get_side_name(self, seat: int) -> str:
        """Return the display name of the player in `seat`."""
        game = self.game
        return game.colours[seat].title() if isinstance(game, PieceGame) else self.get_piece(seat)

    def get_piece(self, seat: int) -> str:
        return "XO"[(self.piece == "O") != (seat != self.seat)]

    def apply_move(self, move: Move, choice: Choice | None = None) -> BoardMatch:
        match = replace(self, turns=(*self.turns, Ply(self.board, move, choice)), asked=None)
        must_pass = not match.result and self.game.get_moves(match.board) == [()]
        return match.apply_move(()) if must_pass else match

    def undo_move(self) -> BoardMatch:
        """Return the match as it was before the last human move."""
        human_indices = [index for index, turn in enumerate(self.turns) if turn.move and not turn.choice]
        # In a loaded game, the robot's side also has moves with no `choice`.
        user_indices = [
            index
            for index in human_indices
            if self.player == HUMAN_OPPONENT or self.turns[index].before.mover == self.seat
        ]
        turns = self.turns[: (user_indices or human_indices)[-1]]
        return replace(self, turns=turns, resigned=None, asked=None, is_scored=True, agreed=False)

    def to_snapshot(self) -> GameSnapshot:
        game = self.game
        marks = game.get_letters(self.board) or "".join(
            "." if owner is None else self.get_piece(owner) for owner in game.get_owners(self.board)
        )
        last_move = next((turn.move for turn in reversed(self.turns) if turn.move), ())
        snapshot = _build_common_snapshot(self) | {
            "board": [marks[n : n + game.columns] for n in range(0, len(marks), game.columns)],
            "you": self.piece,
            "move_kind": self.move_kind.value,
            "last": [square + 1 for square in last_move],
            "winning_line": sorted({square + 1 for square in game.get_winning_line(self.board)}),
        }
        return snapshot | (self._build_piece_snapshot(game, last_move) if isinstance(game, PieceGame) else {})

    def _build_piece_snapshot(self, game: PieceGame, last_move: Move) -> GameSnapshot:
        board, is_human_turn = self.board, self.turn not in (None, "robot")
        paths = dict.fromkeys(map(game.get_path, game.get_moves(board) if is_human_turn else ()))
        kings = (square for square, piece in game.get_pieces(board).items() if piece.kind == "king")
        king = game.find_checked_king(board)
        return {
            "you": game.side_names[self.seat] if game.side_names else self.piece,
            "colours": [game.colours[self.seat], game.colours[1 - self.seat]],
            "seat": self.seat,
            "ending": game.get_end_reason(board) or None,
            "kings": sorted(square + 1 for square in kings),
            "check": None if king is None else king + 1,
            "last": [square + 1 for square in game.get_path(last_move)],
            "moves": [[square + 1 for square in path] for path in paths],
        }


class Round(NamedTuple):
    user_throw: str
    robot_throw: str
    expected: str | None  # the robot's prediction of `user_throw`

    @property
    def result(self) -> str:
        return "draw" if self.user_throw == self.robot_throw else "you" if beats(*self[:2]) else "robot"


@dataclass(frozen=True)
class ThrowMatch:
    player: str
    best_of: int | None = None  # if None, each throw is a separate game
    earlier: Score = ZERO_SCORE
    rounds: tuple[Round, ...] = ()
    resigned: bool = False
    committed: str = "rock"  # the robot's next throw, fixed before the user's input
    expected: str | None = None
    is_scored: bool = True
    name = ROCK_PAPER_SCISSORS
    opponent = "robot"

    @property
    def round_score(self) -> Score:
        results = [round_.result for round_ in self.rounds]
        return Score(*map(results.count, ("you", "robot", "draw")))

    @property
    def result(self) -> str | None:
        """The match result, or None. Drawn rounds do not count toward `best_of`."""
        if self.resigned or not self.best_of:
            return "robot" if self.resigned else self.rounds[-1].result if self.rounds else None
        user_wins, robot_wins, _ = self.round_score
        if max(user_wins, robot_wins) > self.best_of / 2:
            return "you" if user_wins > robot_wins else "robot"
        return "draw" if user_wins + robot_wins == self.best_of else None

    @property
    def turn(self) -> str | None:
        return None if self.result else "you"

    @property
    def has_begun(self) -> bool:
        return bool(self.rounds)

    @property
    def score(self) -> Score:
        return self.earlier.add_result(self.result if self.is_scored else None)

    def apply_move(self, throw: str) -> ThrowMatch:
        match = replace(self, earlier=self.score, rounds=(), resigned=False, is_scored=True) if self.result else self
        return replace(match, rounds=(*match.rounds, Round(throw, self.committed, self.expected)))

    def to_snapshot(self) -> GameSnapshot:
        throws = [{"you": round_.user_throw, "robot": round_.robot_throw} for round_ in self.rounds]
        return _build_common_snapshot(self) | {"board": [], "you": "X", "throws": throws, "best_of": self.best_of}


Match = BoardMatch | ThrowMatch


def merge_score(match: Match | None, scores: Scores) -> Scores:
    return {**scores, (match.name, match.player): match.score} if match else scores


def restore_score(match: Match, previous: Match | None, scores: Scores) -> Match:
    """Return `match` with its prior score from `scores`, which includes `previous`."""
    if previous and (previous.name, previous.player) == (match.name, match.player):
        return match
    prior_score = scores.get((match.name, match.player), ZERO_SCORE)
    return replace(match, earlier=prior_score, is_scored=not (previous and previous.result and match.result))


def _build_common_snapshot(match: Match) -> GameSnapshot:
    return {
        "name": match.name,
        "result": match.result,
        "turn": match.turn,
        "player": match.player,
        "score": match.score._asdict(),
    }
