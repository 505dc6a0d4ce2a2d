"""Encodes a session's view as messages, omitting what is unchanged since the previous frame."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nlrobot.language.rendering.actions import capitalise_sentence
from nlrobot.session.games.rendering.names import get_game_title
from nlrobot.session.view_model import ViewModel
from nlrobot.web.protocol.messages import (
    PoseMessage,
    RecordingMessage,
    RulesSection,
    Section,
    StreamMessage,
    StrokeUpdate,
    StrokeUpdates,
    WorldSection,
)
from nlrobot.world.colours import OBJECT_COLOURS
from nlrobot.world.edits import OBJECT_TYPES, find_free_start, get_objects
from nlrobot.world.geometry import Segment
from nlrobot.world.scene import Scene


class ViewFrame(NamedTuple):
    view: ViewModel
    sections: dict[str, Section]  # by event type; unchanged sections retain their identity


def build_frame(view: ViewModel, extra_sections: Iterable[Section], previous_frame: ViewFrame | None) -> ViewFrame:
    """Encode `view`, reusing the unchanged sections of `previous_frame`."""
    previous_view, sections = previous_frame or (None, {})
    updates: dict[str, Section] = {
        section["event"]: section
        for section in (*extra_sections, *_iter_view_sections(view, previous_view))
        if sections.get(section["event"]) != section
    }
    return ViewFrame(view, {**sections, **updates})


def iter_frame_messages(frame: ViewFrame, previous_frame: ViewFrame | None) -> Iterator[StreamMessage]:
    """Yield the messages that update a page from `previous_frame` to `frame`."""
    view, (previous_view, previous_sections) = frame.view, previous_frame or (None, {})
    if frame.sections is not previous_sections:
        for name, section in frame.sections.items():
            if previous_sections.get(name) is not section:
                message = section.copy()
                message["t"] = view.state["t"]
                yield message
    yield from _iter_recording_updates(view, previous_view)
    yield build_pose_message(view, build_stroke_updates(view.scene, previous_view.scene if previous_view else None))


def build_pose_message(view: ViewModel, strokes: StrokeUpdates) -> PoseMessage:
    state = view.state
    return {
        "event": "pose",
        "t": state["t"],
        "x": state["x"],
        "y": state["y"],
        "heading": state["heading"],
        "moving": state["moving"],
        "leds": state["leds"],
        "pen_down": state["pen_down"],
        "travelled": state["travelled"],
        "collisions": state["collisions"],
        "sensed": [fact for fact, value in view.facts.items() if value],
        "firing": view.firing_rules,
        "led_colours": view.led_colours,
        "ahead_m": view.distances_m.get("ahead"),
        "colour": view.pen.colour,
        "route": [[round(x, 3), round(y, 3)] for x, y in view.scene.route],
        **strokes,
    }


def build_stroke_updates(scene: Scene, previous_scene: Scene | None) -> StrokeUpdates:
    """Return the trail and ink segments of `scene` that have changed since `previous_scene`."""
    baseline = previous_scene if previous_scene and previous_scene.generation == scene.generation else None
    trail_count, ink_count = scene.segment_counts
    previous_trail = (baseline.trail, baseline.segment_counts[0]) if baseline else None
    previous_ink = (baseline.ink, baseline.segment_counts[1]) if baseline else None
    updates: StrokeUpdates = {}
    if trail := _diff_segments(scene.trail, trail_count, previous_trail):
        updates["trail"] = trail
    if ink := _diff_segments(scene.ink, ink_count, previous_ink):
        ink["pens"] = [(*pen,) for pen in scene.pens[len(scene.pens) - len(ink["stretches"]) :]]
        updates["ink"] = ink
    return updates


def _diff_segments(
    segments: tuple[Segment, ...], total_count: int, baseline: tuple[tuple[Segment, ...], int] | None
) -> StrokeUpdate | None:
    """Return the update from `baseline` to `segments`, or None if they are equal.

    `segments` are the last of `total_count` segments. `baseline` is the previous `(segments, total_count)`.
    """
    new_count = len(segments)
    if baseline:
        previous_segments, previous_count = baseline
        if total_count == previous_count and segments[-1:] == previous_segments[-1:]:
            return None
        new_count = min(
            new_count, total_count - previous_count + 1
        )  # Resend the last segment already sent, which may have been extended.
    rounded_segments = [[round(value, 3) for value in segment] for segment in segments[len(segments) - new_count :]]
    return {"from": total_count - new_count, "stretches": rounded_segments, "whole": not baseline}


def _iter_view_sections(view: ViewModel, previous_view: ViewModel | None) -> Iterator[Section]:
    """Yield each section of `view` that may differ from that of `previous_view`."""
    rulebook, previous_rulebook = view.rulebook, previous_view.rulebook if previous_view else None
    if (
        not previous_rulebook
        or rulebook.table is not previous_rulebook.table
        or rulebook.prohibitions != previous_rulebook.prohibitions
    ):
        yield _build_rules_section(view)
    if not previous_view or previous_view.scene.world is not view.scene.world:
        yield _build_world_section(view)
    if rulebook is not previous_rulebook:
        yield {"event": "values", "values": view.variables}
    if not previous_view or previous_view.focus is not view.focus:
        scopes = view.undo_scopes
        yield {"event": "undoable", "undo": scopes["undo"], "redo": scopes["redo"]}
    game = view.state["game"]
    yield {
        "event": "board",
        "game": game and game | {"title": get_game_title(game["name"])},
        "playing": view.playing,
        "contest": view.tournament_progress and round(view.tournament_progress, 2),
        "reading": view.check_progress and round(view.check_progress, 2),
    }
    yield {"event": "script", "stage": view.script.stage, "line": view.script.line, "problem": view.script.problem}
    yield {"event": "names", "places": view.locations, "keys": view.keys}


def _build_rules_section(view: ViewModel) -> RulesSection:
    return {
        "event": "rules",
        "rules": [
            {"number": rule.number, "text": rule.sentence, "paused": rule.paused}
            for rule in sorted(view.rules, key=lambda rule: rule.rank)
        ],
        "promises": [{"text": f"{capitalise_sentence(text)}.", "lift": line} for text, line in view.prohibitions],
    }


def _build_world_section(view: ViewModel) -> WorldSection:
    world, capabilities = view.scene.world, view.capabilities
    section: WorldSection = {
        "event": "world",
        "name": world.name,
        "size": world.size,
        "dark": world.dark,
        "start": [*find_free_start(world), world.start_heading_deg],
        "marks": world.marks,
        "things": {object_type: get_objects(world, object_type) for object_type in OBJECT_TYPES},
        "paints": {
            "box": [OBJECT_COLOURS.get(colour) for colour in world.box_colours],
            "ball": [OBJECT_COLOURS[ball.colour] for ball in world.balls],
        },
        "lacks": [] if capabilities.find_sensor("brightness_left") else ["light", "dark"],
    }
    if not capabilities.has_buttons:
        section["lacks"].append("any_button")
    if capabilities.outline:
        section["shape"] = {"outline": capabilities.outline, "beams": capabilities.beams}
    return section


def _iter_recording_updates(view: ViewModel, previous_view: ViewModel | None) -> Iterator[RecordingMessage]:
    baseline = previous_view if previous_view and previous_view.recording is view.recording else None
    has_changed = (
        baseline.recording_version != view.recording_version if baseline else previous_view or view.recorded_row_count
    )
    if has_changed:
        first_row = max(0, baseline.recorded_row_count - 1) if baseline else 0  # the last row may have a new column
        rows, headings = view.recording.get_rows(first_row, view.recorded_row_count), view.recording.headings
        yield {"event": "recording", "t": view.state["t"], "from": first_row, "headings": headings, "rows": rows}
