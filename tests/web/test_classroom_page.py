"""Sign-in, workspace restoration and the teacher's page, in headless Chromium."""

import json
import re
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect
from support.browser import (
    click_button,
    download_text,
    expect_chat_text,
    join_class,
    open_pupil_page,
    submit_line,
    upload_file,
)
from support.servers import InProcessServer

V1_LOCAL_STORAGE = {
    "work": {
        "format": 1,
        "script": "# nlrobot rules, format 1.\nTo hop, beep.\nWhenever it is dark, hop.\n",
        "world": "size: [2, 2]",
        "name": "hall",
    },
    "editor": {"format": 1, "text": "hop twice"},
    "history": {"format": 1, "lines": ["an old line"]},
    "name": "Ada",
}


@pytest.fixture
def teacher(service, open_page):
    service.classroom.join_address = service.address
    page = open_page(f"{service.address}/teacher.html?token={service.classroom.auth.teacher_token}")
    page.on("dialog", lambda dialog: dialog.accept())
    expect(page.locator("#code")).to_have_text(service.classroom.auth.join_code)
    return page


def write_script(page, text):
    page.get_by_role("radio", name="Script").check()
    page.fill("#source", text)
    expect(page.locator("#saved")).to_have_text("Saved")


def test_sign_out_clears_browser_state(service, open_page):
    page = open_pupil_page(open_page, service, "Ada")
    submit_line(page, "beep when it is dark", "Rule 1")
    write_script(page, "ada's script")
    other_tab = open_page(service.address, beside=page)
    expect(other_tab.locator("#whose")).to_have_text("Ada's robot")
    click_button(page, "Leave")
    for tab in page, other_tab:
        expect(tab.locator("#join")).to_be_visible()
        assert tab.evaluate("localStorage.length") == 0
        assert "ada" not in (tab.content() + tab.evaluate("JSON.stringify(sessionStorage)")).lower()
    join_class(page, service, "Bo")
    expect(page.locator("#whose")).to_have_text("Bo's robot")
    page.press("#line", "ArrowUp")
    for selector in "#line", "#source":
        expect(page.locator(selector)).to_have_value("")
    expect(page.locator("#rules li")).to_have_count(0)
    join_class(other_tab, service, "Ada", "dog", "I have been here")
    expect(other_tab.locator("#join-problem")).to_contain_text("not Ada's secret")
    join_class(other_tab, service, "Ada", "cat", "I have been here")
    expect(other_tab.locator("#source")).to_have_value("ada's script")


@pytest.mark.realtime
def test_single_user_workspace_is_restored_after_reload_and_restart(open_page):
    with closing(InProcessServer()) as service:
        page = open_page(f"{service.address}/?token={service.classroom.auth.teacher_token}")
        submit_line(page, "put a wall from x 0.1 y 0.1 to x 0.4 y 0.1. Keep turning", "until you say stop")
        expect(page.locator("#leave")).to_be_hidden()
        write_script(page, "beep twice")
        page.reload()
        expect_chat_text(page, "I have stopped")
        submit_line(page, "are you moving?", "My wheels are still")
    with closing(InProcessServer()) as service:
        page = open_page(f"{service.address}/?token={service.classroom.auth.teacher_token}")
        expect(page.locator("#log .notice")).to_have_count(2)
        expect(page.locator("#source")).to_have_value("beep twice")
        page.press("#line", "ArrowUp")
        expect(page.locator("#line")).to_have_value("are you moving?")
        expect(page.locator("#map .wall")).to_have_count(1)
        assert '#: world {"name": "room"' in download_text(page, "Download as a script")
        submit_line(page, "reset the world")
        expect(page.locator("#map .wall")).to_have_count(0)


def test_two_tabs_share_session_and_keep_conflicting_scripts(page, service, open_page):
    other_tab = open_page(service.address, beside=page)
    submit_line(other_tab, "beep when it is dark")
    expect(page.locator("#rules li")).to_have_count(1)
    write_script(page, "beep")
    expect(other_tab.locator("#source")).to_have_value("beep")
    other_tab.route("**/editor", lambda route: route.abort())
    other_tab.get_by_role("radio", name="Script").check()
    other_tab.fill("#source", "blink")
    expect(other_tab.locator("#saved")).to_contain_text("Not saved")
    write_script(page, "beep twice")
    other_tab.unroute("**/editor")
    expect(page.locator("#source")).to_have_value("blink")
    click_button(page, "Put it back")
    expect(other_tab.locator("#source")).to_have_value("beep twice")


