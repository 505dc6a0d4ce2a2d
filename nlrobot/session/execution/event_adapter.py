"""Converts control loop events to session events, which report measured values, not requested ones."""

from functools import lru_cache
from typing import assert_never

from nlrobot.ir.actions import Beep, Record, Say, SayReading, SayValues, TakePicture
from nlrobot.ir.expressions import require_quantity
from nlrobot.language.rendering.actions import format_list, format_rule, format_rule_sentence
from nlrobot.language.rendering.errors import format_evaluation_error
from nlrobot.language.rendering.quantities import format_spoken_value
from nlrobot.runtime.events import Blocked, Bumped, EvaluationFailed, MotionEnded, RuleFiring, RuntimeEvent
from nlrobot.session.execution.state import SessionState
from nlrobot.session.queries.formatting import format_distance
from nlrobot.session.queries.robot_state import format_spoken_reading

_format_rule_cached = lru_cache(256)(format_rule_sentence)  # a rule may fire several times per second


def handle_loop_event(state: SessionState, event: RuntimeEvent) -> None:
    loop, events = state.loop, state.events
    match event:
        case Beep(seconds, hz):
            events.add("beep", seconds=seconds, hz=hz)
        case Say(text):
            events.add("say", text=text)
        case SayReading(topic):
            events.add("say", text=format_spoken_reading(topic, loop))
        case SayValues(parts):
            texts = (part if isinstance(part, str) else format_spoken_value(require_quantity(part)) for part in parts)
            events.add("say", text=" ".join(texts))
        case Record():
            state.recorder.add(event, loop.t)
        case EvaluationFailed():
            _abort_on_error(state, event)
        case TakePicture():
            state.image_store.add(state.robot.capture_image(), is_rendered=state.robot.capabilities.is_simulated)
        case RuleFiring(rule, started):
            events.add("rule", rule=_format_rule_cached(rule), phase="start" if started else "end")
        case Bumped(x, y):
            events.add("collision", x=round(x, 4), y=round(y, 4))
        case Blocked(travelled_m):
            text = f"I was blocked after {format_distance(travelled_m)}, so I have stopped."
            events.add("say", text=text)
        case MotionEnded():
            events.add("report", text=_format_motion_result(event))
        case _:
            assert_never(event)


def _abort_on_error(state: SessionState, event: EvaluationFailed) -> None:
    """Discard pending lines, which depend on the failed step. The robot is already stopped."""
    state.error_count += 1
    state.queue.discard_queued()
    state.queue.timed.clear()
    source_map = state.log.source_map
    state.script_tracker.on_failure(source_map.get_location(event), format_evaluation_error(event.error))
    state.events.add("error", text=source_map.format_error(event))


def _format_motion_result(event: MotionEnded) -> str:
    clauses = [f"drove {format_distance(event.travelled_m)}"] * (event.travelled_m >= 0.005)
    clauses += [f"turned {event.turned_deg:.0f} degrees"] * (event.turned_deg >= 0.5)
    text = f"I {format_list(clauses) or 'did not move'}."
    if event.stopped_by:
        return f'Stopped by the rule "{format_rule(event.stopped_by)}". {text}'
    return f"Done: {text}"
