"""The status panel beside the map: sensors, variables and the rule table."""

import textwrap
from collections.abc import Collection

from prompt_toolkit.utils import get_cwidth

from nlrobot.files import sanitize_text
from nlrobot.session.recording.plots import format_sparkline
from nlrobot.session.view_model import ViewModel
from nlrobot.terminal.tui.live_map import StyledRow
from nlrobot.world.colours import OBJECT_COLOURS
from nlrobot.world.pen import Pen

_SENSOR_SIDES = {"wall": ("left", "right", "behind"), "light": ("left", "right", "ahead"), "line": ("left", "right")}
_BUTTONS = ("left", "←"), ("forward", "↑"), ("centre", "·"), ("back", "↓"), ("right", "→")


def draw_panel(view: ViewModel, highlighted: Collection[int], width: int, max_rows: int) -> list[StyledRow]:
    """Draw the panel, marking the rules whose numbers are in `highlighted` as firing."""
    lines = [*_draw_sensors(view), *_draw_variables(view, width, max_rows // 3), draw_heading("Rules", width)]
    lines += [[("", truncate_text(sanitize_text(f" ⊘ {text}"), width))] for text, _ in view.prohibitions[:3]]
    rule_rows = (
        _draw_rules(view, highlighted, width, max_rows - len(lines)) if view.rules or not view.prohibitions else []
    )
    return [*lines, *rule_rows][:max_rows]


def draw_heading(title: str, width: int, right_label: str = "") -> StyledRow:
    title = truncate_text(f" {title} ", max(0, width - 1)) if title else ""
    right_label = f" {right_label} " if right_label and get_cwidth(title + right_label) + 5 < width else ""
    separator = "─" * (width - get_cwidth(title + right_label) - 1 - bool(right_label))
    return [("class:frame", "─"), ("class:title", title), ("class:frame", separator)] + (
        [("class:dim", right_label), ("class:frame", "─")] if right_label else []
    )


def wrap_text(text: str, max_width: int, indent: str = "") -> list[str]:
    # Wide characters take two columns each.
    width = max(4, max_width if get_cwidth(text) == len(text) else max_width // 2)
    return textwrap.wrap(text, width, subsequent_indent=indent, break_on_hyphens=False) or [""]


def truncate_text(text: str, max_width: int) -> str:
    if get_cwidth(text) <= max_width:
        return text
    text = text[:max_width]
    while text and get_cwidth(text) >= max_width:
        text = text[:-1]
    return f"{text}…"


def _draw_indicator(is_on: bool | None, label: str = "") -> tuple[str, str]:
    return ("class:on" if is_on else "class:dim"), f"{'?' if is_on is None else '●' if is_on else '○'} {label}".ljust(
        len(label) + 3
    )


def _draw_sensors(view: ViewModel) -> list[StyledRow]:
    facts, state = view.facts, view.state
    has_light_sensors = bool(view.capabilities.find_sensor("brightness_left"))
    lines: list[StyledRow] = [
        [("", f" {sensor:<7}"), *(_draw_indicator(facts.get(f"{sensor}_{side}"), side) for side in sides)]
        for sensor, sides in _SENSOR_SIDES.items()
        if sensor != "light" or has_light_sensors
    ]
    lines[-1].append(_draw_indicator(facts.get("stuck"), "stuck"))
    if colours := [colour for colour in OBJECT_COLOURS if colour in facts]:  # the colours being detected
        lines.append([("", " camera "), *(_draw_indicator(facts[colour], colour) for colour in colours)])
    brightness = "?" if view.brightness is None else f"{view.brightness:.0%}"
    voltage = "?" if view.volts is None else f"{view.volts:.1f} V"
    if view.distances_m:
        distances = (f"{side} {100 * distance_m:.0f}" for side, distance_m in view.distances_m.items())
        lines.append([("", f" cm     {' '.join(distances)}")])
    if view.capabilities.has_buttons:
        lines.append(
            [
                ("", " button "),
                *(_draw_indicator(facts.get(f"{button_name}_button"), symbol) for button_name, symbol in _BUTTONS),
            ]
        )
    lines.append([("", (f" bright {brightness:<6}" if has_light_sensors else "") + f" battery {voltage}")])
    styles = {name: f"bold fg:{Pen(colour).rgb}" for name, colour in view.led_colours.items()}
    leds = [
        (styles.get(name, "class:on"), "● ") if is_on else ("class:dim", "○ ") for name, is_on in state["leds"].items()
    ]
    ink_style = "class:ink" if view.pen.colour in ("black", "white") else f"bold fg:{view.pen.rgb}"
    pen = (ink_style, " pen down") if state["pen_down"] else ("class:dim", " pen up  ")
    lines.append([("", " LEDs   "), *leds, pen, ("class:lamp", "  ♪ beep" * view.beeping)])
    return lines


def _draw_variables(view: ViewModel, width: int, max_rows: int) -> list[StyledRow]:
    """Draw the newest variables that fit in `max_rows`, then plots in any spare rows."""
    assignments = "  ".join(f"{name} = {text}".replace(" ", "\xa0") for name, text in view.variables)
    lines = [line.replace("\xa0", " ") for line in wrap_text(assignments, width - 1)] if assignments else []
    plot_width = max(1, width // 2)
    max_lines = max(1, max_rows - 1)
    if len(lines) > max_lines:
        lines = [f"… {lines[-max_lines]}", *lines[len(lines) - max_lines + 1 :]]
    for name, column in [*view.recording.columns.items()][1:][: min(2, max_lines - len(lines))]:
        lines.append(f"{format_sparkline(column[-plot_width:], plot_width)} {name}")
    right_label = f"{view.recorded_row_count:,} recorded" if view.recorded_row_count else ""
    styled_rows: list[StyledRow] = [[("", truncate_text(sanitize_text(f" {line}"), width))] for line in lines]
    return [draw_heading("Values", width, right_label), *styled_rows] if lines else []


def _draw_rules(view: ViewModel, highlighted_numbers: Collection[int], width: int, max_rows: int) -> list[StyledRow]:
    if not view.rules:
        return [[("class:dim", " None yet.")]]
    texts = [sanitize_text(f"{rule.number} {'(paused) ' if rule.paused else ''}{rule.summary}") for rule in view.rules]
    blocks = [wrap_text(text, width - 1, "  ") for text in texts]
    if sum(map(len, blocks)) > max_rows:
        blocks = [[truncate_text(text, width - 1)] for text in texts]
    lines: list[StyledRow] = []
    for rule, block in zip(view.rules, blocks, strict=True):
        style = "class:firing" if rule.number in highlighted_numbers else "class:dim" if rule.paused else ""
        markers = ["▶" if rule.number in highlighted_numbers else " ", *" " * len(block)]
        lines += [[(style, marker + text)] for marker, text in zip(markers, block, strict=False)]
    if len(lines) <= max_rows:
        return lines
    # Scroll to the first firing rule, or else to the newest rule.
    visible_count = max(1, max_rows - 1)
    last_index = next((n for n, rule in enumerate(view.rules) if rule.number in highlighted_numbers), len(lines) - 1)
    first_index = max(0, last_index - visible_count + 1)
    return [
        *lines[first_index : first_index + visible_count],
        [("class:dim", f" and {len(lines) - visible_count} more")],
    ]
