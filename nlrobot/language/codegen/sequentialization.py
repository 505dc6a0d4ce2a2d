"""Sequentialization of concurrent actions, since myro calls are blocking."""

import math
from dataclasses import replace

from nlrobot.ir import actions as a
from nlrobot.ir.analysis.resources import split_parallel
from nlrobot.ir.analysis.timing import is_open_ended
from nlrobot.ir.conditions import Condition, Timer
from nlrobot.ir.duration import estimate_duration
from nlrobot.ir.quantities import Quantity, make_seconds
from nlrobot.language.codegen.program_model import (
    CodeComment,
    ProgramModel,
    ProgramPart,
    ProgramSentence,
    UntranslatableError,
)
from nlrobot.language.codegen.runtime_support import TICK_S
from nlrobot.language.rendering.actions import format_action

WHEELS_OFF = a.Wheels(0.0, 0.0)  # Stops the wheels without cancelling other actions, unlike `Stop`.


def sequentialize_actions(parallel: a.Parallel, source: ProgramModel) -> list[a.Action]:
    """Return steps that start the motion in `parallel` and run the other action while it lasts."""
    primary_action, secondary_action = split_parallel(parallel)
    is_infinite = isinstance(secondary_action, a.Repeat) and secondary_action.times is None
    match primary_action:
        case a.Drive(quantity=None) | a.Turn(quantity=None) | a.Wheels(quantity=None, is_continuous=False):
            needs_stop = primary_action is parallel.action and not is_infinite
            return [primary_action, secondary_action, WHEELS_OFF] if needs_stop else [primary_action, secondary_action]
        case a.Until(a.Drive(quantity=None) | a.Turn(quantity=None) as motion, condition) if is_infinite:
            return [motion, a.Until(secondary_action, condition), WHEELS_OFF]
    body, repeat_count = (
        (secondary_action.action, secondary_action.times)
        if isinstance(secondary_action, a.Repeat)
        else (secondary_action, 1)
    )
    primary_s, body_s = _get_exact_duration_s(primary_action, source), _get_exact_duration_s(body, source)
    if not (isinstance(primary_action, a.Motion | a.Wait) and primary_s and body_s is not None):
        if is_open_ended(secondary_action):
            raise UntranslatableError(f"do two things at once: {format_action(parallel)}")
        return [secondary_action, primary_action]
    if not isinstance(repeat_count, int | None):
        return [secondary_action, primary_action]
    if isinstance(
        secondary_action, a.Repeat
    ):  # Distribute the repetitions evenly over the motion, as the runtime does.
        period_s = primary_s / repeat_count if repeat_count else body_s or 1
        if (idle_s := math.floor((period_s - body_s) / TICK_S) * TICK_S) > 0:
            body, body_s = a.StepSequence((body, _make_wait(idle_s))), body_s + idle_s
        repeat_count = math.ceil(primary_s / body_s - 1e-9) if repeat_count is None else repeat_count
        overlap_count = min(repeat_count, math.floor(primary_s / body_s + 1e-9)) if body_s else repeat_count
        overlapping_steps, deferred_steps = (
            _repeat_action(body, overlap_count),
            _repeat_action(secondary_action.action, repeat_count - overlap_count),
        )
    else:
        overlapping_steps, deferred_steps = [], [*a.get_steps(secondary_action)]
        while (
            deferred_steps
            and (_get_exact_duration_s(a.StepSequence((*overlapping_steps, deferred_steps[0])), source) or 0)
            <= primary_s
        ):
            overlapping_steps.append(deferred_steps.pop(0))
    remaining_s = primary_s - (_get_exact_duration_s(a.StepSequence(tuple(overlapping_steps)), source) or 0)
    overlapping_steps += [_make_wait(remaining_s)] if remaining_s > 1e-6 else []
    if isinstance(primary_action, a.Wait):
        return overlapping_steps + deferred_steps
    return [replace(primary_action, quantity=None), *overlapping_steps, WHEELS_OFF, *deferred_steps]


def _make_wait(duration_s: float) -> a.Wait:
    return a.Wait(make_seconds(round(duration_s, 5)))


def _repeat_action(body: a.Action, repeat_count: int) -> list[a.Action]:
    return [a.Repeat(body, repeat_count)] if repeat_count > 1 else [body] * repeat_count


