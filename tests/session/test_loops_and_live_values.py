"""Pre-test loops, continuous wheel speeds, recording rates, transient values, and script layout."""

from pathlib import Path

import pytest
from support.equivalence import run_english, run_python, translate
from support.sessions import ScriptedSession

from nlrobot.language.pipeline import parse_line
from nlrobot.language.rendering.actions import format_action
from nlrobot.session.policy import SessionPolicy

SIDESTEP = "turn left, go forward 40 cm and turn right"
CROSSED_WIRES = "set the left motor to the right light sensor and the right motor to the left light sensor"


@pytest.fixture
def robot():
    with ScriptedSession("open") as session:
        yield session


def parse_statements(text):
    return [located.statement for located in parse_line(text)]


def get_final_pose(*lines, world="open"):
    with ScriptedSession(world) as session:
        session.do(*lines)
        return session["x"], session["y"], session["heading"]


def get_speech(session):
    return [event["text"] for event in session.get_events("say")]


def get_row_count(session):
    text = session.do("show the recording").text
    return int(text.split()[2]) if text.startswith("I have ") else 0


@pytest.mark.parametrize(
    ("loop", "offset_m"),
    [
        (f"repeat until the way is clear: {SIDESTEP}", 0.4),
        (f"repeat while you see a wall: {SIDESTEP}", 0.4),
        (f"do this until the way is clear:\n    {SIDESTEP}", 0.4),
        (f"repeat until you see a wall: {SIDESTEP}", 0),
        (f"({SIDESTEP}) until the way is clear", 0),
        (f"keep doing {SIDESTEP} until the way is clear", 0),
        (f"keep doing this until the way is clear:\n    {SIDESTEP}", 0),
        (f"{SIDESTEP}, and keep doing that until the way is clear", 0),
    ],
)
def test_only_a_repeat_heading_completes_its_iteration(robot, loop, offset_m):
    robot.do("put a wall from x 0.5 y -0.15 to x 0.5 y 0.15", "go forward until you see a wall", None, loop, None)
    assert robot["y"] == pytest.approx(offset_m, abs=0.01)
    assert not offset_m or robot["heading"] == pytest.approx(0, abs=1)


def test_pretest_loop_completes_iteration_after_timer(robot):
    robot.do("repeat until 1 second has passed: go forward 30 cm and beep", None)
    assert (robot["x"], len(robot.get_events("beep"))) == (pytest.approx(0.3, abs=0.005), 1)


def test_pretest_loop_remembers_key_press(robot):
    robot.do("repeat until I press space: go forward 30 cm", 1, "press space", 10)
    assert robot["x"] == pytest.approx(0.3, abs=0.005)


def test_pretest_loop_counts_occurrences_within_iterations(robot):
    robot.do(*(f"put a line from x {x} y -1 to x {x} y 1" for x in (0.25, 0.4)))
    robot.do("repeat until you see a line twice: go forward 60 cm", 20)
    assert robot["x"] == pytest.approx(0.6, abs=0.005)


def test_pretest_loop_continues_past_stalled_motion():
    with ScriptedSession("room") as session:
        session.do('(repeat until you are stuck: go 10 cm and beep), then say "done"', None)
        assert get_speech(session) == ["done"]


def test_conditional_stop_exits_pretest_loop(robot):
    robot.do("repeat until it is dark:\n    go forward 10 cm\n    if your x position is more than 25 cm, stop", 20)
    assert robot["x"] == pytest.approx(0.3, abs=0.005)


def test_why_names_the_condition_that_ended_a_pretest_loop(robot):
    robot.do("(repeat until your x position is more than 15 cm: go forward 10 cm), then turn left", None)
    assert "x position was 20 cm" in robot.do("why did you turn left?").text


@pytest.mark.parametrize(
    "lines",
    [
        [CROSSED_WIRES],
        ["set the left motor to the right light sensor", "set the right motor to the left light sensor"],
        ["motors the right light sensor, the left light sensor"],
        [f"to seek, {CROSSED_WIRES}", "seek"],
        [f"({CROSSED_WIRES}) until 5 minutes have passed"],
    ],
)
def test_open_ended_wheel_speed_follows_its_reading(lines):
    continuous = "keep running your left wheel at the right light sensor and your right wheel at the left light sensor"
    assert get_final_pose(*lines, 20, world="lamp") == pytest.approx(get_final_pose(continuous, 20, world="lamp"))


