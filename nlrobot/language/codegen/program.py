"""Generation of a complete myro program: helpers, procedures, rules, then the main body."""

from dataclasses import replace
from itertools import takewhile
from typing import assert_never

from nlrobot.ir import actions as a
from nlrobot.ir.analysis.expression_slots import iter_all_terms, iter_local_nodes, iter_node_terms
from nlrobot.ir.analysis.local_variables import get_loop_counters, get_recursion_locals
from nlrobot.ir.analysis.timing import can_keep_moving, is_blocking, is_open_ended
from nlrobot.ir.conditions import NamedCondition
from nlrobot.ir.definitions import ConditionDefinition, Procedure, get_unbound_parameters
from nlrobot.ir.expressions import VariableRef, walk_expression
from nlrobot.ir.quantities import make_seconds
from nlrobot.ir.statements import AskAbout, AskValue, AskWhether, RecordingRequest, UseRecording
from nlrobot.language.codegen import program_model as s
from nlrobot.language.codegen import runtime_support
from nlrobot.language.codegen.expressions import ExpressionEmitter
from nlrobot.language.codegen.identifiers import (
    NameAllocator,
    emit_comment,
    emit_number,
    emit_string,
    indent_lines,
    parse_outlines,
)
from nlrobot.language.codegen.outputs import emit_reading
from nlrobot.language.codegen.rules import RuleEmitter
from nlrobot.language.codegen.sequentialization import WHEELS_OFF, bound_infinite_commands, is_infinite_loop
from nlrobot.language.codegen.statements import EmitScope, GeneratedFunction, StatementEmitter
from nlrobot.language.rendering.definitions import format_definition
from nlrobot.language.rendering.quantities import format_expression

_SET_FORWARDNESS_CODE = r'robot.ser.write(b"\x80\x00")  # setForwardness(0), which Python 3 breaks'
_RECORDING_CODE = {
    RecordingRequest.SHOW: 'print(*recording, sep="\\n")',
    RecordingRequest.PLOT: "# myro can't plot: open the saved recording in a spreadsheet.",
    RecordingRequest.CLEAR: "recording.clear()",
}


def generate_python(source: s.ProgramModel) -> str:
    """Return a formatted myro program for `source`, or raise UntranslatableError."""
    import black  # Imported lazily, because importing black is slow.

    source = replace(source, sentences=bound_infinite_commands(source.sentences))
    # A step's code depends on the features that other steps need, so iterate to a fixed point.
    features: runtime_support.FeatureSet = set()
    previous_features = None
    while features != previous_features:
        previous_features = {*features}
        code = "\n".join(_ProgramEmitter(source, features).emit_lines())
    text = "\n".join([*runtime_support.emit_preamble(code, features, source), "", code])
    return black.format_str(text, mode=black.Mode(magic_trailing_comma=False))


