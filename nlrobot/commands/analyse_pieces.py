"""`nlrobot analyse` for chess and checkers: move notation and score breakdowns."""

import re
from collections.abc import Callable, Iterator

from nlrobot.games.game import Board, SetupError
from nlrobot.games.pieces import PieceGame
from nlrobot.games.players.generic import make_choice
from nlrobot.games.search import Search
from nlrobot.session.games.explanations import format_principal_variation


def parse_position(game: PieceGame, moves: str) -> Board:
    """Return the board after `moves`, given in notation or as squares.

    Move numbers are ignored. Raise SetupError for an illegal move.
    """
    board = game.initial_board
    for move_number, move_text in enumerate(re.sub(r"[0-9]+\.+|[,!?]", " ", moves).split(), 1):
        if game.is_lost(board):
            raise SetupError(f"The game is over before move {move_number}.")
        try:
            board = game.apply_move(board, game.parse_move(board, move_text))
        except SetupError as error:
            raise SetupError(f'Move {move_number}, "{move_text[:20]}", is not legal. {error}') from None
    return board


def format_analysis(game: PieceGame, board: Board, depth: int, format_score: Callable[[int], str]) -> Iterator[str]:
    """Yield the move scores in descending order, then an explanation of the best move."""
    search = Search(game, key=game.get_key, selective=True)
    scores, variations = search.score_best_moves(board, depth, len(game.get_moves(board)))
    ranked_moves = sorted(scores, key=scores.__getitem__, reverse=True)
    yield " ".join(f"{game.format_notation(board, move)}:{format_score(scores[move])}" for move in ranked_moves)
    best_choice = make_choice(ranked_moves[0], scores, depth, line=variations[ranked_moves[0]])
    if explanation := format_principal_variation(game, board, best_choice, game.colours[board.mover].title()):
        yield explanation
