"""Builders for pen colour and width, writing text, and resizing or saving a drawing."""

import itertools
from pathlib import PurePath

from nlrobot import limits
from nlrobot.ir.actions import LEDS, SelectPen, SetLights, Sketch, make_sequence
from nlrobot.ir.expressions import Expression, scale_expression
from nlrobot.ir.quantities import Dimension, Quantity, Unit, make_centimetres
from nlrobot.ir.statements import Resize, Save, SavePicture
from nlrobot.language import stroke_paths
from nlrobot.language.errors import RejectionError, quote_text
from nlrobot.language.lexer.tokenizer import QUOTATION
from nlrobot.language.parser.builders.actions.outputs import require_led_colour
from nlrobot.language.parser.builders.context import (
    BuildContext,
    Step,
    StepForm,
    WeightedParse,
    builder,
    make_statements,
)
from nlrobot.language.parser.builders.expressions.quantities import RepeatCount, may_have_dimension
from nlrobot.language.parser.builders.motion.modifiers import Speed
from nlrobot.language.parser.costs import Cost
from nlrobot.language.parser.grammar import get_token_types

_WIDTHS_MM = {"thin": 4, "usual": 10, "thick": 25}
_WIDTH_FACTORS = {"thicker": 2, "thinner": 0.5}
_RESIZE_FACTORS = {"bigger": 1.5, "smaller": 2 / 3, "half": 0.5, "double": 2}
_LETTER_SCALES = {"big": 1.5, "huge": 2.5, "small": 0.5, "minute": 0.25}
_MAX_UNQUOTED_WORDS = 4
# Unquoted text that starts with one of these is a description, not a literal.
_NON_LITERAL_PREFIXES = {"a", "an", "the", "my", "your", "our", "me", "us", "it", "this", "that", "some"}
_NON_LITERAL_PREFIXES |= {"something", "anything", "down", "out", "in", "with", "on", "to", "what", "about"}
_NON_LITERAL_PREFIXES |= {"code", "python", "myro"}


@builder
def build_pen_attributes(context: BuildContext) -> SelectPen | None:
    colours, widths = context.get_values("COLOUR"), context.get_values("THICKNESS")
    mentions_pen = context.has_token("PEN_NOUN") or context.has_token("SET_PEN")
    if colours[1:] or widths[1:] or ({"wide", "normal", "fine"} & {*context.texts} and not mentions_pen):
        return None
    width = context.get_value("THICKNESS")
    quantity = Quantity(_WIDTHS_MM[width], Unit.MILLIMETRE) if width in _WIDTHS_MM else None
    return SelectPen(context.get_value("COLOUR"), quantity, _WIDTH_FACTORS.get(width, 1))


@builder
def build_pen_selection(context: BuildContext) -> WeightedParse | None:
    pen = SelectPen("random") if context.has_token("ANY_COLOUR") else build_pen_attributes(context)
    is_robot_colour = {("your", "colour"), ("your", "color")} & {*itertools.pairwise(context.texts)}
    if is_robot_colour and context.environment.has_coloured_lights and pen == SelectPen(context.get_value("COLOUR")):
        return WeightedParse(context.make_step(SetLights(LEDS, True, require_led_colour(pen.colour))), Cost.WEAK_BONUS)
    if width := context.quantity:
        if not may_have_dimension(width, Dimension.LENGTH):
            return None
        min_width_m, max_width_m = limits.PEN_WIDTH_RANGE_M
        if isinstance(width, Quantity) and not min_width_m <= round(width.base_value, 9) <= max_width_m:
            message = f"My pen can be from {1000 * min_width_m:g} mm to {100 * max_width_m:g} cm wide."
            raise RejectionError(message, "use a thick pen")
        pen = SelectPen(width=width)
    is_verbless = not any(map(context.has_token, ("TAKE_UP", "SET_PEN", "DRAW_IN", "SET_WIDTH", "ANY_COLOUR")))
    if is_verbless and context.texts[-1] == "lines" and context.has_token("COLOUR"):
        return None  # Reject a verbless phrase such as "black lines", which names objects to detect and not a pen.
    return (
        WeightedParse(context.make_step(pen, StepForm.VERBLESS if is_verbless else StepForm.FULL), Cost.WEAK_BONUS)
        if pen
        else None
    )


