"""Plans requests about variables and the recording."""

from dataclasses import replace
from typing import assert_never

from nlrobot.ir.actions import get_assigned_targets
from nlrobot.ir.analysis.evaluation import evaluate_expression
from nlrobot.ir.conditions import Fact, FactTest, is_sensed_event
from nlrobot.ir.definitions import Variable, find_definition
from nlrobot.ir.errors import EvaluationError, EvaluationErrorCode
from nlrobot.ir.expressions import Expression, VariableRef, infer_dimension
from nlrobot.ir.quantities import Dimension, Quantity, Unit
from nlrobot.ir.statements import (
    AskCount,
    AskDid,
    AskValue,
    Command,
    GiveAnswer,
    ListVariables,
    PastAspect,
    PlaceObject,
    RecordingRequest,
    StopAfter,
    UseRecording,
)
from nlrobot.language.errors import RejectionError
from nlrobot.language.rendering.conditions import format_condition
from nlrobot.language.rendering.errors import format_dimension, format_evaluation_error
from nlrobot.language.rendering.quantities import format_expression, format_quantity
from nlrobot.language.resolution.type_checks import declare_variables
from nlrobot.runtime.rules.implication import are_equivalent
from nlrobot.session.planning.effects import PlanResult, SetRulebook, WriteFile
from nlrobot.session.planning.requests import SaveFile
from nlrobot.session.planning.state import PendingQuestion, PlanningState, UndoEntry
from nlrobot.session.replies import make_answer
from nlrobot.session.rulebook.definitions import format_variables

VariableRequest = AskCount | ListVariables | GiveAnswer | UseRecording


def plan_variable_request(request: VariableRequest, state: PlanningState) -> PlanResult:
    match request:
        case AskCount(condition):
            newest_rules = (entry.rule for entry in reversed(state.rulebook.table))
            matching_rules = (
                rule for rule in newest_rules if not condition or are_equivalent(rule.condition, condition)
            )
            if not (counters := [name for rule in matching_rules for name in get_assigned_targets(rule.action)]):
                if condition and is_sensed_event(condition):
                    return state, [AskDid(condition, PastAspect.COUNT)]
                suggestion = f"count how many times {format_condition(condition or FactTest(Fact.LINE))}"
                raise RejectionError("I have no rule that counts that.", suggestion)
            return state, [AskValue(counters[0])]
        case ListVariables():
            return state, [make_answer(format_variables(state.rulebook.lexicon))]
        case GiveAnswer(quantity):
            if not (state.question or state.is_predicted):
                raise RejectionError("I am not waiting for an answer.")
            quantity = _coerce_answer(quantity, state.question, state) if state.question else quantity
            return state._replace(question=None), [GiveAnswer(quantity)]
        case UseRecording(RecordingRequest.CLEAR):
            undo_entry = UndoEntry(recording=state.recording)
            return state._replace(focus=state.focus.push_undo(undo_entry)), [request]
        case UseRecording(_, expression):
            _check_has_rows(state)
            if expression and not (state.is_predicted or state.recording.has_column(expression)):
                message = f"I haven't recorded {format_expression(expression, first_person=True)}."
                raise RejectionError(message, f"record {format_expression(expression)} every second")
            return state, [request]
        case _:
            assert_never(request)


def _coerce_answer(quantity: Quantity, question: PendingQuestion, state: PlanningState) -> Quantity:
    expected_dimensions, unit = question.dimensions, state.rulebook.unit
    if infer_dimension(quantity) in (None, *expected_dimensions):
        return quantity
    if not quantity.unit and unit and unit.dimension in expected_dimensions:
        return Quantity(quantity.number, unit)
    example = Quantity(
        quantity.number,
        Unit.CENTIMETRE if expected_dimensions[0] is Dimension.LENGTH else expected_dimensions[0].base_unit,
    )
    raise RejectionError(f"I need {format_dimension(expected_dimensions[0])}.", format_quantity(example))


def plan_assignments(command: Command, state: PlanningState) -> PlanResult:
    """Create the new variables of `command`, and add an undo entry for those it assigns."""
    lexicon = declare_variables(command, state.rulebook.lexicon)
    if not (
        names := frozenset(
            target.name for target in get_assigned_targets(command.action) if isinstance(target, VariableRef)
        )
    ):
        return state, []
    rulebook = replace(state.rulebook, lexicon=lexicon).link_history(state.rulebook, force=True)
    return state._replace(
        rulebook=rulebook,
        focus=state.focus.push_undo(UndoEntry(variable_names=names)),
        commands=state.commands._replace(occupied=True),  # Defer later requests, so that they read the new values.
    ), [SetRulebook(rulebook, "")]


def plan_save_recording(request: SaveFile, state: PlanningState) -> WriteFile:
    _check_has_rows(state)
    row_count = len(state.recording)
    text = f"I've saved {row_count:,} row{'s' * (row_count != 1)} to {request.path}."
    return WriteFile(request.path, state.recording.to_csv(), request.overwrite, text)


def _check_has_rows(state: PlanningState) -> None:
    if not (state.recording or state.is_predicted):
        raise RejectionError("I haven't recorded anything yet.", "record the brightness every second")


def evaluate_arguments(request: StopAfter | PlaceObject, state: PlanningState) -> StopAfter | PlaceObject:
    """Evaluate the quantity in `request` at planning time, since it does not run as a step."""
    if isinstance(request, StopAfter):
        dimensions = Dimension.LENGTH, Dimension.ANGLE
        return StopAfter(_evaluate_argument(request.quantity, dimensions, state))
    distance = request.distance and _evaluate_argument(request.distance, (Dimension.LENGTH,), state)
    return replace(request, distance=distance)


def _evaluate_argument(expression: Expression, dimensions: tuple[Dimension, ...], state: PlanningState) -> Quantity:
    def get_variable(term: Expression) -> Quantity:
        variable = find_definition(state.rulebook.lexicon, term.name) if isinstance(term, VariableRef) else None
        if not isinstance(variable, Variable):
            raise RejectionError("There I can use only figures and named values.")
        return variable.quantity

    if isinstance(expression, Quantity):
        return expression
    try:
        quantity = evaluate_expression(expression, get_variable)
        if quantity.dimension not in dimensions:
            raise EvaluationError(
                EvaluationErrorCode.WRONG_DIMENSION, infer_dimension(quantity) or Dimension.NUMBER, *dimensions
            )
        if quantity.base_value <= 0:
            raise EvaluationError(EvaluationErrorCode.INVALID_QUANTITY, quantity)
    except EvaluationError as error:
        if state.is_predicted:
            return Quantity(1, dimensions[0].base_unit)
        raise RejectionError(format_evaluation_error(error)) from None
    return quantity
