import os
import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright
from support.emulator import EmulatorHarness
from support.servers import InProcessServer

from nlrobot import limits

BROWSER_NAMES = (os.environ.get("NLROBOT_TEST_BROWSER", "chromium"), "chromium-browser", "google-chrome")
BROWSER = next(filter(None, map(shutil.which, BROWSER_NAMES)), None)
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    if not BROWSER:
        pytest.skip("the page's tests need Chromium on the PATH")
    with sync_playwright() as playwright:
        flags = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
        # Block Chromium's background requests to its vendor's servers.
        flags += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"]
        yield playwright.chromium.launch(executable_path=BROWSER, args=flags)


@pytest.fixture
def open_page(browser):
    contexts, errors = [], []

    def create_page(url, beside=None, size=(1366, 768), **options):
        """Open `url` in a new browser context, or in a new tab in the context of `beside`."""
        if not beside:
            viewport = {"width": size[0], "height": size[1]}
            contexts.append(browser.new_context(viewport=viewport, **options))
        page = (beside.context if beside else contexts[-1]).new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: "Security Policy" in message.text and errors.append(message.text))
        page.goto(url)
        return page

    yield create_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def service():
    with closing(InProcessServer()) as server:
        yield server


@pytest.fixture
def page(service, open_page):
    page = open_page(f"{service.address}/?token={service.classroom.auth.teacher_token}")
    expect(page.locator("#place")).to_contain_text("x 1.50")
    return page


@pytest.fixture
def leased_service(monkeypatch, fast_connection):
    monkeypatch.setattr(limits, "HEARTBEAT_TIMEOUT_S", 60)
    with EmulatorHarness() as emulator, closing(InProcessServer(emulator.port)) as service:
        yield service, emulator


@pytest.fixture(autouse=True)
def unmetered_parsing(monkeypatch):
    """Disable CPU metering, because an in-process server parses on the request thread."""
    monkeypatch.setattr("nlrobot.web.rate_limit._TOKENS_PER_CPU_S", 0)
