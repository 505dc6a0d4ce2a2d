"""Answers to whether, how often and when something happened."""

from typing import assert_never

from nlrobot.ir.actions import Action, Call, Drive, Face, Turn, get_children, get_motions, walk_action
from nlrobot.ir.analysis.patterns import matches_pattern
from nlrobot.ir.conditions import Condition, Fact, FactTest, evaluate_condition, get_facts
from nlrobot.ir.quantities import Quantity
from nlrobot.ir.statements import AskDid, PastAspect
from nlrobot.language.rendering.actions import capitalise_sentence, format_action_pattern, format_past_action
from nlrobot.language.rendering.conditions import format_condition
from nlrobot.runtime.control_loop import ControlLoop
from nlrobot.runtime.trace import TraceEntry
from nlrobot.session.queries.explanations import Explainer, is_step_of
from nlrobot.session.replies import Reply
from nlrobot.session.rulebook.rules import Rulebook

_PAST_CLAUSES: dict[Condition, tuple[str, str]] = {
    FactTest(Fact.STUCK): ("I crashed", "I didn't crash"),
    FactTest(Fact.WON): ("I won", "I didn't win"),
    FactTest(Fact.LOST): ("I lost", "I didn't lose"),
    FactTest(Fact.DREW): ("we drew", "we didn't draw"),
}


def answer_past_query(query: AskDid, loop: ControlLoop, rulebook: Rulebook) -> Reply:
    if isinstance(query.subject, Condition):
        return _answer_about_condition(query.subject, query.aspect, loop)
    return _answer_about_action(query.subject, query.aspect, loop, Explainer(loop, rulebook))


def _answer_about_condition(condition: Condition, aspect: PastAspect, loop: ControlLoop) -> Reply:
    times_s, is_complete = loop.fact_history.find_occurrences(condition)
    clause = format_condition(condition, first_person=True, past_tense=True)
    clause, negative_clause = _PAST_CLAUSES.get(condition, (clause, f"it has not happened that {clause}"))
    if not times_s and evaluate_condition(condition, loop.perception.read_snapshot(get_facts(condition)).facts):
        times_s, is_complete = [loop.t], False
    if times_s or is_complete:
        return _format_answer(aspect, times_s, is_complete, clause, negative_clause)
    watch = f"beep whenever {format_condition(condition)}"
    return Reply("refused", f'I don\'t know. I only keep that while a rule watches for it, such as "{watch}".')


def _answer_about_action(pattern: Action, aspect: PastAspect, loop: ControlLoop, explainer: Explainer) -> Reply:
    trace = loop.context.trace
    is_complete = len(trace) != trace.maxlen
    is_compound = bool(get_children(pattern))
    entries = [entry for entry in trace if _matches_entry(entry, pattern)]
    # A step that a rule interrupted has an entry each time that it resumes.
    entries = [*{id(entry.step or entry): entry for entry in reversed(entries)}.values()][::-1]
    if not entries and any(_may_include(entry.action, pattern) for entry in trace):
        return Reply("refused", "I can't tell: I was never told exactly that, but I may have done something like it.")
    if is_compound and entries and aspect is PastAspect.COUNT:
        return Reply("refused", "I can count single steps, such as turns and beeps, but not that.")
    if is_compound and entries and aspect is PastAspect.WHETHER:
        return Reply("answer", f"Yes. I was doing that at {entries[-1].t:.1f} s.", True)
    if not (entries or is_complete):
        return Reply("refused", f"Not since {trace[0].t:.1f} s, and I don't remember further back.")
    if entries and aspect is PastAspect.WHETHER:
        return Reply("answer", f"Yes. {explainer.explain_entry(entries[-1])}", True)
    if is_compound:
        clause = "I was doing that"
    elif aspect is PastAspect.COUNT:
        clause = "I did that"
    else:
        clause = f"I {format_past_action(entries[-1].action)}" if entries else ""
    times_s = [entry.t for entry in entries]
    description = format_past_action(pattern) if _get_quantity(pattern) else ""
    negative_clause = (
        f"I never {description} in one go" if description else f"I didn't {format_action_pattern(pattern)}"
    )
    return _format_answer(aspect, times_s, is_complete, clause, negative_clause)


def _may_include(step: Action, pattern: Action) -> bool:
    """Return whether the executed `step` may have performed part of `pattern` under another description."""
    if isinstance(pattern, Call):
        return False
    if get_children(pattern):
        has_motions = bool(get_motions(pattern) and get_motions(step))
        return has_motions or any(matches_pattern(step, node) for node in walk_action(pattern))
    match pattern, step:
        case (Drive() | Turn(), Drive(curve=None) | Turn()) | (Drive(), Drive() | Face()):
            return False
    return isinstance(pattern, Drive | Turn) and bool(get_motions(step))


def _get_quantity(action: Action) -> Quantity | None:
    return action.quantity if isinstance(action, Drive | Turn) and isinstance(action.quantity, Quantity) else None


def _matches_entry(entry: TraceEntry, pattern: Action) -> bool:
    """Return whether `entry` is an instance of `pattern`. A motion with a quantity must have been completed."""
    if get_children(pattern):
        return is_step_of(entry, pattern)
    if not matches_pattern(entry.action, pattern):
        return False
    if not (expected := _get_quantity(pattern)):
        return True
    actual = _get_quantity(entry.action)
    is_same = actual and actual.dimension is expected.dimension and abs(actual.base_value - expected.base_value) < 1e-6
    return bool(is_same and entry.step and entry.step.remaining_s < 1e-6)


def _format_answer(
    aspect: PastAspect, times_s: list[float], is_complete: bool, clause: str, negative_clause: str
) -> Reply:
    """Report the occurrences at `times_s`. `clause` says that it happened, and `negative_clause` that it did not."""
    count = len(times_s)
    if not times_s:
        if aspect is PastAspect.WHETHER:
            return Reply("answer", f"No, {negative_clause}.", False)
        return Reply("answer", f"Never: {negative_clause}.", 0.0 if aspect is PastAspect.COUNT else None)
    latest = f"{'at' if count == 1 and is_complete else 'most recently at'} {times_s[-1]:.1f} s"
    match aspect:
        case PastAspect.WHETHER:
            return Reply("answer", f"Yes. {capitalise_sentence(clause)}, {latest}.", True)
        case PastAspect.WHEN:
            return Reply("answer", f"{capitalise_sentence(clause)} {latest}.", times_s[-1])
        case PastAspect.COUNT:
            times = {1: "once", 2: "twice"}.get(count, f"{count} times")
            text = f"{capitalise_sentence(clause)} {times if is_complete else f'at least {times}'}, {latest}."
            return Reply("answer", text, float(count))
        case _:
            assert_never(aspect)
