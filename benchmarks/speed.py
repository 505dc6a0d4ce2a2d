"""Speed and memory benchmarks, each compared with a reference library or a baseline in the same run. POSIX only.

uv run --group benchmarks python benchmarks/speed.py
"""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import pexpect
import psutil
import yaml

from nlrobot import Session
from nlrobot.language.errors import RejectionError
from nlrobot.language.pipeline import parse_line

ROOT = Path(__file__).parent.parent
RULES = (ROOT / "examples/textbook.txt").read_text().splitlines()[4:7]
DEVICES = "kitchen light", "desk lamp", "ceiling fan", "front door", "garage door", "tv", "heater"
HASSIL_SENTENCES = (
    "turn on the kitchen light",
    "turn off the desk lamp",
    "switch the ceiling fan on",
    "is the kitchen light on",
    "set the desk lamp brightness to 50 percent",
    "turn off all the lights in the bedroom",
    "set a timer for 5 minutes",
    "what time is it",
    "open the garage door",
    "cancel the timer",
)
PATHOLOGICAL_FRAGMENTS = ("go, ", "left ", "a ", "beep ", "(", "x2:", "if wall ", "beep when dark ", "say a, ")
PATHOLOGICAL_FRAGMENTS += ("wall or ", "if dark go, ", "go after ", "do ", "rule 1 and ", "do not ", "one ")
PATHOLOGICAL_FRAGMENTS += (
    "go until dark ",
    "is it dark or ",
    "left light and ",
    "please ",
    "go. ",
    "go then if dark ",
    "go foward ",
    "turn left no ",
    "tu turn uh ",
    "to zip, ",
    "zip means ",
)


def time_call(function, *arguments):
    start_s = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start_s


def try_parse(text):
    with contextlib.suppress(RejectionError):
        parse_line(text)


def measure_parsing():
    from hassil import Intents, TextSlotList, recognize_best
    from home_assistant_intents import get_intents

    intents = Intents.from_dict(get_intents("en"))
    domains = "light", "light", "fan", "lock", "cover", "media_player", "switch"
    names = [(name, name, {"domain": domain}) for name, domain in zip(DEVICES, domains, strict=True)]
    slots = {
        "name": TextSlotList.from_tuples([*names, ("porch light", "porch", {"domain": "light"})]),
        "area": TextSlotList.from_strings(["kitchen", "bedroom"]),
        "floor": TextSlotList.from_strings(["upstairs"]),
    }

    def parse_with_hassil(text):
        assert recognize_best(text, intents, slot_lists=slots, language="en"), text

    scenarios = yaml.safe_load((ROOT / "tests/scenarios.yaml").read_text())["scenarios"]
    sentences = [
        sentence
        for name, scenario in scenarios.items()
        if "impossible" not in name
        for sentence in scenario["wordings"]
    ]
    baseline_times_s, times_s = [], []
    for _ in range(8):
        baseline_times_s.append(median(time_call(parse_with_hassil, text) for text in HASSIL_SENTENCES))
        times_s.append(median(time_call(try_parse, text) for text in sentences))
    median_s, baseline_s = median(times_s[1:]), median(baseline_times_s[1:])
    print(
        f"Understanding: {median_s * 1e3:.1f} ms; hassil {baseline_s * 1e3:.1f} ms; ratio {median_s / baseline_s:.2f}"
    )


def measure_startup():
    def time_to_prompt():
        start_s = time.perf_counter()
        chat = pexpect.spawn(sys.executable, ["-m", "nlrobot"], env=os.environ | {"TERM": "xterm"})
        chat.expect("Ctrl-D leave")
        return time.perf_counter() - start_s, chat

    times_s, baseline_times_s = [], []
    for _ in range(9):
        baseline_times_s.append(time_call(subprocess.run, [sys.executable, "-c", "import prompt_toolkit, lark"]))
        elapsed_s, chat = time_to_prompt()
        times_s.append(elapsed_s)
        chat.close(force=True)
    median_s, baseline_s = median(times_s), median(baseline_times_s)
    print(
        f"Start-up: {median_s * 1e3:.0f} ms; the imports {baseline_s * 1e3:.0f} ms; ratio {median_s / baseline_s:.2f}"
    )
    _, chat = time_to_prompt()
    for line in *RULES, "trun left", "forward and take a picture":
        chat.send(f"{line}\r")
    chat.expect("saved")
    print(f"Resident memory of the chat: {psutil.Process(chat.pid).memory_info().rss / 1e6:.0f} MB")
    chat.close(force=True)


def start_driving_session(world):
    session = Session(world)
    for line in *RULES, "pen down", "forward":
        session.tell(line)
    return session


def measure_simulation():
    for world in "room", "maze":
        with start_driving_session(world) as session:
            realtime_factor = 600 / median(time_call(session.wait, 600) for _ in range(3))
        print(f"Simulator, {world}: {realtime_factor:.0f} times real time")


def measure_memory_growth():
    rss_sizes_mb = []
    with start_driving_session("maze") as session:
        for _ in range(10):
            session.wait(3600)
            rss_sizes_mb.append(f"{psutil.Process().memory_info().rss / 1e6:.1f}")
    print(f"Resident MB after each simulated hour: {', '.join(rss_sizes_mb)}")


def measure_reaction():
    with Session() as session:
        session.tell("turn left whenever you see a wall")
        session.tell("forward")
        while not session.tell("wall?").value:
            session.wait(0.05)
        tick_count = 1  # Start at 1 to count the tick in which the reading changed.
        while not session.state()["turned"] and "start" not in str(session.events[-2:]):
            session.wait(0.05)
            tick_count += 1
        session.tell("stop")
        print(f"A rule acts on tick {tick_count}; moving right after stop: {session.state()['moving']}")


def measure_slowest_line():
    def time_line(line):
        with Session() as session:
            return time_call(session.tell, line), line

    parse_line("go")  # Load the grammar before timing.
    lines = [
        (fragment * 1000)[:990].rsplit(" ", 1)[0] + suffix
        for fragment in PATHOLOGICAL_FRAGMENTS
        for suffix in (" beep", " z")
    ]
    elapsed_s, line = max(map(time_line, lines))
    print(f"Slowest of {len(lines)} awkward lines: {elapsed_s:.2f} s ({line[:30]}...)")


def measure_long_scripts():
    def time_script(line_count):
        text = "".join(f"go {n % 9 + 1}.{n} mm and turn left {n % 30 + 1}\n" for n in range(line_count))
        Path(path := os.environ["NLROBOT_HOME"], "long.txt").write_text(text)
        with Session("open") as session:
            return time_call(lambda: (session.tell(f'load "{path}/long.txt"'), session.wait()))

    short_s, long_s = median(time_script(200) for _ in range(3)), time_script(2000)
    print(f"200 lines: {short_s:.2f} s; 2,000 lines: {long_s:.2f} s; ratio {long_s / short_s:.1f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["NLROBOT_HOME"] = home
        benchmarks = (
            measure_parsing,
            measure_startup,
            measure_simulation,
            measure_reaction,
            measure_slowest_line,
            measure_long_scripts,
            measure_memory_growth,
        )
        for benchmark in benchmarks:
            if benchmark.__name__ in sys.argv[1:]:
                benchmark()
            elif not sys.argv[1:]:
                # Run each benchmark in its own process, so that memory freed by one cannot mask growth in the next.
                subprocess.run([sys.executable, __file__, benchmark.__name__], check=True)
