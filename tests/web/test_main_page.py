"""The main web page, in headless Chromium."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from support.browser import download_text, drag_pointer, get_session, open_pupil_page, submit_line, upload_file
from support.emulator import wait_until
from support.fault_injection import block_parsing

from nlrobot.voice.speech_detection import Transcript
from nlrobot.web.routes import voice

TEXTBOOK = (Path(__file__).parents[2] / "examples/textbook.txt").read_text().splitlines()


def test_textbook_script_runs_in_browser(service, page):
    page.select_option("#speed", "8")
    for line in TEXTBOOK:
        if line and not line.startswith("#"):
            submit_line(page, line)
    expect(page.locator("#log")).to_contain_text("No. I don't see a wall.")
    expect(page.locator("#rules li")).to_have_count(3)
    page.wait_for_function("() => document.querySelector('#rules .firing') && document.querySelector('.fan.on')")
    expect(page.locator("#log")).to_contain_text("Done: I drove")
    state = get_session(service).state()
    assert (state["collisions"], state["travelled"] > 5, "token" in page.url) == (0, True, False)


def test_robot_avoids_wall_drawn_with_mouse(service, page):
    page.get_by_role("radio", name="Wall").check()
    drag_pointer(page, (2.1, 0.5), (2.1, 1.5))
    expect(page.locator("#map .wall")).to_have_count(1)
    page.select_option("#speed", "8")
    submit_line(page, "turn left whenever you see a wall")
    submit_line(page, "go forward 80 cm", "Done: I drove")
    robot = get_session(service)
    assert robot.state()["collisions"] == 0
    assert 1.7 < max(segment[2] for segment in robot.monitor.get_view().scene.trail) < 2


def test_map_tools_draw_move_and_erase_objects(service, page):
    for tool, points in (
        ("Box", [(0.3, 0.3), (0.6, 0.5)]),
        ("Lamp", [(2, 1.5)]),
        ("Tape", [(1, 0.3), (1.5, 0.5), (2, 0.3)]),
    ):
        page.get_by_role("radio", name=tool).check()
        drag_pointer(page, *points)
    expect(page.locator("#map .line")).to_have_count(1)
    page.get_by_role("radio", name="Move").check()
    drag_pointer(page, (0.45, 0.4), (0.45, 0.9))
    drag_pointer(page, (1.5, 1), (2.5, 1))
    expect(page.locator("#place")).to_contain_text("x 2.50")
    drag_pointer(page, (2.67, 1), (2.5, 1.4))
    expect(page.locator("#place")).to_contain_text("90°")
    page.get_by_role("radio", name="Erase").check()
    drag_pointer(page, (2, 1.5))
    expect(page.locator("#map .lamp")).to_have_count(0)
    assert get_session(service).monitor.get_view().scene.world.boxes[-1][0] == pytest.approx((0.3, 0.8), abs=0.011)
    text = download_text(page, "Download this world")
    page.select_option("#pick", "open")
    expect(page.locator("#map .box")).to_have_count(0)
    page.get_by_role("button", name="Put it back").first.click()
    expect(page.locator("#map .box")).to_have_count(3)
    page.select_option("#pick", "open")
    expect(page.locator("#map")).to_have_attribute("viewBox", re.compile("^-2.05 -1.55"))
    upload_file(page, "Open a world file", text.encode("utf-16"))
    expect(page.locator("#map .box")).to_have_count(3)


def test_draw_and_stop_are_keyboard_accessible(service, page):
    submit_line(page, "keep turning", "until you say stop")
    page.get_by_role("radio", name="Move").focus()
    keys = ["ArrowRight", *["Tab"] * 3, *["ArrowRight"] * 5, "Enter", "ArrowUp", "Enter"]
    for key in keys:
        page.keyboard.press(key)
    expect(page.locator("#log")).to_contain_text("put a wall from x 2 y 1 to x 2 y 1.1")
    page.keyboard.press("Escape")
    wait_until(lambda: not get_session(service).state()["moving"])


def test_game_accepts_clicked_and_typed_moves(page):
    submit_line(page, "play tic tac toe on perfect", "You go first")
    submit_line(page, "top middle", "I take")
    expect(page.locator("#board .O")).to_have_count(1)
    while "Your move" in page.locator("#standing").inner_text():
        empty_squares = page.locator('#board [aria-label$="empty"]')
        empty_count = empty_squares.count()
        empty_squares.first.click()
        expect(empty_squares).to_have_count(max(0, empty_count - 2))
    expect(page.locator("#standing")).to_have_text(re.compile("I win|draw"))
    page.get_by_role("button", name="play again").click()
    expect(page.locator("#standing")).to_have_text("Your move, O")


def test_rules_can_be_paused_reordered_and_deleted(page):
    submit_line(page, "beep when it is dark. Turn left when you see a line.", "Rule 2")
    numbers = page.locator("#rules b")
    expect(numbers).to_have_text(["2", "1"])
    page.get_by_role("button", name="Raise rule 1").click()
    expect(numbers).to_have_text(["1", "2"])
    page.get_by_role("button", name="Pause rule 2").click()
    expect(page.get_by_role("button", name="Resume rule 2")).to_be_focused()
    page.get_by_role("button", name="Delete rule 1").click()
    expect(page.locator("#rules li")).to_have_text([re.compile("turn left")])


def test_history_completion_images_and_html_escaping(page):
    page.locator("#line").press_sequentially("beep whenev")
    expect(page.locator("#words button").first).to_have_text("whenever")
    page.keyboard.press("Tab")
    expect(page.locator("#line")).to_have_value("beep whenever ")
    submit_line(page, 'say "<img src=x onerror=alert(1)>" and take a picture', "“<img src=x")
    expect(page.locator("#log img")).to_have_attribute("src", re.compile("^blob:"))
    page.press("#line", "ArrowUp")
    expect(page.locator("#line")).to_have_value(re.compile("^say"))
    assert '] say "<img' in download_text(page, "Download as a script")


def test_editor_highlights_errors_and_runs_script(page):
    page.get_by_role("radio", name="Script").check()
    page.fill("#source", "beep\nturn glub")
    expect(page.locator("#marks mark")).to_have_text("glub")
    upload_file(page, "Open a script file", "say “café”\r\n".encode("cp1252"))
    expect(page.locator("#source")).to_have_value("say “café”\n")
    page.click("#run")
    expect(page.locator("#log .say")).to_contain_text("café")
    assert download_text(page, "Download this script") == "say “café”\n"


def test_microphone_button_uploads_audio(service, page, monkeypatch):
    page.click("#microphone")
    expect(page.locator("#log")).to_contain_text("nlrobot serve --voice")
    uploads = []
    monkeypatch.setattr(voice, "load_samples", uploads.append)
    recogniser = SimpleNamespace(transcribe=lambda _: Transcript((("Turn left.", 0.9),), True))
    service.server.app.state.transcriber = voice.SharedTranscriber(recogniser)
    # A second recorder on the same stream signals when audio data has arrived.
    page.add_init_script("""window.MediaRecorder = class extends MediaRecorder {
      start() {
        super.start();
        const twin = new (Object.getPrototypeOf(this.constructor))(this.stream);
        twin.ondataavailable = ({ data }) => (window.hasSound ||= data.size > 100);
        twin.start(100);
      }
    }""")
    page.reload()
    page.get_by_role("button", name="Speak").click()
    expect(page.locator("#microphone")).to_have_text("Done")
    wait_until(lambda: page.evaluate("window.hasSound"))
    page.click("#microphone")
    expect(page.locator("#place")).to_contain_text("90°")
    assert uploads[0].startswith(b"\x1a\x45\xdf\xa3")  # The upload starts with the WebM magic number.
    page.evaluate("Object.defineProperty(navigator, 'mediaDevices', {value: undefined})")
    page.click("#microphone")
    expect(page.locator("#log")).to_contain_text("only on localhost or over HTTPS")


@pytest.mark.parametrize("stop_line", ["whoa, hold it", "omg stooop ur gonna crash"])
def test_typed_stop_preempts_queued_lines_and_script(service, page, stop_line):
    submit_line(page, "forward", "I'll go forward")
    page.check("[name=desk][value=script]", force=True)
    page.fill("#source", "beep\nturn right")
    with block_parsing("back up", "turn right") as parsing_started:
        page.click("#run")
        assert parsing_started.wait(15)
        expect(page.locator("#reading")).to_be_visible()
        page.click("#run")
        for line in "back up", "turn left", stop_line:
            submit_line(page, line)
        expect(page.locator("#log")).to_contain_text("Stopped.")
    submit_line(page, "are you moving?", "No. My wheels are still.")
    expect(page.locator("#log")).to_contain_text("before I had started on: turn left")
    assert get_session(service).state()["turned"] == 0


def test_suggestion_button_fires_once_and_prohibition_can_be_removed(page, service):
    submit_line(page, "beep twice <b>loud</b> banana", "got lost")
    submit_line(page, "beep twice banana", "Did you mean:")
    expect(page.locator(".suggestions")).to_have_count(1)
    page.get_by_role("button", name="1. beep twice").dblclick()
    expect(page.locator("#log")).to_contain_text("Beep! ×2")
    expect(page.locator(".suggestions")).to_have_count(0)
    assert sum(event.get("text") == "I'll beep twice." for event in get_session(service).events) == 1
    submit_line(page, "never go backward", "I promise")
    page.get_by_role("button", name="Lift the promise: Never go backward.").click()
    expect(page.locator("#log")).to_contain_text("I may go backward again.")


def test_variables_update_live_and_prompt_accepts_input(page):
    chips = page.locator("#values li")
    submit_line(page, 'ask "How far?" and call it size', "“How far?”")
    submit_line(page, "30 cm", "Size is now 30 cm.")
    submit_line(page, "let score be 0", "Score is now 0.")
    expect(chips).to_have_text(["size = 30 cm", "score = 0"])
    page.select_option("#speed", "8")
    submit_line(page, "repeat 3 times: wait 1 second and add 2 to score")
    expect(chips).to_have_text(["size = 30 cm", "score = 6"])
    page.reload()
    expect(chips).to_have_text(["size = 30 cm", "score = 6"])


def test_plot_updates_persists_on_reload_and_downloads_as_csv(page):
    def expect_points(point_count):
        points = re.compile(rf"^\S+( \S+){{{point_count - 1}}}$")
        expect(page.locator("#plots polyline")).to_have_attribute("points", points)
        expect(page.locator("#rows")).to_have_text(f"{point_count} rows")

    submit_line(page, "let score be 0", "Score is now 0.")
    for point_count in 2, 4:
        submit_line(page, "repeat 2 times: add 3 to score and record score")
        expect_points(point_count)
    page.reload()
    expect_points(4)
    expect(page.locator("#plots figure")).to_be_visible()
    headings, *rows = (line.split(",") for line in download_text(page, "Download the recording").splitlines())
    assert headings == ["time (s)", "score"]
    assert [float(score) for _, score in rows] == [3, 6, 9, 12]
    page.get_by_role("button", name="Clear the recording").click()
    expect(page.locator("#no-recording")).to_be_visible()
    expect(page.locator("#plots figure")).to_have_count(0)


def test_map_click_navigates_and_ink_uses_pen_colour(page):
    page.select_option("#speed", "2")
    submit_line(page, "put a wall from x 2 y 0.6 to x 2 y 1.4", "I've put a wall")
    submit_line(page, "call the box the shop. Use the red pen and lower the pen", "red pen")
    expect(page.locator("#map .names")).to_have_text("shop")
    drag_pointer(page, (2.5, 1))
    expect(page.locator("#map .route")).to_have_attribute("points", re.compile(r" .* 2.5,1$"))
    expect(page.locator("#map .ink path")).to_have_attribute("stroke", "red")
    expect(page.locator("#place")).to_contain_text("x 2.50")


def test_arrow_keys_drive_and_key_rule_fires(page):
    submit_line(page, "when I press space, say hooray", "Rule 1")
    page.get_by_role("radio", name="Drive").click()
    expect(page.locator("#stage")).to_be_focused()
    for key in "ArrowUp", "ArrowUp", "ArrowLeft", "Space":
        page.keyboard.press(key)
    expect(page.locator("#place")).to_contain_text(re.compile(r"x 1.70\s+y 1.00\s+15°"))
    expect(page.locator("#log .say")).to_contain_text("hooray")


def test_python_tab_tracks_chat_and_script(page):
    page.get_by_role("radio", name="Python").check()
    expect(page.locator("#no-python")).to_contain_text("anything yet")
    submit_line(page, 'say "<b>hi</b>" and go forward 5 cm')
    code = page.locator("#code-shown")
    expect(code).to_contain_text("drive(5)")
    expect(code.locator(".string").last).to_have_text('"<b>hi</b>"')
    with page.expect_download() as download:
        page.click("#save-python")
    assert Path(download.value.path()).read_text() == code.text_content()
    page.get_by_role("radio", name="Script").check()
    page.fill("#source", "turn left 45 degrees")
    page.get_by_role("radio", name="Python").check()
    expect(code).to_contain_text("turn_left(45)")
    submit_line(page, "show me that in Python")
    expect(page.locator("#log pre .comment").last).to_contain_text("go forward 5 cm")
    submit_line(page, "save this to mine.py", "I can't use files over the network")
    page.get_by_role("radio", name="Script").check()
    page.fill("#source", "from myro import *\nopen('ran.txt', 'w')")
    page.click("#run")
    expect(page.locator("#problems")).to_contain_text("is Python, not English")
    assert not Path("ran.txt").exists()


def test_simulated_thymio_has_own_shape_colours_and_buttons(service, open_page):
    service.classroom.simulate = "thymio"
    page = open_pupil_page(open_page, service, "Ada")
    submit_line(page, "turn your top light blue when I press the left button", "Rule 1")
    expect(page.locator("#map polygon.body")).to_have_count(1)
    wait_until(lambda: page.keyboard.press("ArrowLeft") or page.locator("#map .led.on").count())
    expect(page.locator("#map .led.on")).to_have_css("fill", "rgb(0, 0, 255)")


def test_ball_tool_adds_ball_visible_to_camera(page):
    page.get_by_role("radio", name="Ball").check()
    drag_pointer(page, (2.2, 1), (2.2, 1))
    expect(page.locator("#map [data-kind=ball]")).to_have_count(1)
    submit_line(page, "do you see something red?", "Yes.")
