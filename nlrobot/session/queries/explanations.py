"""Answers to "why" queries, derived from the execution trace."""

from nlrobot.ir.actions import Action, Call, Drive, Stop, get_children, get_motions, walk_action
from nlrobot.ir.analysis.patterns import matches_pattern
from nlrobot.ir.analysis.prohibitions import find_violated_prohibition
from nlrobot.ir.conditions import (
    Condition,
    Fact,
    FactTest,
    NthOccurrence,
    Timer,
    get_temporal_conditions,
    iter_fact_tests,
)
from nlrobot.ir.expressions import to_expression
from nlrobot.ir.statements import AskWhy, Rule, RuleFilter, RuleSelector
from nlrobot.language.errors import RejectionError
from nlrobot.language.rendering.actions import (
    capitalise_sentence,
    format_action,
    format_action_pattern,
    format_list,
    format_past_action,
    format_rule,
)
from nlrobot.language.rendering.conditions import format_condition
from nlrobot.language.rendering.quantities import format_quantity
from nlrobot.runtime.control_loop import ControlLoop
from nlrobot.runtime.perception import SensorSnapshot, get_required_sensors
from nlrobot.runtime.rules.table import RuleEntry, filter_entries
from nlrobot.runtime.trace import Cause, SystemCause, TraceEntry
from nlrobot.session.queries.robot_state import format_fact
from nlrobot.session.queries.variables import format_operand_values
from nlrobot.session.replies import Reply, make_answer
from nlrobot.session.rulebook.constraints import format_prohibitions
from nlrobot.session.rulebook.rules import Rulebook

_RULES_SUSPENDED_TEXT = 'My rules may not move me until you say "carry on".'
_MAX_LISTED_RULES = 3
_SYSTEM_CAUSE_REASONS = {
    SystemCause.BLOCKED: "because I was stuck against something and no rule said what to do",
    SystemCause.STALL_RECOVERY: "to get free: I was stuck, and no rule said what to do about that",
    SystemCause.ERROR: "because there was a step that I couldn't do",
    SystemCause.LINK: "because the link to the robot had failed",
    SystemCause.TEACHER: "because the teacher stopped me",
    SystemCause.USER_AWAY: "because you had been away from the page",
    SystemCause.CHANGED_ROBOTS: "because you changed robots",
    SystemCause.SCRIPT_ENDED: "because your script had ended",
}


def is_step_of(entry: TraceEntry, compound: Action) -> bool:
    """Return whether `entry` starts a step of a command or rule that contains `compound`."""
    source = entry.source_action
    if not source or entry.finished:
        return False
    return matches_pattern(source, compound) if isinstance(compound, Call) else compound in walk_action(source)


