"""Donald Michie's two tic-tac-toe learners: bead-based MENACE and its odds-based variant."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from random import Random

from nlrobot.games.game import Board, Move
from nlrobot.games.players.generic import Choice, ChoiceBasis
from nlrobot.games.rules.tic_tac_toe import TicTacToe

_GAME = TicTacToe()
_canonicalize = cache(_GAME.canonicalize)
_LAST_PLY = 8  # The last ply has only one legal move, so it needs no matchbox.
_INITIAL_BEADS = (4, 3, 2, 1)  # beads per move, indexed by the learner's turn
_BEAD_REWARDS = {1: 3, 0: 1, -1: -1}
# Michie's parameter values are unknown. These values converge well against random and perfect players.
_BASE_MULTIPLIER, _STAGE_MULTIPLIER, _DECAY = 1.5, 1.15, 0.99
_MIN_PROBABILITY = 1e-9  # keeps every move selectable

Matchbox = dict[Board, float]  # weight of each canonical successor board


@cache
def get_distinct_moves(board: Board) -> dict[Board, Move]:
    """Map each canonical successor of `board` to one move that reaches it."""
    moves: dict[Board, Move] = {}
    for move in _GAME.get_moves(board):
        moves.setdefault(_canonicalize(_GAME.apply_move(board, move)), move)
    return moves


def list_matchbox_boards(mover: int) -> list[Board]:
    boards, frontier = [], {_GAME.initial_board}
    for ply in range(_LAST_PLY):
        boards += sorted(frontier) if ply % 2 == mover else []
        frontier = {child for board in frontier for child in get_distinct_moves(board) if not _GAME.is_over(child)}
    return boards


class Learner(ABC):
    """A reinforcement learner for either seat. Matchboxes are created lazily."""

    basis: ChoiceBasis

    def __init__(self, random: Random) -> None:
        self.boxes: dict[Board, Matchbox] = {}
        self.results: list[int] = []  # 1 for a win, 0 for a draw, -1 for a loss
        self.random = random

    def __call__(self, board: Board) -> Choice:
        if board.plies == _LAST_PLY:
            return Choice(_GAME.get_moves(board)[0], ChoiceBasis.RULE, rule="any")
        weights = self.get_weights(board)
        if not any(weights.values()):
            return Choice(None, self.basis, weights)
        (move,) = self.random.choices(list(weights), list(weights.values()))
        return Choice(move, self.basis, weights)

    def get_weights(self, board: Board) -> dict[Move, float]:
        box = self.get_box(board)
        return {move: box[child] for child, move in get_distinct_moves(board).items()}

    def get_box(self, board: Board) -> Matchbox:
        key = _canonicalize(board)
        if key not in self.boxes:
            self.boxes[key] = self._create_box(key)
        return self.boxes[key]

    def learn_episode(self, boards: Sequence[Board], seat: int, result: int) -> None:
        """Reinforce the moves of `seat` in one game's `boards` according to `result`."""
        for ply in range(seat, min(len(boards) - 1, _LAST_PLY), 2):
            successor = _canonicalize(boards[ply + 1])
            self._reinforce_move(boards[ply], successor, len(boards) - 1 - ply, result)
        self.results.append(result)

    @abstractmethod
    def _create_box(self, board: Board) -> Matchbox: ...

    @abstractmethod
    def _reinforce_move(self, board: Board, successor: Board, stage: int, result: int) -> None:
        """Update the weight of `successor`. `stage` is the 1-based ply index counted from the end of the game."""


class Menace(Learner):
    """A learner that samples a bead for each move and resigns at an empty matchbox."""

    basis = ChoiceBasis.BEADS

    def _create_box(self, board: Board) -> Matchbox:
        return dict.fromkeys(sorted(get_distinct_moves(board)), _INITIAL_BEADS[board.plies // 2])

    def _reinforce_move(self, board: Board, successor: Board, stage: int, result: int) -> None:
        box = self.get_box(board)
        box[successor] = max(0, box[successor] + _BEAD_REWARDS[result])
        # Refill an empty opening matchbox, which would otherwise stop learning permanently.
        if board.plies < 2 and not any(box.values()):
            box.update(self._create_box(board))


def multiply_odds(probabilities: Matchbox, successor: Board, multiplier: float) -> Matchbox:
    """Scale the odds p / (1 - p) of `successor` by `multiplier`, then renormalize."""
    weights = {
        board: max(_MIN_PROBABILITY, probability * (multiplier if board == successor else 1))
        for board, probability in probabilities.items()
    }
    return {board: weight / sum(weights.values()) for board, weight in weights.items()}


def compute_baseline(results: Sequence[int], decay: float = _DECAY) -> float:
    """Return the exponentially weighted mean of `results`, with factor `decay`."""
    total = total_weight = 0.0
    for result in results[-500:]:  # earlier games carry under 1% of the weight
        total, total_weight = total * decay + result, total_weight * decay + 1
    return total / total_weight if total_weight else 0


class OddsMenace(Learner):
    """A learner rewarded relative to its recent results, most strongly for late moves."""

    basis = ChoiceBasis.ODDS
    _baseline = 0.0

    def learn_episode(self, boards: Sequence[Board], seat: int, result: int) -> None:
        self._baseline = compute_baseline(self.results)
        super().learn_episode(boards, seat, result)

    def _create_box(self, board: Board) -> Matchbox:
        return dict.fromkeys(sorted(get_distinct_moves(board)), 1 / len(get_distinct_moves(board)))

    def _reinforce_move(self, board: Board, successor: Board, stage: int, result: int) -> None:
        multiplier = (_BASE_MULTIPLIER * _STAGE_MULTIPLIER ** (8 - stage)) ** (result - self._baseline)
        self.get_box(board).update(multiply_odds(self.get_box(board), successor, multiplier))


LEARNERS: dict[str, type[Menace | OddsMenace]] = {"menace": Menace, "menace-odds": OddsMenace}
