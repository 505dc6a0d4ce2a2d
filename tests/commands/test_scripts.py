"""Tests for loading and saving scripts, and for the command-line interface."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from nlrobot.cli import main
from nlrobot.session.input import script_loader

# The examples that use variables are omitted, because tests/test_examples.py covers them.
EXAMPLE_PATHS = [
    Path(__file__).parents[2] / "examples" / f"{name}.txt"
    for name in ("flower", "line-follower", "moth", "star", "textbook")
]
NLROBOT_COMMAND = [sys.executable, "-m", "nlrobot"]


@pytest.fixture
def nlrobot(capsys, monkeypatch):
    """A callable that runs the CLI in-process and returns (exit code, stdout, stderr)."""
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def run_cli(*arguments, stdin_data=b""):
        Path("stdin").write_bytes(stdin_data)
        with Path("stdin").open() as stdin:
            monkeypatch.setattr(sys, "stdin", stdin)
            try:
                exit_code = main([str(argument) for argument in arguments])
            except SystemExit as system_exit:
                exit_code = system_exit.code
        return exit_code, *capsys.readouterr()

    return run_cli


def write_script(name, *lines):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("\n".join(lines), encoding="utf-8")
    return name


def parse_last_event(output):
    return [json.loads(line) for line in output.splitlines()][-1]


def test_saved_rules_round_trip(make_robot):
    source_robot, target_robot = make_robot(), make_robot()
    source_robot.do(
        "if you see a wall on your left but not your right, back up a bit and turn right 30",
        "keep your lights on while it's dark",
        "the next time you get stuck say “ouch! # that hurt”",
        "pause rule 2",
        "rule 1 is more important than rule 3",
        'save my rules to "Our Rules.txt"',
    )
    target_robot.do("load Our Rules.txt")
    assert target_robot.do("rules").text == source_robot.do("rules").text
    assert len(target_robot["rules"]) == 3


@pytest.mark.parametrize(("answer", "is_preserved"), [("no", True), ("beep", True), ("yes", False)])
def test_overwrite_requires_confirmation(robot, answer, is_preserved):
    write_script("mine.txt", "precious")
    robot.do("beep at walls")
    assert robot.tell("save my rules to mine.txt").status == "question"
    robot.do(answer)
    assert (Path("mine.txt").read_text() == "precious") is is_preserved


def test_script_never_overwrites_file(nlrobot):
    script = write_script("a.txt", "beep at walls", "save my rules to a.txt", "go 1 m")
    exit_code, output, _ = nlrobot("run", script, "--json")
    assert (exit_code, parse_last_event(output)["travelled"]) == (1, 0)
    assert Path(script).read_text().startswith("beep")


@pytest.mark.parametrize("name", ["nowhere/rules.txt", ".", "x" * 500])
def test_failed_save_reports_write_error(robot, name):
    robot.do("beep at walls")
    reply = robot.tell(f'save my rules to "{name}"')
    assert (reply.status, "can't write" in reply.text) == ("refused", True)


def test_stop_cancels_loaded_script(robot):
    write_script("walk.txt", "go 30 cm", "turn left", "go 30 cm", "beep")
    robot.do("load walk.txt", 3.5, "stop", 5)
    assert (robot["x"], robot["heading"], robot.get_events("beep")) == (pytest.approx(0.3), 90, [])


def test_loaded_script_runs_before_remaining_commands(robot):
    write_script("lessons/inner.txt", "go 30 cm", "turn left")
    write_script("lessons/outer.txt", "load inner.txt and then go 10 cm", "turn left", "go 5 cm")
    robot.do("load lessons/outer.txt", None)
    assert (robot["x"], robot["y"]) == pytest.approx((0.25, 0.1))


def test_invalid_script_has_no_effect(robot):
    write_script("bad.txt", "beep at walls", "fly", "load bad.txt")
    reply = robot.tell("load bad.txt")
    assert (reply.status, robot["rules"]) == ("refused", [])
    assert "bad.txt:2:1:" in reply.text
    assert "loads itself" in reply.text


def test_nested_load_expansion_is_limited(robot):
    write_script("0.txt", "# " + "x" * 900)
    for level in 1, 2, 3:
        write_script(f"{level}.txt", *[f"load {level - 1}.txt"] * 200)
    assert "limit" in robot.tell("load 3.txt").text


def test_check_and_run_report_all_errors_without_executing(nlrobot):
    lines = "go 1 m", "# fine", "beep when you see a cat", "", "go 3", "beep. forget rule 4"
    script = write_script("bad.txt", *lines)
    exit_code, output, _ = nlrobot("check", script)
    locations = [line.split(" ")[0] for line in output.splitlines()]
    assert (exit_code, locations) == (1, ["bad.txt:3:21:", "bad.txt:5:1:", "bad.txt:6:7:"])
    assert nlrobot("run", script, "--json") == (1, "", f"{output}Nothing was run.\n")


def test_line_waits_unless_previous_is_open_ended(nlrobot):
    script = write_script("a.txt", "go 30", "cm", "forward", "wait 2 seconds", "turn left")
    exit_code, output, _ = nlrobot("--world", "open", "run", script, "--json", "--for", "1")
    final_state = parse_last_event(output)
    assert (exit_code, final_state["event"], final_state["moving"]) == (0, "end", False)
    assert (final_state["x"], final_state["y"]) == pytest.approx((0.6, 0.15))


def test_nonterminating_line_times_out(nlrobot, monkeypatch):
    monkeypatch.setattr("nlrobot.session.dispatch.tick_driver._WAIT_TIMEOUT_S", 5)
    exit_code, output, _ = nlrobot("run", write_script("a.txt", "wait 9 seconds", "wait until it is dark"))
    assert (exit_code, "[14.1 s] I gave up" in output) == (1, True)


def test_pipe_continues_after_rejected_line(nlrobot):
    stdin_data = b"fly\n\n# note\n\x00\xff\x1b[2J\n" + b"x" * 99_999 + b"\ngo 30 cm\ngoodbye\ngo 1 m\n"
    exit_code, output, _ = nlrobot("--json", stdin_data=stdin_data)
    statuses = [json.loads(line).get("status") for line in output.splitlines()]
    assert (exit_code, parse_last_event(output)["travelled"], statuses.count("refused")) == (1, 0.3, 3)
    assert "\x1b" not in nlrobot(stdin_data=stdin_data)[1]


@pytest.mark.parametrize(("stdin_data", "expected_code"), [(b"go 3\nfeet", 0), (b"go 3", 1), (b"go 3\nbeep", 1)])
def test_unanswered_piped_question_fails(nlrobot, stdin_data, expected_code):
    assert nlrobot(stdin_data=stdin_data)[0] == expected_code


@pytest.mark.parametrize("line_ending", ["\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_common_encodings_and_line_endings_are_accepted(nlrobot, encoding, line_ending):
    lines = "# café", "GO FORWARD 30\xa0CM", "Say “Ça va”", "don’t turn", ""
    Path("a.txt").write_bytes(data := line_ending.join(lines).encode(encoding))
    piped_runs = [] if encoding.startswith("utf-16") else [nlrobot("--json", stdin_data=data)]
    for exit_code, output, _ in nlrobot("run", "a.txt", "--json"), *piped_runs:
        assert (exit_code, parse_last_event(output)["travelled"]) == (0, 0.3)
        assert json.dumps("Ça va") in output


@pytest.mark.parametrize(
    ("data", "expected_code", "expected_message"),
    [
        (b"", 0, "no sentences"),
        (b"\x89PNG\r\n\x1a\n\0\0", 2, "not plain text"),
        (b"beep\n" * 200_001, 1, "too big"),
        (None, 2, "no file called"),
    ],
    ids=["empty", "binary", "huge", "missing"],
)
@pytest.mark.parametrize("command", ["run", "check"])
def test_unusable_script_prints_message(nlrobot, command, data, expected_code, expected_message):
    if data is not None:
        Path("a.txt").write_bytes(data)
    result = nlrobot(command, "a.txt")
    assert (result[0], expected_message in result[2]) == (expected_code, True)


@pytest.mark.parametrize(
    "arguments", ["--world moon", "--for -1", "--for nan", "--map a.gif", "--map no/a.png", "dance"]
)
def test_usage_error_exits_with_2(nlrobot, arguments):
    exit_code, output, stderr = nlrobot(*arguments.split())
    assert (exit_code, output, bool(stderr)) == (2, "", True)


@pytest.mark.parametrize("example", EXAMPLE_PATHS, ids=lambda path: path.name)
def test_examples_run_without_collisions(nlrobot, example):
    exit_code, output, _ = nlrobot("run", example, "--json", "--map", "path.png")
    assert (exit_code, parse_last_event(output)["collisions"], parse_last_event(output)["travelled"] > 1) == (
        0,
        0,
        True,
    )
    with Image.open("path.png") as image:
        assert image.width > 500


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("signal_name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_signal_stops_motors(signal_name):
    command = [*NLROBOT_COMMAND, "run", write_script("a.txt", "go 100 m"), "--world", "open", "--json", "--realtime"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        while b"100 metres" not in process.stdout.readline():
            assert process.poll() is None
        process.send_signal(getattr(signal, signal_name))
        output, stderr = process.communicate(timeout=20)
    assert (process.returncode, stderr) == (128 + getattr(signal, signal_name), b"")
    assert (parse_last_event(output)["event"], parse_last_event(output)["moving"]) == ("end", False)


def test_broken_pipe_prints_no_traceback():
    command = [*NLROBOT_COMMAND, "run", write_script("a.txt", 'say "hello there" 1000 times\n' * 20)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_parse_cache_respects_context(robot, monkeypatch):
    parsed_lines, real_parse_line = [], script_loader.parse_line
    monkeypatch.setattr(
        script_loader, "parse_line", lambda *args: parsed_lines.append(args[0]) or real_parse_line(*args)
    )
    lines = ["go 1 cm", "again", "turn left 1 degree", "again"] * 50
    Path("long.txt").write_text("\n".join([*lines, "to hop, beep", "hop", "to hop, go 1 m", "hop"]))
    robot.do("load long.txt", None)
    assert (robot["travelled"], robot["turned"]) == pytest.approx((2, 100))
    assert len(parsed_lines) < 15


def test_slow_check_shows_progress(capsys, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("nlrobot.terminal.progress._LOG_INTERVAL_S", 0)
    Path("a.txt").write_text("beep\nbeep")
    assert main(["check", "a.txt"]) == 0
    assert capsys.readouterr().err.splitlines()[-1].endswith("50%")
