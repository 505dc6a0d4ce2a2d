"""Tests for a UCI engine as the strongest chess level, using Stockfish and faulty fake engines."""

import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from support.emulator import wait_until

from nlrobot.games.players import uci_engine

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the fake engines are shell scripts")


@pytest.fixture
def fake_engine(monkeypatch):
    def install_engine(on_go):
        path = Path("engine.sh").resolve()
        path.write_text(
            "#!/bin/sh\necho $$ > pid.tmp; mv pid.tmp pid\nwhile read -r line; do case $line in\n"
            'uci) echo uciok;;\nisready) echo readyok;;\nposition*) echo "$line" > position;;\n'
            f"go*) {on_go};;\nesac; done\n"
        )
        path.chmod(0o755)
        monkeypatch.setenv("NLROBOT_ENGINE", str(path))

    return install_engine


def has_engine_exited():
    return not psutil.pid_exists(int(Path("pid").read_text()))


def test_engine_is_suggested_and_its_move_is_played(robot, fake_engine):
    fake_engine("echo info depth 9 score cp -31 nodes 50 pv c7c5; echo bestmove c7c5 ponder a2a3")
    assert "play against the engine" in robot.do("play chess on hard").text
    robot.do("make it harder", "Nf3", None)
    assert (robot["game"]["player"], robot["game"]["board"][3]) == ("engine", "..p.....")
    assert Path("position").read_text().endswith(" moves g1f3\n")
    assert "9 moves ahead. It scored it -31" in robot.do("why?").text
    assert has_engine_exited()


def test_multipv_engine_reports_principal_variation_score(robot, fake_engine):
    fake_engine(
        "echo info depth 9 multipv 1 score cp -31 pv c7c5; echo info depth 9 multipv 2 score mate -2 pv f7f6;"
        " echo bestmove c7c5"
    )
    robot.do("play chess against the engine", "e4", None)
    assert "It scored it -31" in robot.do("why?").text


@pytest.mark.parametrize(
    ("on_go", "message"),
    [
        ("sleep 600", "gave no move in 1 seconds"),
        ("yes info string thinking", "gave no move"),
        ("exit 3", "stopped running"),
        ("echo bestmove e2e4", "not legal"),
        ("echo bestmove", "not legal"),
        ("echo bestmove 0000", "not legal"),
    ],
)
def test_engine_failure_is_reported_and_game_continues(robot, fake_engine, monkeypatch, on_go, message):
    monkeypatch.setattr(uci_engine, "MOVE_TIMEOUT_S", 1 if "no move" in message else 60)
    monkeypatch.setattr("nlrobot.games.rules.chess.Chess.nodes_per_second", 100)
    fake_engine(on_go)
    robot.do("play chess against stockfish", "e4", None)
    assert [message in event["text"] for event in robot.get_events("error")] == [True]
    game = robot["game"]
    assert (game["player"], game["turn"], game["board"][4][4]) == ("hard", "you", "P")
    assert has_engine_exited()


def test_missing_engine_is_reported(robot, monkeypatch):
    monkeypatch.setenv("NLROBOT_ENGINE", "nowhere")
    reply = robot.tell("play chess on perfect")
    assert (reply.status, "Install Stockfish" in reply.text, robot["game"]) == ("refused", True, None)
    assert "engine" not in robot.do("play chess on hard").text


@pytest.mark.realtime
def test_stop_does_not_block_on_engine_and_undo_terminates_it(make_robot, fake_engine, monkeypatch):
    monkeypatch.setattr(uci_engine, "MOVE_TIMEOUT_S", 600)
    fake_engine("sleep 600")
    robot = make_robot(realtime=True)
    robot.do("play chess against the engine", "forward", "e4")
    wait_until(Path("position").exists)
    robot.do("stop")
    assert (robot["moving"], robot["game"]["turn"]) == (False, "robot")
    robot.do("take back my move")
    wait_until(has_engine_exited)


@pytest.mark.realtime
def test_exit_does_not_wait_for_search(fake_engine):
    fake_engine("sleep 600")
    program = (
        "import os, time; from nlrobot import Session; from nlrobot.games.players import uci_engine\n"
        "uci_engine.MOVE_TIMEOUT_S = 600; session = Session(realtime=True)\n"
        "session.tell('let lookahead 4 play lookahead 4 at chess')\n"
        "session.tell('play chess against the engine, you go first')\n"
        "while not os.path.exists('position'): time.sleep(0.05)\n"
    )
    subprocess.run([sys.executable, "-c", program], check=True, timeout=60)
    assert has_engine_exited()


@pytest.mark.skipif(not uci_engine.find_engine(), reason="it needs Stockfish")
def test_stockfish_plays_mate_in_one(robot):
    robot.do("play chess with my friend", "f3", "e5", "g4", "play against stockfish", None)
    assert (robot["game"]["result"], robot.get_events("error")) == ("robot", [])
