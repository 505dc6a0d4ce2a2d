"""Persistence of definitions and rules across chats, and saving them to a file."""

import json
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from support.emulator import wait_until
from support.fault_injection import simulate_full_disk

from nlrobot.files import get_data_directory
from nlrobot.session.persistence.terminal_repositories import RulebookRepository

WIGGLE = "to wiggle, turn left 30 degrees and turn right 30 degrees"
DANCE = "to dance, wiggle twice"


@pytest.fixture
def start_chat(make_robot):
    def create_session(*lines, **options):
        robot = make_robot(**options)
        robot.storage.load_saved_rulebook()
        robot.do(*lines)
        return robot

    return create_session


def get_defined_names(robot):
    return {definition.name for definition in robot.lexicon}


def test_chat_restores_definitions_and_prompts_to_restore_rules(start_chat):
    first_chat = start_chat(WIGGLE, DANCE, "wiggle after you have seen a wall 3 times", "pause rule 1")
    first_chat.close()
    second_chat = start_chat()
    assert (second_chat.lexicon, second_chat["rules"]) == (first_chat.lexicon, [])
    assert "Last time my rules were" in second_chat.get_events("report")[0]["text"]
    second_chat.do("yes", None)
    assert (second_chat["rules"], second_chat["paused"]) == (first_chat["rules"], [1])


def test_definition_is_persisted_before_close(start_chat):
    first_chat = start_chat(WIGGLE)
    wait_until(lambda: "word wiggle" in RulebookRepository(first_chat.storage.database).load_parts("terminal"))


def test_script_session_has_no_stored_definitions(start_chat, robot):
    start_chat(WIGGLE).close()
    assert robot.tell("wiggle").status == "refused"


def test_concurrent_chats_persist_all_definitions(start_chat):
    def define_procedures(first_letter):
        procedure_names = {f"{first_letter}{vowel}{consonant}zz" for vowel in "aeiou" for consonant in "bdfgkl"}
        start_chat(*(f"to {name}, beep" for name in procedure_names)).close()
        return procedure_names

    with ThreadPoolExecutor(2) as pool:
        expected_names = set().union(*pool.map(define_procedures, "vz"))
    assert (get_defined_names(start_chat()), len(expected_names)) == (expected_names, 60)


def test_failed_save_is_retried(start_chat):
    robot = start_chat()
    with simulate_full_disk():
        robot.do(WIGGLE)
        wait_until(lambda: robot.get_events("warning"))
    assert "disk is full" in robot.get_events("warning")[0]["text"]
    robot.do(DANCE)
    robot.close()
    assert get_defined_names(start_chat()) == {"wiggle", "dance"}


def test_save_leaves_another_chats_changes(start_chat):
    start_chat("to hop, beep", WIGGLE).close()
    first_chat = start_chat("forget wiggle")
    start_chat("to hop, turn left", WIGGLE, "beep at walls").close()
    first_chat.do("to skip, beep")
    first_chat.close()
    robot = start_chat("yes", "hop", None)
    assert (get_defined_names(robot), robot["turned"], len(robot["rules"])) == ({"hop", "wiggle", "skip"}, 90, 1)


def test_saving_restores_dependency_deleted_by_another_chat(start_chat):
    start_chat(WIGGLE).close()
    first_chat, second_chat = start_chat(), start_chat()
    second_chat.do("forget wiggle")
    second_chat.close()
    first_chat.do(DANCE)
    first_chat.close()
    assert get_defined_names(start_chat()) == {"wiggle", "dance"}


def test_unparsable_definition_warns_until_deleted(start_chat):
    start_chat(WIGGLE).close()
    other_chat = start_chat()
    start_chat(DANCE).close()
    other_chat.do("forget wiggle")
    other_chat.close()
    start_chat("to hop, beep").close()
    robot = start_chat()
    assert "To dance, wiggle twice." in robot.get_events("warning")[0]["text"]
    assert robot.tell("dance").status == "refused"
    robot.do("forget dance")
    robot.close()
    assert (get_defined_names(last_chat := start_chat()), last_chat.get_events("warning")) == ({"hop"}, [])


