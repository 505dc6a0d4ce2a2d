"""End-to-end tests of the REPL in a pseudo-terminal."""

import os
import sys
import time

import pytest
from support.emulator import EmulatorHarness, wait_until

pexpect = pytest.importorskip("pexpect")
pyte = pytest.importorskip("pyte")


class TerminalDriver:
    def __init__(self, *arguments, **environment):
        inherited_env = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        default_env = {"TERM": "xterm-256color", "PYTHONUTF8": "1", "PROMPT_TOOLKIT_NO_CPR": "1"}
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.raw_output = b""
        self.process = pexpect.spawn(
            sys.executable,
            ["-m", "nlrobot", *arguments],
            env=inherited_env | default_env | environment,
            dimensions=(24, 80),
        )
        self.wait_for_text("do you see a wall?")
        self.wait_until(lambda: any(row.startswith(">") for row in self.screen.display))

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def wait_until(self, predicate):
        deadline = time.monotonic() + 30
        while not predicate():
            assert time.monotonic() < deadline, self.text
            try:
                data = self.process.read_nonblocking(65536, 0.05)
            except pexpect.TIMEOUT, pexpect.EOF:
                continue
            self.raw_output += data
            self.stream.feed(data)

    def wait_for_text(self, text):
        self.wait_until(lambda: text in self.text)

    def send_and_expect(self, line, expected_text):
        self.process.send(f"{line}\r")
        self.wait_for_text(expected_text)

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        self.process.setwinsize(rows, columns)

    def wait_for_exit(self):
        self.wait_until(lambda: not self.process.isalive())
        assert b"Traceback" not in self.raw_output
        return self.process.exitstatus


@pytest.fixture
def terminal():
    drivers = []

    def start_terminal(*arguments, **environment):
        drivers.append(TerminalDriver(*arguments, **environment))
        return drivers[-1]

    yield start_terminal
    for driver in drivers:
        driver.process.close(force=True)


MODES = {
    "full screen": ((), {}),
    "plain": (("--plain",), {}),
    "no colour": ((), {"NO_COLOR": "1"}),
    "dumb": ((), {"TERM": "dumb"}),
}


@pytest.mark.parametrize("mode", MODES)
def test_prompt_accepts_input_while_robot_moves(terminal, mode):
    arguments, environment = MODES[mode]
    repl = terminal(*arguments, **environment)
    repl.send_and_expect('wait 1 second, say "one", then go forward', "until you say stop")
    repl.process.send("are you mov")
    repl.wait_for_text('  "one"' if mode == "full screen" else '] "one"')
    repl.wait_until(lambda: "> are you mov" in [row.rstrip() for row in repl.screen.display])
    repl.send_and_expect("ing?", "Yes. My wheels are turning")
    repl.process.sendintr()
    repl.wait_for_text("Stopped.")
    repl.send_and_expect("are you moving?", "No. My wheels are still")
    repl.process.send("goodbye\r")
    assert repl.wait_for_exit() == 0
    assert (b"\x1b" in repl.raw_output) == (mode != "dumb")
    assert ("⠉".encode() in repl.raw_output) == (mode == "full screen")


def test_map_and_rules_update_and_handle_resize(terminal):
    repl = terminal()
    repl.send_and_expect("turn left whenever it is dark", " 1 dark → turn left")
    repl.send_and_expect("make it dark", "▶1 dark → turn left")
    repl.wait_for_text("↑ ")
    repl.wait_for_text("←")
    for rows, columns in (6, 20), (2, 5), (40, 120):
        repl.resize(rows, columns)
        repl.process.send("\x0c")
        initial_size = len(repl.raw_output)
        repl.wait_until(lambda initial_size=initial_size: len(repl.raw_output) > initial_size)
    repl.wait_until(lambda: "Sensors" in repl.screen.display[0][80:])
    repl.send_and_expect("put a wall behind you", "I've put a wall")
    repl.process.sendeof()
    assert repl.wait_for_exit() == 0


