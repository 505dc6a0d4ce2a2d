"""myro programs on the simulator, and on an emulated robot."""

import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support.emulator import EmulatorHarness, wait_until
from support.equivalence import run_python, translate

from nlrobot import myro

ROOT = Path(__file__).parents[2]
PREAMBLE = "from myro import *\ninit('COM4')\n"
# Runs program.py with tkinter and setDTR stubbed: upstream myro requires tkinter, and retries indefinitely if it cannot
# set DTR, as on a pty.
REAL_MYRO_RUNNER = """
import faulthandler, runpy, sys, time, serial
from unittest.mock import MagicMock
faulthandler.dump_traceback_later(60, exit=True)
sys.modules["nlrobot"] = None
for name in "", ".colorchooser", ".dialog", ".filedialog":
    sys.modules["tkinter" + name] = MagicMock(Canvas=object, Toplevel=object, Frame=object)
serial.Serial.setDTR = lambda *_: None
import myro
while myro.globvars.gui is None:  # a thread that the import starts sets it
    time.sleep(0.01)
myro.globvars.gui = None
runpy.run_path("program.py", run_name="__main__")
"""


def run_myro(code, world="room", **options):
    result = run_python(PREAMBLE + code, world, **options)
    assert result.get_event_fields("error", "text") == []
    return result


def evaluate_to_text(expression, setup=""):
    return run_myro(f"{setup}\nspeak({expression})").sounds[1][-1][0]


def spawn_program(code, *options):
    Path("program.py").write_text(PREAMBLE + code, encoding="utf-8")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.PIPE}
    arguments = [sys.executable, "-m", "nlrobot", "run", "program.py", *options]
    return subprocess.Popen(arguments, text=True, **pipes)


@pytest.mark.parametrize(
    ("code", "x", "heading"),
    [
        ("forward(1, 2)", 0.3, 0),
        ("backward(.5, 1)", -0.075, 0),
        ("forward(7, 1)", 0.15, 0),
        ("turnLeft(1, 0.801)", 0, 90),
        ("turnRight(1); wait(0.801); stop()", 0, -90),
        ("turn('left', 0.5, 0.801)", 0, 45),
        ("motors(-1, 1); wait(0.801)", 0, 90),
        ("translate(1); rotate(1); rotate(0); wait(1)", 0.15, 0),
        ("import time; move(1, 0); time.sleep(2)", 0.3, 0),
        ("import myro; myro.forward(1, 1)", 0.15, 0),
        ("Scribbler().forward(1, 1); robot.forward(1, 1)", 0.3, 0),
        ("for t in timer(2): forward(1)", 0.3, 0),
        ("for _ in range(2):\n while timeRemaining(1): forward(1); getIR()", 0.3, 0),
        ("forward(1)\nt = currentTime()\nwhile currentTime() - t < 1: pass", 0.15, 0),
        ("setForwardness('fluke-forward'); forward(1, 1); turnLeft(1, 0.801)", -0.15, 90),
    ],
)
def test_motion_functions_reach_expected_pose(code, x, heading):
    state = run_myro(code, "open").state
    assert state["x"] == pytest.approx(x, abs=0.001)
    assert (state["heading"], state["moving"]) == (pytest.approx(heading, abs=0.1), False)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("getIR(), getIR('left'), getIR(0, 'right')", "([1, 1], 1, [1, 1])"),
        ("getLight(), getLight('center')", "([13107, 13107, 13107], 13107)"),
        ("getLine(), getStall(), round(getBattery())", "([0, 0], 0, 8)"),
        ("get('obstacle', 'center') == getAll()['obstacle'][1] == 0", "True"),
        ("getIR() and getLine() and currentTime()", "0.1"),
        ("getWidth(takePicture()), len(getBright())", "(256, 3)"),
        ("flipCoin() in ('heads', 'tails'), pickOne(1), pickOne('a', 'a')", "(True, 0, 'a')"),
        ("makeSong('a4 1/2; c e .25; rest 1')", "[(440.0, 0.5), (523.25, 659.26, 0.25), (0, 1.0)]"),
    ],
)
def test_expressions_return_expected_values(expression, expected):
    assert evaluate_to_text(f"({expression})") == expected


def test_polling_loop_terminates_at_wall():
    state = run_myro("forward(1)\nwhile getIR('left'): pass\nstop()").state
    assert (state["x"], state["collisions"]) == (pytest.approx(2.73, abs=0.02), 0)


def test_stall_emits_collision_event():
    assert run_myro("forward(1)\nwhile not getStall(): pass").get_event_fields("collision", "y") == [(1.0,)]


def test_led_sound_pen_and_picture_outputs():
    code = "setLED('left', 'on'); beep(.5, 440); playSong([(220, 1), (0, 1)], .2); penDown('red')"
    result = run_myro(code + "; forward(1, 1); penUp(); forward(1, 1); show(takePicture())")
    assert result.sounds[0] == [(0.5, 440), (0.2, 220)]
    assert (result.state["leds"]["left"], result.state["t"]) == (True, 2.95)
    assert [(stroke["colour"], stroke["points"][-1][0]) for stroke in result.drawing] == [("red", pytest.approx(1.65))]
    assert Path(result.get_event_fields("picture", "path")[0][0]).read_bytes().startswith(b"\x89PNG")