@pytest.mark.parametrize("text", ["{", "[]", '{"format": 2}', '{"format": 1, "words": 3}'])
def test_invalid_v1_file_warns_and_is_imported_once_fixed(start_chat, text):
    get_data_directory().mkdir(parents=True)
    (path := get_data_directory() / "learnt.json").write_text(text)
    robot = start_chat(WIGGLE)
    robot.close()
    assert ["learnt.json" in event["text"] for event in robot.get_events("warning")] == [True]
    assert path.read_text() == text
    path.write_text(json.dumps({"format": 1, "words": {"hop": "To hop, beep."}, "rules": []}))
    assert get_defined_names(start_chat()) == {"wiggle", "hop"}


@pytest.mark.parametrize("cause", ["not a database", "later version"])
def test_unusable_database_warns_and_is_not_modified(start_chat, cause):
    get_data_directory().mkdir(parents=True)
    (path := get_data_directory() / "nlrobot.db").write_text("my shopping list" * (cause == "not a database") * 9)
    if cause == "later version":
        with closing(sqlite3.connect(path)) as db:
            db.execute("PRAGMA user_version = 99")
    original_bytes = path.read_bytes()
    robot = start_chat(WIGGLE, "wiggle", None)
    robot.close()
    assert [cause in event["text"] for event in robot.get_events("warning")] == [True, True]
    assert (robot["turned"], path.read_bytes()) == (60, original_bytes)


@pytest.mark.realtime
@pytest.mark.parametrize("line", ["save to mine.txt", "beep, then save to mine.txt"])
def test_file_write_does_not_block_session(make_robot, monkeypatch, line):
    robot, write_started, release_write = make_robot(realtime=True), threading.Event(), threading.Event()
    monkeypatch.setattr("os.fsync", lambda _: write_started.set() or release_write.wait(15))
    robot.do(WIGGLE)
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(robot.do, line, None)
        assert write_started.wait(15)
        robot.wait(0.1)
        assert not Path("mine.txt").exists()
        release_write.set()
        future.result()
    assert "To wiggle" in Path("mine.txt").read_text()


@pytest.mark.parametrize(
    "lines",
    [
        ["you are happy when you win", "whenever you are happy, spin"],
        ["to hop, beep", "hop when it is dark", "turn left when it is dark", "to hop, turn right"],
        ["safe means it is dark", "beep when you are safe and stuck", "safe means you aren't stuck"],
        ["play a long C when it is dark", "to hum, play a long D", '"long" means "30 cm"'],
    ],
)
def test_rulebook_is_restored_unchanged(start_chat, make_robot, lines):
    first_chat = start_chat(*lines, "save to mine.txt")
    first_chat.close()
    assert start_chat("yes", None).rulebook_state == first_chat.rulebook_state
    robot = make_robot()
    for _ in range(2):
        robot.do("load mine.txt", None)
        assert robot.rulebook_state == first_chat.rulebook_state


def test_newer_file_format_is_rejected(robot):
    Path("mine.txt").write_text("# nlrobot rules, format 99.\nbeep\n")
    assert "later version" in robot.tell("load mine.txt").text


def test_paused_rule_does_not_fire_during_load(make_robot):
    lines = "beep and spin when it is light", "give rule 1 priority 2", "pause rule 1"
    make_robot().do(*lines, "save to mine.txt")
    robot = make_robot()
    robot.do("load mine.txt", None)
    assert (robot["paused"], robot.get_events("rule")) == ([1], [])


def test_rule_uses_definitions_after_undo_in_same_line(robot):
    robot.do("to hop, beep", "to hop, turn left", "undo. hop when it is light", 1)
    assert (len(robot.get_events("beep")), robot["turned"]) == (1, 0)


def test_rule_with_deleted_procedure_does_not_block_other_rules(start_chat):
    start_chat(WIGGLE, "wiggle when it is dark", "pause rule 1", "beep at walls").close()
    start_chat("forget wiggle").close()
    robot = start_chat("yes", None)
    assert (robot["rules"], robot["paused"]) == (["Whenever you see a wall, beep."], [])
    assert "it is dark, wiggle" in robot.get_events("warning")[0]["text"]
