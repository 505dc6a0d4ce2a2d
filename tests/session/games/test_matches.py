"""Tests for playing games in a chat session."""

import json
import threading
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.emulator import wait_until
from support.fault_injection import simulate_full_disk
from support.sessions import ScriptedSession

from nlrobot.games import solver
from nlrobot.games.registry import GAMES
from nlrobot.language import grammar_files
from nlrobot.language.context import LineContext
from nlrobot.language.pipeline import parse_line
from nlrobot.session.execution import game_controller
from nlrobot.session.games.rendering.names import list_game_cards
from nlrobot.session.persistence.database import Database
from nlrobot.terminal.event_formatter import EventPrinter

TWO_PLAYER_GAME = "play tic tac toe with my friend"
V1_MENACE_PATH = Path("home/menace.json")


def format_board(robot):
    return "/".join(robot["game"]["board"])


def play_lines(robot, *lines):
    return [robot.do(line, None) for line in lines][-1]


def resign_game(robot, start_line):
    play_lines(robot, start_line + ", I'll go first", "centre", "I resign")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([TWO_PLAYER_GAME, "5", "under your last one"], ".../.X./.O."),
        ([TWO_PLAYER_GAME, "1", "5", "2", "block you"], "XXO/.O./..."),
        ([TWO_PLAYER_GAME, "1", "5", "2", "9", "to the right of my last one"], "XXX/.O./..O"),
        ([TWO_PLAYER_GAME, "1", "the corner opposite yours"], "X../.../..O"),
        ([TWO_PLAYER_GAME, "1", "start again", "2"], ".X./.../..."),
        ([TWO_PLAYER_GAME, "1", "tic tac toe", "you win?", "2"], "XO./.../..."),
        (["achi for two players", *"12354687", "b3 right"], "XOX/XOO/O.X"),
        (["two player konane with 4 rows and 5 columns", "remove a1"], ".OXOX/OXOXO/XOXOX/OXOXO"),
        ([TWO_PLAYER_GAME, "1", "5", "undo"], "X../.../..."),
        ([TWO_PLAYER_GAME + ", I'll be O", "5"], ".../.O./..."),
        (["two player connect four on a 5 by 4 board", "middle", "on top of yours"], "...../...../..O../..X.."),
        (["achi for two players", *"12354687", "8 to 9"], "XOX/XOO/O.X"),
        (["4x4 konane for two players", "b2", "b1", "d2 to b2"], "X.XO/OX../XOXO/OXOX"),
        (["4x4 konane for two players", "b2", "b1", "b4 up"], "X.XO/OXOX/X.XO/O.OX"),
    ],
)
def test_move_phrasings_update_board(robot, lines, expected):
    play_lines(robot, *lines)
    assert format_board(robot) == expected


@pytest.mark.parametrize(
    ("ambiguous_move", "answer", "expected"),
    [
        ("top row", "middle", ".X./.../..."),
        ("top row", "right", "..X/.../..."),
        ("a corner", "the last one", ".../.../..X"),
        ("a corner", "centre", ".../.X./..."),
    ],
)
def test_clarification_answer_narrows_move(robot, ambiguous_move, answer, expected):
    robot.do(TWO_PLAYER_GAME)
    assert robot.tell(ambiguous_move).status == "question"
    robot.do(answer)
    assert format_board(robot) == expected


