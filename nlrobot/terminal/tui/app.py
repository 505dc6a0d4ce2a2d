"""The full-screen terminal UI: the chat and the live map."""

import asyncio
import queue
import time
from typing import TYPE_CHECKING

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import ThreadedCompleter
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import (
    BufferControl,
    CompletionsMenu,
    Dimension,
    Float,
    FloatContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    UIContent,
    UIControl,
    Window,
)
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.utils import get_cwidth

from nlrobot.files import sanitize_text
from nlrobot.session import Session
from nlrobot.session.events import Event
from nlrobot.session.view_model import ViewModel
from nlrobot.terminal.event_formatter import format_event_board
from nlrobot.terminal.line_queue import LineQueue
from nlrobot.terminal.progress import format_progress_bar
from nlrobot.terminal.prompt_support import GrammarCompleter, SavedHistory
from nlrobot.terminal.tui.chat_pane import ChatPane
from nlrobot.terminal.tui.game_panel import draw_game, get_game_height
from nlrobot.terminal.tui.key_bindings import RobotKeyBindings
from nlrobot.terminal.tui.live_map import StyledRow, draw_map
from nlrobot.terminal.tui.status_panel import draw_heading, draw_panel
from nlrobot.terminal.tui.styles import STYLE

if TYPE_CHECKING:
    from nlrobot.terminal.voice_io import PushToTalk

_FRAME_INTERVAL_S = 0.1
_HIGHLIGHT_S = 0.4  # highlight duration, so that a brief rule firing is visible
_PANEL_COLUMNS, _MIN_MAP_COLUMNS, _MIN_MAP_ROWS = 34, 20, 5
_KEY_HINTS = " Ctrl-C stop · Tab complete · Ctrl-K drive · Ctrl-T speed up · Ctrl-D leave"


