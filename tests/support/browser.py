"""Playwright helpers that drive the web UI through user actions."""

from pathlib import Path

from playwright.sync_api import expect


def get_session(service):
    (user_session,) = service.classroom.user_sessions.values()
    return user_session.simulator


def submit_line(page, line, reply=""):
    page.fill("#line", line)
    page.press("#line", "Enter")
    if reply:  # Exclude the echoed input from the search, because it may also contain `reply`.
        expect(page.locator("#log > :not(.typed)")).to_contain_text([reply])


def to_screen_point(page, point):
    script = """([x, y]) => {
        const layer = document.querySelector("#map > g");
        const point = new DOMPoint(x, y).matrixTransform(layer.getScreenCTM());
        return [point.x, point.y];
    }"""
    return page.evaluate(script, point)


def drag_pointer(page, *points):
    first_point, *remaining_points = (to_screen_point(page, point) for point in points)
    page.mouse.move(*first_point)
    page.mouse.down()
    for point in remaining_points:
        page.mouse.move(*point, steps=5)
    page.mouse.up()


def download_text(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).last.click()
    return Path(download.value.path()).read_text()


def upload_file(page, name, content, file_name="mine.yaml"):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=name).click()
    chooser.value.set_files({"name": file_name, "mimeType": "text/plain", "buffer": content})


def click_button(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def join_class(page, service, name, secret="cat", button_name="I am new"):
    code = service.teacher.get("/class").json()["code"]
    for selector, text in ("#name", name), ("#secret", secret), ("#code", code):
        page.fill(selector, text)
    click_button(page, button_name)


def open_pupil_page(open_page, service, name, **options):
    page = open_page(service.address, **options)
    join_class(page, service, name)
    expect(page.locator("#place")).to_contain_text("x ")
    return page


def expect_chat_text(page, text):
    expect(page.locator("#log")).to_contain_text(text)
