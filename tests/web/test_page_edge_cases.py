"""Web UI edge cases: double clicks, small viewports, undo and accessibility."""

import os
import re
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.browser import (
    click_button,
    download_text,
    drag_pointer,
    expect_chat_text,
    get_session,
    join_class,
    submit_line,
    to_screen_point,
    upload_file,
)

from nlrobot.session.execution.game_controller import GameController

FIVE_RULES = (
    "Beep when it is dark. Stop when you see a line. Blink when you see a light. "
    "Turn left whenever you see a wall to your right. "
    "Turn right whenever you see a wall to your left."
)


def get_world(service):
    return get_session(service).monitor.get_view().scene.world


def test_downloaded_world_matches_displayed_world(service, page):
    drag_pointer(page, (1.5, 1), (2, 0.6))
    submit_line(page, "put yourself at x 2 y 0.6 facing 30 degrees and put a box in front of you", "a box")
    initial_world, text = get_world(service), download_text(page, "Download this world")
    submit_line(page, "put a lamp at x 1 y 1", "put a lamp there")
    upload_file(page, "Open a world file", text.encode(), "room.yaml")
    expect(page.locator("#map .lamp")).to_have_count(0)
    expect(page.locator("#place")).to_contain_text(re.compile(r"x 2.00\s+y 0.60\s+30°"))
    assert get_world(service).walls == ()
    assert [*sum(get_world(service).boxes[-1], ())] == pytest.approx([*sum(initial_world.boxes[-1], ())])
    click_button(page, "Put it back")
    expect(page.locator("#map .lamp")).to_have_count(1)


def test_erase_removes_clicked_object_and_supports_undo_redo(service, page):
    submit_line(page, "put a box from x 0.2 y 0.2 to x 0.8 y 0.8. Put a box from x 0.1 y 0.1 to x 0.4 y 0.4")
    submit_line(page, "put a line from x 1 y 0.3 to x 1.5 y 0.3. Put a line from x 1.5 y 0.3 to x 2 y 0.5")
    submit_line(page, "beep when it is dark", "Rule 1")
    expect(page.locator("#map .line")).to_have_count(2)
    page.get_by_role("radio", name="Erase").check()
    page.mouse.dblclick(*to_screen_point(page, (0.3, 0.3)))
    expect(page.locator("#map .box")).to_have_count(3)
    click_button(page, "Undo a change to the map")
    expect(page.locator("#map .box")).to_have_count(4)
    drag_pointer(page, (0.3, 0.5))
    expect(page.locator("#map .box")).to_have_count(3)
    assert get_world(service).boxes[-1][0] == (0.1, 0.1)
    click_button(page, "Undo a change to the rules")
    expect(page.locator("#rules li")).to_have_count(0)
    click_button(page, "Redo a change to the rules")
    expect(page.locator("#rules li")).to_have_count(1)
    click_button(page, "Undo a change to the map")
    expect(page.locator("#map .box")).to_have_count(4)
    click_button(page, "Redo a change to the map")
    expect(page.locator("#map .box")).to_have_count(3)
    expect(page.locator("#log .spare")).to_have_count(0)


def test_back_to_start_handles_blocked_start_position(page):
    page.select_option("#speed", "8")
    submit_line(page, "go forward 60 cm", "Done")
    submit_line(page, "put a box from x 1.4 y 0.9 to x 1.6 y 1.1")
    expect(page.locator("#map .box")).to_have_count(3)
    click_button(page, "Back to start")
    expect_chat_text(page, "I am there now")


def test_double_click_triggers_one_action(service, page):
    submit_line(page, FIVE_RULES, "Rule 5")
    page.get_by_role("button", name="Delete rule 5").dblclick(delay=80)
    submit_line(page, "play rock paper scissors, best of five")
    page.get_by_role("button", name="paper", exact=True).dblclick(delay=80)
    expect(page.locator("#best-of")).to_contain_text("Best of 5")
    expect(page.locator("#score")).to_contain_text("drawn 0")
    submit_line(page, "what is 6 times 7?", "42")
    assert len(get_session(service).state()["game"]["throws"]) == 1
    submit_line(page, "play connect four with a friend")
    page.get_by_role("button", name="column 4, row 1").dblclick(delay=80)
    submit_line(page, "whose turn is it?", "O to play")
    expect(page.locator("#board :is(.X, .O)")).to_have_count(1)
    expect(page.locator("#rules li")).to_have_count(4)


def test_clicks_during_search_are_discarded(page, monkeypatch):
    original_choose_move, release_search = GameController._choose_move, threading.Event()
    monkeypatch.setattr(
        GameController, "_choose_move", lambda *args: release_search.wait(30) and original_choose_move(*args)
    )
    submit_line(page, "play connect four on easy")
    page.get_by_role("button", name="column 1, row 1").click()
    expect(page.locator("#standing")).to_have_text("I'm thinking…")
    for column in 2, 3, 4:
        page.get_by_role("button", name=f"column {column}, row 1").click()
    release_search.set()
    expect(page.locator("#standing")).to_contain_text("Your move")
    expect(page.locator("#log .typed")).to_have_count(2)


