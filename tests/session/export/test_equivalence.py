"""Scenarios, examples and builtin procedures behave the same in English and in Python."""

import json
from pathlib import Path

import pytest
import yaml
from support.equivalence import assert_lint_clean, diff_results, extract_world_setup, run_english, run_python, translate

from nlrobot import Session
from nlrobot.ir.conditions import COLOURS
from nlrobot.language.builtin_procedures import load_builtin_sources
from nlrobot.language.errors import RejectionError
from nlrobot.world.geometry import get_clearance

TESTS_DIRECTORY = Path(__file__).parents[2]
EXAMPLES = TESTS_DIRECTORY.parent / "examples"
DOCUMENT = yaml.safe_load((TESTS_DIRECTORY / "scenarios.yaml").read_text(encoding="utf-8"))
TEXTBOOK = (EXAMPLES / "textbook.txt").read_text(encoding="utf-8")
UNTRANSLATABLE = {
    "exact/whole-or-none": "change an order that is under way",
    "places/no-way": "there is no way",
    "talk/unless": "change the world",
}
INVOCATIONS = {"close the loop": "close the loop with 1 cm and 1 cm and 1 cm"}
WORLDS = {
    "barcode": str(EXAMPLES / "barcode.yaml"),
    **dict.fromkeys(["light", "moth", "vehicles"], "lamp"),
    **dict.fromkeys(["line-", "the line", "lap", "branch"], "track"),
    **dict.fromkeys(["koch", "random-walk"], "open"),
    "maze": "maze",
}


def select_world(name):
    return next((world for substring, world in WORLDS.items() if substring in name), "room")


def run_both_versions(text, world="open"):
    """Run `text` as English and as Python in `world`, and return both results.

    An appended wait ends both runs at the same time, even if an unbounded action is running.
    """
    text += "\nWait 0.2 seconds."
    code = translate(text, world)
    assert_lint_clean(code)
    return run_english(text, world), run_python(code, world, setup_lines=extract_world_setup(code))


def to_script(scenario):
    lines = (scenario["wordings"][0] if line == "*" else line for line in scenario.get("lines", "*"))
    return "\n".join(
        line_or_delay if isinstance(line_or_delay, str) else f"wait {line_or_delay} seconds"
        for line_or_delay in lines
        if line_or_delay
    )


@pytest.mark.parametrize("name", DOCUMENT["scenarios"])
def test_scenario_is_equivalent(name):
    scenario = DOCUMENT["scenarios"][name]
    world, text = scenario.get("world", "open"), to_script(scenario)
    if world in DOCUMENT["worlds"]:
        Path("world.yaml").write_text(json.dumps(DOCUMENT["worlds"][world]))
        world = "world.yaml"
    Path("script.txt").write_text(text, encoding="utf-8")
    with Session(world) as session:
        if session.scripts.check_file(Path("script.txt")).errors:
            assert {"refused", "question"} & {*scenario["expect"].get("status", ())}
            return
    if reason := "games" if name.startswith("games/") else UNTRANSLATABLE.get(name):
        with pytest.raises(RejectionError, match=reason):
            translate(text, world)
    else:
        assert diff_results(*run_both_versions(text, world)) == {}


@pytest.mark.parametrize("name", [name for name in load_builtin_sources() if not name.endswith(COLOURS)])
def test_builtin_procedure_is_equivalent(name):
    command = INVOCATIONS.get(name, name)
    assert diff_results(*run_both_versions(f"{command}\nwait 30 seconds", select_world(name))) == {}


@pytest.mark.parametrize("name", [name for name in load_builtin_sources() if name.endswith(" red")])
def test_camera_procedure_is_rejected(name):
    with pytest.raises(RejectionError, match=r"can't tell when you .* red"):
        translate(name)


@pytest.mark.parametrize(
    "name", sorted({p.stem for p in EXAMPLES.glob("*.txt")} - {"textbook", "line-follower", "ball-chaser"})
)
def test_example_is_equivalent(name):
    text = (EXAMPLES / f"{name}.txt").read_text(encoding="utf-8")
    text += "\nAttack.\nWait 8 seconds." * (name == "vehicles")
    english_result, python_result = run_both_versions(text, select_world(name))
    assert diff_results(english_result, python_result) == {}
    assert python_result.state["travelled"] + python_result.state["turned"] > 0


def test_exported_line_follower_stays_on_tape():
    english_result, python_result = run_both_versions((EXAMPLES / "line-follower.txt").read_text(), "track")
    with Session("track") as session:
        tape = session.monitor.get_view().scene.world.tape_segments
    assert get_clearance(python_result.state["x"], python_result.state["y"], tape) < 0.05
    assert python_result.state["travelled"] > 0.9 * english_result.state["travelled"]


@pytest.mark.parametrize("world", ["room", "maze", "lamp", "track"])
def test_textbook_export_is_short_and_collision_free(world):
    assert_lint_clean(code := translate(TEXTBOOK))
    state = run_python(code, world).state
    assert len(code.splitlines()) < 60
    assert (state["travelled"] > 5, state["collisions"]) == (True, 0)


def test_exported_maze_solver_reaches_lamp():
    english_result, python_result = run_both_versions("Solve the maze.", "maze")
    assert python_result.sounds[1] == [("I found the lamp!",)]
    assert diff_results(english_result, python_result) == {}


@pytest.mark.parametrize(
    "text", yaml.safe_load((Path(__file__).parent / "equivalent_scripts.yaml").read_text(encoding="utf-8"))
)
def test_script_is_equivalent(text):
    assert diff_results(*run_both_versions(text, "room")) == {}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Let size be 1 cm.\nLet size be 5 cm.\nUndo.\nGo forward size.", "undoing of a value"),
        ("Let gap be 1 second.\nBeep every gap.\nWait gap.\nDouble gap.", "value that changes"),
        ("To report a value, say value.\nReport 10 cm.\nReport 2 seconds.", "what unit"),
        (
            "Turn left whenever you see a wall.\nBack up whenever you see a line.\n"
            "Go forward 1 metre.\nGive rule 1 priority 5.",
            "which rule comes first",
        ),
    ],
)
def test_script_without_python_equivalent_is_rejected(text, reason):
    with pytest.raises(RejectionError, match=reason):
        translate(text)


def test_counted_loop_exports_as_for_and_query_as_comment():
    code = translate("For each n from 1 to 3:\n    Say n.\nHow far is the wall?", "room")
    assert "for n in range(1, 4):\n    # Say n.\n" in code
    assert "# How far is the wall?\n# Left out: only the chat" in code


def test_simulated_time_advances_in_busy_loop_and_time_module():
    code = "from myro import *\nt = time.monotonic()\nwait(2)\nspeak(round(time.monotonic() - t))"
    outcome = run_python(f"{code}\nforward(1)\nwhile True:\n    pass", extra_s=2)
    assert outcome.sounds[1] == [("2",)]
    assert outcome.state["travelled"] == pytest.approx(0.3, abs=0.02)
