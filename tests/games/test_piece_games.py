"""The rules and players of checkers and chess."""

import itertools
import pickle
from concurrent.futures import CancelledError
from functools import reduce
from random import Random

import chess
import pytest

from nlrobot.games.pieces import SQUARES
from nlrobot.games.registry import make_player
from nlrobot.games.rules.checkers import Checkers
from nlrobot.games.rules.chess import Chess
from nlrobot.games.search import Search, use_poll_callback
from nlrobot.games.tournament import Pairing

CHECKERS = Checkers()
ENDGAME = "r3k3/pp4p1/8/8/8/8/P4PPP/2B1K1NR w - - 0 1"


def make_checkers_board(black_squares, white_squares):
    """Return a board with pieces on `black_squares` and `white_squares`, and Black to move.

    An upper-case square name denotes a king.
    """

    def to_bitboard(names):
        return sum(1 << SQUARES[name.lower()] for name in names)

    kings = to_bitboard(name for name in f"{black_squares} {white_squares}".split() if name[0].isupper())
    initial_board = CHECKERS.initial_board
    extra_state = initial_board.extra._replace(kings=kings)
    return initial_board._replace(
        mine=to_bitboard(black_squares.split()), theirs=to_bitboard(white_squares.split()), extra=extra_state
    )


def play_moves(game, board, moves):
    return reduce(
        lambda current_board, text: game.apply_move(current_board, game.parse_move(current_board, text)),
        moves.split(),
        board,
    )


def count_leaf_nodes(game, board, depth):
    moves = game.get_moves(board)
    if depth == 1:
        return len(moves)
    return sum(count_leaf_nodes(game, game.apply_move(board, move), depth - 1) for move in moves)


def test_checkers_perft_counts():
    counts = [count_leaf_nodes(CHECKERS, CHECKERS.initial_board, depth) for depth in range(1, 8)]
    assert counts == [7, 49, 302, 1469, 7361, 36768, 179740]


@pytest.mark.parametrize(
    ("black", "white", "moves"),
    [
        ("c3 g1", "d4 d6 f6 b2", {"c3e5c7", "c3e5g7"}),  # Jumps are mandatory, complete and forward only.
        ("C3", "d4 b2", {"c3e5", "c3a1"}),
        ("b6", "c7 e7", {"b6d8"}),  # Promotion ends the move.
        ("B6", "c7 e7", {"b6d8f6"}),
        ("C1", "b2 b4 d4 d2", {"c1a3c5e3c1", "c1e3c5a3c1"}),
        ("a1", "b2 c3", set()),
    ],
)
def test_checkers_generates_legal_jumps(black, white, moves):
    board = make_checkers_board(black, white)
    assert {CHECKERS.format_coordinates(move) for move in CHECKERS.get_moves(board)} == moves
    assert CHECKERS.is_lost(board) == (not moves)


def test_promotion_sets_and_capture_clears_king_bit():
    board = play_moves(CHECKERS, make_checkers_board("b6 d6", "C7 h8 h4"), "b6d8 h4g3 d6c7")
    kings = {n for n, piece in CHECKERS.get_pieces(board).items() if piece.kind == "king"}
    assert kings == {SQUARES["d8"]}


def test_checkers_is_drawn_by_repetition_or_no_progress():
    board = play_moves(CHECKERS, make_checkers_board("A1", "H8"), "a1b2 h8g7 b2a1 g7h8 a1b2 h8g7 b2a1")
    assert not CHECKERS.is_over(board)
    assert CHECKERS.get_end_reason(play_moves(CHECKERS, board, "g7h8")) == "repetition"
    board, random = make_checkers_board("A1 C1", "H8 F8"), Random(0)
    while not CHECKERS.is_over(board):
        successors = [CHECKERS.apply_move(board, move) for move in CHECKERS.get_moves(board)]
        quiet_boards = [
            successor
            for successor in successors
            if not CHECKERS.get_captures(successor) and CHECKERS.get_end_reason(successor) != "repetition"
        ]
        board = random.choice(quiet_boards)
    assert (board.plies, CHECKERS.get_end_reason(board), CHECKERS.get_winner(board)) == (80, "no progress", None)