def test_v1_workspace_import_is_prompted_once_per_user(service, open_page):
    page = open_page(service.address)
    for name, value in V1_LOCAL_STORAGE.items():
        page.evaluate("each => localStorage.setItem(...each)", [f"nlrobot.{name}", json.dumps(value)])
    join_class(page, service, "Bo")
    click_button(page, "No, leave it here")
    expect(page.locator("#earlier")).to_be_hidden()
    page.reload()
    expect(page.locator("#whose")).to_have_text("Bo's robot")
    expect(page.locator("#earlier")).to_be_hidden()
    click_button(page, "Leave")
    join_class(page, service, "Ada")
    submit_line(page, "beep when you see a line", "Rule 1")
    click_button(page, "Yes, bring it in")
    expect_chat_text(page, "Your earlier work is in")
    page.reload()
    expect(page.locator("#rules li")).to_have_count(2)
    expect(page.locator("#pick")).to_have_value("hall")
    expect(page.locator("#source")).to_have_value("hop twice")
    for _ in range(2):
        page.press("#line", "ArrowUp")
    expect(page.locator("#line")).to_have_value("an old line")
    assert page.evaluate("localStorage.length") == 0


def test_teacher_stop_freeze_and_broadcast_notify_pupil(service, open_page, teacher):
    pupil = open_page(f"{service.address}/#code={service.classroom.auth.join_code}")
    pupil.fill("#name", "<i>Ada")
    pupil.fill("#secret", "cat")
    click_button(pupil, "I am new")
    submit_line(pupil, "beep every 0.2 seconds. Keep turning", "until you say stop")
    expect(teacher.locator("#robots li")).to_contain_text("<i>Adamoving")
    teacher.wait_for_function("() => document.getElementById('qr').naturalWidth > 0")
    click_button(teacher, "Freeze")
    expect(pupil.locator("#banner")).to_contain_text("frozen")
    (robot,) = (user_session.simulator for user_session in service.classroom.user_sessions.values())
    freeze_time_s = robot.state()["t"]
    submit_line(pupil, "go forward", "so I can do nothing for now")
    write_script(pupil, "my own")
    assert robot.state()["t"] == freeze_time_s
    click_button(teacher, "Release")
    expect_chat_text(pupil, re.compile("released the class.*Beep"))
    teacher.get_by_role("button", name="Stop all").click()
    expect_chat_text(pupil, "The teacher has stopped me")
    submit_line(pupil, "why did you stop?", "because the teacher stopped me")
    expect(pupil.locator("#log .typed", has_text=re.compile("^You: stop$"))).to_have_count(0)
    click_button(teacher, "Send to all…")
    upload_file(teacher, "A world file", b"size: [2, 2]", "hall.yaml")
    expect_chat_text(pupil, 'The teacher has sent you the world "hall"')
    upload_file(teacher, "A script file", "say “hi”".encode("cp1252"), "hi.txt")
    for page in pupil, open_pupil_page(open_page, service, "Late"):
        expect(page.locator("#source")).to_have_value("say “hi”")
        expect(page.locator("#pick")).to_have_value("hall")
    assert download_text(pupil, "Download it") == "my own"
    pupil.goto(f"{service.address}/teacher.html")
    expect(pupil.locator("#banner")).to_contain_text("the teacher's")


def test_teacher_inspects_renames_resets_removes_and_erases_pupil(service, open_page, teacher):
    pupil = open_pupil_page(open_page, service, "Ada")
    for line in "flibble", "flobble", "flubble":
        submit_line(pupil, line)
    teacher.get_by_role("button", name="Ada Stuck: 3 refusals").click()
    expect(teacher.locator("#their-chat .typed")).to_have_text(["flibble", "flobble", "flubble"])
    expect(teacher.locator("#their-map .box")).to_have_count(2)
    teacher.get_by_role("textbox", name="Name").fill("Ada L")
    click_button(teacher, "Rename")
    expect(pupil.locator("#whose")).to_have_text("Ada L's robot")
    teacher.get_by_role("textbox", name="A new secret").fill("owl")
    click_button(teacher, "Reset secret")
    expect(pupil.locator("#join-problem")).to_contain_text("given you a new secret")
    join_class(pupil, service, "Ada L", "owl", "I have been here")
    expect_chat_text(pupil, "flubble")
    click_button(teacher, "Remove")
    expect(pupil.locator("#join-problem")).to_contain_text("taken you out")
    expect(teacher.locator("#remove")).to_have_text("Let back in")
    click_button(teacher, "Erase…")
    expect(teacher.locator("#pupil")).to_be_hidden()
    assert service.classroom.auth.pupils == []
    click_button(teacher, "Sign out")
    expect(teacher.locator("#banner")).to_contain_text("the teacher's")


def test_thirty_pupils_fit_one_laptop_screen(service, teacher):
    long_name = "Maximiliana Wolfeschlegelsteinhausen"
    names = [f"{long_name} A", f"{long_name} B", "Sam", "Sam", *(f"Pupil {n}" for n in range(26))]
    with ExitStack() as sockets:
        for n, name in enumerate(names):
            sockets.enter_context(service.sign_in_pupil(name, f"cat {n}").open_workspace().open_socket())
        click_button(teacher, "Fold the join panel")
        expect(teacher.locator("#robots .floor")).to_have_count(30)
        expect(teacher.locator("#robots li").last).to_be_in_viewport(ratio=1)
        labels = teacher.locator("#robots b")
        assert len({*labels.all_inner_texts()}) == 30
        assert labels.evaluate_all("all => all.every((b) => b.scrollWidth <= b.clientWidth)")
