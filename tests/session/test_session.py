"""Commands, queries, events and timing, through the public `Session` API."""

import json
import threading
from functools import partial

import pytest
from PIL import Image

from nlrobot import Session
from nlrobot.robots.simulator.simulator import Simulator


def test_distances_and_angles_are_exact(robot):
    robot.do("go forward 33.3 cm slowly, turn left 17 degrees, back up 1 inch", None)
    assert (robot["travelled"], robot["turned"]) == pytest.approx((0.3584, 17), abs=1e-6)


def test_new_motion_replaces_active_motion_and_reports_it(robot):
    reply = robot.do("go forward 1 m", 1, "back up 15 cm", None)
    assert 'replaces "go forward 1 metre"' in reply.text
    assert robot["x"] == pytest.approx(0)


def test_beep_does_not_replace_motion(robot):
    robot.do("go forward 30 cm", "beep", None)
    assert (robot["x"], robot.get_events("beep")[0]["t"]) == (pytest.approx(0.3), 0)


def test_then_queues_commands_and_queries(robot):
    robot.do("go forward 30 cm", "then turn left", "after that, where are you?", None)
    assert "x = 0.30 m, y = 0.00 m, facing north" in robot.get_events("reply")[-1]["text"]


def test_query_waits_for_preceding_motion_in_line(make_robot):
    robot = make_robot("room")
    robot.do("Go forward 1.3 m. Do you see a wall?", None)
    assert robot.get_events("reply")[-1]["value"] is True


def test_stop_suspends_queue_and_carry_on_resumes_it(robot):
    robot.do("go forward 30 cm", "then turn left", 1, "stop")
    assert not robot["moving"]
    robot.wait(3)
    assert (robot["x"], robot["heading"]) == pytest.approx((0.15, 0))
    robot.do("carry on", None)
    assert (robot["x"], robot["heading"]) == pytest.approx((0.3, 90))


def test_new_motion_clears_queue(robot):
    robot.do("go forward 30 cm", "then beep")
    assert "dropped" in robot.do("turn left", None).text
    assert not robot.get_events("beep")


@pytest.mark.parametrize("release_line", ["carry on", "go forward 1 cm", "back up when you are stuck"])
def test_stop_blocks_rule_motion_until_released(robot, release_line):
    robot.do("turn left whenever it is dark", "stop", "make it dark", 1, "beep", 1)
    assert robot["turned"] == 0
    robot.do(release_line, 1)
    assert robot["turned"] > 0


def test_keep_going_resumes_in_same_direction(robot):
    robot.do("back up", 1, "stop", "keep going", 1)
    assert robot["x"] == pytest.approx(-0.3)


def test_negation_cancels_only_named_action(robot):
    robot.do("forward", "keep beeping", 1, "stop beeping")
    beep_count = len(robot.get_events("beep"))
    robot.do("don't turn left", 1)
    assert (len(robot.get_events("beep")), robot["moving"]) == (beep_count, True)
    robot.do("don't go forward")
    assert not robot["moving"]


def test_if_step_is_evaluated_once(robot):
    robot.do("go forward 20 cm, then if it is dark turn left, otherwise turn right, then beep", None)
    assert (robot["heading"], robot["rules"], len(robot.get_events("beep"))) == (-90, [], 1)


def test_until_ends_drive_and_concurrent_beeps(make_robot):
    robot = make_robot("room")
    robot.do("go forward and beep until you see a wall", None)
    assert (robot["moving"], robot["collisions"], robot["x"] > 2.7) == (False, 0, True)


def test_timed_led_turns_off(robot):
    robot.do("turn on the centre light for 2 seconds", 1)
    assert robot["leds"] == {"left": False, "centre": True, "right": False}
    robot.wait()
    assert (robot["t"], robot["leds"]["centre"]) == (2, False)


@pytest.mark.parametrize(
    ("setup_line", "question", "expected"),
    [
        ("put a wall behind you", "is there anything behind you?", True),
        ("put a wall behind you", "do you see a wall?", False),
        ("put a box on your right", "is there a wall on your right?", True),
        ("put a box on your right", "is there a wall on your left?", False),
        ("put a lamp to your left", "do you see a light on your left?", True),
        ("make it dark", "is it bright?", False),
        ("make it dark", "can you see a light?", False),
        ("switch to the track", "are you on a line?", True),
        ("beep", "line?", False),
        ("beep", "are you stuck?", False),
        ("beep", "is your battery low?", False),
        ("beep", "battery?", pytest.approx(8, abs=0.05)),
        ("turn right", "which way are you facing?", -90),
        ("back up 40 cm", "how far have you gone?", 0.4),
        ("left light on", "is your left light on?", True),
        ("pen down", "is your pen up?", False),
    ],
)
def test_query_uses_current_sensor_reading(robot, setup_line, question, expected):
    reply = robot.do(setup_line, None, question)
    assert (reply.status, reply.value) == ("answer", expected)
    assert reply.text.startswith({True: "Yes", False: "No"}[expected] if isinstance(expected, bool) else "")


