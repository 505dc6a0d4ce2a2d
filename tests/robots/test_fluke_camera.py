"""Image capture and colour detection over the Fluke protocol, against the emulator."""

import io
import math
from dataclasses import replace

import pytest
from PIL import Image, ImageColor
from support.emulator import wait_until

from nlrobot.robots.scribbler.emulator import fluke_camera
from nlrobot.robots.scribbler.transport.camera import _CHROMA_RANGES
from nlrobot.robots.scribbler.transport.serial_port import MOTORS, STOP
from nlrobot.session.recording.image_store import MemoryImageStore
from nlrobot.session.scheduling.scheduler import InlineExecutor
from nlrobot.world.colours import OBJECT_COLOURS
from nlrobot.world.io.loader import load_world
from nlrobot.world.scene import Scene
from nlrobot.world.world import Ball

BLOB, SCAN = 95, 138
BALL_BEHIND = Ball((-0.3, 0), "red")  # The Fluke's camera faces backward, so this ball is in its field of view.


def get_ball_pixel(image):
    return image.convert("RGB").getpixel((image.width // 2, round(0.5 * image.height)))


@pytest.mark.parametrize("colour", [None, *OBJECT_COLOURS])
def test_each_colour_matches_only_its_chroma_bounds(colour):
    world = load_world("room")
    balls = (Ball((0.9, 1), colour),) if colour else ()
    boxes = (((0.3, 1.2), (0.6, 1.2), (0.6, 1.5), (0.3, 1.5)),)
    world = replace(world, balls=balls, boxes=boxes, lamps=((0.5, 0.6),))
    scene = Scene(world, (1.5, 1, 0), (), ())
    view = fluke_camera._render_view(scene)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fluke_camera, "_render_view", lambda _: view)
        pixel_counts = {
            name: int.from_bytes(fluke_camera.detect_blob(scene, 1, bytes([0, 255, *bounds]))[:2])
            for name, bounds in _CHROMA_RANGES.items()
        }
    assert [name for name, count in pixel_counts.items() if count >= 5] == ([colour] if colour else []), pixel_counts


@pytest.mark.parametrize(("fluke", "size"), [(1, (256, 192)), (2, (1280, 800))])
def test_wheels_stop_during_image_capture(connect_robot, fluke, size):
    robot, emulator = connect_robot(fluke=fluke, picture_s=0.2 if fluke == 2 else 1.1)
    emulator.set_world(balls=(BALL_BEHIND,))
    robot.do("forward")
    wait_until(lambda: not emulator.is_stopped)
    robot.do("take a picture")
    wait_until(lambda: robot.get_events("picture") and not emulator.is_stopped)
    opcodes = [request[0] for request in emulator.get_packets(MOTORS, STOP, SCAN)]
    assert opcodes[-4:] == [MOTORS, STOP, SCAN, MOTORS]
    with Image.open(robot.get_events("picture")[0]["path"]) as image:
        assert image.size == size
        assert math.dist(get_ball_pixel(image), ImageColor.getrgb(OBJECT_COLOURS["red"])) < 40
    assert ["looks behind me" in event["text"] for event in robot.get_events("warning")] == [True]


def test_direct_capture_works_and_close_completes_pending_capture(connect_robot):
    robot, emulator = connect_robot(fluke=1, picture_s=0.2)
    emulator.set_world(balls=(BALL_BEHIND,))
    assert get_ball_pixel(Image.open(io.BytesIO(robot.controls.start_direct_control().take_picture())))[0] > 180
    robot, _ = connect_robot(fluke=1, picture_s=0.2)
    robot.do("take a picture")
    robot.close()
    assert len(robot.get_events("picture")) == 1


def test_leased_robot_image_is_not_sent_to_worker():
    events = []
    image_store = MemoryImageStore(InlineExecutor(), None, lambda event_type, **_: events.append(event_type))
    image_store.add(lambda: b"png", is_rendered=False)
    image_store.close()
    assert (events, image_store.images) == (["picture"], {1: b"png"})


def test_corrupt_or_truncated_image_emits_error(connect_robot):
    robot, emulator = connect_robot(fluke=1, picture_s=0)
    emulator.corrupt_reply = lambda reply: reply.replace(b"\xff\xd8", b"??") if len(reply) > 99 else reply
    robot.do("take a picture")
    wait_until(lambda: robot.get_events("error"))
    assert ("garbled" in robot.get_events("error")[0]["text"], robot.get_events("link")) == (True, [])
    emulator.corrupt_reply = lambda reply: reply[:-50] if b"\xff\xd9" in reply else reply
    robot.do("take a picture")
    wait_until(lambda: robot.get_events("error")[1:] and robot.get_events("link"))
    assert not robot.get_events("picture")


def test_rear_facing_camera_answers_queries_but_cannot_steer(connect_robot):
    robot, emulator = connect_robot(fluke=1, fluke_version="2.6.2", blob_s=0)
    emulator.set_world(balls=(BALL_BEHIND,))
    robot.do("what do you see?")
    robot.monitor.get_view()
    assert not emulator.get_packets(BLOB)
    assert robot.do("do you see something red?").text == "Yes. I see something red behind me."
    assert "--forward fluke" in robot.tell("follow the red ball").text
    assert "firmware 2.7.8" in robot.tell("take a picture").text


def test_forward_facing_camera_finds_ball(connect_robot):
    robot, emulator = connect_robot("fluke", blob_s=0.05)
    emulator.set_world(balls=(ball := Ball((-0.42, -0.14), "green"),))
    assert robot.do("is there something green on your left?").value is True
    robot.do("find the green ball", None)
    assert 0.14 < math.dist(emulator.final_odometry[:2], ball.position) < 0.36
    assert (robot.get_events("say"), emulator.final_odometry.collisions) == ([], 0)


def test_camera_timeout_reports_unchecked_colours(connect_robot, monkeypatch):
    monkeypatch.setattr("nlrobot.session.dispatch.request_dispatcher._SENSOR_TIMEOUT_S", 1.5)
    robot, _ = connect_robot(fluke=1, blob_s=0.3)
    reply = robot.do("what colours do you see?").text
    assert ("I see nothing" in reply, "too slow to look for" in reply) == (True, True)
    assert [reply.count(colour) for colour in OBJECT_COLOURS] == [1] * len(OBJECT_COLOURS)
