"""MENACE training and progress reports."""

import itertools
import math
from collections.abc import Callable
from random import Random
from statistics import fmean, pvariance

from nlrobot.games.players.generic import ChoiceBasis
from nlrobot.games.players.menace import Learner, Menace, list_matchbox_boards
from nlrobot.games.registry import make_player
from nlrobot.games.rules.tic_tac_toe import TicTacToe
from nlrobot.games.tournament import generate_games
from nlrobot.session.games.matches import BoardMatch, Match
from nlrobot.session.games.rendering.names import format_count, format_player
from nlrobot.session.games.tournaments import format_outcome_rates
from nlrobot.session.persistence.learner_repository import Episode
from nlrobot.session.replies import Reply

_GAME = TicTacToe()


def play_training_games(
    learner: Learner, opponent: str, game_count: int, seed: int, on_progress: Callable[[float], None] | None = None
) -> list[Episode]:
    """Train `learner` against `opponent`, alternating seats as in games with users."""
    game_stream = generate_games(_GAME, learner, make_player(_GAME, opponent, Random(seed)), "alternate")
    episodes: list[Episode] = []
    for episode in itertools.islice(game_stream, game_count):
        episodes.append(episode)
        if on_progress:
            on_progress(len(episodes) / game_count)
    return episodes


def format_training_summary(episodes: list[Episode], opponent: str) -> str:
    results = [result for _, _, result in episodes]
    text = f"I've played {format_count(len(results), 'game')} against {format_player(opponent)}."
    if (window_size := len(results) // 5) < 10:
        return f"{text} I {format_outcome_rates(results)}."
    early_rates, late_rates = format_outcome_rates(results[:window_size]), format_outcome_rates(results[-window_size:])
    return f"{text} Of the first {window_size:,} I {early_rates}. Of the last {window_size:,} I {late_rates}."


def assess_progress(name: str, results: list[int]) -> Reply:
    """Report whether the last fifth of `results` is significantly better than the first."""
    count_text, name = format_count(len(results), "game"), format_player(name)
    if (window_size := len(results) // 5) < 10:
        text = f"It is too soon to tell: {name} has played {count_text}."
        return Reply("answer", f"{text} Try: train against a random player")
    early_results, late_results = results[:window_size], results[-window_size:]
    standard_error = math.sqrt((pvariance(early_results) + pvariance(late_results)) / window_size)
    is_better = fmean(late_results) - fmean(early_results) > 2 * standard_error
    text = "Yes." if is_better else "Not so that I can tell it from luck."
    text += f" Of its {count_text}, in the first {window_size:,} {name} {format_outcome_rates(early_results)}."
    return Reply("answer", f"{text} In the last {window_size:,} it {format_outcome_rates(late_results)}.", is_better)


def extract_episode(match: BoardMatch) -> Episode | None:
    """Return `match` as an episode, or None unless the learner chose all its own moves."""
    own_choices = [turn.choice for turn in match.turns if turn.before.mover != match.seat]
    if not own_choices or any(
        not choice or choice.basis not in (ChoiceBasis.BEADS, ChoiceBasis.ODDS) for choice in own_choices[:4]
    ):
        return None
    result = {"robot": 1, "you": -1}.get(match.result or "", 0)
    return [*(turn.before for turn in match.turns), match.board], 1 - match.seat, result


def format_matchbox(learner: Learner, match: Match | None) -> str:
    """Format the matchbox for the robot's last move in `match`, or the opening one."""
    board, marks, board_label = _GAME.initial_board, ["."] * 9, "an empty board"
    if isinstance(match, BoardMatch) and match.game == _GAME:
        for turn in (ply for ply in match.turns[:8] if ply.choice):
            board, board_label = turn.before, "the board where I last moved"
            marks = ["." if owner is None else match.get_piece(owner) for owner in _GAME.get_owners(board)]
    uses_beads = isinstance(learner, Menace)
    for (square,), weight in learner.get_weights(board).items():
        marks[square] = f"{weight:.0f}" if uses_beads else f"{weight:.0%}"
    rows = "".join("\n " + "".join(f"{mark:>6}" for mark in marks[n : n + 3]) for n in (0, 3, 6))
    count_text = format_count(len(learner.results), "game")
    box_counts = [len(list_matchbox_boards(seat)) for seat in (0, 1)]
    return (
        f"This is my matchbox for {board_label}, with the {'beads' if uses_beads else 'chance'} for each move."
        f" A dot is a mirror image of another move.{rows}\nI have {box_counts[0]} boxes for going first"
        f" and {box_counts[1]} for going second, and have learnt from {count_text}."
    )