@builder
def build_letter_size(context: BuildContext) -> Expression | None:
    return context.quantities[0] if may_have_dimension(context.quantities[0], Dimension.LENGTH) else None


@builder
def build_write(context: BuildContext) -> Step | None:
    text = " ".join(context.get_first(str).replace("’", "'").replace('"', "'").split())
    pens, speeds, styles = context.get_all(SelectPen), context.get_all(Speed), context.get_values("IN_LETTERS")
    styles += context.get_values("SHAPE_QUALITY")
    if pens[1:] or speeds[1:] or context.quantities[1:] or "no pen" in styles:
        return None
    if QUOTATION not in context.texts:
        text = _parse_unquoted_text(text, context)
    if not text:
        raise RejectionError("There is nothing in those quotation marks.", 'write "hello"')
    if len(text) > limits.MAX_DRAWN_LETTERS:
        raise RejectionError(f"I can write up to {limits.MAX_DRAWN_LETTERS} letters at a go.")
    if unsupported_characters := stroke_paths.find_unsupported_characters(text):
        message = "I have only the letters A to Z, figures and plain punctuation."
        raise RejectionError(f"I can't write {quote_text(unsupported_characters[0])}. {message}")
    text = text.upper() if "capitals" in styles else text
    scale = next((_LETTER_SCALES[style] for style in styles if style in _LETTER_SCALES), 1)
    size, speed = context.quantity or scale_expression(make_centimetres(20), scale), speeds[0].fraction if speeds else 1
    sketch = Sketch(text, size, "letters", speed, stroke_paths.make_text_strokes(text))
    return context.make_step(make_sequence([*pens, sketch]), StepForm.GROUP)


def _parse_unquoted_text(text: str, context: BuildContext) -> str:
    words = text.lower().split()
    if words[1:] and all(len(word) == 1 for word in words) and "letters" in context.texts:
        return text.replace(" ", "")
    if words[:2] in (["my", "name"], ["your", "name"]):
        raise RejectionError('Tell me the name itself, as in: write "Sam".')
    is_non_literal = words[0] in _NON_LITERAL_PREFIXES and not (len(text) == 1 or "word" in context.texts)
    is_variable = " ".join(words) in context.variable_names or "GAUGE" in get_token_types(*words)
    if is_non_literal or is_variable or words[_MAX_UNQUOTED_WORDS:]:
        message = f"I can't tell if I should write the words {quote_text(text)} with my pen."
        raise RejectionError(message, suggestions=(f'write "{text}"',))
    return text


@builder
def build_resize(context: BuildContext) -> WeightedParse | None:
    if context.get_value("RESIZE") in ("half", "double") and len(context.children) == 1:
        return None  # Reject a bare "double size" or "half size", which refers to a variable.
    factor = (
        context.get_first(RepeatCount).times
        if context.get_all(RepeatCount)
        else _RESIZE_FACTORS[context.get_value("RESIZE")]
    )
    return (
        WeightedParse(make_statements(Resize(factor)), Cost.BONUS)
        if factor and isinstance(factor, int | float)
        else None
    )


@builder
def build_save_picture(context: BuildContext) -> WeightedParse:
    subject, name = context.get_value("KEEP_PICTURE"), context.find_first(str)
    if name and PurePath(name).suffix.lower() not in (".png", ".svg"):
        suggestion = f'save the {subject} to "{name.partition(".")[0]}.png"'
        raise RejectionError("The file's name must end in .png or .svg.", suggestions=(suggestion,))
    return WeightedParse(
        make_statements(Save(name, content_type=subject) if name else SavePicture(subject)), Cost.BONUS
    )
