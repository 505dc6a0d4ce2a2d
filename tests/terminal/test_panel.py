"""Tests for variables and recordings in the status panel."""

from prompt_toolkit.utils import get_cwidth

from nlrobot.terminal.tui.status_panel import draw_panel


def render_panel(robot, width=36, height=18):
    styled_rows = draw_panel(robot.monitor.get_view(), (), width, height)
    return ["".join(text for _, text in row) for row in styled_rows]


def test_panel_shows_current_variables(robot):
    assert not any("Values" in row for row in render_panel(robot))
    robot.do("let size be 30 cm", "let score be 0")
    assert any("Values" in row for row in render_panel(robot))
    assert " size = 30 cm  score = 0" in render_panel(robot)
    robot.do("add 3 to score")
    assert " size = 30 cm  score = 3" in render_panel(robot)


def test_recording_shows_sparkline_until_cleared(robot):
    robot.do("let score be 0", "record score", 0.2, "add 7 to score", "record score", 0.2)
    assert " ▁█ score" in render_panel(robot)
    robot.do("let score be 3", "record score", 0.2)
    assert " ▁█▄ score" in render_panel(robot)
    assert any("Values" in row and "3 recorded" in row for row in render_panel(robot))
    robot.do("clear the recording", 0.2)
    assert not any("recorded" in row or "█" in row for row in render_panel(robot))


def test_small_panel_shows_newest_variable_and_rules(robot):
    names = ("size", "score", "gap", "laps", "total", "width", "height", "margin")
    robot.do(*(f"let {name} be 25 cm" for name in names), "beep when you see a wall")
    rows = render_panel(robot, width=34, height=12)
    text = "\n".join(rows)
    assert ("margin = 25 cm" in text, "size =" in text, "→ beep" in text) == (True, False, True)
    assert len(rows) <= 12
    assert max(map(get_cwidth, rows)) <= 34
