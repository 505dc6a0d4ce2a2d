"""Chess and checkers in the web UI."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.browser import click_button, download_text, expect_chat_text, submit_line, upload_file

PROMOTION_PGN = b'[FEN "4k3/1P6/8/8/8/8/8/4K3 w - - 0 1"]\r\n[Black "Friend"]\r\n\r\n*'


def locate_square(page, name):
    return page.locator(f'#board [aria-label^="{name},"]')


def test_chess_mouse_keyboard_and_pgn_transfer(page):
    submit_line(page, "play chess on easy", "You go")
    locate_square(page, "g1").click()
    expect(page.locator("#board .target")).to_have_count(2)
    locate_square(page, "g3").click()
    expect_chat_text(page, "A knight goes two squares")
    locate_square(page, "e2").focus()
    for key in "Enter", "ArrowUp", "ArrowUp", "Space":
        page.keyboard.press(key)
    expect_chat_text(page, "I move the")
    expect(locate_square(page, "e4")).to_be_focused()
    assert "1. e4 " in download_text(page, "Download PGN")
    upload_file(page, "Open PGN", b"1. e4 e9", "bad.pgn")
    expect_chat_text(page, "I can't load bad.pgn")
    upload_file(page, "Open PGN", PROMOTION_PGN, "ending.pgn")
    expect_chat_text(page, "I've loaded ending.pgn")
    locate_square(page, "b7").click()
    locate_square(page, "b8").click()
    expect(page.locator("#prompt")).to_have_text("What shall your pawn become?")
    click_button(page, "Promote to a rook")
    expect(locate_square(page, "b8")).to_have_accessible_name("b8, white rook, last move")
    expect(locate_square(page, "e8")).to_have_accessible_name("e8, black king, in check")


@pytest.mark.parametrize(("scheme", "size"), [("light", (1366, 768)), ("dark", (390, 720))])
def test_boards_support_touch_and_pass_axe(service, open_page, scheme, size):
    context_options = {"size": size, "color_scheme": scheme, "reduced_motion": "reduce", "has_touch": True}
    page = open_page(f"{service.address}/?token={service.classroom.auth.teacher_token}", **context_options)
    expect(page.locator("#place")).to_contain_text("x 1.50")
    for start_line, corner, start, end in [
        ("play checkers with my friend", "a8", "c3", "d4"),
        ("play chess with my friend, I'll be black", "h1", "e2", "e3"),
    ]:
        submit_line(page, start_line)
        expect(page.locator("#board button").first).to_have_accessible_name(re.compile(corner))
        locate_square(page, start).tap()
        expect(locate_square(page, end)).to_be_in_viewport(ratio=1)
        if axe_path := os.environ.get("NLROBOT_TEST_AXE"):
            page.evaluate(Path(axe_path).read_text(encoding="utf-8"))
            violations = page.evaluate("axe.run()")["violations"]
            assert not [violation["id"] for violation in violations if violation["impact"] in ("serious", "critical")]
        locate_square(page, end).tap()
        expect_chat_text(page, f"from {start} to {end}")


def test_dragging_castling_and_game_switch_confirmation(page):
    submit_line(page, "play chess with my friend", "White goes first")
    upload_file(page, "Open PGN", b"1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5", "italian.pgn")
    expect_chat_text(page, "I've loaded")
    locate_square(page, "e1").click()
    locate_square(page, "h1").click()
    expect_chat_text(page, "castle kingside")
    expect(page.locator("#standing")).to_contain_text("Black")
    locate_square(page, "d7").drag_to(locate_square(page, "d6"))
    expect_chat_text(page, "from d7 to d6")
    checkers_button = page.locator("#shelf button", has_text="Checkers")
    page.once("dialog", lambda dialog: dialog.dismiss())
    checkers_button.click()
    submit_line(page, "show the moves", "4. O-O d6")
    page.once("dialog", lambda dialog: dialog.accept())
    checkers_button.click()
    expect(page.locator("#game-title")).to_have_text("Checkers")