@pytest.mark.parametrize(
    "line",
    [
        "fix both wheels at the brightness",
        "run both wheels at the brightness for 2 seconds",
        "set the left motor to 50%",
        "run both wheels at the speed of your left wheel + 10%",
        "run both wheels at a random speed",
    ],
)
def test_other_wheel_speeds_are_evaluated_once(line):
    (command,) = parse_statements(line)
    assert command.action.is_continuous is False
    assert parse_statements(format_action(command.action)) == [command]


@pytest.mark.parametrize(
    ("line", "row_count"),
    [
        ("record the brightness while you go forward for 3.1 seconds", 12),
        ("go forward for 3.1 seconds while recording your heading and the brightness", 12),
        ("keep recording the brightness while you turn left for 3.1 seconds", 12),
        ("record the brightness while you wait 3.1 seconds", 12),
        ("record the brightness while you go forward until 3.1 seconds have passed", 12),
        ("record the brightness every second while you go forward for 3.1 seconds", 3),
        ("record the brightness twice a second while you wait 3.1 seconds", 6),
        ("record the brightness 5 times while you go forward for 3.1 seconds", 5),
        ("record the brightness once while you go forward for 3.1 seconds", 1),
    ],
)
def test_recording_lasts_as_long_as_its_action(robot, line, row_count):
    robot.do(line, 6)
    assert get_row_count(robot) == row_count
    (command,) = parse_statements(line)
    assert parse_statements(format_action(command.action)) == [command]
    code = translate(f"{line}\nSave the recording to rows.csv")
    run_python(code)
    assert len(Path("rows.csv").read_text().splitlines()) == 1 + row_count


def test_recording_reply_states_the_rate(robot):
    reply = robot.do("record the brightness while you go forward 1 metre")
    assert reply.text == "I'll record the brightness every 0.25 seconds while I go forward 1 metre."


def test_recording_lasts_while_its_condition_is_true(robot):
    robot.do("let n be 1", "record the brightness while n is 1", 2.1, "let n be 0", 2)
    assert get_row_count(robot) == 8


@pytest.mark.parametrize(
    ("rule", "steps", "speech"),
    [
        ('whenever flag is 1, say "up"', "set flag to 1, then set flag to 0", ["up"]),
        ('whenever flag is 1, say "up"', "repeat 3 times: set flag to 1, then set flag to 0", ["up"] * 3),
        ('whenever flag is 0, say "down"', "set flag to 1, then set flag to 0", ["down"] * 2),
        ("whenever flag is 3, say flag", "repeat 6 times: add 1 to flag", ["3"]),
        ("whenever flag is 3, say flag and set flag to 0", "repeat 7 times: add 1 to flag", ["3"] * 2),
        ('whenever flag is 5, say "up"', "set flag to 1, then set flag to 0", []),
    ],
)
def test_rule_observes_transient_value(rule, steps, speech):
    script = f"let flag be 0\n{rule}\nwait 0.2 seconds\n{steps}\nwait 0.2 seconds"
    assert run_english(script).sounds[1] == run_python(translate(script)).sounds[1] == [(text,) for text in speech]


def test_rule_moves_for_transient_value(robot):
    robot.do("let flag be 0", "whenever flag is 1, turn left 90 degrees", "set flag to 1, then set flag to 0", 3)
    assert robot["heading"] == pytest.approx(90, abs=1)


