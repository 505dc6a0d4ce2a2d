"""Tests for the live map on consoles without Braille support."""

from types import SimpleNamespace

import pytest

from nlrobot.terminal.tui import ascii_glyphs
from nlrobot.terminal.tui.live_map import draw_map


@pytest.mark.parametrize(
    ("platform", "encoding", "environment", "expected"),
    [
        ("linux", "utf-8", {"TERM": "xterm"}, True),
        ("linux", "utf-8", {"TERM": "linux"}, False),
        ("linux", "latin-1", {}, False),
        ("win32", "utf-8", {}, False),
        ("win32", "utf-8", {"WT_SESSION": "1"}, True),
        ("win32", "utf-8", {"NLROBOT_MAP": "Braille"}, True),
        ("darwin", "utf-8", {"NLROBOT_MAP": "ascii"}, False),
    ],
)
def test_braille_support_detection(monkeypatch, platform, encoding, environment, expected):
    fake_sys = SimpleNamespace(platform=platform, stdout=SimpleNamespace(encoding=encoding))
    monkeypatch.setattr(ascii_glyphs, "sys", fake_sys)
    monkeypatch.setattr(ascii_glyphs, "os", SimpleNamespace(environ=environment))
    assert ascii_glyphs.has_braille() is expected


def test_map_is_ascii_without_braille(make_robot, monkeypatch):
    monkeypatch.setenv("NLROBOT_MAP", "ascii")
    robot = make_robot("lamp")
    robot.do("put a ball at x 0.3 y 1.7", "face north-east", "go 50 cm", "face north", None)
    rows = ["".join(text for _, text in row) for row in draw_map(robot.monitor.get_view().scene, [], {}, 60, 20)]
    assert {*"".join(rows)} >= {*"-|/^*o"}
    assert all(row.isascii() and len(row) == 60 for row in rows)
