"""Game rules, search and players, tested without the language layer."""

import itertools
from collections import Counter
from functools import cache
from random import Random

import pytest
from support.reference_lookahead import compute_reference_scores

from nlrobot.games.players.connect_four_players import score_columns
from nlrobot.games.players.menace import Menace, compute_baseline, list_matchbox_boards, multiply_odds
from nlrobot.games.players.tic_tac_toe_players import choose_by_rules, score_by_open_lines
from nlrobot.games.registry import GAMES, LEVELS, get_board_game, make_player, resolve_player_name
from nlrobot.games.rules.achi import Achi
from nlrobot.games.rules.connect_four import ConnectFour
from nlrobot.games.rules.konane import Konane
from nlrobot.games.rules.tic_tac_toe import TicTacToe
from nlrobot.games.search import WIN_SCORE, Search, get_final_ply, solve_moves
from nlrobot.games.tournament import Pairing, compute_wilson_interval, play_game

TTT = TicTacToe()


def get_child_boards(board):
    return [] if TTT.is_over(board) else [TTT.apply_move(board, move) for move in TTT.get_moves(board)]


@cache
def enumerate_positions():
    visited_boards, frontier = set(), {TTT.initial_board}
    while frontier:
        visited_boards |= frontier
        frontier = {child for board in frontier for child in get_child_boards(board)}
    return visited_boards


@cache
def count_outcomes(board):
    return sum(map(count_outcomes, get_child_boards(board)), Counter()) or Counter([TTT.get_winner(board)])


@cache
def compute_minimax_value(board):
    """Return the value of `board` for the side to move; earlier wins score higher."""
    if TTT.is_over(board):
        return board.plies - 10 if TTT.is_lost(board) else 0
    return max(-compute_minimax_value(child) for child in get_child_boards(board))


def play_squares(game, *squares):
    board = game.initial_board
    for square in squares:
        board = game.apply_move(board, (square - 1,))
    return board


def test_tic_tac_toe_position_and_outcome_counts():
    assert len(enumerate_positions()) == 5478
    assert len(set(map(TTT.canonicalize, enumerate_positions()))) == 765
    assert count_outcomes(TTT.initial_board) == {0: 131184, 1: 77904, None: 46080}
    assert count_outcomes(TTT.initial_board).total() == 255168


@pytest.mark.parametrize("name", ["perfect", "alpha-beta"])
def test_every_top_scoring_move_is_minimax_optimal(name):
    player = make_player(TTT, name, Random(0))
    for board in (position for position in enumerate_positions() if not TTT.is_over(position)):
        choice = player(board)
        best_moves = [move for move, score in choice.scores.items() if score == choice.scores[choice.move]]
        assert {-compute_minimax_value(TTT.apply_move(board, move)) for move in best_moves} == {
            compute_minimax_value(board)
        }


def can_lose(player, side, board=TTT.initial_board):
    if TTT.is_over(board):
        return TTT.get_winner(board) == 1 - side
    successors = [TTT.apply_move(board, player(board).move)] if board.mover == side else get_child_boards(board)
    return any(can_lose(player, side, child) for child in successors)


@pytest.mark.parametrize("side", [0, 1])
def test_perfect_player_never_loses(side):
    assert not can_lose(make_player(TTT, "perfect", Random(0)), side)


@pytest.mark.parametrize("depth", range(1, 10))
def test_open_lines_never_loses_as_o_from_depth_6(depth):
    assert can_lose(make_player(TTT, f"lookahead-{depth}", Random(0)), 1) == (depth < 6)


def test_open_lines_scores_replies_to_corner_opening():
    assert list(score_by_open_lines(play_squares(TTT, 1), 1).values()) == [-1, 0, -1, 1, -1, 0, -1, 0]


@pytest.mark.parametrize(("squares", "rule", "square"), [((1, 4, 2, 5), "win", 3), ((1, 5, 2), "block", 3)])
def test_rules_player_prefers_win_to_block(squares, rule, square):
    choice = choose_by_rules(play_squares(TTT, *squares))
    assert (choice.rule, choice.move) == (rule, (square - 1,))


def test_pruning_and_symmetry_change_node_count_but_not_value():
    board, node_counts = play_squares(TTT, 1, 9), set()
    for prune, symmetry in itertools.product([False, True], repeat=2):
        search = Search(TTT, prune, symmetry)
        assert search.run_negamax(board, 9) == WIN_SCORE - 7
        node_counts.add(search.node_count)
    assert len(node_counts) == 4


@pytest.mark.parametrize("seed", range(120))
def test_lookahead_scores_match_reference(seed):
    random = Random(seed)
    game = ConnectFour(*random.choice([(6, 7), (6, 7), (4, 4), (4, 5), (5, 8)]))
    board, columns = game.initial_board, [[] for _ in range(game.columns)]
    for _ in range(random.randrange(game.max_plies)):
        moves = game.get_moves(board)
        quiet_moves = [move for move in moves if move not in game.find_winning_moves(board)]
        move = random.choice(quiet_moves or moves)
        columns[move[0] % game.columns].append("XO"[board.mover])
        if game.is_over(board := game.apply_move(board, move)):
            break
    depth = random.randrange(4 if len(game.get_moves(board)) > 4 else 6)
    expected_scores = compute_reference_scores(columns, game.rows, "XO"[board.mover], depth)
    assert score_columns(game, board, depth) == expected_scores


