"""`nlrobot analyse`: score the moves in a position by game-tree search."""

import argparse
import sys
from collections.abc import Iterator

from nlrobot.commands import analyse_pieces
from nlrobot.commands.common.exit_codes import EXIT_FAILURE, EXIT_OK
from nlrobot.commands.common.options import add_game_options, make_int_parser
from nlrobot.commands.common.tree_format import Tree, format_tree
from nlrobot.files import sanitize_text
from nlrobot.games.game import Board, Game, SetupError
from nlrobot.games.pieces import PieceGame
from nlrobot.games.registry import GAMES, check_lookahead, get_board_game, get_strategy
from nlrobot.games.rules.chess import Chess
from nlrobot.games.search import Search, SearchTimeoutError, is_proven
from nlrobot.session.games.explanations import format_short_move
from nlrobot.session.games.rendering.names import get_game_title
from nlrobot.terminal.stdin import read_stdin_lines

_MAX_NODES = 1_000_000
_SEARCH_VARIANTS = {
    "minimax": (False, False),
    "with symmetry": (False, True),
    "with alpha-beta pruning": (True, False),
    "with both": (True, True),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_options(parser, list(GAMES))
    add_argument = parser.add_argument
    add_argument("moves", nargs="*", metavar="MOVES", help="a digit for each move so far, or e4 e5, or 11-15")
    add_argument("--fen", help="the position of chess that the moves start from")
    add_argument("--lookahead", type=make_int_parser(0, 99), metavar="N", help="how many moves to look ahead")
    add_argument("--nodes", action="store_true", help="count positions, with and without short cuts")
    add_argument("--tree", type=make_int_parser(1, 3), nargs="?", const=2, metavar="LEVELS", help="draw the tree's top")
    add_argument("--solve", action="store_true", help="give the exact score of each line of standard input")


def run(options: argparse.Namespace) -> int:
    """Print the analysis of the position. Raise SetupError for invalid `options`."""
    game, moves = get_board_game(options.game, options.size), " ".join(options.moves)
    if options.fen and not isinstance(game, Chess):
        raise SetupError("--fen is only for chess.")
    game = Chess(options.fen) if options.fen else game
    if options.solve:
        game.check_solvable()
        return _solve_positions(game, iter([moves]) if moves else read_stdin_lines())
    board, engine = _parse_position(game, moves), get_strategy(game)
    depth = engine.default_depth if options.lookahead is None else options.lookahead
    check_lookahead(game.name, depth)
    if isinstance(game, PieceGame) and not game.is_over(board):
        print(*analyse_pieces.format_analysis(game, board, depth, _format_score), sep="\n")
    elif scores := engine.score_moves(board, depth):
        print(*map(_format_score, scores))
    else:
        raise SetupError("That game is over, so there are no moves to score.")
    if options.nodes:
        print(*_format_node_counts(game, board, depth), sep="\n")
    if options.tree:
        print(*format_tree(_build_game_tree(game, board, depth, min(depth, options.tree))), sep="\n")
    return EXIT_OK


def _parse_position(game: Game, digits: str) -> Board:
    """Return the board after the moves in `digits`.

    Each digit is a column, a square, or a piece that has exactly one legal move.
    """
    if isinstance(game, PieceGame):
        return analyse_pieces.parse_position(game, digits)
    board, location_count = game.initial_board, game.columns * (1 if game.has_gravity else game.rows)
    for move_number, digit in enumerate(digits, 1):
        if game.is_over(board):
            raise SetupError(f"The game is over before move {move_number}.")
        legal_moves = [move for move in game.get_moves(board) if move]
        moves_by_digit = {str(move[0] % location_count + 1): move for move in legal_moves}
        if location_count > 9 or len(moves_by_digit) < len(legal_moves):
            raise SetupError(f"A move in {get_game_title(game.name)} does not fit in a digit. Leave MOVES out.")
        if digit not in moves_by_digit:
            raise SetupError(f'Move {move_number}, "{digit}", is not legal. It can be {", ".join(moves_by_digit)}.')
        board = game.apply_move(board, moves_by_digit[digit])
        if not game.is_over(board) and game.get_moves(board) == [()]:
            board = game.apply_move(board, ())
    return board


def _format_score(score: int) -> str:
    return ("win" if score > 0 else "loss") if is_proven(score) else str(score)


def _solve_positions(game: Game, lines: Iterator[str]) -> int:
    exit_code = EXIT_OK
    for line_number, line in enumerate(lines, 1):
        digits = next(iter(line.split()), "")
        try:
            print(sanitize_text(f"{digits} {_compute_exact_score(game, _parse_position(game, digits))}"), flush=True)
        except SetupError as error:
            print(sanitize_text(f"Line {line_number}: {error}"), file=sys.stderr)
            exit_code = EXIT_FAILURE
    return exit_code


def _compute_exact_score(game: Game, board: Board) -> int:
    if game.is_lost(board):
        raise SetupError("That game has been won already.")
    return get_strategy(game).solve_position(board)


def _format_node_counts(game: Game, board: Board, depth: int) -> Iterator[str]:
    yield f"Positions searched, {depth} ahead:"
    for name, (prune, symmetry) in _SEARCH_VARIANTS.items():
        search = Search(game, prune, symmetry, max_nodes=_MAX_NODES)
        try:
            search.run_negamax(board, depth)
            node_count = f"{search.node_count:,}"
        except SearchTimeoutError:
            node_count = f"over {_MAX_NODES:,}"
        yield f"  {name:<24}{node_count:>15}"


def _build_game_tree(game: Game, root: Board, depth: int, max_level: int) -> Tree:
    """Build the game tree to `max_level`, scored for the player to move at `root`."""
    search = Search(game, use_symmetry=True, key=game.get_key)
    side_names = [colour.title() for colour in game.colours] if isinstance(game, PieceGame) else [*"XO"]

    def build_subtree(board: Board, label: str) -> Tree:
        level = board.plies - root.plies
        value = search.run_negamax(board, depth - level) * (-1 if level % 2 else 1)
        if level == max_level or game.is_over(board):
            return Tree(f"{label}: {_format_score(value)}")
        children = (
            build_subtree(child, f"{side_names[board.mover]} {format_short_move(game, board, move)}")
            for move, child in search.generate_children(board)
        )
        extremum = "least" if level % 2 else "most"
        return Tree(f"{label}: {_format_score(value)}, the {extremum} of", tuple(children))

    return build_subtree(root, f"For {side_names[root.mover]}")
