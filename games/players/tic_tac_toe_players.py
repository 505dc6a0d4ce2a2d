"""Three classroom strategies for tic-tac-toe."""

from dataclasses import replace
from random import Random

from nlrobot.games.game import Board, Move
from nlrobot.games.players.generic import (
    Choice,
    ChoiceBasis,
    GameStrategy,
    Player,
    make_choice,
    make_lookahead_player,
    pick_best_move,
)
from nlrobot.games.players.menace import LEARNERS
from nlrobot.games.rules.tic_tac_toe import CENTRE, LINE_MASKS, TicTacToe
from nlrobot.games.search import is_proven, run_cached_search

_GAME = TicTacToe()
_WIN_SCORE = 10
_LINE_SCORES = (0, 10, 100)  # indexed by a player's piece count in an open line
_FORK_SCORE = 1_000
_OPENING_SQUARES = {0: (0,), 1: (CENTRE, 0), 2: (8, 2)}  # candidate squares, by ply
_EDGES = (1, 3, 5, 7)


def _clamp_score(value: int) -> int:
    return max(-_WIN_SCORE, min(_WIN_SCORE, value)) if is_proven(value) else value


def score_by_open_lines(board: Board, depth: int) -> dict[Move, int]:
    """Score each move: 10 for any win, -10 for any loss, else the open-line difference."""
    return {move: _clamp_score(value) for move, value in run_cached_search(_GAME, board, depth)[0].items()}


class TicTacToeStrategy(GameStrategy):
    default_depth = 9

    def make_lookahead_player(self, random: Random, depth: int, tie_break: str | None) -> Player:
        def choose_move(board: Board) -> Choice:
            scores, (values, node_count) = score_by_open_lines(board, depth), run_cached_search(_GAME, board, depth)
            choice = make_choice(pick_best_move(scores, tie_break or "left", random), values, depth, node_count)
            return replace(
                choice, scores=scores, ends_at_ply=None
            )  # Clear `ends_at_ply`, because the chosen win may not be the fastest.

        return choose_move

    def make_custom_player(self, name: str, random: Random) -> Player:
        if name == "hill-climbing":  # steepest ascent on the score after the best reply
            return make_lookahead_player(_GAME, random, 2, evaluate=_evaluate_lines)
        return choose_by_rules if name == "rules" else LEARNERS[name](random)

    def score_moves(self, board: Board, depth: int) -> list[int]:
        return list(map(_clamp_score, super().score_moves(board, depth)))


def choose_by_rules(board: Board) -> Choice:
    """Choose by rule priority: fixed opening, win, block, then two in a row."""
    legal_moves = _GAME.get_moves(board)

    def filter_legal(squares: tuple[int, ...]) -> list[Move]:
        return [(square,) for square in squares if (square,) in legal_moves]

    threat_moves = [
        move for move in filter_legal((CENTRE, *_EDGES)) if _GAME.find_threats(_GAME.apply_move(board, move))
    ]
    moves_by_rule = {
        "opening": filter_legal(_OPENING_SQUARES.get(board.plies, ())),
        "win": _GAME.find_winning_moves(board),
        "block": _GAME.find_threats(board),
        "make two": threat_moves,
        "any": filter_legal((CENTRE, *_EDGES)) or legal_moves,
    }
    rule = next(name for name, moves in moves_by_rule.items() if moves)
    return Choice(moves_by_rule[rule][0], ChoiceBasis.RULE, rule=rule)


def _evaluate_lines(board: Board) -> int:
    own_counts = [(mask & board.mine).bit_count() for mask in LINE_MASKS if not mask & board.theirs]
    opponent_counts = [(mask & board.theirs).bit_count() for mask in LINE_MASKS if not mask & board.mine]
    if 2 not in own_counts and opponent_counts.count(2) > 1:
        return -_FORK_SCORE  # a fork cannot be blocked
    return sum(_LINE_SCORES[count] for count in own_counts) - sum(_LINE_SCORES[count] for count in opponent_counts)