def test_training_and_tournaments_show_progress_and_results(page, monkeypatch):
    original_run_training, release_training = GameController._run_training, threading.Event()

    def pause_training(controller, request, job):
        job.report_progress(0.5)
        return release_training.wait(30) and original_run_training(controller, request, job)

    monkeypatch.setattr(GameController, "_run_training", pause_training)
    click_button(page, "Train MENACE")
    expect(page.locator("#contest progress")).to_have_js_property("value", 0.5)
    release_training.set()
    expect_chat_text(page, "I've played 500 games")
    submit_line(page, "run a tic tac toe tournament with 2 games each")
    expect(page.locator("#log img")).to_be_in_viewport(ratio=0.95)
    submit_line(page, "beep", "I'll beep")
    expect(page.locator("#log > *").last).to_be_in_viewport()
    click_button(page, "Enlarge the picture")
    assert page.locator("#large img").bounding_box()["width"] > 700
    click_button(page, "Close")
    click_button(page, "Show every pair")
    expect(page.locator("#large td").last).to_be_in_viewport(ratio=1)


def test_script_tab_highlights_current_line_and_error(service, page):
    page.get_by_role("radio", name="Script").check()
    page.fill("#source", "let n be 0\nwait until I press space\nsay 1 / n")
    click_button(page, "Run")
    expect(page.locator("#running")).to_have_text("Running line 2…")
    expect(page.locator("#marks .running")).to_have_text("wait until I press space")
    submit_line(page, "press space")
    expect(page.locator("#marks mark")).to_have_text("say 1 / n")
    expect(page.locator("#problems")).to_contain_text("Line 3")
    page.fill("#source", "beep\ngo forward")
    click_button(page, "Run")
    expect_chat_text(page, "Your script has ended")
    assert not get_session(service).state()["moving"]


def test_history_navigation_preserves_draft(page):
    submit_line(page, "beep")
    page.fill("#line", "go forw")
    for key, text in ("ArrowDown", "go forw"), ("ArrowUp", "beep"), ("ArrowDown", "go forw"):
        page.press("#line", key)
        expect(page.locator("#line")).to_have_value(text)


@pytest.mark.parametrize("size", [(390, 720), (768, 1024), (1280, 800)])
def test_map_rules_and_chat_fit_viewport(service, open_page, size):
    page = open_page(f"{service.address}/?token={service.classroom.auth.teacher_token}", size=size, has_touch=True)
    submit_line(page, f"{FIVE_RULES} Beep when you are stuck. Beep every 99 seconds. Beep when you win.", "Rule 8")
    for selector in "#map", "#line", "#rules li:first-child", "#more-rules", "#stop":
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)
    submit_line(page, "play connect four")
    for selector in "#board", "#log", "#line":
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
    page.set_viewport_size({"width": 700, "height": 1100})
    expect(page.locator("#log > *").last).to_be_in_viewport(ratio=0.9)


@pytest.mark.skipif("NLROBOT_TEST_AXE" not in os.environ, reason="set it to the path of axe.min.js")
@pytest.mark.parametrize(("scheme", "size"), [("light", (1366, 768)), ("dark", (390, 720))])
def test_axe_reports_no_serious_violations(service, open_page, scheme, size):
    def assert_accessible(page):
        page.evaluate(Path(os.environ["NLROBOT_TEST_AXE"]).read_text(encoding="utf-8"))
        violations = page.evaluate("axe.run()")["violations"]
        serious_violations = [violation for violation in violations if violation["impact"] in ("serious", "critical")]
        assert not [(violation["id"], node["html"]) for violation in serious_violations for node in violation["nodes"]]

    context_options = {"size": size, "color_scheme": scheme, "reduced_motion": "reduce"}
    service.classroom.join_address = service.address
    page = open_page(service.address, **context_options)
    expect(page.locator("#join")).to_be_visible()
    assert_accessible(page)
    join_class(page, service, "Ada")
    submit_line(page, f"{FIVE_RULES} Take a picture. Play tic tac toe", "Rule 5")
    submit_line(page, "show me my rules in python", "Here it is")
    for _ in range(3):
        submit_line(page, "flibble")
    for tab in "Games", "Script", "Plot", "Python":
        page.get_by_role("radio", name=tab).check()
        assert_accessible(page)
    teacher = open_page(
        f"{service.address}/teacher.html?token={service.classroom.auth.teacher_token}", **context_options
    )
    expect(teacher.locator("#robots .stuck")).to_be_visible()
    assert_accessible(teacher)
    teacher.get_by_role("button", name="Ada").click()
    expect(teacher.locator("#their-chat")).to_contain_text("flibble")
    assert_accessible(teacher)