class _ProgramEmitter:
    def __init__(self, source: s.ProgramModel, features: runtime_support.FeatureSet) -> None:
        self._model, self._features = source, features
        self._expressions = ExpressionEmitter(source, NameAllocator(runtime_support.get_reserved_names()), features)
        self._statement_emitter = StatementEmitter(source, self._expressions)
        self._rule_emitter = RuleEmitter(source, self._statement_emitter)
        self._globals = _find_global_variables(source)
        self._background_motion: a.Action | None = None  # the last motion that left the wheels running

    def emit_lines(self) -> list[str]:
        for definition in self._model.definitions:
            if isinstance(definition, Procedure):
                self._statement_emitter.register_function(
                    GeneratedFunction(definition.name, definition.action, definition.parameters)
                )
            else:
                self._expressions.emit_condition(NamedCondition(definition.name, definition.condition))
                self._expressions.pop_setup_lines()
        rule_lines = self._emit_rules_function()
        main_lines = self._emit_main()
        definition_lines = self._emit_definitions()
        initializers = [
            f"{self._expressions.emit_variable(VariableRef(n))} = 0"
            for n in _find_uninitialized(self._model, self._globals)
        ]
        startup_lines = ["init()", "atexit.register(stop)  # however the program ends"]
        if self._features & runtime_support.SENSOR_FEATURES:
            startup_lines += ['if "obstacle" in get("config"):  # a Fluke would drive tail first']
            startup_lines += [f"    {_SET_FORWARDNESS_CODE}", "look()"]
        startup_lines += ["set_off = here()"] if "set_off" in self._features else []
        return [*initializers, *definition_lines, *rule_lines, *startup_lines, "", *main_lines]

    def _emit_rules_function(self) -> list[str]:
        if not self._model.rules:
            return []
        docstring, *body = self._rule_emitter.emit_body()
        actions = a.StepSequence(tuple(numbered_rule.rule.action for numbered_rule in self._model.rules))
        wheel_parameters = "left, right" if "wheels_told" in self._features else ""
        return [f"def obey_rules({wheel_parameters}):", *indent_lines([docstring, *self._emit_global(actions), *body])]

    def _emit_global(self, action: a.Action, is_procedure: bool = False) -> list[str]:
        targets = (p.target for p in iter_local_nodes(action) if isinstance(p, a.Assign | a.Ask))
        names = [t for t in targets if isinstance(t, VariableRef) and (t.name in self._globals or not is_procedure)]
        variables = ", ".join(dict.fromkeys(map(self._expressions.emit_variable, names)))
        return [f"global {variables}"] if names else []

    def _emit_definitions(self) -> list[str]:
        """Return a function for each definition, with callees before their callers."""
        lines_by_function: dict[GeneratedFunction, list[str]] = {}
        while pending_functions := [key for key in self._statement_emitter.functions if key not in lines_by_function]:
            lines_by_function[pending_functions[0]] = self._emit_function(pending_functions[0])
        lines: list[str] = []
        emitted_conditions: set[NamedCondition] = set()
        while pending_conditions := [
            key for key in self._expressions.condition_functions if key not in emitted_conditions
        ]:
            emitted_conditions.add(named_condition := pending_conditions[0])
            default_text = format_definition(ConditionDefinition(named_condition.name, named_condition.condition))
            lines += [
                "",
                *emit_comment(
                    self._model.definition_texts.get((named_condition.name, named_condition.condition), default_text)
                ),
            ]
            lines += [
                f"def {self._expressions.condition_functions[named_condition]}():",
                f"    return {self._expressions.emit_condition(named_condition.condition)}",
            ]
        sorted_functions = sorted(lines_by_function, key=lambda function: _measure_call_depth(function.action))
        return lines + [line for function in sorted_functions for line in lines_by_function[function]]

    def _emit_function(self, function: GeneratedFunction) -> list[str]:
        name, action, parameters, is_enclosed = function
        text = self._model.definition_texts.get((name, action)) or next(
            (text for (defined_name, _), text in self._model.definition_texts.items() if defined_name == name),
            self._model.builtin_texts.get(name, ""),
        )
        source_outlines = parse_outlines(text)
        if source_outlines and not source_outlines[1:]:
            text, source_outlines = source_outlines[0].line, source_outlines[0].children
        else:
            source_outlines = ()
        self._statement_emitter.is_moving, self._expressions.types.procedure_name = False, name
        try:
            if {*get_unbound_parameters(action)} - {*parameters}:
                raise s.UntranslatableError("use one word at a speed that another was given")
            body = self._statement_emitter.emit_block(action, EmitScope(function, is_enclosed), source_outlines)
        except s.UntranslatableError as error:
            raise s.UntranslatableError(error.reason, error.sentence or text) from None
        parameter_list = ", ".join(map(self._expressions.emit_variable, parameters))
        signature = f"def {self._statement_emitter.functions[function]}({parameter_list}):"
        return ["", *emit_comment(text), signature, *indent_lines(self._emit_global(action, True) + body)]

    def _emit_main(self) -> list[str]:
        lines: list[str] = []
        was_multiline = False
        for text, parts in self._model.sentences:
            try:
                code = self._emit_sentence(text, parts)
            except s.UntranslatableError as error:
                raise s.UntranslatableError(error.reason, error.sentence or text) from None
            is_multiline = sum(not line.startswith("#") for line in code) > 1
            lines += ([""] if code and (is_multiline or was_multiline) else []) + code
            was_multiline = is_multiline if code else was_multiline
        return lines + self._emit_idle_loop()

    def _emit_sentence(self, text: str, parts: tuple[s.ProgramPart, ...]) -> list[str]:
        if len(parts) == 1 and isinstance(parts[0], a.Action):
            return self._emit_command(parts[0], text)
        code = [line for part in parts for line in self._emit_part(part)]
        is_emitted_elsewhere = text in self._model.definition_texts.values() or any(
            text == numbered_rule.text for numbered_rule in self._model.rules
        )
        return emit_comment(text) + code if code or not is_emitted_elsewhere else []

    def _emit_command(self, command: a.Action, text: str = "") -> list[str]:
        emitter, lines = self._statement_emitter, []
        resumes_motion = isinstance(self._background_motion, a.Drive) and a.is_rotation_only(command)
        if motions := a.get_motions(command):
            replaces_motion = isinstance(first_step := a.get_steps(command)[0], a.Motion) and not first_step.quantity
            if emitter.is_moving and not (resumes_motion or replaces_motion):
                lines += emitter.emit_step(WHEELS_OFF, EmitScope())
            if "set_off" in self._features and not (a.is_rotation_only(command) or isinstance(motions[0], a.ComeBack)):
                lines += ["set_off = here()"]
        body = emitter.emit_block(command, EmitScope(), parse_outlines(text))
        if motions and can_keep_moving(command):
            self._background_motion = motions[-1]
        comment_lines = [*takewhile(lambda line: line.startswith("#"), body)]
        body = body[len(comment_lines) :]
        may_be_stopped = is_blocking(command) or is_infinite_loop(command) or "checks_rules" in self._features
        if "stop_rule" in self._features and may_be_stopped:
            body = ["with suppress(Stopped):", *indent_lines(body)]
        return comment_lines + lines + body

    def _emit_part(self, part: s.ProgramPart) -> list[str]:
        match part:
            case s.SwitchRule(rule, is_enabled):
                is_switched = any(r.number == rule and r.is_toggled for r in self._model.rules)
                switch_lines = [f"rules_on.{'add' if is_enabled else 'discard'}({rule})"] if is_switched else []
                resume_lines = ["resting = False"] if is_enabled and is_switched and "resting" in self._features else []
                return (
                    (self._rule_emitter.setup_lines.get(rule, []) if is_enabled else []) + switch_lines + resume_lines
                )
            case s.CodeComment(text):
                return emit_comment(text)
            case s.SaveLocation(name, position):
                point = (
                    ", ".join(emit_number(100 * coordinate, 6) for coordinate in position) if position else "me.x, me.y"
                )
                return [f"places[{emit_string(name)}] = {point}"] if "places" in self._features else []
            case s.SaveRecording(path):
                return [f"save_recording({emit_string(path)})"]
            case UseRecording(request):
                return [_RECORDING_CODE[request]]
            case AskWhether(condition):
                condition_code = self._expressions.emit_condition(condition)
                return [*self._expressions.pop_setup_lines(), f'print("Yes." if {condition_code} else "No.")']
            case AskValue(value):
                label = emit_string(f"{format_expression(value, first_person=True)} is")
                return [f"print({label}, {self._expressions.emit_spoken_value(value)})"]
            case AskAbout(topic):
                try:
                    return [f"print({emit_reading(topic, self._expressions)})"]
                except s.UntranslatableError:
                    return emit_comment(s.CHAT_ONLY_COMMENT.text)
            case _ if isinstance(part, a.Action):
                return self._emit_command(part)
            case _:
                assert_never(part)

    def _emit_idle_loop(self) -> list[str]:
        """Return a final infinite loop, or [] if the last command terminates."""
        parts = [part for sentence in self._model.sentences for part in sentence.parts]
        activations = [p for p in parts if isinstance(p, a.Action) or (isinstance(p, s.SwitchRule) and p.is_enabled)]
        last_activation = next(
            (p for p in reversed(activations) if isinstance(p, s.SwitchRule) or _is_significant(p)), None
        )
        if isinstance(last_activation, a.Action):
            may_stop = any(a.Stop() == wait_lines for wait_lines in a.walk_action(last_activation))
            if not (self._statement_emitter.is_moving and is_open_ended(last_activation)) or may_stop:
                return []
        if not last_activation:
            return []
        wait_lines = self._emit_command(a.Wait(make_seconds(1)))
        return ["", "# Go on until Ctrl-C is pressed.", "while True:", *indent_lines(wait_lines)]


