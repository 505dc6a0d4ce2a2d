"""Chess and checkers players."""

from random import Random

from nlrobot.games.game import Board
from nlrobot.games.players.generic import Choice, GameStrategy, Player, make_choice, pick_best_move
from nlrobot.games.search import Search

_TOP_MOVE_COUNT = 4


class PieceStrategy(GameStrategy):
    default_depth = 3

    def make_lookahead_player(self, random: Random, depth: int, tie_break: str | None) -> Player:
        """Create a player that searches to `depth` and scores only its best moves exactly, which is several times
        faster.
        """

        def choose_move(board: Board) -> Choice:
            search = Search(self.game, key=self.game.get_key, selective=True)
            values, variations = search.score_best_moves(board, depth, _TOP_MOVE_COUNT)
            move = pick_best_move(values, tie_break or "random", random)
            return make_choice(move, values, depth, search.node_count, variations[move])

        return choose_move
