"""A live map fixed above the scroll region that a program uses for its I/O."""

import io
import os
import shutil
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from prompt_toolkit import print_formatted_text
from prompt_toolkit.data_structures import Size
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.output.color_depth import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

from nlrobot.files import sanitize_text
from nlrobot.session import Session
from nlrobot.terminal.tui.live_map import draw_map
from nlrobot.terminal.tui.status_panel import draw_heading
from nlrobot.terminal.tui.styles import STYLE

_FRAME_INTERVAL_S = 0.1
_SAVE_CURSOR, _RESTORE_CURSOR, _RESET_SCROLL_REGION = "\x1b7", "\x1b8", "\x1b[r"


@contextmanager
def show_map_overlay(session: Session) -> Iterator[None]:
    stdout, stop_event = sys.stdout, threading.Event()

    def draw_frame() -> None:
        stdout.write(_render_frame(session))
        stdout.flush()

    def run_redraw_loop() -> None:
        while not stop_event.wait(_FRAME_INTERVAL_S):
            draw_frame()

    # Push the screen contents into the scrollback, and move the cursor below the map.
    height = shutil.get_terminal_size().lines
    stdout.write("\n" * height + f"\x1b[{_get_map_height(height) + 2};1H")
    draw_frame()
    thread = threading.Thread(target=run_redraw_loop, name="nlrobot-map", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop_event.set()
        thread.join()
        draw_frame()
        stdout.write(_SAVE_CURSOR + _RESET_SCROLL_REGION + _RESTORE_CURSOR)
        stdout.flush()


def _get_map_height(height: int) -> int:
    return max(1, height * 3 // 5)


def _render_frame(session: Session) -> str:
    view, (width, height) = session.monitor.get_view(), shutil.get_terminal_size()
    state, map_height, buffer = view.state, _get_map_height(height), io.StringIO()
    status = f"{state['t']:.1f} s  x {state['x']:.2f}  y {state['y']:.2f}  {round(state['heading'])}°"
    lines = [draw_heading(sanitize_text(state["world"]), width - 1, status)]
    lines += draw_map(view.scene, view.beams, view.locations, width - 1, map_height)
    colour_depth = ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else ColorDepth.DEFAULT
    output = Vt100_Output(buffer, lambda: Size(height, width), default_color_depth=colour_depth)
    for line_number, line in enumerate(lines, 1):
        buffer.write(f"\x1b[{line_number};1H")
        print_formatted_text(FormattedText(line), style=STYLE, output=output, end="")
        buffer.write("\x1b[K")
    return f"{_SAVE_CURSOR}\x1b[{map_height + 2};{height}r{buffer.getvalue()}{_RESTORE_CURSOR}"
