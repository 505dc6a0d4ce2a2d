"""Event formatting, as human-readable text or JSON Lines."""

import json

from nlrobot.files import sanitize_text
from nlrobot.session.events import Event
from nlrobot.session.games.rendering.diagram import render_ascii
from nlrobot.session.replies import format_suggestions


def format_event(event: Event) -> str | None:
    match event["event"]:
        case "reply" if not event["text"]:  # A key press that a rule handles has an empty reply.
            return None
        case "reply":
            return sanitize_text(
                event["text"] + format_suggestions(event.get("status", ""), event.get("suggestions", []))
            )
        case "report" | "error" | "link" | "warning":
            return sanitize_text(event["text"])
        case "heard":
            return sanitize_text(f"I heard: {event['text']}" if event["text"] else "I heard no words.")
        case "game":
            return str(event["text"]) or None
        case "say":
            return sanitize_text(f'"{event["text"]}"')
        case "beep":
            return "Beep!"
        case "picture":
            return sanitize_text(f"I saved a picture: {event['path']}")
        case "collision":
            return "Bump!"
    return None


def format_event_board(event: Event) -> str:
    """Format the board in `event`, or return "" if there is none or the robot moves next."""
    return render_ascii(event) if event["board"] and event["turn"] != "robot" else ""


class EventPrinter:
    def __init__(self, as_json: bool = False) -> None:
        self._as_json = as_json
        self._reported_rules: set[str] = set()

    def format_line(self, event: Event) -> str | None:
        if self._as_json:
            return json.dumps(event)
        text = format_event(event)
        if event["event"] == "reply":
            self._reported_rules.clear()
            echo_lines = [f"> {sanitize_text(event['line'])}"] if "line" in event else []
            return "\n".join(filter(None, [*echo_lines, text])) or None
        if event["event"] == "heard":
            return text
        if event["event"] == "game":
            return "\n".join(filter(None, [text, format_event_board(event)])) or None
        # No rule table is displayed, so report each rule's first firing after a reply.
        if event.get("phase") == "start" and event["rule"] not in self._reported_rules:
            self._reported_rules.add(event["rule"])
            text = sanitize_text(f"Rule fired: {event['rule']}")
        return None if text is None else f"  [{event['t']:.1f} s] {text}"
