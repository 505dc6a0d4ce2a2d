"""Backward compatibility with the first release's saved data and examples."""

import json
import re
import shutil
from pathlib import Path

import pytest
from support.emulator import EmulatorHarness

from nlrobot import Session
from nlrobot.cli import main
from nlrobot.files import get_data_directory
from nlrobot.session.persistence.database import Database
from nlrobot.session.rulebook.serialization import HEADER

V1_DIRECTORY = Path(__file__).parent / "first_release"
EXPECTED = json.loads((V1_DIRECTORY / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture
def v1_home():
    shutil.copytree(V1_DIRECTORY / "home", get_data_directory())
    yield
    for file in (V1_DIRECTORY / "home").iterdir():
        assert (get_data_directory() / file.name).read_bytes() == file.read_bytes()


def summarise_rulebook(robot):
    listings = {"listing": robot.do("list the rules").text, "words": robot.do("list my words").text}
    return strip_builtins({"rules": robot["rules"], "paused": robot["paused"], **listings})


def strip_builtins(summary):
    """Return `summary` without the list of builtins, which grows between releases."""
    return summary | {"words": re.sub(r"Ready-made: [^.]*\.", "", summary["words"])}


@pytest.mark.parametrize("store_exists", [False, True])
def test_definitions_rules_menace_and_history_are_imported(v1_home, robot, store_exists):
    if store_exists:
        Database.from_home_directory().append_history(["beep"])
    robot.storage.load_saved_rulebook()
    robot.do("yes", None)
    assert summarise_rulebook(robot) == strip_builtins(EXPECTED["chat"])
    assert robot.do("show me your matchbox").text == EXPECTED["matchbox"]
    assert robot.storage.database.load_history()[::-1] == EXPECTED["history"] + ["beep"] * store_exists
    assert robot.get_events("warning") == []


def test_deleted_data_is_not_reimported(v1_home, make_robot):
    first_chat, second_chat = make_robot(), make_robot()
    first_chat.storage.load_saved_rulebook()
    first_chat.do("forget port", "forget what you learnt", None)
    first_chat.close()
    second_chat.storage.load_saved_rulebook()
    assert [definition.name for definition in second_chat.lexicon] == ["wiggle", "hop", "trapped", "garage", "greet"]
    assert "learnt from 0 games" in second_chat.do("show me your matchbox").text


def test_calibration_is_imported(v1_home, fast_connection):
    with EmulatorHarness() as emulator, Session(robot=emulator.port) as session:
        # 10 cm/s is half of the imported top speed of 20 cm/s, so the reply says "slowly".
        assert "slowly" in session.tell("go forward 1 cm at 10 cm a second").text


@pytest.mark.parametrize("name", EXPECTED["saved"])
def test_saved_rules_load_completely(robot, name):
    shutil.copy(V1_DIRECTORY / "saved" / name, name)
    robot.do(f"load {name}", None)
    assert summarise_rulebook(robot) == strip_builtins(EXPECTED["saved"][name])


@pytest.mark.parametrize("name", EXPECTED["examples"])
def test_example_reaches_recorded_final_state(name, capsys, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    assert main(["run", str(V1_DIRECTORY / "examples" / name), "--json", "--for", "20"]) == 0
    final_state, expected = json.loads(capsys.readouterr().out.splitlines()[-1]), EXPECTED["examples"][name]
    assert {key: final_state[key] for key in expected} == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("name", ["lt", "finish", "rock", "promise", "rest"])
def test_saved_procedure_may_shadow_newer_keyword(robot, name):
    Path("old.txt").write_text(f"{HEADER}\nTo {name}, turn left 20 degrees, then beep.\n")
    robot.do("load old.txt", None, name, None)
    assert (robot["words"], robot["heading"], len(robot.get_events("beep"))) == ([name], 20, 1)