def test_stop_cue_stops_robot_except_in_block_heading(terminal):
    repl = terminal("--plain")
    repl.send_and_expect("keep turning", "until you say stop")
    repl.send_and_expect("whenever you see no line:", "Now its steps")
    repl.send_and_expect("beep\r", "Rule 1")
    repl.send_and_expect("are you moving?", "Yes. My wheels are turning")
    repl.send_and_expect("omg stop", 'Stopped. I didn\'t follow "omg".')
    repl.send_and_expect("are you moving?", "No. My wheels are still")


def test_a_stop_in_an_open_block_cancels_a_pending_motion(terminal):
    repl = terminal("--plain")
    repl.send_and_expect("wait 60 seconds, then go forward", "I'll wait")
    repl.send_and_expect("whenever you see no line:", "Now its steps")
    repl.send_and_expect("stop", "Stopped")


def test_tab_completion_and_history_persistence(terminal):
    repl = terminal()
    repl.process.send("beep whenev\t")
    repl.wait_for_text("> beep whenever ")
    repl.send_and_expect("stuck", "Rule 1")
    repl.process.sendeof()
    assert repl.wait_for_exit() == 0
    repl = terminal()
    repl.wait_until(lambda: repl.process.send("\x1b[A") and "> beep whenever stuck" in repl.text)


def test_newer_history_format_is_not_modified(terminal, tmp_path):
    (tmp_path / "home").mkdir()
    (history := tmp_path / "home/history.txt").write_text("# nlrobot history, format 2\n")
    terminal().send_and_expect("beep", "Beep!")
    assert history.read_text() == "# nlrobot history, format 2\n"


@pytest.mark.parametrize("exit_method", ["Ctrl-D", "hang-up"])
def test_hardware_stops_on_interrupt_and_exit(terminal, exit_method):
    with EmulatorHarness() as emulator:
        repl = terminal("--robot", emulator.port)
        repl.send_and_expect("forward", "until you say stop")
        repl.wait_until(lambda: not emulator.is_stopped)
        repl.process.sendintr()
        repl.wait_until(lambda: emulator.is_stopped)
        repl.send_and_expect("back up", "backward")
        repl.wait_until(lambda: not emulator.is_stopped)
        if exit_method == "Ctrl-D":
            repl.process.sendeof()
            assert repl.wait_for_exit() == 0
        else:
            repl.process.ptyproc.fileobj.close()
        wait_until(lambda: emulator.is_stopped and not repl.process.isalive())


@pytest.mark.parametrize("mode", ["full screen", "plain"])
def test_game_board_is_displayed(terminal, mode):
    repl = terminal(*MODES[mode][0])
    repl.send_and_expect("play tic tac toe against lookahead 1", "playing as lookahead")
    repl.send_and_expect("top left", "I take the centre")
    repl.wait_for_text("(O)")
    repl.process.sendeof()
    assert repl.wait_for_exit() == 0


@pytest.mark.parametrize("mode", ["full screen", "plain"])
def test_block_input_suggestions_and_time_scale(terminal, mode):
    repl = terminal(*MODES[mode][0])
    repl.send_and_expect("to zig", "An empty line ends them")
    repl.process.send("repeat 2 times\rbeep\r\rblink\r\r")
    repl.wait_for_text("To zig, I'll beep twice, then blink my lights.")
    repl.send_and_expect("zig quietly", "1. zig")
    repl.send_and_expect("1", "I'll zig.")
    repl.process.sendcontrol("t")
    repl.wait_for_text("2 times as fast")
    # At normal speed, this wait would exceed the test's timeout.
    repl.send_and_expect("make time go 8 times faster. Wait 31 seconds, then say done", "8 times as fast")
    repl.wait_until(lambda: repl.text.count('"done"') == 2)


def test_arrow_keys_drive_and_beeps_play(terminal, tmp_path):
    player = tmp_path / "afplay"
    player.write_text('#!/bin/sh\ncp "$1" heard.wav\n')
    player.chmod(0o755)
    repl = terminal(PATH=f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    repl.send_and_expect("when I press space, beep", "Rule 1")
    repl.process.send("\x0b")
    repl.wait_for_text("Driving")
    repl.process.send("\x1b[A")
    repl.wait_for_text("x 1.60")
    repl.process.send(" ")
    repl.wait_until(lambda: (tmp_path / "heard.wav").exists() and "Beep!" in repl.text)
    assert (tmp_path / "heard.wav").read_bytes().startswith(b"RIFF")