def test_pixels_can_be_changed_saved_and_loaded():
    setup = "p = makePicture(2, 2, black)\nfor q in getPixels(p): setRed(q, 300 * getX(q))\n"
    setup += "savePicture(p, 'p.png'); savePicture([p, takePicture()], 'p.gif')"
    text = evaluate_to_text("[getRGB(getPixel(makePicture('p.png'), x, 1)) for x in (0, 1)]", setup)
    assert text == "[(0, 0, 0), (255, 0, 0)]"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("getBlob()", "nlrobot's myro has no getBlob"),
        ("forward('1')", "The speed must be a number, not '1'"),
        ("wait(-1)", "The time must be 0 or more"),
        ("getIR('center')", "The position must be one of 'left', 'right'"),
        ("forwrd(1)", "NameError"),
        ("print 'hi'", "Missing parentheses"),
    ],
)
def test_error_reports_only_user_source_line(line, cause):
    result = run_python(f"{PREAMBLE}def go():\n    {line}\nforward(1)\ngo()\n")
    ((text,),) = result.get_event_fields("error", "text")
    assert (text.startswith("program.py:4:"), cause in text, line in text) == (True, True, True)
    assert ({*re.findall(r"\w+\.py", text)}, result.state["moving"]) == ({"program.py"}, False)


def test_for_option_limits_infinite_loop_but_not_earlier_code():
    assert run_myro("wait(5)\nwhile True:\n forward(1)", "open", extra_s=2).state["x"] == 0.3
    assert run_myro("wait(5); forward(1)", "open", extra_s=2).state["x"] == 0.3


def test_json_mode_writes_only_events_to_stdout():
    code = "print('mine'); speak(ask('Name?')); forward(1, 1)"
    stdout, stderr = (process := spawn_program(code, "--json", "--map", "path.svg")).communicate("Ada\n")
    events = [json.loads(line) for line in stdout.splitlines()]
    assert [(event["event"], event.get("text")) for event in events] == [("say", "Ada"), ("end", None)]
    assert (process.returncode, "mine" in stderr, Path("path.svg").exists()) == (0, True, True)


def test_program_with_bare_except_is_terminated():
    process = spawn_program("while True:\n try: forward(1, 1)\n except: pass", "--for", "1")
    assert ("catches everything" in process.communicate()[1], process.returncode) == (True, 1)


def test_v1_english_script_with_py_suffix_runs():
    Path("rules.py").write_bytes(min((ROOT / "tests/first_release/saved").iterdir()).read_bytes())
    result = subprocess.run([sys.executable, "-m", "nlrobot", "run", "rules.py"], capture_output=True)
    assert (result.returncode, b"Rule 1" in result.stdout) == (0, True)


def test_docs_list_every_supported_function():
    table = (ROOT / "docs/python.md").read_text(encoding="utf-8").split("| For | Functions |")[1]
    names = {*re.findall(r"`(\w+)`", table.split("\n\n")[0])}
    supported_names = {
        n for n in myro.__all__ if getattr(getattr(myro, n), "__name__", "raise_unsupported") != "raise_unsupported"
    }
    assert names - {"robot"} == supported_names - {"Color", "Picture", "Pixel", "os", "random", "sys", "time"}


@pytest.mark.realtime
@pytest.mark.parametrize(
    ("last_line", "exit_code"), [("", 0), ("1 / 0", 1), ("raise SystemExit", 0), ("input()", 128 + signal.SIGTERM)]
)
def test_real_robot_stops_on_every_exit_path(last_line, exit_code):
    with EmulatorHarness() as emulator:
        process = spawn_program(f"speak(getIR())\nforward(1)\nwait(0.3)\n{last_line}", "--robot", emulator.port)
        if last_line == "input()":
            wait_until(
                lambda: emulator.simulator.get_odometry().x > 0.3, 60
            )  # Wait until the robot has driven for longer than the link's watchdog timeout.
            process.terminate()
            process.wait()
        stdout, _ = process.communicate()
        assert (process.returncode, '"[1, 1]"' in stdout) == (exit_code, True)
        assert emulator.final_odometry.x > 0.02


@pytest.mark.realtime
def test_exported_program_runs_on_upstream_myro():
    script = "Beep.\nGo forward until you see a wall or you are stuck.\nTurn left 90 degrees."
    Path("program.py").write_text(translate(script))
    with EmulatorHarness(delay_ms=5, walls=[(0.5, -1, 0.5, 1)]) as emulator:
        command = [sys.executable, "-W", "ignore", "-c", REAL_MYRO_RUNNER]
        result = subprocess.run(command, input=f"{emulator.port}\n", text=True, capture_output=True, timeout=90)
        assert result.returncode == 0, result.stdout + result.stderr
        assert 0.2 < emulator.final_odometry.x < 0.35
        assert (emulator.final_odometry.heading, emulator.final_odometry.collisions) == (pytest.approx(90, abs=30), 0)


@pytest.mark.parametrize(
    ("code", "hint"),
    [
        ("from myro import *\nturnleft(1, 1)", "'turnLeft'?"),
        ("init()", "from myro import *"),
        ("from myro import *\nforward(50, 1)", "from -1 to 1"),
    ],
)
def test_common_error_includes_hint(code, hint):
    assert any(hint in event.get("text", "") for event in run_python(code).events)
