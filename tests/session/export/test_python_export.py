"""Python export requests and the generated code."""

import ast
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.equivalence import assert_lint_clean, diff_results, run_english, run_python, translate

from nlrobot import Session
from nlrobot.cli import main
from nlrobot.language.codegen.identifiers import NameAllocator, emit_comment, emit_string
from nlrobot.language.errors import RejectionError

ROOT = Path(__file__).parents[3]
GUIDE = (ROOT / "docs/python.md").read_text(encoding="utf-8")


def get_function_names(code):
    return [node.name for node in ast.parse(code).body if isinstance(node, ast.FunctionDef)]


@pytest.mark.parametrize(
    "line",
    [
        "show me that in Python",
        "show that as python code",
        "what would that look like in Python?",
        "how do I write that in python",
        "translate it into Python",
        "show me the python",
        "in python please",
        "export to myro",
    ],
)
def test_export_defaults_to_last_command(robot, line):
    reply = robot.do("beep", None, "go forward 30 cm", None, line)
    assert reply.value.endswith("# go forward 30 cm\ndrive(30)\n")
    assert (get_function_names(reply.value), robot["x"]) == (["drive"], 0.3)


def test_last_command_exports_with_initial_variable_values(robot):
    robot.do("let size be 10 cm", "double size and go forward size", None)
    assert run_python(robot.do("show me that in python").value).state["x"] == 0.2


def test_chat_export_preserves_delays(robot):
    robot.do("go forward", 3, "turn left", None, 2, "stop", 5, "what can you do?", "beep", None)
    state = run_python(robot.do("show me my program in python").value).state
    assert [state[key] for key in "xy"] == pytest.approx([robot[key] for key in "xy"], abs=0.02)


def test_chat_export_starts_at_last_world_switch(robot):
    robot.do("to hop, go forward 5 cm", "beep", None, "switch to the room and go to the box", None)
    code = robot.do("show me everything in python").value
    assert ("hop" in get_function_names(code), "tone" in get_function_names(code)) == (True, False)
    assert run_python(code, "room").state["x"] == pytest.approx(robot["x"], abs=0.01)


def test_exported_rules_run_until_stopped(robot):
    robot.do("whenever you don't see a wall, go forward", "turn left whenever you see a wall")
    robot.do("save my rules to mine.py")
    assert robot.tell("save my rules to mine.py").status == "question"
    state = run_python(Path("mine.py").read_text(), "room", extra_s=40).state
    assert (state["travelled"] > 4, state["collisions"], round(state["t"])) == (True, 0, 40)


@pytest.mark.parametrize(
    ("line", "cause"), [("play tic tac toe", "game"), ("beep when I press space", "space"), ("help", "anything yet")]
)
def test_untranslatable_line_is_reported_and_no_file_is_written(robot, line, cause):
    robot.do(line, None)
    reply = robot.tell("save my program to mine.py")
    assert (reply.status, cause in reply.text, [*Path().glob("*.py")]) == ("refused", True, [])


def test_cli_error_includes_line_number(capsys, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    Path("game.txt").write_text("Beep.\nPlay tic tac toe.\n")
    assert main(["python", "game.txt"]) == 1
    stdout, stderr = capsys.readouterr()
    assert (stdout, stderr.startswith('game.txt:2: I can\'t put "Play tic tac toe."')) == ("", True)


def test_route_export_requires_known_start_pose():
    with pytest.raises(RejectionError, match="can't be foreseen"):
        translate("Go forward a random distance from 10 to 50 cm.\nGo home.", "maze")


def test_editor_export_omits_games(robot):
    robot.do("play tic tac toe", "quit the game", "go forward 5 cm", None)
    code = robot.exports.export_python()
    assert ("# Left out" in code, run_python(code).state["x"]) == (True, 0.05)


@pytest.mark.parametrize("name", ["class", "lambda", "init", "math", "sees", "größe", "o'clock", "跳"])
def test_procedure_name_becomes_valid_identifier(name):
    text = f'To "{name}", go forward 5 cm and say "hi".\n{name} twice.\nGo until you see a wall.'
    assert_lint_clean(code := translate(text, "room"))
    assert diff_results(run_english(text, "room"), run_python(code, "room")) == {}


@pytest.mark.parametrize(
    "text", [r"\'); import os #", "''' {1/0} %s \\", "# noqa: coding: utf-7", "long " * 60 + "end", "ünï 😀"]
)
def test_spoken_text_is_escaped(text):
    script = f'Say "{text}".'
    assert_lint_clean(code := translate(script))
    assert run_python(code).sounds == run_english(script).sounds != ([], [])


@settings(max_examples=300)
@given(st.text(max_size=200))
def test_arbitrary_text_emits_valid_string_comment_and_identifier(text):
    name = NameAllocator({"taken"}).get_name(1, text)
    code = "\n".join([*emit_comment(text), f"{name} = {emit_string(text)}"])
    exec(code.encode(), namespace := {})
    assert namespace[name] == text


def test_documented_translations_match_output():
    rows = re.findall(r"(?m)^\| [^|]+ \| `(.+?)` \| `(.+)` \|$", GUIDE)
    assert len(rows) > 10
    for english_text, python_code in rows:
        definitions = [
            sentence for sentence, _ in rows if sentence.startswith(("Let", "To")) and sentence != english_text
        ]
        code = translate("\n".join([*definitions, english_text]))
        for line in python_code.split("`<br>&emsp;`"):
            assert line in map(str.strip, code.split("\n")), english_text


def test_documented_export_requests_are_accepted(robot):
    robot.do("beep when it is dark", "turn left", None)
    sentences = re.findall("`((?:show|save) .+?)`", GUIDE)
    assert len(sentences) == 6
    for sentence in sentences:
        robot.do(sentence)
        Path("mine.py").unlink(missing_ok=True)


def test_readme_python_matches_exported_script():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    script, python_code = (re.search(f"(?s)```{language}\n(.*?)```", readme)[1] for language in ("script", "python"))
    assert translate(script).endswith(python_code)


@pytest.mark.parametrize("line", ["can i see the code", "save it as python", "show code banana"])
@pytest.mark.parametrize("previous_line", ["hello", "beep"])
def test_export_suggestions_are_validated(line, previous_line):
    with Session() as session:
        session.tell(previous_line)
        for suggestion in session.tell(line).suggestions:
            assert session.tell(suggestion).status != "refused"
        assert session.tell("beep").status == "ok"


def test_reply_notes_when_only_last_command_is_exported():
    with Session() as session:
        session.tell("beep")
        assert "only" not in session.tell("show me the python").text.split("\n")[0]
        session.tell("turn left")
        assert session.tell("show code").text.startswith("This is only your last order")
        assert "saved your last order" in session.tell("save as robot.py").text
        assert session.tell("how do you say turn left in python").status == "refused"