def test_world_reset_preserves_rules(make_robot):
    robot = make_robot("room")
    robot.do("beep at walls", "forward", 1, "make it dark", "put a wall in front of you")
    robot.do("reset the world", 1)
    assert (robot["x"], robot["moving"], len(robot["rules"])) == (1.5, False, 1)
    assert robot.do("is it dark or is there a wall?").value is False


def test_out_of_bounds_object_rejects_entire_line(make_robot):
    robot = make_robot("room")
    assert robot.tell("Make it dark. Put a wall 5 m ahead.").status == "refused"
    assert robot.do("is it dark?").value is False


def test_picture_renders_forward_view(robot):
    robot.do("take a picture", "put a box in front of you", "take a picture")
    centre_pixels = []
    for event in robot.get_events("picture"):
        with Image.open(event["path"]) as picture:
            centre_pixels.append(picture.getpixel((320, 150)))
    (sky_red, _, sky_blue), (box_red, _, box_blue) = centre_pixels
    assert sky_blue > sky_red
    assert box_red > box_blue


def test_pictures_from_two_sessions_get_different_names(make_robot):
    robots = make_robot(), make_robot()
    for robot in robots:
        robot.do("take a picture")
    assert len({robot.get_events("picture")[0]["path"] for robot in robots}) == 2


def test_picture_save_failure_is_reported(robot, tmp_path):
    (tmp_path / "home").write_text("in the way")
    robot.do("take a picture")
    assert "can't save a picture" in robot.get_events("error")[0]["text"]


def test_events_start_with_reply_and_end_with_state():
    with Session("open") as session:
        session.tell('say "hi", beep for 1 second at 440 Hz and go forward')
        session.wait(2)
    assert [event["event"] for event in session.events] == ["reply", "say", "beep", "end"]
    assert session.events[2] == {"event": "beep", "t": 0, "seconds": 1, "hz": 440}
    assert session.events[-1] == {"event": "end", **session.state()}
    assert json.loads(json.dumps(session.events))[-1]["moving"] is False
    assert session.tell("forward").status == "refused"


def test_motors_stop_when_exception_exits_session():
    def fail_while_moving():
        with session:
            session.tell("forward")
            raise KeyError

    session = Session()
    with pytest.raises(KeyError):
        fail_while_moving()
    assert not session.state()["moving"]


@pytest.mark.realtime
def test_motors_stop_when_clock_thread_fails(monkeypatch):
    session_ended = threading.Event()
    with Session(realtime=True) as session:
        session.monitor.add_listener(lambda event: event["event"] == "end" and session_ended.set())
        session.tell("forward")
        monkeypatch.setattr(Simulator, "advance", None)
        assert session_ended.wait(10)
    assert [event["event"] for event in session.events[-2:]] == ["error", "end"]
    assert not session.state()["moving"]


def test_event_history_is_bounded(robot):
    for _ in range(13):
        robot.do('say "a" 1000 times', None)
    assert 10_000 <= len(robot.events) <= 12_000


def test_wait_times_out_after_one_hour(robot):
    robot.do("wait until it is dark")
    with pytest.raises(TimeoutError):
        robot.wait()
    assert robot["t"] == pytest.approx(3600, abs=0.1)


def test_sub_tick_waits_accumulate(robot):
    for _ in range(100):
        robot.wait(0.01)
    assert robot["t"] == 1


def test_run_is_deterministic_per_seed(make_robot):
    final_states = []
    for seed in 1, 1, 2:
        robot = make_robot("room", seed=seed, noise=True)
        robot.do("turn left at walls", "move for 15 seconds", None)
        final_states.append(robot.state())
    assert final_states[0] == final_states[1] != final_states[2]


@pytest.mark.parametrize("fragment", ["go, ", "left ", "a ", "(", "x2:", "if wall ", "beep when dark ", "9"])
def test_maximum_length_line_gets_reply(robot, fragment):
    line = (fragment * 1000)[:995] + " beep"
    assert "too long" not in robot.tell(line).text[:25]
    assert "limit is 1,000 characters" in robot.tell(f"{line}!").text


@pytest.mark.realtime
def test_signal_inside_condition_wait_is_not_masked(monkeypatch):
    def release_and_interrupt(condition, timeout):
        condition.release()
        raise KeyboardInterrupt

    with Session(realtime=True) as session:
        monkeypatch.setattr(session.lock, "wait", partial(release_and_interrupt, session.lock))
        with pytest.raises(KeyboardInterrupt):
            session.wait(5)