@pytest.mark.parametrize(
    ("lines", "line", "reason"),
    [
        ([TWO_PLAYER_GAME, "5"], "beep and I'll take the centre", "The centre is taken"),
        ([TWO_PLAYER_GAME], "remove 5", "can't take a piece off"),
        (["play connect four"], "4 and 5", "more than one place"),
        ([TWO_PLAYER_GAME], "5. 3.", "no such square"),
        ([TWO_PLAYER_GAME, *"14253"], "6", "That game is over"),
        ([TWO_PLAYER_GAME, "5"], "you go first", "too late"),
        (["connect four for two players", *"111111"], "far left", "Column 1 is full"),
        (["play connect four"], "column 8", "from 1 to 7"),
        (["play connect four"], "row 3 column 2", "drops as far as it can"),
        (["play connect four"], "draw the board", "3 by 3"),
        (["achi for two players", *"12354687"], "1 to 9", "along a line"),
        (["play konane"], "b1", "can't lift"),
        ([], "play konane on perfect", "4 by 4"),
        ([], "play connect four on a 20 by 20 board", "from 4 to 9"),
        ([], "play achi against menace", "no player menace"),
        ([], "rock", "aren't playing"),
        ([], "hint", "aren't playing"),
        ([], "let random play perfect a billion times", "100,000"),
        (["play rock paper scissors"], "rock, then paper", "one move at a time"),
    ],
)
def test_invalid_request_gives_reason_and_changes_nothing(robot, lines, line, reason):
    robot.do(*lines, None)
    initial_state, reply = robot.state(), robot.tell(line)
    robot.wait()
    assert (reply.status, reason in reply.text) == ("refused", True), reply.text
    assert (robot.state(), robot.get_events("beep")) == (initial_state, [])


def test_match_setup_rematch_and_score(robot):
    play_lines(robot, "play tic tac toe on hard, you go first")
    assert (format_board(robot).count("O"), robot["game"]["player"]) == (1, "hard")
    play_lines(robot, "I'll go first", "make it easier", "I'll be O", "5", "I give up")
    game = robot["game"]
    assert (game["you"], game["player"], game["result"]) == ("O", "medium", "robot")
    play_lines(robot, "again")
    assert (robot["game"]["you"], format_board(robot).count("O"), robot["game"]["result"]) == ("X", 1, None)
    assert robot.do("what's the score?").text == "Games: you 0, me 1."


def test_score_is_tracked_per_game(robot):
    resign_game(robot, "play tic tac toe")
    play_lines(robot, "play rock paper scissors, best of five", "rock", "rock paper scissors shoot")
    assert robot.do("what's the score?").text.startswith("Throws: ")
    play_lines(robot, "play tic tac toe")
    assert robot.do("what's the score?").text == "Games: you 0, me 1."


@pytest.mark.parametrize(
    "line",
    ["no, I meant 9", "actually no, 9", "oops, top left", "I changed my mind, 3", "a corner instead", "Sorry. 7."],
)
def test_self_correction_is_not_played_as_second_move(robot, line):
    play_lines(robot, TWO_PLAYER_GAME, "5")
    assert (robot.tell(line).status, format_board(robot)) == ("question", ".../.X./...")


def test_board_renders_as_plain_text(robot):
    play_lines(robot, TWO_PLAYER_GAME, *"1425")
    assert "2  O |(O)| 6" in robot.do("show the board").text
    play_lines(robot, "3")
    assert "1 [X]|[X]|[X]" in EventPrinter().format_line(robot.get_events("game")[-1])


def test_hints_and_explanations_use_search_results(robot):
    play_lines(robot, TWO_PLAYER_GAME, "1", "2")
    assert robot.do("who is winning?").text == "X can force a win in 3 moves."
    play_lines(robot, "5")
    assert "the bottom right. It blocks" in robot.do("hint").text
    play_lines(robot, "play connect four against lookahead 2 left", "7", "7", "7")
    assert "I chose column 7. I looked 2 moves ahead" in robot.do("why?").text
    assert "column 7 50, column 1 0" in robot.do("why did you play there?").text


def test_undo_reverts_latest_move_or_rule(robot):
    play_lines(robot, TWO_PLAYER_GAME, "5", "beep when you see a wall", "undo")
    assert (robot["rules"], format_board(robot)) == ([], ".../.X./...")
    play_lines(robot, "beep when you see a wall", "1", "undo")
    assert (len(robot["rules"]), format_board(robot)) == (1, ".../.X./...")


def test_rule_fires_once_per_win(robot):
    robot.do("spin around whenever you win", "beep when I win")
    for _ in range(2):
        resign_game(robot, "play tic tac toe")
        robot.wait(10)
    assert (robot["turned"], robot.get_events("beep")) == (720, [])
    assert "I won the game" in robot.do("why did you turn?").text


