"""Smoke tests of an installed nlrobot. CI also runs them on the wheel, under the newest Python."""

import sys
from contextlib import closing

import pytest
from support.servers import SubprocessServer

pexpect = pytest.importorskip("pexpect")


def run_chat(line, expected):
    chat = pexpect.spawn(sys.executable, ["-m", "nlrobot", "--plain"], timeout=60)
    chat.expect_exact(">")
    chat.sendline(line)
    chat.expect_exact(expected)
    chat.sendline("goodbye")
    chat.expect(pexpect.EOF)
    chat.close()
    assert chat.exitstatus == 0


@pytest.mark.realtime
def test_procedure_defined_in_terminal_persists_across_restart():
    run_chat("to wiggle, turn left and turn right", "To wiggle, I'll turn left")
    run_chat("wiggle twice", "I'll wiggle twice.")


@pytest.mark.realtime
def test_serve_provides_page_and_session():
    with closing(SubprocessServer()) as server:
        assert "<html" in server.teacher.get(server.address).text
        assert server.teacher.create_session().tell("beep")["text"] == "I'll beep."