def _get_exact_duration_s(action: a.Action, model: ProgramModel) -> float | None:
    """Return the duration of the code for `action`, or None if it is not statically known."""
    # Unlike the runtime, myro blocks for one tick to take a picture.
    action = a.map_leaves(action, lambda step: _make_wait(TICK_S) if step == a.TakePicture() else step)
    duration_s, is_exact = estimate_duration(action, model)
    return duration_s if is_exact else None


def is_infinite_loop(action: a.Action) -> bool:
    """Return whether the code for `action` is a loop that blocks the next line indefinitely."""
    match a.get_steps(action)[-1]:
        case a.Repeat(times=None) | a.Wheels(quantity=None, is_continuous=True):
            return True
        case a.Call(action=body):
            return is_infinite_loop(body)
        case a.Parallel() as parallel:
            primary, secondary = split_parallel(parallel)
            return is_infinite_loop(primary) or (is_open_ended(primary) and is_infinite_loop(secondary))
    return False


def bound_infinite_commands(sentences: tuple[ProgramSentence, ...]) -> tuple[ProgramSentence, ...]:
    """Give each infinite command in `sentences` the end condition of the wait that follows it.

    In English, "wander" continues during a "wait" on the next line, until it is replaced.
    """
    indexed_parts = [(n, part) for n, sentence in enumerate(sentences) for part in _split_parts(sentence.parts)]
    new_parts: list[list[ProgramPart]] = [[] for _ in sentences]
    texts = [sentence.text for sentence in sentences]
    running_command: tuple[int, a.Action] | None = None
    has_run, last_index = False, 0
    for n, part in indexed_parts:
        if running_command and isinstance(part, a.Action):
            start_index, command = running_command
            if condition := _get_end_condition(part):
                is_next = has_run and not any(new_parts[last_index + 1 : n + 1])
                if is_next and (merged_timer := _merge_timers(new_parts[last_index][-1], condition)):
                    new_parts[last_index][-1] = a.Until(command, merged_timer)
                    if last_index != n:
                        texts[last_index], texts[n] = f"{texts[last_index]}\n{texts[n]}", ""
                    continue
                part, has_run, last_index = a.Until(command, condition), True, n
                if start_index != n:
                    texts[n], texts[start_index] = "\n".join(filter(None, [texts[start_index], texts[n]])), ""
            elif a.Stop() in a.get_steps(part) or (a.get_motions(part) and a.get_motions(command)):
                if not has_run:
                    new_parts[start_index].append(CodeComment("The next order ends this before it starts."))
                running_command = None
            elif a.get_motions(part) or is_infinite_loop(part):
                reason = f"do two things at once: {format_action(command)}, and the rest"
                raise UntranslatableError(reason, sentences[n].text)
        if isinstance(part, a.Action) and is_infinite_loop(part):
            running_command, has_run = (n, part), False
        else:
            new_parts[n].append(part)
    bounded_sentences = [ProgramSentence(text, tuple(parts)) for text, parts in zip(texts, new_parts, strict=True)]
    if running_command and not has_run:
        bounded_sentences.append(ProgramSentence(texts[running_command[0]], (running_command[1],)))
        bounded_sentences[running_command[0]] = bounded_sentences[running_command[0]]._replace(text="")
    return tuple(bounded_sentences)


def _merge_timers(previous_part: ProgramPart, condition: Condition) -> Timer | None:
    """Return one timer for the durations of `previous_part` and `condition`, or None unless both are fixed timers.

    Merging consecutive waits avoids restarting the command between them.
    """
    match previous_part, condition:
        case a.Until(_, Timer(Quantity() as first_duration)), Timer(Quantity() as second_duration):
            return Timer(make_seconds(first_duration.base_value + second_duration.base_value))
    return None


def _split_parts(parts: tuple[ProgramPart, ...]) -> list[ProgramPart]:
    """Return `parts` with sequences flattened if they contain an infinite wheel command or start with a wait and a
    stop.
    """
    split_parts: list[ProgramPart] = []
    for part in parts:
        steps = part.steps if isinstance(part, a.StepSequence) else ()
        is_split = any(isinstance(step, a.Wheels) and is_infinite_loop(step) for step in steps)
        is_split |= bool(steps and _get_end_condition(steps[0]) and steps[1] == a.Stop())
        split_parts += steps if is_split else [part]
    return split_parts


def _get_end_condition(wait: a.Action) -> Condition | None:
    match wait:
        case a.Wait(quantity, False) if quantity:
            return Timer(quantity)
        case a.Until(a.Wait(None, False), condition):
            return condition
    return None
