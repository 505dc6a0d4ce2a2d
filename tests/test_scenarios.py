"""End-to-end scenarios: each phrasing is checked by the resulting robot state."""

import math
from itertools import pairwise
from pathlib import Path

import pytest
import yaml

DOCUMENT = yaml.safe_load((Path(__file__).parent / "scenarios.yaml").read_text(encoding="utf-8"))
CASES = [
    pytest.param(scenario, wording, id=f"{name}: {wording}")
    for name, scenario in DOCUMENT["scenarios"].items()
    for wording in scenario["wordings"]
]
TOLERANCES = {"x": 0.015, "y": 0.015, "travelled": 0.015, "heading": 1.5, "turned": 1.5}


def run_scenario(robot, lines, phrasing):
    for line, next_line in zip(lines, [*lines[1:], None], strict=True):
        if line == "*":
            reply = robot.tell(phrasing)
        else:
            robot.do(line)
        if isinstance(line, str) and not isinstance(next_line, int | float):
            robot.wait()
    robot.wait(0.2)
    picture_times = [event["t"] for event in robot.get_events("picture")]
    game = robot["game"] or {"board": []}
    squares = [(r, c, p) for r, row in enumerate(game["board"], 1) for c, p in enumerate(row, 1)]
    strokes = [stroke["points"] for stroke in robot.drawing()]
    xs, ys = zip(*[point for points in strokes for point in points] or [(0, 0)], strict=True)
    return robot.state() | {
        "ink": sum(math.dist(*pair) for points in strokes for pair in pairwise(points)),
        "ink_width": max(xs) - min(xs),
        "ink_height": max(ys) - min(ys),
        "colours": " ".join(sorted({stroke["colour"] for stroke in robot.drawing()})),
        "pitches": len({event["hz"] for event in robot.get_events("beep")}),
        "game": game.get("name"),
        "result": game.get("result"),
        "pieces": sum(piece != "." for _, _, piece in squares),
        "mine": " ".join(f"{r},{c}" for r, c, piece in squares if piece == game["you"]),
        "status": reply.status,
        "value": reply.value,
        "text": reply.text,
        **{key: len(robot[key]) for key in ("rules", "words", "places")},
        "pictures": len(picture_times),
        "pictures_over": picture_times and picture_times[-1] - picture_times[0],
        "rows": len(robot.recording()),
        "beeps": len(robot.get_events("beep")),
        "said": " ".join(event["text"] for event in robot.get_events("say")),
        "left_led": robot["leds"]["left"],
        "right_led": robot["leds"]["right"],
    }


@pytest.mark.parametrize(("scenario", "phrasing"), CASES)
def test_scenario_reaches_expected_state(make_robot, scenario, phrasing):
    world = scenario.get("world", "open")
    robot = make_robot(DOCUMENT["worlds"].get(world, world))
    actual = run_scenario(robot, scenario.get("lines", ["*"]), phrasing)
    for key, expected in ({"status": ["ok", "answer"]} | scenario["expect"]).items():
        if key == "status":
            assert actual[key] in expected, actual["text"]
        elif key == "near":
            assert math.dist((actual["x"], actual["y"]), expected[:2]) <= expected[2]
        elif isinstance(expected, list):
            assert expected[0] <= actual[key] <= expected[1], key
        elif key == "heading":
            assert abs((actual[key] - expected + 180) % 360 - 180) <= TOLERANCES[key]
        elif key in TOLERANCES:
            assert actual[key] == pytest.approx(expected, abs=TOLERANCES[key]), key
        elif key in ("said", "text"):
            assert expected in actual[key].lower()
        else:
            assert actual[key] == expected, key