@pytest.mark.parametrize(
    ("script", "position"),
    [
        ("forward\nturn right\nforward\nturn right\nforward", (0.2, -0.2)),
        ("forward\n\n# twice\nforward\nback up 10 cm", (0.3, 0)),
        ("beep and go backward\nrepeat 2 times:\n    turn left", (-0.2, 0)),
        ("to march on, go forward\nmarch on\nturn left", (0.2, 0)),
        ("forward\nwait 2 seconds\nturn left", (0.3, 0)),
        ("forward\nwait 2 seconds, then turn left", (0.3, 0)),
        ("[0 s] forward\n[2 s] back up 10 cm", (0.2, 0)),
    ],
)
def test_bare_drive_is_one_step_if_next_line_is_a_motion(script, position):
    state = run_english(script).state
    assert (state["x"], state["y"]) == pytest.approx(position, abs=0.02)


@pytest.mark.parametrize(
    "script",
    [
        "go forward 10 cm\n  turn left\ngo forward 10 cm",
        "forward\n  wait 2 seconds\n\t\tturn left\n  back up 10 cm",
        "forward\n    turn left\n    go forward 10 cm",
        "whenever it is dark, beep\n  go forward 10 cm",
        "to hop, go forward 10 cm\n  hop\n  hop",
        "repeat 2 times: go forward 10 cm\n  turn left",
    ],
)
def test_indent_below_complete_order_is_ignored(script):
    unindented = "\n".join(line.strip() for line in script.split("\n"))
    assert run_english(script).state == run_english(unindented).state


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("beep\n  repeat 2 times\n    turn left\nblink", "beep\nrepeat 2 times:\n  turn left\nblink"),
        ("to hop:\n  beep\n    blink\n  beep", "to hop:\n  beep\n  blink\n  beep"),
        ("to hop:\n  if it is dark, beep\n    blink", "to hop:\n  if it is dark, beep\n  blink"),
    ],
)
def test_stray_indent_leaves_blocks_intact(text, expected):
    assert parse_statements(text) == parse_statements(expected)


@pytest.mark.parametrize("line", ["turn angle", "turn angle / 2 + 45"])
def test_turn_by_plain_number_asks_for_side(robot, line):
    robot.do("let angle be 90")
    assert robot.tell(line).text.startswith("Which way should I turn")
    robot.do("right", None)
    assert robot["heading"] == pytest.approx(-90, abs=1)


@pytest.mark.parametrize("expression", ["-2 squared", "(-3) ^ 2", "-2 ^ 2", "-2 cubed", "1 - -2 squared"])
def test_echoed_expression_has_the_same_value(robot, expression):
    answer = robot.do(f"what is {expression}?").text
    assert robot.do(f"what is {answer.rpartition(' is ')[0]}?").text == answer


def test_sum_limit_counts_operands(robot):
    assert robot.do(f"what is {' + '.join('1' * 60)}").text.endswith(" is 60.")
    assert "the limit is 60 terms" in robot.tell(f"what is {' + '.join('1' * 61)}").text


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("go forward 3 spaces", "go forward 3 steps"),
        ("back up a square", "go backward 1 step"),
        ("move left two tiles", "turn left, then go forward 2 steps"),
        ("go up 2 squares and down 1 square", "go north 2 steps, then go south 1 step"),
        ("go up 30 cm", "go north 30 cm"),
        ("take 2 paces down", "go south 2 steps"),
        ("face down", "face south"),
        ("go up one foot", "go forward 1 foot"),
        ("go up to the wall", "go forward until you see a wall"),
        ("drive a square to the left", "drive in a square"),
        ("do a square to the left", "do a square"),
    ],
)
def test_map_words(line, meaning):
    assert parse_statements(line) == parse_statements(meaning)


@pytest.mark.parametrize("line", ["go up and down", "turn up", "look down", "move up 10 degrees left"])
def test_other_uses_of_up_and_down_do_not_move(robot, line):
    assert robot.tell(line).status != "ok"


def test_replay_keeps_the_length_of_a_bare_drive(make_robot):
    first, second = make_robot(policy=SessionPolicy(records_replay=True)), make_robot()
    Path("script.txt").write_text("forward\nturn right\nforward 10 cm\n")
    first.do("load script.txt", None)
    Path("replay.txt").write_text(first.exports.export_replay())
    second.do("load replay.txt", None)
    assert (second["x"], second["y"]) == pytest.approx((0.2, -0.1), abs=0.005)
