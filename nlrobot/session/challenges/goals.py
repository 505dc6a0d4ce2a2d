"""Goal checks for a recorded trial, with a reason for each failure."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nlrobot.session.challenges.challenge import Goal
from nlrobot.session.games.matches import ZERO_SCORE, Scores
from nlrobot.session.games.rendering.names import format_count, format_play_style, get_game_title
from nlrobot.session.queries.formatting import format_distance
from nlrobot.world.geometry import Point, Segment, get_path_segments, get_segment_distance
from nlrobot.world.scene import Scene

_INK_TOLERANCE_M = 0.025
_HEADING_TOLERANCE_DEG = 10
_MAX_SAMPLES = 400


class TrialRecord(NamedTuple):
    scene: Scene
    collision_count: int
    travelled_m: float
    beep_positions: Sequence[Point]
    utterances: Sequence[str]
    has_finished: bool  # whether the run ended within `Goal.seconds`
    error_message: str = ""


def find_failure(goal: Goal, record: TrialRecord) -> str:
    """Return the first reason that `record` fails `goal`, or "" if it passes."""
    return next(_find_failures(goal, record), "")


def requires_completion(goal: Goal) -> bool:
    """Return False if `goal` is met as soon as all its locations are visited."""
    return not goal.visit or goal != Goal(
        visit=goal.visit, within=goal.within, collisions=goal.collisions, seconds=goal.seconds
    )


def find_game_failure(goal: Goal, scores: Scores, training_game_count: int) -> str:
    if goal.beats and not scores.get(goal.beats, ZERO_SCORE).you:
        game, player = goal.beats
        return f"you haven't yet beaten me at {get_game_title(game)} when I play {format_play_style(player)}"
    if goal.trains and training_game_count < goal.trains:
        return f"MENACE has learnt from {format_count(training_game_count, 'game')}, not {goal.trains:,.0f}"
    return ""


def _find_failures(goal: Goal, record: TrialRecord) -> Iterator[str]:
    x, y, heading = record.scene.pose
    if record.error_message:
        yield f"something went wrong. {record.error_message.rstrip('.')}"
    if goal.collisions is not None and record.collision_count > goal.collisions:
        yield f"I bumped into something{f' {record.collision_count} times' * (record.collision_count > 1)}"
    if (visited_count := _count_visited(goal, record.scene)) < len(goal.visit):
        text = f"I reached {visited_count} of the {len(goal.visit)} rings" + (", in order" if visited_count else "")
        yield text if goal.visit[1:] else "I never reached the ring"
    if goal.end_near and not record.has_finished:
        yield f"I was still going after {goal.seconds:g} seconds"
    if goal.end_near and (distance_m := math.dist((x, y), goal.end_near)) > goal.within:
        alignment = math.cos(math.atan2(goal.end_near[1] - y, goal.end_near[0] - x) - heading)
        direction_text = "short" if alignment > 0.95 else "past the goal" if alignment < -0.95 else "from the goal"
        has_moved = record.travelled_m > 0
        yield f"I stopped {format_distance(distance_m)} {direction_text}" if has_moved else "I didn't move"
    if goal.facing is not None:
        heading_error_deg = abs((math.degrees(heading) - goal.facing + 180) % 360 - 180)
        if heading_error_deg > _HEADING_TOLERANCE_DEG:
            yield f"I ended {heading_error_deg:.0f} degrees from the way that I should face"
    yield from _find_sound_failures(goal, record)
    yield from _find_ink_failures(goal, record.scene.ink)
    if goal.travel and record.travelled_m < goal.travel:
        yield f"I drove only {format_distance(record.travelled_m)} of {format_distance(goal.travel)}"
    lamp_distance_m = min((math.dist((x, y), lamp) for lamp in record.scene.world.lamps), default=math.inf)
    if goal.keep_away and lamp_distance_m < goal.keep_away:
        yield f"I ended only {format_distance(lamp_distance_m)} from the lamp"


def _count_visited(goal: Goal, scene: Scene) -> int:
    visited_count = 0
    for segment in scene.trail:
        while (
            visited_count < len(goal.visit) and get_segment_distance(*goal.visit[visited_count], segment) <= goal.within
        ):
            visited_count += 1
    return visited_count


def _find_sound_failures(goal: Goal, record: TrialRecord) -> Iterator[str]:
    beeps = record.beep_positions
    if goal.beeps is not None and len(beeps) != goal.beeps:
        yield f"I beeped {format_count(len(beeps), 'time')}, not {goal.beeps:g}"
    missed_targets = [
        target for target in goal.beep_at if all(math.dist(target, position) > goal.within for position in beeps)
    ]
    if missed_targets:
        yield f"I didn't beep in {len(missed_targets)} of the {format_count(len(goal.beep_at), 'ring')}"
    last_utterance = record.utterances[-1] if record.utterances else ""
    text_match = re.search(rf"(?i)(?<![\w.-]){re.escape(goal.says)}(?!\w|\.\d)", last_utterance)
    # Rejects an utterance that lists several numbers, such as "1 or 2".
    has_multiple_numbers = goal.says.isdecimal() and len({*re.findall(r"[\d.]*\d", last_utterance)}) > 1
    if goal.says and (has_multiple_numbers or not text_match):
        yield f'I said "{last_utterance}", which is not right' if last_utterance else "I said nothing"


def _find_ink_failures(goal: Goal, ink: Sequence[Segment]) -> Iterator[str]:
    if not (outline := [segment for line in goal.draws for segment in get_path_segments(line)]):
        return
    if not ink:
        yield "I drew nothing. Was my pen down?"
    if (coverage := _measure_coverage(outline, ink)) < 0.98:
        yield f"my ink covered {coverage:.0%} of the outline"
    if _measure_coverage(ink, outline) < 0.97:
        yield "I drew where there is no outline"


def _measure_coverage(segments: Sequence[Segment], reference: Sequence[Segment]) -> float:
    """Return the fraction of evenly spaced points on `segments` near `reference`."""
    lengths = [math.dist(segment[:2], segment[2:]) for segment in segments]
    step_m, offset_m, hits = max(0.01, sum(lengths) / _MAX_SAMPLES), 0.0, list[bool]()
    for (x1, y1, x2, y2), length_m in zip(segments, lengths, strict=True):
        while offset_m < length_m:
            point = x1 + (x2 - x1) * offset_m / length_m, y1 + (y2 - y1) * offset_m / length_m
            hits.append(any(get_segment_distance(*point, segment) <= _INK_TOLERANCE_M for segment in reference))
            offset_m += step_m
        offset_m -= length_m
    return sum(hits) / len(hits) if hits else 1
