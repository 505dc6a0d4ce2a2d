"""Coloured objects in the web UI."""

from playwright.sync_api import expect
from support.browser import drag_pointer, submit_line


def test_ball_is_coloured_and_detected_when_dragged_into_view(page):
    submit_line(page, "put a blue box on your right", "put a blue box")
    submit_line(page, "put a green ball at x 0.3 y 1", "put a green ball")
    expect(page.locator("#map .ball")).to_have_css("fill", "rgb(30, 170, 60)")
    expect(page.locator("#map .box").last).to_have_css("fill", "rgb(30, 70, 230)")
    submit_line(page, "beep when you see something green", "Rule 1")
    expect(page.locator("#senses")).not_to_contain_text("green")
    drag_pointer(page, (0.3, 1), (2.2, 1))
    expect(page.locator("#senses")).to_contain_text("sees green")