class FullScreenApp(UIControl):
    def __init__(self, session: Session, push_to_talk: PushToTalk | None) -> None:
        self._session = session
        self._events: queue.SimpleQueue[Event] = queue.SimpleQueue()
        self._fired_at: dict[str, float] = {}
        self._has_progress = False
        self._chat = ChatPane()
        self._chat.add_message("ok", session.monitor.greeting)
        self._line_queue = LineQueue(
            session, lambda text: self._on_event({"event": "error", "text": text}), push_to_talk
        )
        self._input_buffer = Buffer(
            multiline=False,
            history=SavedHistory(session.storage.database),
            completer=ThreadedCompleter(GrammarCompleter(session)),
            accept_handler=self._on_accept,
        )
        self._app: Application[None] = Application(
            self._build_layout(),
            STYLE,
            key_bindings=self._build_key_bindings(),
            full_screen=True,
            min_redraw_interval=0.02,
            after_render=self._after_render,
        )

    def run(self) -> None:
        self._session.monitor.add_listener(self._on_event)
        try:
            self._app.run(pre_run=self._start_redraw_task)
        except EOFError:
            return  # EOFError means that the terminal was closed.
        self._line_queue.finish()
        print("Goodbye!")

    def create_content(self, width: int, height: int) -> UIContent:
        view, default_rows = self._session.monitor.get_view(), height - round(0.36 * height) - 2
        game = view.state["game"]
        game_panel_fits = width > _PANEL_COLUMNS + _MIN_MAP_COLUMNS and default_rows >= max(
            _MIN_MAP_ROWS, get_game_height(game) if game else 0
        )
        while not self._events.empty():
            self._handle_event(self._events.get(), game_panel_fits)
        map_rows = min(default_rows, height - self._chat.get_min_height(width) - 2)
        lines = self._draw_world(view, width, map_rows) if map_rows >= _MIN_MAP_ROWS else []
        chat_rows, has_more = self._chat.draw(width, max(0, height - len(lines) - 1))
        fraction = view.tournament_progress if view.check_progress is None else view.check_progress
        progress = "" if fraction is None else format_progress_bar(fraction, 20)
        self._has_progress = fraction is not None
        lines += [draw_heading(progress, width, "more above: PgUp" if has_more else ""), *chat_rows]
        return UIContent(lambda row: list(lines[row]), len(lines), show_cursor=False)

    def _start_redraw_task(self) -> None:
        async def redraw_on_change() -> None:
            previous_state = None
            while True:
                await asyncio.sleep(_FRAME_INTERVAL_S)
                state = self._session.state()
                # Round the time, so that an idle robot is redrawn only once per second.
                current_state = state | {"t": round(state["t"])}
                if current_state != previous_state or self._has_progress or self._fired_at or not self._events.empty():
                    self._app.invalidate()
                previous_state = current_state

        self._app.create_background_task(redraw_on_change())

    def _draw_world(self, view: ViewModel, width: int, height: int) -> list[StyledRow]:
        state, panel_columns = view.state, max(_PANEL_COLUMNS, min(50, width // 3))
        time_label = f"{state['t']:.0f} s" + f" {view.time_speed:g}×" * (view.time_speed != 1)
        status_rows = [draw_heading("Sensors", panel_columns, time_label)]
        status_rows += draw_panel(view, self._get_highlighted_rules(view), panel_columns, height)
        candidate_panels = [(panel_columns, status_rows)]
        if view.playing and state["game"] and get_game_height(state["game"]) <= height:
            candidate_panels.insert(0, (_PANEL_COLUMNS, draw_game(state["game"], _PANEL_COLUMNS, height)))
        map_width = width
        panels: list[tuple[int, list[StyledRow]]] = []
        for panel_width, panel in candidate_panels:
            if map_width - panel_width - 1 >= _MIN_MAP_COLUMNS * (len(panels) + 1):
                map_width -= panel_width + 1
                panels.append((panel_width, panel))
        pose_label = f"x {state['x']:.2f}  y {state['y']:.2f}  {round(state['heading'])}°"
        lines = [draw_heading(sanitize_text(state["world"]), map_width, pose_label)]
        lines += draw_map(view.scene, view.beams, view.locations, map_width, height)
        for panel_width, panel in panels:
            for row_index, line in enumerate(lines):
                fragments = (panel[row_index:] or [[]])[0]
                padding = " " * (panel_width - sum(get_cwidth(text) for _, text in fragments))
                line += [("class:frame", "│" if row_index else "┬"), *fragments, ("", padding)]
        return lines

    def _get_highlighted_rules(self, view: ViewModel) -> set[int]:
        cutoff_s = time.monotonic() - _HIGHLIGHT_S
        self._fired_at = {rule: fired_s for rule, fired_s in self._fired_at.items() if fired_s > cutoff_s}
        return {rule.number for rule in view.rules if rule.sentence in self._fired_at}.union(view.firing_rules)

    def _on_event(self, event: Event) -> None:
        self._events.put(event)
        if event["event"] == "reply":
            self._app.invalidate()

    def _handle_event(self, event: Event, game_panel_fits: bool) -> None:
        if event["event"] == "rule" and event["phase"] == "start":
            self._fired_at[event["rule"]] = time.monotonic()
        self._chat.add_event(event)
        if event["event"] == "game" and not game_panel_fits and (board := format_event_board(event)):
            self._chat.add_message("ok", board)

    def _on_accept(self, buffer: Buffer) -> bool:
        if buffer.text.strip():
            indent = self._line_queue.block.prompt[2:]
            self._chat.add_message("typed", indent + buffer.text.strip()[:2000])
        self._line_queue.submit(buffer.text)
        return False

    def _after_render(self, app: Application[None]) -> None:
        self._line_queue.start()
        if self._session.monitor.has_ended and app.is_running and not app.is_done:
            app.exit()

    def _build_layout(self) -> Layout:
        input_control = BufferControl(
            self._input_buffer, input_processors=[BeforeInput(lambda: self._line_queue.block.prompt, "class:typed")]
        )
        prompt = Window(input_control, height=Dimension(1, 3), wrap_lines=True, dont_extend_height=True)
        hint_window = Window(FormattedTextControl(_KEY_HINTS), height=Dimension(0, 1, 1, 1), style="class:dim")
        menu = Float(CompletionsMenu(max_height=10), xcursor=True, ycursor=True)
        return Layout(FloatContainer(HSplit([Window(self), prompt, hint_window]), [menu]), prompt)

    def _build_key_bindings(self) -> KeyBindings:
        bindings = KeyBindings()

        @bindings.add("c-c")
        @bindings.add("<sigint>")
        def on_interrupt(_: KeyPressEvent) -> None:
            self._line_queue.interrupt()
            self._input_buffer.reset()

        @bindings.add("c-d")
        def on_eof(event: KeyPressEvent) -> None:
            if self._input_buffer.text:
                self._input_buffer.delete()
            else:
                event.app.exit()

        RobotKeyBindings(self._session, self._line_queue).bind(bindings)
        bindings.add("c-t")(lambda _: self._line_queue.cycle_time_scale())
        bindings.add("pageup")(lambda _: self._chat.scroll(1))
        bindings.add("pagedown")(lambda _: self._chat.scroll(-1))
        return bindings
