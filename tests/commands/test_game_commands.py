"""Tests for `nlrobot analyse` and `nlrobot arena`."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from nlrobot.cli import main


@pytest.fixture
def cli(monkeypatch, capsys):
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run_cli(command, stdin=b""):
        Path("input").write_bytes(stdin)
        with Path("input").open() as file:
            monkeypatch.setattr("sys.stdin", file)
            try:
                exit_code = main(command.split())
            except SystemExit as system_exit:
                exit_code = system_exit.code
        return exit_code, *capsys.readouterr()

    return run_cli


@pytest.mark.parametrize(
    ("command", "expected_scores"),
    [
        ("connect-four 4455 --lookahead 3", "50 50 100 50 50 100 50"),
        ("connect-four --lookahead 1 444444121317", "100 50 50 -1 50 50 50"),
        ("connect-four 12121 --lookahead 2 --size 4x4", "50 0 0 0"),
        ("tic-tac-toe 1 --lookahead 9", "-10 -10 -10 0 -10 -10 -10 -10"),
    ],
)
def test_analyse_prints_score_per_move(cli, command, expected_scores):
    assert cli(f"analyse {command}") == (0, f"{expected_scores}\n", "")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
def test_solve_continues_after_invalid_line(cli, encoding):
    exit_code, stdout, stderr = cli("analyse connect-four --solve", "4\r\n48\r\n121212 x\r\n".encode(encoding))
    assert (exit_code, stdout) == (1, "4 -1\n121212 18\n")
    assert stderr.startswith('Line 2: Move 2, "8"')


def test_arena_is_seeded_and_scores_player_a(cli):
    def run_match(extra_args):
        return json.loads(cli(f"arena tic-tac-toe random perfect --games 200 --json {extra_args}")[1])

    baseline = run_match("--first a --seed 1")
    assert baseline == run_match("--first a --seed 1") != run_match("--first a --seed 2") | {"seed": 1}
    assert (baseline["wins"], baseline["draws"] + baseline["losses"]) == (0, 200)
    assert baseline["draws"] > run_match("--first b")["draws"]


def test_round_robin_prints_ranking_and_plots(cli):
    exit_code, stdout, _ = cli("arena rock-paper-scissors --games 300 --plot plot.svg")
    assert (exit_code, stdout.split("\n")[2].split()[:2]) == (0, ["1", "best"])
    labels = [element.text for element in ElementTree.parse("plot.svg").getroot()]
    assert {"best", "mix", "random", "last-throw"} < {*labels}


def test_learner_plots_curve_without_persisting(cli):
    assert cli("arena tic-tac-toe random menace --plot plot.svg")[0] == 0
    assert "Learning: menace against random" in Path("plot.svg").read_text()
    assert not Path("home").exists()


@pytest.mark.parametrize(
    ("command", "expected_message"),
    [
        ("arena ludo random random", "invalid choice"),
        ("arena achi random", "two players"),
        ("arena achi random nobody", "no player nobody"),
        ("arena achi --games 0", "whole number"),
        ("analyse tic-tac-toe 55", "not legal"),
        ("analyse tic-tac-toe 14253", "is over"),
        ("analyse connect-four --lookahead 40", "from 0 to 14"),
        ("analyse connect-four --size 8x7 --solve", "usual board"),
    ],
)
def test_usage_error_exits_with_2(cli, command, expected_message):
    exit_code, stdout, stderr = cli(command)
    assert (exit_code, stdout, expected_message in stderr) == (2, "", True)


def test_piped_question_succeeds_only_if_answered(cli):
    assert cli("", b"play tic tac toe\ntop row\nleft\n")[0] == 0
    assert cli("", b"play tic tac toe\ntop row\n")[0] == 1