def test_each_throw_ends_game_unless_best_of_five(robot):
    robot.do("beep whenever you win", "play rock paper scissors against random")
    results = [robot.do("rock", 1) and robot["game"]["result"] for _ in range(20)]
    assert len(robot.get_events("beep")) == results.count("robot") == robot["game"]["score"]["other"] > 2
    robot.do("best of five")
    while not robot["game"]["result"]:
        robot.do("paper")
    robot_throws = [round_["robot"] for round_ in robot["game"]["throws"]]
    assert max(robot_throws.count("rock"), robot_throws.count("scissors")) == 3


def test_robot_throw_is_independent_of_user_throw(make_robot):
    def get_robot_throw(throw):
        robot = make_robot()
        robot.do("play rock paper scissors", *["rock"] * 8, throw)
        return robot["game"]["throws"][-1]["robot"]

    assert {get_robot_throw(throw) for throw in ("rock", "paper", "scissors")} == {"paper"}


def test_robot_draws_board(robot):
    play_lines(robot, TWO_PLAYER_GAME, "1", "draw the board")
    ink = [tuple(round(100 * n) for n in stroke) for stroke in robot.monitor.get_view().scene.ink]
    grid = [(-30, 10, 30, 10), (30, -10, -30, -10), (-10, -30, -10, 30), (10, 30, 10, -30)]
    assert ink == [*grid, (-26, 26, -14, 14), (-14, 26, -26, 14)]


@pytest.mark.realtime
def test_search_blocks_neither_stop_nor_rules(make_robot, monkeypatch):
    release_search, original_choose_move = threading.Event(), game_controller.choose_move
    monkeypatch.setattr(
        game_controller, "choose_move", lambda *args: release_search.wait(30) and original_choose_move(*args)
    )
    robot = make_robot(realtime=True)
    robot.do("play tic tac toe", "5", "forward", "beep when it is dark", "make it dark")
    wait_until(lambda: robot.get_events("beep"))
    assert "still thinking" in robot.tell("1").text
    robot.do("stop")
    assert (robot["moving"], robot["game"]["turn"]) == (False, "robot")
    release_search.set()
    robot.wait()
    assert format_board(robot).count("O") == 1


def test_game_runs_from_script(robot):
    Path("game.txt").write_text("play tic tac toe against lookahead 1\n1\n9\nundo\nbottom left\nhint\n")
    play_lines(robot, "load game.txt")
    assert format_board(robot) == "X.O/.O./X.."
    assert robot.get_events("reply")[-1]["text"].startswith("Try the middle left")


def test_perfect_connect_four_requires_solver_extra(robot, monkeypatch):
    play_lines(robot, "play connect four on perfect, you start")
    assert "I can force a win in 21 moves" in robot.do("why?").text
    monkeypatch.setattr(solver, "is_installed", lambda: False)
    assert 'pip install ".[solver]"' in robot.tell("play connect four on perfect").text


def test_tournament_reports_plots_and_can_be_cancelled(robot):
    play_lines(robot, "let random play lookahead 3 a thousand times")
    assert "1,000 games" in robot.get_events("report")[0]["text"]
    assert Path(robot.get_events("picture")[0]["path"]).read_bytes().startswith(b"\x89PNG")
    assert "called off" in robot.do("run a tournament", "stop", None).text
    assert len(robot.get_events("report")) == 1


def count_trained_games():
    with Database.from_home_directory().open_learners(writable=False) as stored_learners:
        return len(json.loads(stored_learners["menace"])["results"])


def test_concurrent_chats_share_persisted_menace(make_robot):
    first_chat, second_chat = make_robot(), make_robot()
    play_lines(first_chat, "play menace", "centre")
    play_lines(second_chat, "train against a random player for 50 games")
    play_lines(first_chat, "I resign")
    assert count_trained_games() == 51
    assert "learnt from 51 games" in make_robot().do("show me your matchbox").text
    play_lines(first_chat, "plot your learning", "forget what you learnt")
    assert first_chat.get_events("picture")
    assert "4     4" in second_chat.do("show me your matchbox").text