class Explainer:
    def __init__(self, loop: ControlLoop, rulebook: Rulebook) -> None:
        self._loop, self._rulebook = loop, rulebook
        self._trace = list(reversed(loop.context.trace))  # newest first

    def answer_query(self, query: AskWhy) -> Reply:
        subject = query.subject
        if isinstance(subject, tuple | RuleFilter):
            text = self._explain_selected_rules(subject, query.happened)
        elif subject is Fact.STUCK:
            text = self._explain_crash()
        elif not query.happened:
            text = self._explain_inaction(subject or Drive(backward=None))
        elif record := self._find_latest_record(subject):
            text = self.explain_entry(record)
        elif subject == Stop():
            text = self._explain_standstill()
        elif subject and get_children(subject) and not isinstance(subject, Call) and self._trace:
            text = "I was never told exactly that."
        else:
            text = f"I didn't {format_action_pattern(subject)}." if subject else "I haven't done anything yet."
        return make_answer(text)

    def describe_activity(self) -> str:
        """Return a sentence that names the running command or rule, or "" if there is none."""
        loop = self._loop
        interpreters = [
            loop.wheels_owner,
            *loop.tasks.all_interpreters,
            *(monitor.interpreter for monitor in loop.firing_monitors),
        ]
        interpreter = next(filter(None, interpreters), None)
        return f"I was still busy with {self._format_cause(interpreter.cause)}." if interpreter else ""

    def _explain_crash(self) -> str:
        times_s, _ = self._loop.fact_history.find_occurrences(FactTest(Fact.STUCK))
        if not times_s:
            return "I don't remember a crash."
        motion = next((entry for entry in self._trace if entry.t < times_s[-1] and get_motions(entry.action)), None)
        return f"I crashed at {times_s[-1]:.1f} s. {self.explain_entry(motion) if motion else ''}".strip()

    def _explain_selected_rules(self, selector: RuleSelector, is_affirmative: bool) -> str:
        try:
            return self._explain_rules(self._rulebook.find_entries(selector), is_affirmative)
        except RejectionError as rejection:  # a one-shot rule may have fired earlier in the line
            return rejection.message

    def _find_latest_record(self, action: Action | None) -> TraceEntry | None:
        def is_match(record: TraceEntry) -> bool:
            if action is None:
                return not record.finished and record.cause != Stop()
            if isinstance(action, Call):
                return is_step_of(record, action)
            if get_children(action) and is_step_of(record, action):
                return True
            return matches_pattern(record.action, action)

        return next(filter(is_match, self._trace), None)

    def explain_entry(self, record: TraceEntry) -> str:
        prefix = f"At {record.t:.1f} s I {format_past_action(record.action)}"
        cause, conditions = record.cause, [record.deciding_condition] if record.deciding_condition else []
        if isinstance(cause, SystemCause):
            return f"{prefix}, {_SYSTEM_CAUSE_REASONS[cause]}."
        if cause == Stop():
            return f"{prefix}, because you told me to."
        if isinstance(cause, Rule):
            conditions.insert(0, cause.condition)
        reason = f"I had finished {self._format_cause(cause)}" if record.finished else f"of {self._format_cause(cause)}"
        text = f"{prefix}, because {reason}."
        text += self._format_readings(conditions, record.snapshot, past_tense=True)
        if record.is_escape:
            text += " My rules kept undoing each other, so I held that turn until the way was clear."
        if losers := [self._format_cause(loser) for loser in record.preempted[:_MAX_LISTED_RULES]]:
            text += f" It had my wheels ahead of {format_list(losers)}."
        return text

    def _format_cause(self, cause: Cause) -> str:
        if isinstance(cause, SystemCause):
            return "my getting unstuck"
        if not isinstance(cause, Rule):
            return f'your order "{format_action(cause)}"'
        entries = [entry for entry in self._rulebook.table if entry.rule == cause]
        name = self._rulebook.format_rule_numbers(entries[:1]) if entries else "a rule that has since gone"
        return f'{name} ("{format_rule(cause)}")'

    def _format_readings(self, conditions: list[Condition], snapshot: SensorSnapshot, past_tense: bool) -> str:
        facts, capabilities = snapshot.facts, self._loop.robot.capabilities
        tested_facts = [test.fact for condition in conditions for test in iter_fact_tests(condition)]
        known_facts = [fact for fact in dict.fromkeys(tested_facts) if fact in facts]
        raw_readings = [
            capabilities.sensors[name].raw_template.format(" ".join(map(str, snapshot.samples[name].raw)))
            for name in get_required_sensors(known_facts, capabilities)
            if name in snapshot.samples and capabilities.sensors[name].raw_template
        ]
        operand_values = (
            operand_text for condition in conditions for operand_text in format_operand_values(condition, past_tense)
        )
        text = format_list(
            [*dict.fromkeys([*(format_fact(fact, facts, past_tense) for fact in known_facts), *operand_values])]
        )
        if not text:
            return " I got no reading from my sensors." if tested_facts else ""
        text = capitalise_sentence(text if past_tense else f"right now {text}")
        return f" {text}: {'; '.join(raw_readings)}." if raw_readings else f" {text}."

    def _explain_inaction(self, action: Action) -> str:
        owner = self._loop.wheels_owner
        if owner and owner.timed_step and matches_pattern(owner.timed_step.action, action):
            return f"I am doing that now, because of {self._format_cause(owner.cause)}."
        if prohibition := find_violated_prohibition(action, self._rulebook.prohibitions):
            return format_prohibitions((prohibition,))
        entries = filter_entries(self._rulebook.table, RuleFilter(action, None))
        if isinstance(action, Drive) and not action.backward:
            rules_text = self._explain_idle_rules(entries) if self._loop.tasks.rules_may_move else ""
            return f"{self._explain_standstill()} {rules_text}".strip()
        if entries:
            return self._explain_rules(entries, is_affirmative=False)
        if action == Stop() and self._loop.wheels_owner:
            return self._explain_standstill()
        if record := self._find_latest_record(action):
            return f"I did. {self.explain_entry(record)}"
        return f"No order or rule has told me to {format_action_pattern(action)}."

    def _explain_idle_rules(self, entries: list[RuleEntry]) -> str:
        monitors = [monitor for entry in entries if (monitor := self._loop.find_monitor(entry))]
        if len(monitors) < 2 or any(monitor.is_true for monitor in monitors):
            return self._explain_rules(entries, is_affirmative=False)
        active_entries, perception = [monitor.entry for monitor in monitors], self._loop.perception
        readings_text = self._format_readings(
            [monitor.condition_monitor.annotated_condition for monitor in monitors], perception.get_snapshot(), False
        )
        rule_names = capitalise_sentence(self._rulebook.format_rule_numbers(active_entries))
        return f"{rule_names} could move me, but none is true.{readings_text}"

    def _explain_standstill(self) -> str:
        loop = self._loop
        if not loop.robot.is_connected:
            return "The link to the robot is down."
        if owner := loop.wheels_owner:
            status_text = "busy with" if any(loop.actuators.wheels) else "being held still by"
            return f"My wheels are {status_text} {self._format_cause(owner.cause)}."
        if motion_tasks := [task for task in loop.tasks.interpreters if task.has_motion]:
            return f"I am at a step of {self._format_cause(motion_tasks[0].cause)} that doesn't move me."
        if not (record := self._find_latest_record(Stop())):
            return "You haven't told me to move."
        are_rules_suspended = not loop.tasks.rules_may_move and any(
            get_motions(entry.rule.action) for entry in loop.table
        )
        return self.explain_entry(record) + (f" {_RULES_SUSPENDED_TEXT}" if are_rules_suspended else "")

    def _explain_rules(self, entries: list[RuleEntry], is_affirmative: bool) -> str:
        return " ".join(self._explain_rule(entry, is_affirmative) for entry in entries[:_MAX_LISTED_RULES])

    def _explain_rule(self, entry: RuleEntry, is_affirmative: bool) -> str:
        loop, rule = self._loop, entry.rule
        name, monitor = capitalise_sentence(self._format_cause(rule)), loop.find_monitor(entry)
        firing_record = next((record for record in self._trace if record.cause == rule and not record.finished), None)
        if firing_record and is_affirmative:
            return self.explain_entry(firing_record)
        if not monitor:
            return f'{name} is paused. To start it, say "resume {self._rulebook.format_rule_numbers([entry])}".'
        if monitor.is_true and monitor.has_motion and not loop.tasks.rules_may_move:
            return f"{name} wants to move me, but I was stopped. {_RULES_SUSPENDED_TEXT}"
        if monitor.last_preemption and not (firing_record and firing_record.t > monitor.last_preemption[0]):
            preempted_at_s, preempting_cause = monitor.last_preemption
            cause_text = self._format_cause(preempting_cause)
            return f"{name} was true at {preempted_at_s:.1f} s, but lost my wheels to {cause_text}."
        readings_text = self._format_readings(
            [monitor.condition_monitor.annotated_condition], loop.perception.get_snapshot(), past_tense=False
        )
        if firing_record:
            refire_note = " It fires again each time its condition becomes true."
            return f"{name} did fire, last at {firing_record.t:.1f} s.{refire_note}{readings_text}"
        if monitor.last_true_s is not None:
            return f"{name} was last true at {monitor.last_true_s:.1f} s, but did nothing then.{readings_text}"
        for temporal_condition in get_temporal_conditions(rule.condition):
            if isinstance(temporal_condition, NthOccurrence):
                occurrence_count = monitor.condition_monitor.counts.get(temporal_condition, 0)
                required_count_text = format_quantity(to_expression(temporal_condition.times))
                return f"{name} has counted {occurrence_count} of {required_count_text}.{readings_text}"
            if isinstance(temporal_condition, Timer) and temporal_condition == rule.condition:
                return f"{name} is still waiting for its time."
        condition_text = format_condition(rule.condition, first_person=True)
        return f"{name} hasn't fired, because it hasn't yet been true that {condition_text}.{readings_text}"
