"""Tests for answering "ask" in non-interactive runs."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

ASK_COMMAND = 'ask "How far?" and call it size'
NO_ANSWER_MESSAGE = 'I asked "How far?" but got no answer, so I have stopped.'


def run_cli(*arguments, stdin_lines):
    """Run nlrobot with `arguments` and `stdin_lines`, and return its exit code, event texts and final robot state."""
    result = subprocess.run(
        [sys.executable, "-m", "nlrobot", *arguments, "--world", "open", "--json"],
        input="".join(f"{line}\n" for line in stdin_lines),
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )
    assert "Traceback" not in result.stderr
    *events, final_state = map(json.loads, result.stdout.splitlines())
    return result.returncode, [event.get("text") for event in events], final_state


def run_script(*script_lines, stdin_lines):
    Path("asking.txt").write_text("\n".join(script_lines), encoding="utf-8")
    return run_cli("run", "asking.txt", stdin_lines=stdin_lines)


def test_script_reads_answers_from_stdin_in_order():
    exit_code, messages, final_state = run_script(
        ASK_COMMAND,
        "go forward size",
        'ask "How much of a turn?" and call it corner',
        "turn left corner",
        stdin_lines=["30 cm", "45 degrees"],
    )
    assert (exit_code, "Size is now 30 cm." in messages) == (0, True)
    assert (final_state["travelled"], final_state["heading"]) == pytest.approx((0.3, 45), rel=0.01)


def test_script_aborts_without_answer():
    exit_code, messages, final_state = run_script(ASK_COMMAND, "go forward 10 cm", stdin_lines=[])
    assert (exit_code, messages[-1], final_state["travelled"]) == (1, NO_ANSWER_MESSAGE, 0)


def test_answer_with_wrong_unit_is_rejected():
    exit_code, messages, final_state = run_script(ASK_COMMAND, "go forward size", stdin_lines=["45 degrees"])
    assert (exit_code, messages[-1], final_state["travelled"]) == (1, NO_ANSWER_MESSAGE, 0)
    assert "I need a length" in messages[-2]


def test_pipe_uses_next_line_as_answer():
    exit_code, messages, final_state = run_cli(stdin_lines=[ASK_COMMAND, "30 cm", "go forward size"])
    assert (exit_code, "Size is now 30 cm." in messages) == (0, True)
    assert final_state["travelled"] == pytest.approx(0.3, rel=0.01)


def test_pipe_fails_on_eof_before_answer():
    exit_code, messages, _ = run_cli(stdin_lines=[ASK_COMMAND])
    assert (exit_code, messages[-1]) == (1, NO_ANSWER_MESSAGE)
