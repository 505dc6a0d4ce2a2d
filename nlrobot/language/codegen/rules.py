"""Python code for the rule table: one pass of a sense-act loop, in priority order."""

import ast
import re

from nlrobot.ir import actions as a
from nlrobot.ir import conditions as c
from nlrobot.ir.analysis.resources import get_used_resources
from nlrobot.ir.analysis.timing import is_blocking, is_open_ended
from nlrobot.ir.statements import Rule, Trigger
from nlrobot.language.codegen.identifiers import emit_comment, indent_lines
from nlrobot.language.codegen.program_model import NumberedRule, ProgramModel, UntranslatableError
from nlrobot.language.codegen.statements import EmitScope, StatementEmitter

_SIDE_WALL_CONDITIONS = {c.FactTest(c.Fact.WALL_LEFT), c.FactTest(c.Fact.WALL_RIGHT)}
_MAX_SHORT_BEEP_S = 0.3  # maximum time to drive without polling the sensors


class RuleEmitter:
    def __init__(self, source: ProgramModel, steps: StatementEmitter) -> None:
        self.setup_lines: dict[int, list[str]] = {}  # timer initialization code, by rule number
        self._rules, self._statement_emitter, self._expressions = source.rules, steps, steps.expressions
        self._features = steps.expressions.features
        self._features |= {"watch", "rules"} if source.rules else set()
        if any(a.get_motions(numbered_rule.rule.action) for numbered_rule in source.rules):
            self._features.add("moving_rule")

    def emit_body(self) -> list[str]:
        """Return the body of `obey_rules`. Non-motion rules come first, so that motion rules cannot preempt them."""
        edge_lines: list[str] = []
        lines: list[str] = []
        for numbered_rule in sorted(
            self._rules, key=lambda numbered_rule: "wheels" in get_used_resources(numbered_rule.rule.action)
        ):
            try:
                condition_code = self._expressions.emit_condition(numbered_rule.rule.condition)
                self.setup_lines[numbered_rule.number] = self._expressions.pop_setup_lines()
                if numbered_rule.is_toggled:
                    condition_code = f"{numbered_rule.number} in rules_on and {_parenthesise(condition_code)}"
                lines += emit_comment(numbered_rule.text) + self._emit_rule(numbered_rule, condition_code, edge_lines)
            except UntranslatableError as error:
                raise UntranslatableError(error.reason, error.sentence or numbered_rule.text) from None
        has_return = any(line.lstrip().startswith("return") for line in lines)
        return_note = " Gives True if a rule has the wheels." if has_return else ""
        docstring = f'"""Act on what I see, most important rule first.{return_note}"""'
        return [docstring, *edge_lines, *lines, *(["return False"] if has_return else [])]

    def _emit_rule(self, numbered_rule: NumberedRule, condition_code: str, edge_lines: list[str]) -> list[str]:
        rule_number, rule, _, _ = numbered_rule
        is_while = rule.trigger is Trigger.WHILE
        rising_edge = (
            condition_code if c.has_repeating_timer(rule.condition) else f"begins({rule_number}, {condition_code})"
        )
        disable_lines = [f"rules_on.discard({rule_number})"] if rule.trigger is Trigger.ONCE else []
        if "wheels" not in get_used_resources(rule.action):
            return self._emit_non_motion_rule(
                numbered_rule, condition_code, condition_code if disable_lines else rising_edge, disable_lines
            )
        steps = a.get_steps(rule.action)
        is_edge_triggered = not is_while and (
            c.is_event_condition(rule.condition)
            or any(not isinstance(part, c.Sustained) for part in c.get_temporal_conditions(rule.condition))
        )
        if a.Stop() in a.walk_action(rule.action) and not is_while:
            return self._emit_stop_rule(
                rule, condition_code, condition_code if disable_lines else rising_edge, disable_lines
            )
        scope = EmitScope(in_until=True, in_rule=True)
        if is_edge_triggered or disable_lines:
            condition_code = condition_code if disable_lines else rising_edge
        elif any(not isinstance(s, a.Motion | a.Stop) for s in a.walk_action(rule.action) if not a.get_children(s)):
            guard_name = self._expressions.names.get_name(("began", rule_number), f"rule {rule_number} began")
            scope = scope._replace(guard=guard_name)
        if "resting" in self._features and a.get_motions(rule.action):
            condition_code = f"{_parenthesise(condition_code)} and not resting"
        if isinstance(last_step := steps[-1], a.Motion) and not last_step.quantity and not is_edge_triggered:
            body = self._emit_action(a.StepSequence(steps[:-1]), scope) + self._emit_sustained_motion(rule, last_step)
        elif is_while and a.Stop() in steps:
            other_steps = a.StepSequence(tuple(step for step in steps if step != a.Stop()))
            body = [self._statement_emitter.motions.stop_call, *self._emit_action(other_steps, scope), "return True"]
        else:
            is_bounded = is_while or is_open_ended(rule.action)
            action = a.Until(rule.action, c.negate_condition(rule.condition)) if is_bounded else rule.action
            body = [*self._emit_action(action, scope), "return True"]
        self._features.add("takes_wheels")
        if scope.guard and any(f"if {scope.guard}:" in line for line in body):
            edge_lines.append(f"{scope.guard} = {rising_edge}")
        return [f"if {condition_code}:", *indent_lines(disable_lines + body)]

    def _emit_action(self, action: a.Action, scope: EmitScope) -> list[str]:
        if any(is_blocking(step) or isinstance(step, a.Motion) for step in a.walk_action(action)):
            self._features |= {"nested", "exact"}
        was_moving, self._statement_emitter.is_moving = self._statement_emitter.is_moving, False
        lines = self._statement_emitter.emit_block(action, scope)
        self._statement_emitter.is_moving = was_moving
        return lines

    def _emit_sustained_motion(self, rule: Rule, motion: a.Motion) -> list[str]:
        start_call = self._statement_emitter.motions.emit_start(motion)
        opposing_rules = [entry.rule for entry in self._rules if _has_opposite_turns(entry.rule, rule)]
        if not opposing_rules:
            return [start_call, "return True"]
        combined_condition = c.join_conditions(c.AnyOf, (entry.condition for entry in (rule, *opposing_rules)))
        if isinstance(combined_condition, c.AnyOf) and {*combined_condition.operands} == _SIDE_WALL_CONDITIONS:
            combined_condition = c.FactTest(c.Fact.WALL)
        loop_header = (
            f"while {self._expressions.emit_condition(combined_condition)}:  # both sides, or a corner would trap me"
        )
        return [
            loop_header,
            *indent_lines([start_call, "look()"]),
            *(["return True"] if "exact" in self._features else []),
        ]

    def _emit_stop_rule(self, rule: Rule, condition_code: str, rising_edge: str, disable_lines: list[str]) -> list[str]:
        """Return code for a stop `rule`, which cancels the current command and later drives toward the wall."""
        self._features |= {"stop_rule", "takes_wheels"}
        walls = c.get_positive_facts(rule.condition) & c.WALLS
        if walls and not disable_lines:
            self._features.add("wheels_told")
            approach_code = "left + right < 0" if walls == {c.Fact.WALL_BEHIND} else "left + right > 0"
            rising_edge = f"{rising_edge} or ({_parenthesise(condition_code)} and {approach_code})"
        scope = EmitScope(in_until=True, in_rule=True)
        lines = [
            f"if {rising_edge}:",
            *indent_lines([*disable_lines, *self._emit_action(rule.action, scope), "raise Stopped"]),
        ]
        if "moving_rule" in self._features and not (
            disable_lines or a.get_motions(rule.action) or c.has_repeating_timer(rule.condition)
        ):
            self._features.add("wheels_told")
            lines += [f"if {_parenthesise(condition_code)} and not (left or right):"]
            lines += indent_lines(["return False  # no other rule may drive on"])
        return lines

    def _emit_non_motion_rule(
        self, numbered_rule: NumberedRule, condition_code: str, rising_edge: str, disable_lines: list[str]
    ) -> list[str]:
        action, is_while = numbered_rule.rule.action, numbered_rule.rule.trigger is Trigger.WHILE
        all_steps, scope = [*a.walk_action(action)], EmitScope(in_until=True, in_rule=True)
        blocking_steps = [step for step in a.get_steps(action) if is_blocking(step) or is_open_ended(step)]
        if not blocking_steps or (not blocking_steps[1:] and _is_short_beep(blocking_steps[0]) and not is_while):
            self._features |= {"beeping_rule"} if blocking_steps else set()
            body = [re.sub(r"^tone\(", "beep(", line) for line in self._statement_emitter.emit_block(action, scope)]
        else:
            self._features.add("takes_wheels")
            if is_open_ended(action):
                action = a.Until(action, c.negate_condition(numbered_rule.rule.condition))
            stop_line = f"{self._statement_emitter.motions.stop_call}  # myro can't watch its way meanwhile"
            body = [stop_line, *self._emit_action(action, scope), "return True"]
        is_repeating = is_while and any(isinstance(step, a.Beep | a.Blink) for step in all_steps)
        lines = [f"if {condition_code if is_repeating else rising_edge}:", *indent_lines(disable_lines + body)]
        undo_steps = [_invert_step(step) for step in all_steps if isinstance(step, a.SetLights | a.SetPen)]
        if is_while and undo_steps:
            falling_edge = f"was_true.get({numbered_rule.number}) and not {_parenthesise(condition_code)}"
            undo_lines = self._statement_emitter.emit_block(a.StepSequence(tuple(undo_steps)), scope)
            state_lines = [f"was_true[{numbered_rule.number}] = {condition_code}"] if is_repeating else []
            lines = [f"if {falling_edge}:", *indent_lines(undo_lines), *state_lines, *lines]
        return lines


def _parenthesise(condition_code: str) -> str:
    is_compound = isinstance(ast.parse(condition_code, mode="eval").body, ast.BoolOp | ast.Compare | ast.UnaryOp)
    return f"({condition_code})" if is_compound else condition_code


def _is_short_beep(step: a.Action) -> bool:
    return isinstance(step, a.Beep) and isinstance(step.seconds, float) and step.seconds <= _MAX_SHORT_BEEP_S


def _invert_step(step: a.SetLights | a.SetPen) -> a.Action:
    return a.SetPen(not step.down) if isinstance(step, a.SetPen) else a.SetLights(step.leds, not step.on)


def _has_opposite_turns(first_rule: Rule, second_rule: Rule) -> bool:
    sides = {
        step.side
        for rule in (first_rule, second_rule)
        if isinstance(step := a.get_steps(rule.action)[-1], a.Turn) and not step.quantity
        if c.get_positive_facts(rule.condition) & c.WALLS and not c.get_temporal_conditions(rule.condition)
    }
    return sides == {a.Side.LEFT, a.Side.RIGHT}
