"""Execute the examples in the help text and the documentation."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from nlrobot.cli import main
from nlrobot.ir.actions import Drive
from nlrobot.ir.quantities import make_centimetres
from nlrobot.language import grammar_files
from nlrobot.language.context import LineContext
from nlrobot.language.pipeline import parse_line
from nlrobot.robots.registry import ROBOT_TYPES
from nlrobot.session.planning.handlers.help import SUGGESTIONS
from nlrobot.world.io.loader import load_world

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def extract_code_blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    code_blocks = [text for page in PAGES for text in pattern.findall(page.read_text(encoding="utf-8"))]
    assert code_blocks
    return code_blocks


@pytest.mark.parametrize("topic", grammar_files.load_table("help"))
def test_help_examples_work(make_robot, topic):
    robot = make_robot("room", simulate=topic if topic in ROBOT_TYPES else None)
    examples = grammar_files.load_table("help")[topic]["examples"]
    assert examples[0] in robot.do(f"help {topic}".replace("help start", "help")).text
    for example in examples:
        robot.do(example, None)
    assert robot["collisions"] == 0
    assert topic == "start" or topic in make_robot().do("help").text


def test_greeting_suggestions_run(make_robot):
    robot = make_robot("room")
    robot.do(*SUGGESTIONS, None)
    assert (robot["collisions"], robot["travelled"] > 5) == (0, True)


@pytest.mark.parametrize(
    ("transcript", "robot_type"),
    [
        *((each, None) for each in extract_code_blocks("chat")),
        *((each, "thymio") for each in extract_code_blocks("thymio")),
    ],
)
def test_documented_chat_replies_match(make_robot, transcript, robot_type):
    robot = make_robot("room", simulate=robot_type)
    for turn in transcript.removeprefix("> ").split("\n> "):
        line, _, expected = turn.partition("\n")
        assert str(robot.tell(line)).split() == expected.split()
        robot.wait()


@pytest.mark.parametrize("session", extract_code_blocks("pycon"))
def test_documented_python_passes_doctest(session):
    test = doctest.DocTestParser().get_doctest(session, {}, "docs", None, 0)
    assert doctest.DocTestRunner().run(test).failed == 0


@pytest.mark.parametrize("script", extract_code_blocks("script"))
def test_documented_scripts_run(robot, script):
    Path("script.txt").write_text(script, encoding="utf-8")
    robot.do("load script.txt", None)
    assert robot["travelled"] > 0


@pytest.mark.parametrize("world", extract_code_blocks("yaml"))
def test_documented_worlds_load(world):
    Path("world.yaml").write_text(world, encoding="utf-8")
    assert load_world("world.yaml").size


@pytest.mark.parametrize(
    "command",
    [
        line
        for text in extract_code_blocks("sh")
        for line in re.findall(r"nlrobot ((?:run|check|python) [^#\n]*)", text)
    ],
)
def test_documented_commands_succeed(command, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    shutil.copytree(ROOT / "examples", "examples")
    assert main(shlex.split(command)) == 0


@pytest.mark.parametrize("console", extract_code_blocks("console"))
def test_documented_command_output_matches(console, monkeypatch, capsys):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    for turn in console.removeprefix("$ nlrobot ").split("\n$ nlrobot "):
        command, _, expected = turn.partition("\n")
        assert main(shlex.split(command)) == 0
        assert capsys.readouterr().out.split() == expected.split()


def test_documented_language_sentences_parse():
    rows = (ROOT / "docs/language.md").read_text(encoding="utf-8").splitlines()
    cells = [row.split("|")[1] for row in rows if row.startswith("| `")]
    sentences = [sentence for cell in cells for sentence in re.findall("`(.+?)`", cell)]
    assert len(sentences) > 50
    for sentence in sentences:
        assert isinstance(
            parse_line(sentence, LineContext(last_action=Drive(quantity=make_centimetres(20)), top_speed_m_s=0.15)),
            list,
        ), sentence


def test_documented_game_sentences_parse():
    tables = (ROOT / "docs/games.md").read_text(encoding="utf-8").split("| To | Say |")[1:]
    sentences = [example for table in tables for example in re.findall("`(.+?)`", table.split("\n\n")[0])]
    assert len(sentences) > 40
    for sentence in sentences:
        assert isinstance(parse_line(sentence, LineContext(start_symbol="in_game")), list), sentence


def test_documented_lesson_runs_end_to_end(make_robot):
    robot, states = make_robot("room"), []
    for section in extract_code_blocks("lesson"):
        for line in section.splitlines():
            robot.do(line, None, 45 if line.startswith(("seek", "follow")) else 0)
        states.append(robot.state() | {"beeps": len(robot.get_events("beep"))})
    assert (states[2]["collisions"], states[2]["travelled"] > 5) == (0, True)
    for state in states[4:6]:
        assert (state["x"], state["y"], state["heading"]) == pytest.approx((1.5, 1, 0))
    assert states[6]["beeps"] == states[5]["beeps"] + 3


def test_documented_equivalents_of_ui_actions_run(make_robot):
    table = (ROOT / "docs/serve.md").read_text(encoding="utf-8").split("| Or say |")[1]
    robot = make_robot("room")
    robot.do("beep when it is dark", "stop when you see a line")
    robot.do(*re.findall("`(.+?)`", table.split("\n\n")[0]))
    world = robot.monitor.get_view().scene.world
    assert (world.lamps, world.walls, robot["heading"]) == (((0.5, 0.5),), (), 90)
