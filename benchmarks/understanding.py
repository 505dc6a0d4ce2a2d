"""Grade sentences by the simulated robot's behaviour: python benchmarks/understanding.py FILE...

Each FILE is a YAML list of trials, in the format that `benchmarks/sentences/README.md` describes.
"""

import argparse
import json
import math
import os
import re
import tempfile
from collections import Counter
from pathlib import Path

import yaml

from nlrobot import Session

WORLDS = {
    "open": {"size": "endless"},
    "dark": {"size": "endless", "dark": True},
    "wall": {"size": [8, 8], "robot": {"at": [7.76, 4]}},
    "tapes": {"size": [8, 8], "lines": [[[x, 3], [x, 5]] for x in (4.5, 5, 5.5)]},
}
COUNTED_KEYS = ("beep", "picture", "say", "rule", "word")
DECLINED_STATUSES = ("refused", "question")


def parse_expected(spec):
    while group := re.search(r"(\d+)\*\(([^()]*)\)", spec):
        spec = spec.replace(group[0], f"{group[2]} " * int(group[1]), 1)
    x = y = heading = travelled = 0.0
    for direction, magnitude in re.findall(r"\b([FBLR])([\d.]+)", spec):
        if direction in "LR":
            heading += float(magnitude) * (1 if direction == "L" else -1)
        else:
            distance_m = float(magnitude) / 100 * (1 if direction == "F" else -1)
            x += distance_m * math.cos(math.radians(heading))
            y += distance_m * math.sin(math.radians(heading))
            travelled += abs(distance_m)
    words = spec.split()
    counts = {name: words.count(name) for name in COUNTED_KEYS}
    odometry = {"x": x, "y": y, "heading": heading, "travelled": travelled}
    return counts | {"on": "on" in words, "cruise": "cruise" in words} | odometry


def run_trial(trial, accept_suggestion=False):
    """Run `trial`, and return the reply to its sentence and the outcome of all its lines."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["NLROBOT_HOME"] = home
        world_path = Path(home, "world.yaml")
        world_path.write_text(json.dumps(WORLDS[trial.get("world", "open")]))
        with Session(world_path) as session:
            initial_state = session.state()
            for line in trial.get("before", []):
                send_line(session, line)
            reply = send_line(session, trial["say"])
            if accept_suggestion and reply.status in DECLINED_STATUSES and reply.suggestions:
                reply = send_line(session, "yes")
            for line in trial.get("after", []):
                send_line(session, line)
            session.wait(3)
            final_state, event_counts = session.state(), Counter(entry["event"] for entry in session.events)
            prohibition_count = len(session.monitor.get_view().prohibitions)
            spoken_text = " ".join(entry["text"] for entry in session.events if entry["event"] == "say")
            row_count = len(session.recording())
    return reply, {
        **{name: event_counts[name] for name in COUNTED_KEYS[:3]},
        **{name: final_state[name] - initial_state[name] for name in ("x", "y", "heading", "travelled")},
        "rule": len(final_state["rules"]) + prohibition_count,
        "word": len(final_state["words"]) + len(final_state["places"]),
        "on": any(final_state["leds"].values()),
        "cruise": final_state["moving"],
        "figures": [float(entry) for entry in re.findall(r"-?\d+(?:\.\d+)?", spoken_text)],
        "answer": reply.value,
        "values": final_state["values"],
        "recorded": row_count > 0,
    }


def send_line(session, line):
    reply = session.tell(line)
    try:
        session.wait()
    except TimeoutError:
        session.tell("stop")
    return reply


def compare_fields(actual, expected):
    def is_mismatch(name):
        if isinstance(expected[name], list):
            lower_bound, upper_bound = expected[name]
            return not lower_bound - 0.015 <= actual[name] <= upper_bound + 0.015
        if name == "heading":
            return abs((actual[name] - expected[name] + 180) % 360 - 180) > 1.5
        return abs(actual[name] - expected[name]) > 0.015

    ignored_fields = ("x", "y", "heading", "travelled") if expected["cruise"] else ()
    return {name: round(actual[name], 2) for name in expected if name not in ignored_fields and is_mismatch(name)}


def find_mismatches(actual, trial):
    expected = parse_expected(trial["does"])
    if "within" in trial:
        expected = {name: expected[name] for name in (*COUNTED_KEYS, "on", "cruise")} | trial["within"]
    if trial.get("recorded"):
        expected = {name: expected[name] for name in expected if name != "rule"} | {"recorded": True}
    if "figures" in trial:
        del expected["say"]  # Skip the "say" count, because "figures" already checks the speech output.
    mismatches = compare_fields(actual, expected)
    if trial.get("figures", actual["figures"]) != actual["figures"]:
        mismatches["figures"] = actual["figures"]
    for name, expected_value in trial.get("values", {}).items():
        if not math.isclose(actual["values"].get(name, math.nan), expected_value, abs_tol=0.015):
            mismatches[name] = actual["values"].get(name)
    answer = actual["answer"] if isinstance(actual["answer"], int | float) else math.nan
    if "answer" in trial and not math.isclose(answer, trial["answer"], abs_tol=0.06):
        mismatches["answer"] = actual["answer"]
    return mismatches


def grade_trial(trial):
    """Return the grade of `trial`, the reply, and the mismatched fields."""
    reply, actual = run_trial(trial)
    if not (mismatches := find_mismatches(actual, trial)):
        return "declined, rightly" if reply.status in DECLINED_STATUSES else "right", reply, {}
    if reply.status not in DECLINED_STATUSES:
        return "wrong", reply, mismatches
    is_recovered = reply.suggestions and not find_mismatches(run_trial(trial, accept_suggestion=True)[1], trial)
    return "right after yes" if is_recovered else "missed", reply, {}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--show", action="store_true", help="list what was not right at once")
    options = parser.parse_args()
    for path in options.files:
        counts = Counter()
        for trial in yaml.safe_load(path.read_text(encoding="utf-8")):
            result, reply, mismatches = grade_trial(trial)
            counts[result] += 1
            if options.show and result not in ("right", "declined, rightly"):
                print(f"{result}: {trial['say']!r} [{trial['does']}] {mismatches or ''} {str(reply)!r}")
        accepted_count = counts["right"] + counts["wrong"]
        print(f"{path.name}: {counts.total()} trials;", dict(counts.most_common()), end="; ")
        print(f"{counts['wrong'] / accepted_count:.1%} of what it accepted was wrong")


if __name__ == "__main__":
    main()