@pytest.mark.parametrize(
    "text",
    [
        "",
        '{"format": 1, "lear',
        '{"format": 2}',
        "[]",
        '{"format": 1, "learners": {"menace": {"results": "", "boxes": {".........": {}}}}}',
    ],
)
def test_invalid_menace_file_warns_and_is_preserved(robot, text):
    V1_MENACE_PATH.parent.mkdir()
    V1_MENACE_PATH.write_text(text)
    resign_game(robot, "play menace")
    assert [str(V1_MENACE_PATH) in event["text"] for event in robot.get_events("warning")] == [True]
    assert "learnt from 1 game" in robot.do("show me your matchbox").text
    play_lines(robot, "forget what you learnt")
    assert V1_MENACE_PATH.read_text() == text


def test_failed_save_is_retried_after_next_game(robot):
    resign_game(robot, "play menace")
    with simulate_full_disk():
        resign_game(robot, "play menace")
    assert (count_trained_games(), "disk is full" in robot.get_events("warning")[0]["text"]) == (1, True)
    assert "learnt from 2 games" in robot.do("show me your matchbox").text
    resign_game(robot, "play menace")
    assert count_trained_games() == 3


def test_reset_matchboxes_can_be_restored_from_backup(robot, make_robot):
    resign_game(robot, "play menace")
    play_lines(robot, "forget what you learnt")
    (backup,) = V1_MENACE_PATH.parent.glob("*forgotten*")
    backup.rename(V1_MENACE_PATH)
    assert "learnt from 1 game" in make_robot().do("show me your matchbox").text


def test_v1_menace_file_is_loaded(robot):
    V1_MENACE_PATH.parent.mkdir()
    box = {"T........": 9, ".T.......": 0, "....T....": 2}
    learners = {"menace": {"results": "wdl", "boxes": {".........": box}}}
    V1_MENACE_PATH.write_text(json.dumps({"format": 1, "learners": learners}))
    assert robot.do("show me your matchbox").text.split("\n")[1].split() == ["9", "0", "."]


@pytest.mark.parametrize("game", GAMES)
def test_example_moves_parse(robot, game):
    help_entry = grammar_files.load_table("game_help")[game]
    assert help_entry["rules"] in robot.do(f"how do you play {help_entry['title']}?").text
    for move in help_entry["moves"]:
        assert isinstance(parse_line(move, LineContext(start_symbol="in_game", game_name=game)), list)


def test_game_menu_starts_every_game(robot):
    started_games = set()
    for menu_entry in list_game_cards():
        robot.do(f"play {menu_entry['title']}")
        started_games.add(robot["game"]["name"])
        assert all((menu_entry["about"], menu_entry["sign"]))
    assert started_games == set(GAMES)


LINES = [
    *(f"play {game}" for game in ("tic tac toe", "achi", "4x4 konane", "connect four", "menace", "rps")),
    *"123456789",
    *("a1", "b2", "b1", "d2 to b2", "top row", "left", "middle", "the last one", "block you", "win it"),
    *("next to yours", "undo", "I resign", "again", "you start", "I'll be O", "two players", "easy"),
    *("why?", "hint", "who is winning?", "show the board", "rock", "best of 2", "stop playing"),
    *("your turn", "show me your matchbox", "whose turn is it?", "draw the board", "stop", None),
]


@settings(max_examples=60)
@given(st.sampled_from(LINES[:6]), st.lists(st.sampled_from(LINES), min_size=10, max_size=30))
def test_random_line_sequences_raise_no_error(start_line, lines):
    with ScriptedSession("open") as robot:
        for line in start_line, *lines:
            robot.tell(line) if line else robot.wait(0.1)
        assert robot.get_events("error") == []
        json.dumps([EventPrinter().format_line(event) for event in robot.events] + robot.events)
