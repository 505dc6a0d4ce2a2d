"""A Firefox smoke test. It uses WebDriver BiDi, because Playwright requires its own Firefox build."""

import json
import re
import shutil
import subprocess

import pytest
from support.emulator import wait_until
from websockets.sync.client import connect

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = [pytest.mark.browser, pytest.mark.skipif(not FIREFOX, reason="it needs Firefox on the PATH")]


@pytest.fixture
def firefox(tmp_path):
    """A callable that sends a WebDriver BiDi command to one Firefox tab."""
    # Block Firefox's background requests to its vendor's servers.
    (tmp_path / "user.js").write_text('user_pref("network.dns.disabled", true);\n')
    command = [FIREFOX, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(match[0] for line in process.stderr if (match := re.search(r"ws://\S+", line)))
            with connect(f"{address}/session", proxy=None) as socket:

                def send_command(method, **params):
                    socket.send(json.dumps({"id": 1, "method": method, "params": params}))
                    return json.loads(socket.recv(60))

                send_command("session.new", capabilities={})
                tab = send_command("browsingContext.create", type="tab")["result"]["context"]
                yield lambda method, **params: send_command(method, context=tab, target={"context": tab}, **params)
        finally:
            process.kill()


def test_sign_in_chat_game_reload_and_sign_out(service, firefox):
    def evaluate_js(code):
        code = f"{{ const $ = (s) => document.querySelector(s); {code} }}"
        response = firefox("script.evaluate", expression=code, awaitPromise=False)
        return response.get("result", {}).get("result", {}).get("value")

    def click_element(selector):
        wait_until(lambda: evaluate_js(f"$('{selector}')?.checkVisibility()"), 30)
        evaluate_js(f"$('{selector}').click()")

    firefox(
        "browsingContext.navigate", url=f"{service.address}/#code={service.classroom.auth.join_code}", wait="complete"
    )
    wait_until(lambda: evaluate_js("$('#code').value"), 30)
    evaluate_js("$('#name').value = 'Ada'; $('#secret').value = 'cat'")
    click_element("#new")
    evaluate_js("$('#line').value = 'beep when it is dark. Go forward 10 cm. Play tic tac toe'")
    click_element("#talk .go")
    click_element("#board button")
    wait_until(lambda: evaluate_js("Boolean($('#board .O'))"), 30)
    firefox("browsingContext.reload", wait="complete")
    wait_until(lambda: evaluate_js("$('#log').textContent.includes('Welcome back') && Boolean($('#board .O'))"), 30)
    assert evaluate_js("$('#rules').children.length + $('#place').textContent").startswith("1x 1.60")
    click_element("#leave")
    wait_until(lambda: evaluate_js("$('#join').checkVisibility()"), 30)