def _is_significant(command: a.Action) -> bool:
    return is_blocking(command) or is_open_ended(command) or a.Stop() in a.walk_action(command)


def _measure_call_depth(action: a.Action) -> int:
    return isinstance(action, a.Call | a.Sketch) + max(map(_measure_call_depth, a.get_children(action)), default=0)


def _find_variable_names(action: a.Action) -> set[str]:
    return {t.name for part in iter_local_nodes(action) for t in iter_node_terms(part) if isinstance(t, VariableRef)}


def _find_global_variables(model: s.ProgramModel) -> set[str]:
    """Return the names of the variables in `model` that must be global.

    A variable is local if every procedure that uses it initializes it, as with a loop counter.
    """
    calls = (step for node in model.iter_actions() for step in a.walk_action(node) if isinstance(step, a.Call))
    bodies = {*(call.action for call in calls), a.StepSequence(tuple(model.iter_commands()))}
    bodies |= {definition.action for definition in model.definitions if isinstance(definition, Procedure)}
    bodies |= {a.Until(node.rule.action, node.rule.condition) for node in model.rules}
    bodies |= {a.Until(a.Stop(), w.condition) for w in model.definitions if isinstance(w, ConditionDefinition)}
    queried_expressions = (p.value for node in model.sentences for p in node.parts if isinstance(p, AskValue))
    return {t.name for node in queried_expressions for t in walk_expression(node) if isinstance(t, VariableRef)}.union(
        *(_find_variable_names(node) - _find_local_variables(node) for node in bodies)
    )


def _find_local_variables(action: a.Action) -> frozenset[str]:
    return get_loop_counters(action) | get_recursion_locals(action)


def _find_uninitialized(model: s.ProgramModel, global_names: set[str]) -> list[str]:
    """Return the `global_names` that may be read before the program assigns them."""
    uninitialized_names: set[str] = set()
    assigned_names: set[str] = set()
    for step in (step for command in model.iter_commands() for step in a.get_steps(command)):
        read_terms = walk_expression(step.value) if isinstance(step, a.Assign) else iter_all_terms(step)
        if not isinstance(step, a.Ask):
            uninitialized_names |= {term.name for term in read_terms if isinstance(term, VariableRef)} - assigned_names
        if isinstance(step, a.Assign | a.Ask):
            assigned_names.add(step.target.name)
    return sorted(global_names & uninitialized_names | global_names - assigned_names)