@pytest.mark.parametrize("seed", range(4))
def test_chess_matches_python_chess_for_full_game(seed):
    game, reference_board, random = Chess(), chess.Board(), Random(seed)
    board = game.initial_board
    while not game.is_over(board):
        moves = {game.format_coordinates(move): move for move in game.get_moves(board)}
        assert moves.keys() == {move.uci() for move in reference_board.legal_moves}
        reference_board.push_uci(uci := random.choice(sorted(moves)))
        board = game.apply_move(board, moves[uci])
        is_drawn = reference_board.is_repetition() or reference_board.is_fifty_moves()
        assert game.is_over(board) == (reference_board.is_game_over() or is_drawn)
    assert pickle.loads(pickle.dumps(board)) == board


def make_midgame_board(game, seed, plies=16):
    board, player = game.initial_board, make_player(game, "random", Random(seed))
    for _ in range(plies):
        board = game.apply_move(board, player(board).move)
    return board


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("game", "depth"), [(Chess(), 2), (CHECKERS, 4)])
def test_lookahead_scores_match_minimax_and_principal_variation(game, depth, seed):
    board = make_midgame_board(game, seed)
    minimax_scores = Search(game, prune=False).score_moves(board, depth)
    choice = make_player(game, f"lookahead-{depth}", Random(0))(board)
    assert choice.scores.items() <= minimax_scores.items()
    assert choice.scores[choice.move] == max(minimax_scores.values())
    leaf = reduce(game.apply_move, (choice.move, *choice.line), board)
    assert game.evaluate(leaf) == choice.scores[choice.move]


def test_chess_evaluation_is_colour_symmetric():
    for seed, plies in itertools.product(range(5), (15, 40)):
        position = make_midgame_board(Chess(ENDGAME) if plies > 20 else Chess(), seed, plies).extra.rules
        original_game, mirrored_game = Chess(position.fen()), Chess(position.mirror().fen())
        assert original_game.evaluate_terms(original_game.initial_board) == mirrored_game.evaluate_terms(
            mirrored_game.initial_board
        )


@pytest.mark.parametrize(
    "fen",
    [
        "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1",  # The key move is a non-capturing sacrifice.
        "r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 1 10",
        "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16",
        "6k1/pp4p1/2p5/2bp4/8/P5Pb/1P3rrP/2BRRN1K b - - 0 1",
    ],
)
@pytest.mark.parametrize("time_limited", [False, True])
def test_hard_level_finds_mate_in_two(fen, time_limited):
    game, reference_board = Chess(fen), chess.Board(fen)
    reference_board.push_uci(
        game.format_coordinates(make_player(game, "hard", Random(0), time_limited)(game.initial_board).move)
    )
    assert not reference_board.is_game_over()
    for reply in reference_board.legal_moves:
        reference_board.push(reply)
        assert any(reference_board.san(move).endswith("#") for move in [*reference_board.legal_moves])
        reference_board.pop()


@pytest.mark.parametrize(
    ("game", "stronger", "weaker", "game_count", "min_wins"),
    [
        ("checkers", "lookahead-3", "random", 10, 8),
        ("checkers", "easy", "random", 10, 8),
        ("checkers", "medium", "easy", 5, 3),
        ("chess", "lookahead-3", "random", 1, 1),
        ("chess", "easy", "random", 10, 6),
        ("chess", "medium", "easy", 2, 2),
    ],
)
def test_stronger_player_wins(game, stronger, weaker, game_count, min_wins):
    """Check a small sample of games; benchmarks/levels.py covers more games and the slow levels."""
    results = [*itertools.islice(Pairing(game, stronger, weaker).generate_results(), game_count)]
    assert results.count(1) >= min_wins


def test_quiescence_search_finds_recapture():
    game = Chess("4k3/8/2p5/3p4/8/8/8/3QK3 w - - 0 1")
    board_after_capture = game.apply_move(game.initial_board, game.parse_move(game.initial_board, "Qxd5"))
    assert (
        Search(game).run_negamax(board_after_capture, 0)
        < 0
        < Search(game, use_quiescence=True).run_negamax(board_after_capture, 0)
    )


def test_search_can_be_cancelled():
    def cancel_search():
        raise CancelledError

    search = Search(Chess())
    with use_poll_callback(cancel_search), pytest.raises(CancelledError):
        search.run_negamax(Chess().initial_board, 9)
    assert search.node_count <= 256
