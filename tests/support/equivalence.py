"""Helpers that run a script both as English and as its exported Python."""

import argparse
import ast
import math
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from nlrobot import Session
from nlrobot.commands.run_python import run_program


class RunResult(NamedTuple):
    state: dict
    events: list
    drawing: list

    def get_event_fields(self, event_type, *keys):
        return [tuple(event[key] for key in keys) for event in self.events if event["event"] == event_type]

    @property
    def sounds(self):
        beeps = [
            (round(duration_s, 4), round(hz, 2)) for duration_s, hz in self.get_event_fields("beep", "seconds", "hz")
        ]
        return beeps, self.get_event_fields("say", "text")


def _get_result(session):
    return RunResult(session.state(), session.events, session.drawing())


def _load_script(session, text):
    Path("script.txt").write_text(text, encoding="utf-8")
    script = session.scripts.check_file(Path("script.txt"))
    assert not script.errors
    return script


def translate(text, world="open"):
    with Session(world) as session:
        return session.exports.export_python(_load_script(session, text))


def run_english(text, world="open", extra_s=0):
    with Session(world) as session:
        session.scripts.run_script(_load_script(session, text))
        session.controls.wait_until_finished()
        session.wait(extra_s)
        return _get_result(session)


def run_python(code, world="open", extra_s=0, setup_lines=(), **session_options):
    """Run `code` in `world`, after the English `setup_lines` have edited that world."""
    options = argparse.Namespace(file=Path("program.py"), json=False, seed=0, extra_s=extra_s, fluke_first=False)
    with Session(world, **session_options) as session:
        for line in setup_lines:
            session.tell(line)
        run_program(code, session, options)
        return _get_result(session)


def diff_results(english, python):
    expected_state, actual_state = english.state, python.state
    checks = {
        "mistake": python.get_event_fields("error", "text"),
        "place": math.dist((expected_state["x"], expected_state["y"]), (actual_state["x"], actual_state["y"])) > 0.03,
        "heading": abs((expected_state["heading"] - actual_state["heading"] + 180) % 360 - 180) > 3,
        "beeps": english.sounds[0] != python.sounds[0],
        "words": english.sounds[1] != python.sounds[1],
        "lights": expected_state["leds"] != actual_state["leds"],
        "ink": [*{stroke["colour"]: 1 for stroke in english.drawing}]
        != [*{stroke["colour"]: 1 for stroke in python.drawing}],
    }
    return {name: difference for name, difference in checks.items() if difference}


def extract_world_setup(code):
    """Return the world-editing sentences that `code` contains only as comments."""
    return re.findall(r"# (.*)\n# Python can't change the world", code)


def assert_lint_clean(code):
    # RUF057 is ignored because it assumes that an int variable stays an int, and the SIM rules because they would
    # restructure the user's logic.
    ignored_rules = "F403,F405,RUF001,RUF003,RUF057,SIM102,SIM113,SIM300"
    rules = "--select=B,C4,E,F,I,PTH,RET,RUF,SIM,UP,W", f"--ignore={ignored_rules}"
    command = [sys.executable, "-m", "ruff", "check", "--isolated", "--line-length=100", *rules, "-"]
    ruff_result = subprocess.run(command, input=code.encode(), capture_output=True)
    assert ruff_result.returncode == 0, ruff_result.stdout.decode() + ruff_result.stderr.decode()
    nodes = [*ast.walk(ast.parse(code))]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {node.names[0].name for node in nodes if isinstance(node, ast.Import)}
    assert modules - sys.stdlib_module_names == {"myro"}
