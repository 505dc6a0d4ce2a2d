"""Challenges in the web UI, for a pupil and a teacher."""

from playwright.sync_api import expect
from support.browser import click_button, download_text, expect_chat_text, open_pupil_page, submit_line


def test_pupil_submits_and_teacher_creates_assigns_and_reviews_challenges(service, open_page):
    pupil = open_pupil_page(open_page, service, "=Ada")
    click_button(pupil, "Try your first challenge")
    expect(pupil.locator("#map .goal")).to_have_count(1)
    submit_line(pupil, "go forward 60 cm", "I'll go forward")
    click_button(pupil, "Check")
    expect_chat_text(pupil, "I stopped 40 cm short")
    teacher = open_page(f"{service.address}/teacher.html?token={service.classroom.auth.teacher_token}")
    click_button(teacher, "Challenges")
    click_button(teacher, "1 =Ada, Pizza Delivery: tried")
    expect(teacher.locator("#attempt")).to_contain_text("Go forward 60 cm.")
    pupil.get_by_role("radio", name="Script").check()
    pupil.fill("#source", "go forward 1 metre")
    click_button(pupil, "Run")
    expect_chat_text(pupil, "I'll go forward 1 metre")
    click_button(pupil, "Check")
    expect(teacher.locator("#grid .star")).to_have_count(1)
    assert "'=Ada,star," in download_text(teacher, "Download as CSV")

    teacher.get_by_role("textbox", name="Title").fill("<b>Nap")
    teacher.get_by_role("textbox", name="Task").fill("Go to bed.")
    click_button(teacher, "Make it from my world")
    expect(teacher.locator("#grid-news")).to_contain_text("First drive")
    teacher_session = service.teacher.open_workspace()
    teacher_session.do("back up 25 cm")
    service.classroom.user_sessions[teacher_session.id].simulator.wait()
    click_button(teacher, "Make it from my world")
    expect_chat_text(pupil, 'The teacher has set the challenge "<b>Nap"')
    teacher.get_by_role("checkbox", name="Set Honeycomb").check()
    expect_chat_text(pupil, '"Honeycomb"')
    submit_line(pupil, "give me a challenge", "Go to bed.")
    submit_line(pupil, "back up 25 cm", "25 cm.")
    click_button(pupil, "Check")
    expect(pupil.locator("#challenge")).to_contain_text("✓ <b>Nap")
    expect(pupil.locator("#log .spare")).to_have_count(0)
    teacher.once("dialog", lambda dialog: dialog.accept())
    click_button(teacher, "Delete <b>Nap")
    expect(teacher.locator("#grid")).not_to_contain_text("Nap")
    expect(pupil.locator("#challenge")).not_to_contain_text("Nap")
    service.classroom.user_sessions[next(iter(service.classroom.user_sessions))].simulator.close()
    click_button(pupil, "Leave")
    expect(pupil.locator("#join")).to_be_visible()
    assert "Honeycomb" in service.sign_in_pupil("=Ada").open_workspace().do("next challenge")["text"]