def test_tie_break_follows_player_name_suffix():
    game = ConnectFour()

    def choose_column(name, seed=0):
        return make_player(game, name, Random(seed))(game.initial_board).move[0] % 7 + 1

    assert (choose_column("lookahead-2-left"), choose_column("lookahead-2-right")) == (1, 7)
    assert {choose_column("lookahead-2-random", seed) for seed in range(60)} == {*range(1, 8)}


def test_first_player_wins_achi_in_eleven_plies():
    assert get_final_ply(max(solve_moves(Achi(), Achi().initial_board).values())) == 11


def test_konane_jumps_are_straight_and_capture_each_stone():
    game = Konane()
    assert game.get_moves(game.initial_board) == [(0,), (14,), (21,), (35,)]
    assert game.get_moves(play_squares(game, 1)) == [(1,), (6,)]
    random, max_captures = Random(1), 0
    for _ in range(20):
        boards, winner = play_game(game, *[make_player(game, "random", random)] * 2)
        assert not game.get_moves(boards[-1])
        assert winner == 1 - boards[-1].mover
        for board in boards[2:-1]:
            for start, end in game.get_moves(board):
                dy, dx = (abs(a - b) for a, b in zip(divmod(start, 6), divmod(end, 6), strict=True))
                capture_count = board.theirs.bit_count() - game.apply_move(board, (start, end)).mine.bit_count()
                assert (dy * dx, 2 * capture_count) == (0, dy + dx)
                max_captures = max(max_captures, capture_count)
    assert max_captures == 2


@pytest.mark.parametrize(
    ("name", "player"),
    sorted(
        {
            (name, resolve_player_name(name, player))
            for name, entry in GAMES.items()
            for player in (*entry.players, *LEVELS)
            if entry.game
        }
        - {
            ("checkers", "perfect"),
            ("chess", "engine"),
        }  # Checkers has no perfect player, and the chess engine is optional.
    ),
)
def test_every_player_makes_legal_moves(name, player):
    game = get_board_game(name, (4, 4) if name == "konane" else None)
    board, strategy = game.initial_board, make_player(game, player, Random(0))
    for _ in range(2):
        move = strategy(board).move
        assert move in game.get_moves(board)
        board = game.apply_move(board, move)


@pytest.mark.parametrize("name", [name for name, entry in GAMES.items() if entry.game])
def test_moves_match_declared_move_type(name):
    game = get_board_game(name)
    boards, _ = play_game(game, *[make_player(game, "random", Random(0))] * 2)
    for board in boards[:-1]:
        move_type = game.get_move_kind(board)
        assert all((len(move) > 1) == move_type.has_origin for move in game.get_moves(board) if move)


def test_timed_search_beats_lookahead_3():
    results = Pairing("connect-four", "timed", "lookahead-3", size=(6, 5)).generate_results()
    assert next(results) == 1


def test_menace_starts_with_304_boxes_and_1720_beads():
    menace, boards = Menace(Random(0)), list_matchbox_boards(0)
    assert Counter(board.plies for board in boards) == {0: 1, 2: 12, 4: 108, 6: 183}
    assert sum(sum(menace.get_box(board).values()) for board in boards) == 1720


@pytest.mark.parametrize("learner", ["menace", "menace-odds"])
@pytest.mark.parametrize(
    ("opponent", "game_range", "outcome", "min_rate"),
    [("random", (1500, 2000), 1, 0.78), ("perfect", (120, 220), 0, 0.95)],
)
def test_menace_learns(learner, opponent, game_range, outcome, min_rate):
    def measure_rate(seed):
        results = Pairing("tic-tac-toe", learner, opponent, "a", seed).generate_results()
        return list(itertools.islice(results, *game_range)).count(outcome) / (game_range[1] - game_range[0])

    # The median rate reaches `min_rate` once a majority of seeds do, so the remaining seeds are skipped.
    seeds = range(30 if learner == "menace" else 5)
    passing_seeds = (seed for seed in seeds if measure_rate(seed) >= min_rate)
    assert next(itertools.islice(passing_seeds, len(seeds) // 2, None), None) is not None


def test_menace_refills_empty_first_box_and_resigns_on_others():
    menace, boards = Menace(Random(0)), [play_squares(TTT, *(5, 1, 2)[:n]) for n in range(4)]
    menace.get_box(TTT.initial_board).update(dict.fromkeys(menace.get_box(TTT.initial_board), 0))
    menace.get_box(boards[2]).update(dict.fromkeys(menace.get_box(boards[2]), 0))
    menace.learn_episode(boards, 0, -1)
    assert sum(menace.get_box(TTT.initial_board).values()) == 12
    assert menace(boards[2]).move is None


def test_odds_update_and_baseline_match_formulas():
    assert multiply_odds({"a": 0.4, "b": 0.6}, "a", 2)["a"] == pytest.approx(4 / 7)
    results, decay = [1, -1, 0, 1], 0.5
    expected = (1 - decay) / (decay - decay**5) * sum(decay ** (4 - i) * result for i, result in enumerate(results))
    assert compute_baseline(results, decay) == pytest.approx(expected)


def test_wilson_interval_matches_reference():
    assert compute_wilson_interval(8, 10) == pytest.approx((0.4902, 0.9433), abs=1e-4)
