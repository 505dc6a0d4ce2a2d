"""Queries about variables and expressions."""

from nlrobot.ir.analysis.evaluation import ValueUnavailableError
from nlrobot.ir.conditions import Condition, get_comparisons
from nlrobot.ir.errors import EvaluationError
from nlrobot.ir.expressions import DISTANCE_GAUGES, Expression, GaugeRead
from nlrobot.ir.quantities import Quantity
from nlrobot.language.rendering.actions import capitalise_sentence
from nlrobot.language.rendering.errors import format_evaluation_error
from nlrobot.language.rendering.quantities import format_expression, format_spoken_value
from nlrobot.runtime.control_loop import ControlLoop
from nlrobot.runtime.evaluator import Evaluator
from nlrobot.session.replies import Reply


def answer_expression(expression: Expression, loop: ControlLoop) -> Reply:
    try:
        quantity = Evaluator(loop.context, reads_fresh=True).evaluate(expression)
    except EvaluationError as error:
        return Reply("refused", format_evaluation_error(error))
    except ValueUnavailableError:
        return Reply("answer", "I can't tell: I got no reading from my sensor.")
    text = f"{format_expression(expression, first_person=True)} is {format_spoken_value(quantity)}."
    is_distance = isinstance(expression, GaugeRead) and expression.gauge in DISTANCE_GAUGES
    if is_distance and quantity.base_value >= loop.robot.capabilities.distance_range_m:
        text += " That is as far as I can see, so it may be further."
    return Reply("answer", capitalise_sentence(text), float(f"{quantity.base_value:.12g}"))


def format_operand_values(condition: Condition, past_tense: bool) -> list[str]:
    """Format each evaluated comparison operand in `condition`, e.g. "score was 4"."""
    return [
        f"{format_expression(operand, first_person=True)} {'was' if past_tense else 'is'} {format_spoken_value(value)}"
        for comparison in get_comparisons(condition)
        for operand, value in zip((comparison.left, comparison.right), comparison.last_values, strict=False)
        if not isinstance(operand, Quantity)
    ]
