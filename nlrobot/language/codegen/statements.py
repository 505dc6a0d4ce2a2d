"""Python code for steps: sequences, loops, conditionals and procedure calls."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple, assert_never

from nlrobot.ir import actions as a
from nlrobot.ir.action_traits import ACTION_TRAITS
from nlrobot.ir.analysis.expression_slots import iter_all_terms
from nlrobot.ir.analysis.recording import RecordingLoop, match_recording_loop
from nlrobot.ir.analysis.timing import is_blocking, is_open_ended
from nlrobot.ir.conditions import (
    Condition,
    Timer,
    get_compared_terms,
    is_momentary_condition,
    is_variable_condition,
    negate_condition,
)
from nlrobot.ir.destinations import POINT, NavigationMode
from nlrobot.ir.drawing.turtle import expand_sketch
from nlrobot.ir.expressions import Expression, Parameter, RandomValue
from nlrobot.ir.quantities import Quantity, make_seconds
from nlrobot.language.codegen.expressions import ExpressionEmitter
from nlrobot.language.codegen.identifiers import Outline, emit_comment, emit_number, emit_string, indent_lines
from nlrobot.language.codegen.motions import MotionEmitter
from nlrobot.language.codegen.outputs import OutputStep, emit_output
from nlrobot.language.codegen.program_model import ProgramModel, UntranslatableError
from nlrobot.language.codegen.range_loops import is_read_elsewhere, match_range_loop
from nlrobot.language.codegen.runtime_support import TICK_S
from nlrobot.language.codegen.sequentialization import WHEELS_OFF, sequentialize_actions
from nlrobot.language.rendering.actions import format_action

_NESTED_STOP_REASON = 'leave a loop by a "stop" that is deep inside it'


class GeneratedFunction(NamedTuple):
    name: str  # The procedure's English name, not its Python identifier.
    action: a.Action
    parameters: tuple[Parameter, ...] = ()
    in_until: bool = False


class EmitScope(NamedTuple):
    function: GeneratedFunction | None = None
    in_until: bool = False  # if True, an open-ended motion blocks
    # "endless" if `break` would exit an infinite loop, "deeper" inside a counted loop nested in it, otherwise "".
    loop_state: str = ""
    in_branch: bool = False
    guard: str = ""  # condition for one-shot steps in a repeating rule
    in_rule: bool = False
    transient_targets: frozenset[Expression] = frozenset()  # may be overwritten before the next sensor reading


class StatementEmitter:
    def __init__(self, source: ProgramModel, expressions: ExpressionEmitter) -> None:
        self.expressions, self.motions = expressions, MotionEmitter(expressions)
        self.functions: dict[GeneratedFunction, str] = {}  # the identifier of each called function
        self.is_moving = False  # True if an open-ended motion may be running at this point in the generated code.
        self._model, self._features = source, expressions.features
        self._round_trip_count = 0
        self._rule_terms = {term for entry in source.rules for term in get_compared_terms(entry.rule.condition)}

    def emit_block(self, action: a.Action, scope: EmitScope, source_outlines: tuple[Outline, ...] = ()) -> list[str]:
        """Return code for `action`, with `source_outlines` as comments: one per step if the counts are equal."""
        steps, loop = a.get_steps(action), match_range_loop(action)
        if self._rule_terms and not scope.in_rule:
            scope = scope._replace(transient_targets=scope.transient_targets | _find_transient_targets(action))
        if loop and not source_outlines[1:] and not is_read_elsewhere(loop.counter, self._model):
            scope = scope._replace(loop_state="endless", in_branch=False, in_until=True)
            body = self._emit_loop_body(loop.body, scope, source_outlines[0].children if source_outlines else ())
            is_used = loop.counter in iter_all_terms(loop.body)
            name, values = self.expressions.emit_variable(loop.counter) if is_used else "_", loop.values
            header = f"for {name} in range({f'{values.start}, ' if values.start else ''}{values.stop}):"
            return [*emit_comment(source_outlines[0].line if source_outlines else ""), header, *indent_lines(body)]
        if len(source_outlines) == len(steps):
            pairs = zip(steps, source_outlines, strict=True)
            return [line for step, outline in pairs for line in self._emit_commented_step(outline, step, scope)]
        lines = [line for outline_entry in source_outlines for line in emit_comment(outline_entry.full_text)]
        return lines + [line for step in steps for line in self.emit_step(step, scope)]

    def _emit_commented_step(self, outline: Outline, step: a.Action, scope: EmitScope) -> list[str]:
        inner_action = step.action if isinstance(step, a.Until) else step
        if isinstance(step, a.If) or (isinstance(inner_action, a.Repeat) and not outline.otherwise):
            return emit_comment(outline.line) + self.emit_step(step, scope, outline)
        return emit_comment(outline.full_text) + self.emit_step(step, scope)

    def emit_step(self, step: a.Action, scope: EmitScope, source_outline: Outline | None = None) -> list[str]:
        children = source_outline.children if source_outline else ()
        match step:
            case a.StepSequence():
                return self.emit_block(step, scope)
            case a.Drive() | a.Turn() | a.Wheels():
                return self._emit_motion(step, scope)
            case a.Wait():
                return self._emit_wait(step)
            case a.Stop():
                return self._emit_stop(scope)
            case a.Repeat(loop_body, None):
                return ["while True:", *self._emit_infinite_body(loop_body, scope, children)]
            case a.Repeat(loop_body, repeat_count):
                assert repeat_count is not None
                body = self._emit_loop_body(
                    loop_body, scope._replace(loop_state=scope.loop_state and "deeper"), children
                )
                return [f"for _ in range({self.expressions.emit_integer(repeat_count)}):", *indent_lines(body)]
            case a.Until(a.Repeat(loop_body), condition, is_pretest=True):
                return self._emit_pretest_loop(loop_body, condition, scope, children)
            case a.Until(inner_action, condition):
                return self._emit_until(inner_action, condition, scope, source_outline)
            case a.If():
                return self._emit_if(step, scope._replace(in_branch=True), source_outline)
            case a.Parallel(first, during) if recording := match_recording_loop(first):
                return self._emit_recording(recording, during, scope)
            case a.Parallel():
                steps = a.StepSequence(tuple(sequentialize_actions(step, self._model)))
                is_unbounded = is_open_ended(step) and WHEELS_OFF not in steps.steps
                return self.emit_block(steps, scope._replace(in_until=scope.in_until and is_unbounded))
            case a.Call():
                return self._emit_call(step, scope)
            case a.Sketch(size=Quantity()):
                return self._emit_sketch(step, scope)
            case _ if isinstance(step, a.Navigation | a.RoundTrip):
                return self._emit_navigation(step, scope)
            case a.SelfReference():
                raise AssertionError("a recursion marker must be emitted through its enclosing Call")
            case _ if isinstance(step, OutputStep):
                lines = emit_output(step, self.expressions)
                if isinstance(step, a.Assign) and step.target in scope.transient_targets & self._rule_terms:
                    self._features |= {"nested", "checks_rules"}
                    lines.append("check_rules()")
                if scope.guard and ACTION_TRAITS[type(step)].is_one_shot:
                    return [f"if {scope.guard}:", *indent_lines(lines)]
                return lines
            case _:
                assert_never(step)

    def register_function(self, function: GeneratedFunction) -> str:
        return self.functions.setdefault(function, self.expressions.names.get_name(function, function.name))

    def _require_motion_resume(self) -> None:
        if self.is_moving:
            self._features |= {"watch", "cruise"}

    def _emit_motion(self, motion: a.Motion, scope: EmitScope) -> list[str]:
        if isinstance(motion, a.Wheels) and motion.is_continuous:
            if motion.quantity:
                return self._emit_until(replace(motion, quantity=None), Timer(motion.quantity), scope)
            self._features.add("watch")
            return ["while True:", f"    steer({self.motions.emit_wheel_speeds(motion)})"]
        if motion.quantity or (scope.in_until and motion != WHEELS_OFF):
            self._require_motion_resume()
            return [self.motions.emit_blocking(motion)]
        self.is_moving = motion != WHEELS_OFF
        if "watch" in self._features:
            self._features.add("cruise")
            return [f"keep_going({self.motions.emit_wheel_speeds(motion)})"]
        return [self.motions.emit_start(motion) if self.is_moving else self.motions.stop_call]

    def _emit_wait(self, wait: a.Wait, until: str = "") -> list[str]:
        if until or not wait.quantity:
            self._features |= {"watch", "exact", "until"}
        arguments = [self.motions.emit_duration(wait.quantity)] if wait.quantity else []
        arguments += [f"until={until}"] if until else []
        if wait.holds_wheels:
            self._require_motion_resume()
        if wait.holds_wheels and "watch" in self._features:
            if "takes_wheels" in self._features and wait.quantity and not until:
                return [self.motions.stop_call, f"wait({arguments[0]})"]
            return [f"roll({', '.join(['0, 0', *arguments])})"]
        return [f"{'pause' if 'watch' in self._features else 'wait'}({', '.join(arguments)})"]

    def _emit_stop(self, scope: EmitScope) -> list[str]:
        self.is_moving = False
        if "moving_rule" in self._features and not scope.in_rule:
            self._features.add("resting")
        lines = ["halt()" if self._features & {"cruise", "resting"} else self.motions.stop_call]
        if scope.in_branch and scope.loop_state == "deeper":
            raise UntranslatableError(_NESTED_STOP_REASON)
        return lines + (["break"] if scope.in_branch and scope.loop_state else [])

    def _emit_loop_body(self, loop_body: a.Action, scope: EmitScope, source_outlines: tuple[Outline, ...]) -> list[str]:
        lines = self.emit_block(loop_body, scope, source_outlines)
        if any(isinstance(motion, a.Navigation) or motion.quantity for motion in a.get_motions(loop_body)):
            # An open-ended motion started by the body may still be running in the next iteration.
            self._require_motion_resume()
        return lines

    def _emit_infinite_body(
        self, loop_body: a.Action, scope: EmitScope, source_outlines: tuple[Outline, ...]
    ) -> list[str]:
        lines = self._emit_loop_body(loop_body, scope._replace(loop_state="endless", in_branch=False), source_outlines)
        if not _is_always_blocking(loop_body):
            is_display_only = all(
                isinstance(step, a.DelegatedStep | a.SetLights | a.SetPen) for step in a.get_steps(loop_body)
            )
            lines += self._emit_wait(a.Wait(make_seconds(1 if is_display_only else TICK_S)))
        return indent_lines(lines)

    def _emit_predicate(self, condition: Condition) -> str:
        code = self.expressions.emit_condition(condition)
        return code[:-2] if code[:-2].isidentifier() and code.endswith("()") else f"lambda: {code}"

    def _emit_pretest_loop(
        self, loop_body: a.Action, condition: Condition, scope: EmitScope, source_outlines: tuple[Outline, ...]
    ) -> list[str]:
        scope = scope._replace(loop_state="endless", in_branch=False, in_until=True)
        if is_momentary := is_momentary_condition(condition):
            self._features |= {"watch", "exact", "observers"}
            test = self._emit_predicate(condition)
        else:
            test = self.expressions.emit_condition(negate_condition(condition))
        lines = self.expressions.pop_setup_lines()
        if is_variable_condition(condition) and a.get_assigned_targets(loop_body):
            body = indent_lines(self._emit_loop_body(loop_body, scope, source_outlines))
        else:
            body = self._emit_infinite_body(loop_body, scope, source_outlines)
        if not is_momentary:
            return [*lines, f"while {test}:", *body]
        name = self.expressions.names.get_name(("occurrences", condition), "occurrences")
        return [*lines, f"with watching_for({test}) as {name}:", *indent_lines([f"while not {name}:", *body])]

    def _emit_recording(self, recording: RecordingLoop, during: a.Action, scope: EmitScope) -> list[str]:
        self._features |= {"watch", "exact", "observers"}
        (append_call,) = emit_output(recording.record, self.expressions)
        header = f"with doing_every({self.expressions.emit_quantity(recording.period)}, lambda: {append_call}):"
        return [header, *indent_lines(self.emit_block(during, scope._replace(in_until=True)))]

    def _emit_until(
        self, inner_action: a.Action, condition: Condition, scope: EmitScope, source_outline: Outline | None = None
    ) -> list[str]:
        if isinstance(inner_action, a.Repeat) and inner_action.times is None and is_variable_condition(condition):
            assigned_targets = a.get_assigned_targets(inner_action)
            if any(term in assigned_targets or isinstance(term, RandomValue) for term in get_compared_terms(condition)):
                children = source_outline.children if source_outline else ()
                return self._emit_pretest_loop(inner_action.action, condition, scope, children)
        predicate = self._emit_predicate(condition)
        lines = self.expressions.pop_setup_lines()
        if isinstance(inner_action, a.Wait):
            return lines + self._emit_wait(inner_action, predicate)
        if isinstance(inner_action, a.Motion) and not (
            isinstance(inner_action, a.Wheels) and inner_action.is_continuous
        ):
            self._require_motion_resume()
            return [*lines, self.motions.emit_blocking(inner_action, predicate)]
        self._features |= {"watch", "exact", "ends"}
        body = (
            ["check_ends()"]
            if any(ACTION_TRAITS[type(step)].is_one_shot for step in a.walk_action(inner_action))
            else []
        )
        body += self.emit_step(inner_action, scope._replace(in_until=True), source_outline)
        return [*lines, f"with stopping_when({predicate}):", *indent_lines(body)]

    def _emit_if(self, branch: a.If, scope: EmitScope, source_outline: Outline | None) -> list[str]:
        condition, was_moving = self.expressions.emit_condition(branch.condition), self.is_moving
        lines = [*self.expressions.pop_setup_lines(), f"if {condition}:"]
        lines += indent_lines(self.emit_block(branch.action, scope, source_outline.children if source_outline else ()))
        is_moving_after_then, self.is_moving = self.is_moving, was_moving
        else_outline = source_outline.otherwise if source_outline else None
        lines += emit_comment(else_outline.line if branch.otherwise else else_outline.full_text) if else_outline else []
        if isinstance(branch.otherwise, a.If) and not (else_outline and else_outline.children):
            first_line, *other_lines = self._emit_if(branch.otherwise, scope, None)
            lines += (
                [f"el{first_line}", *other_lines]
                if first_line.startswith("if ")
                else ["else:", *indent_lines([first_line, *other_lines])]
            )
        elif branch.otherwise:
            children = else_outline.children if else_outline else ()
            lines += ["else:", *indent_lines(self.emit_block(branch.otherwise, scope, children))]
        lines += emit_comment(else_outline.otherwise.full_text) if else_outline and else_outline.otherwise else []
        self.is_moving |= is_moving_after_then
        return lines

    def _emit_call(self, call: a.Call, scope: EmitScope) -> list[str]:
        motions = a.get_motions(call)
        in_until = scope.in_until and _has_open_ended_motion(call.action)
        function = GeneratedFunction(call.name, call.action, call.parameters, in_until)
        if call.action == a.SelfReference():
            assert scope.function
            function = scope.function
        elif scope.loop_state and _has_loop_break(call.action, scope.in_branch):
            if call.parameters:
                raise UntranslatableError(_NESTED_STOP_REASON)
            return self.emit_block(
                call.action, scope
            )  # Inline the procedure body, so that its `break` exits the enclosing loop.
        if motions:
            self._require_motion_resume()
        self.is_moving |= _has_open_ended_motion(call.action) and not in_until
        arguments = ", ".join(self.expressions.emit_quantity(argument) for argument in call.arguments if argument)
        lines = [f"{self.register_function(function)}({arguments})"]
        return [f"if {scope.guard}:", *indent_lines(lines)] if scope.guard and not motions else lines

    def _emit_sketch(self, sketch: a.Sketch, scope: EmitScope) -> list[str]:
        self._require_motion_resume()
        steps = a.make_sequence(map(_round_quantity, expand_sketch(sketch, "black")))
        return [f"{self.register_function(GeneratedFunction(f'draw {sketch.name[:20]}', steps))}()"]

    def _emit_navigation(self, step: a.Navigation | a.RoundTrip, scope: EmitScope) -> list[str]:
        """Return odometry-based code for a `step` whose start pose is not statically known."""
        self._features |= {"watch", "exact", "measured", "reckon"}
        self._require_motion_resume()
        speed = 1 if isinstance(step, a.Face) else step.speed
        speed_argument = "" if speed == 1 else f", speed={self.expressions.emit_speed(speed)}"
        match step:
            case a.Face(heading_deg):
                return [f"face({emit_number(heading_deg)})"]
            case a.ComeBack(retraces=False):
                self._features.add("set_off")
                return [f"go_back_to(*set_off{speed_argument})"]
            case a.RoundTrip(outbound, retraces=False):
                self._round_trip_count += 1
                name = self.expressions.names.get_name(("round trip", self._round_trip_count), "start")
                return [f"{name} = here()", *self.emit_block(outbound, scope), f"go_back_to(*{name}{speed_argument})"]
            case a.GoTo(str(location), NavigationMode.TO):
                self._features.add("places")
                return [f"go_to(*places[{emit_string(location)}]{speed_argument})"]
            case a.GoTo(location, NavigationMode.TO, (x, y)) if location == POINT:
                return [f"go_to({self.expressions.emit_length(x)}, {self.expressions.emit_length(y)}{speed_argument})"]
        raise UntranslatableError(f"{format_action(step)}, when the way can't be foreseen")


def _round_quantity(step: a.Action) -> a.Action:
    if isinstance(step, a.Motion) and isinstance(step.quantity, Quantity):
        return replace(step, quantity=replace(step.quantity, number=round(step.quantity.number, 2)))
    return step


def _find_transient_targets(action: a.Action) -> set[Expression]:
    """Return the variables that `action` assigns more than once, or in a loop that may not block."""
    targets = a.get_assigned_targets(action)
    for node in a.walk_action(action):
        if isinstance(node, a.Repeat) and not _is_always_blocking(node.action):
            targets += a.get_assigned_targets(node)
    return {target for target, count in Counter(targets).items() if count > 1}


def _has_open_ended_motion(action: a.Action) -> bool:
    if isinstance(action, a.Motion):
        return not action.quantity
    return not isinstance(action, a.Until) and any(map(_has_open_ended_motion, a.get_children(action)))


def _has_loop_break(action: a.Action, in_branch: bool) -> bool:
    """Return whether `action` has a conditional stop that exits an enclosing infinite loop."""
    if isinstance(action, a.Repeat) and action.times is None:
        return False
    in_branch |= isinstance(action, a.If)
    return (in_branch and action == a.Stop()) or any(
        _has_loop_break(child, in_branch) for child in a.get_children(action)
    )


def _is_always_blocking(action: a.Action) -> bool:
    match action:
        case a.If(_, then_branch, else_branch):
            return bool(else_branch and _is_always_blocking(then_branch) and _is_always_blocking(else_branch))
        case a.Until():
            return False
        case a.StepSequence() | a.Call() | a.Repeat() | a.Parallel():
            return any(map(_is_always_blocking, a.get_children(action)))
    return is_blocking(action)
