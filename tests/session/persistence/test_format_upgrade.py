"""Definitions and rules stored in formats 1 and 2 do what they did."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from nlrobot.files import get_data_directory
from nlrobot.language.lexer.blocks import split_blocks
from nlrobot.session.persistence.database import _MIGRATIONS, Database
from nlrobot.session.persistence.user_repository import UserRepository
from nlrobot.session.rulebook.serialization import serialise_rulebook, upgrade_script
from nlrobot.session.rulebook.upgrade import upgrade_sentences

FIXTURE_DIRECTORY = Path(__file__).parents[2] / "format_2"
SCRIPT = (FIXTURE_DIRECTORY / "rules.txt").read_text(encoding="utf-8")
EXPECTED = json.loads((FIXTURE_DIRECTORY / "expected.json").read_text(encoding="utf-8"))
SENTENCES = ["\n".join(block) for block in split_blocks(SCRIPT.splitlines()[1:])]
RULES = [sentence for sentence in SENTENCES if sentence.startswith("Wh")]
DEFINITIONS = {sentence.split()[1].rstrip(",:"): sentence for sentence in SENTENCES if sentence not in RULES}


@pytest.fixture
def expected_state(make_robot):
    robot = make_robot()
    robot.do(f"load {FIXTURE_DIRECTORY / 'rules.txt'}", None)
    return robot.rulebook_state


def write_version_2_database(**rows_by_table):
    get_data_directory().mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(get_data_directory() / "nlrobot.db")) as db, db:
        db.executescript(";".join([*_MIGRATIONS[0], *_MIGRATIONS[1], "PRAGMA user_version = 2"]))
        for table, rows in rows_by_table.items():
            for row in rows:
                db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)


@pytest.mark.parametrize("line", EXPECTED)
def test_saved_file_behaves_as_in_the_release_that_wrote_it(make_robot, line):
    robot, expected = make_robot("lamp"), EXPECTED[line]
    robot.do(f"load {FIXTURE_DIRECTORY / 'rules.txt'}", 0.5, line, 8)
    assert [robot["x"], robot["y"], robot["heading"]] == pytest.approx(expected["pose"], abs=0.001)
    assert robot.tell("show the recording").text.split(".")[0] == expected["recording"]
    sounds = [event.get("text", "beep") for event in robot.events if event["event"] in ("say", "beep")]
    assert sounds == expected["sounds"]


def test_upgraded_file_is_what_the_current_format_writes(robot):
    Path("old.txt").write_text(SCRIPT.replace("format 2", "format 1"))
    robot.do("load old.txt", None)
    assert serialise_rulebook(robot.workspace.get_user_data().rulebook) == upgrade_script(SCRIPT)


def test_current_format_is_not_upgraded(make_robot):
    first, second = make_robot(), make_robot()
    first.do("to dodge:\n  repeat until it is dark:\n" + "    go forward 10 cm and turn left\n" * 6)
    first.do("to sample, record the brightness while you go forward 1 metre", "save my rules to new.txt", None)
    second.do("load new.txt", None)
    assert "    Repeat until it is dark:" in Path("new.txt").read_text()
    assert second.rulebook_state == first.rulebook_state


@pytest.mark.parametrize("source", ["database", "json"])
def test_chat_definitions_and_last_rules_are_upgraded_once(make_robot, expected_state, source):
    if source == "database":
        write_version_2_database(words=DEFINITIONS.items(), last_rules=zip(RULES))
    else:
        get_data_directory().mkdir(parents=True, exist_ok=True)
        document = {"format": 1, "words": DEFINITIONS, "rules": RULES}
        (get_data_directory() / "learnt.json").write_text(json.dumps(document))
    for _ in range(2):
        robot = make_robot()
        robot.storage.load_saved_rulebook()
        robot.do("yes", None)
        assert robot.rulebook_state == expected_state
        robot.close()


@pytest.mark.parametrize(("part", "text"), [("rules", SCRIPT), ("set aside", "\n".join(SENTENCES))], ids=lambda _: "")
def test_pupil_parts_are_upgraded(robot, expected_state, part, text):
    write_version_2_database(work=[("ada", part, json.dumps(text)), ("bob", "set aside", "{damaged")])
    with closing(UserRepository(Database.from_home_directory())) as users:
        assert robot.storage.restore_parts(users.load_parts("ada")) == {}
    assert robot.rulebook_state == expected_state


def test_rules_that_are_set_aside_on_restore_are_upgraded(make_robot):
    robot = make_robot(simulate="thymio")
    assert "rules" in robot.storage.restore_parts({"rules": json.dumps(SCRIPT)})
    payload = robot.storage.get_parts(robot.workspace.get_user_data())["set aside"]
    assert "Whenever squares is 5, fix both wheels at the brightness." in payload.version[0]
    assert "To dodge:\n    Say" in payload.version[0]  # a block is set aside whole


@pytest.mark.parametrize(
    "sentence",
    [
        'To shout, say "hi, record it while you run both wheels at the brightness".',
        "To brag, say record and n while you go forward 20 cm.",
        "To veer, run your left wheel at 50% and your right wheel at the speed of your right wheel.",
        "To creep, run both wheels at 20% until the brightness is more than 50%.",
        "To scan, (record the brightness 5 times) while you go forward 50 cm.",
        "Every second while it is dark, record the brightness.",
        "While it is dark, beep, then record the brightness.",
    ],
)
def test_sentence_with_unchanged_meaning_is_not_rewritten(sentence):
    assert upgrade_sentences(sentence) == sentence
