"""Connect Four players: a lookahead with four score values, and the solver."""

from random import Random

from nlrobot.games import solver
from nlrobot.games.game import Board, SetupError
from nlrobot.games.players.generic import Choice, ChoiceBasis, GameStrategy, Player, pick_best_move
from nlrobot.games.rules.connect_four import ConnectFour

FULL_SCORE, LOSS_SCORE, UNDECIDED_SCORE, WIN_SCORE = -1, 0, 50, 100


class _ForcedWinSearch:
    """A depth-limited search for forced wins; visits far fewer positions than minimax."""

    def __init__(self, game: ConnectFour) -> None:
        self._game = game
        self._cache: dict[int, bool] = {}  # The key omits the remaining plies, because the stone count determines them.

    def score_drop(self, board: Board, drop: int, plies: int) -> int:
        game, stones = self._game, board.mine | board.theirs
        if drop & game.get_threat_mask(board.mine, stones):
            return WIN_SCORE
        if self._can_force_win(board.theirs, stones | drop, plies - 1):
            return LOSS_SCORE
        can_win = game.get_drop_mask(stones | drop) & game.get_threat_mask(board.theirs, stones | drop)
        opponent_loses = not can_win and self._is_forced_loss(board.theirs, stones | drop, plies - 1)
        return WIN_SCORE if opponent_loses else UNDECIDED_SCORE

    def _can_force_win(self, own_stones: int, stones: int, plies: int) -> bool:
        game = self._game
        if plies >= 1 and game.get_drop_mask(stones) & game.get_threat_mask(own_stones, stones):
            return True
        if plies < 3:
            return False
        if (key := own_stones + stones) not in self._cache:
            opponent_stones = own_stones ^ stones
            safe_mask = game.get_safe_mask(opponent_stones, stones)
            drops = (safe_mask & mask for mask in game.centre_first_masks if safe_mask & mask)
            self._cache[key] = any(self._is_forced_loss(opponent_stones, stones | drop, plies - 1) for drop in drops)
        return self._cache[key]

    def _is_forced_loss(self, own_stones: int, stones: int, plies: int) -> bool:
        """Return whether the player with `own_stones`, who has no immediate win, loses within `plies`."""
        game, opponent_stones = self._game, own_stones ^ stones
        if plies < 2 or not game.get_drop_mask(stones):
            return False
        safe_mask = game.get_safe_mask(opponent_stones, stones)
        drops = (safe_mask & mask for mask in game.centre_first_masks if safe_mask & mask)
        return all(self._can_force_win(opponent_stones, stones | drop, plies - 1) for drop in drops)


def score_columns(game: ConnectFour, board: Board, depth: int) -> list[int]:
    """Score each column: -1 if full, 100 or 0 for a win or loss within `depth`, else 50."""
    search, drop_mask = _ForcedWinSearch(game), game.get_drop_mask(board.mine | board.theirs)

    def score_column(drop: int) -> int:
        if not drop:
            return FULL_SCORE
        if game.is_lost(board):
            return LOSS_SCORE
        return search.score_drop(board, drop, depth) if depth else UNDECIDED_SCORE

    return [score_column(drop_mask & mask) for mask in game.column_masks]


class ConnectFourStrategy(GameStrategy):
    game: ConnectFour

    def make_lookahead_player(self, random: Random, depth: int, tie_break: str | None) -> Player:
        def choose_move(board: Board) -> Choice:
            open_scores = [score for score in self.score_moves(board, depth) if score != FULL_SCORE]
            scores = dict(zip(self.game.get_moves(board), open_scores, strict=True))
            move = pick_best_move(scores, tie_break or "random", random)
            outcome = {WIN_SCORE: 1, LOSS_SCORE: -1}.get(scores[move])
            return Choice(move, ChoiceBasis.LOOKAHEAD, scores, depth, outcome=outcome)

        return choose_move

    def make_perfect_player(self, random: Random) -> Player:
        return self._choose_solved_move

    def score_moves(self, board: Board, depth: int) -> list[int]:
        return score_columns(self.game, board, depth)

    def solve_position(self, board: Board) -> int:
        try:
            return solver.solve_position(board.mine, board.mine | board.theirs)
        except solver.SolverMissingError as error:
            raise SetupError(str(error)) from None

    def _choose_solved_move(self, board: Board) -> Choice:
        game = self.game
        column, score = solver.find_best_column(board.mine, board.mine | board.theirs)
        move = next(move for move in game.get_moves(board) if move[0] % game.columns == column)
        # A score of 1 is a win with the winner's last stone, 2 with the second-to-last stone, and so on.
        first_player_wins = (score > 0) == (board.mover == 0)
        final_ply = game.max_plies + 2 - 2 * abs(score) - first_player_wins
        outcome = (score > 0) - (score < 0)
        return Choice(move, ChoiceBasis.SOLVED, outcome=outcome, ends_at_ply=final_ply if score else None)
