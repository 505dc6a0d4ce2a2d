"""Builders for approaching a target, returning and oscillating."""

from dataclasses import replace

from nlrobot.ir.actions import HOME, ComeBack, Drive, GoTo, Side, StepSequence, Turn, Until
from nlrobot.ir.conditions import Fact, FactTest, NthOccurrence
from nlrobot.ir.quantities import Dimension, make_centimetres, make_degrees
from nlrobot.language.errors import RejectionError
from nlrobot.language.parser.builders.context import BuildContext, Step, StepHint, WeightedParse, builder
from nlrobot.language.parser.builders.expressions.quantities import is_time
from nlrobot.language.parser.builders.motion.locations import resolve_location
from nlrobot.language.parser.builders.motion.modifiers import Speed
from nlrobot.language.parser.builders.motion.primitives import make_unbounded_drive
from nlrobot.language.parser.costs import Cost


@builder
def build_approach(context: BuildContext) -> Step | None:
    drive, goal = make_unbounded_drive(context), context.conditions[0]
    target = goal.condition if isinstance(goal, NthOccurrence) else goal
    return (
        context.make_step(Until(drive, goal))
        if drive and target in (FactTest(Fact.WALL), FactTest(Fact.LINE))
        else None
    )


@builder
def build_approach_without_contact(context: BuildContext) -> Step | None:
    """Build an ordinary approach to a wall, which suffices because the sensors detect a wall before contact."""
    return build_approach(context) if {*context.conditions} == {FactTest(Fact.WALL)} else None


@builder
def build_ambiguous_stop(context: BuildContext) -> None:
    """Raise RejectionError for a wall condition, which may define a rule or end an unspecified drive."""
    if {*context.conditions} <= {FactTest(Fact.WALL)}:
        suggestions = "go forward until you see a wall", "stop whenever you see a wall"
        raise RejectionError("That doesn't tell me when to stop.", suggestions=suggestions)


@builder
def build_go_to(context: BuildContext) -> Step:
    return context.make_step(GoTo(resolve_location(context) or HOME))


@builder
def build_return_step(context: BuildContext) -> WeightedParse:
    speed = context.find_first(Speed)
    step = context.make_step(ComeBack(speed.fraction if speed else 1))
    hints = {"after a drive": StepHint.AFTER_DRIVE, "after moving": StepHint.AFTER_MOTION}
    hint = hints.get(context.get_value("COME_BACK"))
    return WeightedParse(
        replace(step, hint=hint), Cost.BONUS
    )  # The negative cost ranks this parse above the parse as a reverse drive.


@builder
def build_oscillation(context: BuildContext) -> WeightedParse | None:
    first_direction, verb, speeds = context.get_value("TO_AND_FRO"), context.get_value("MOVE"), context.get_all(Speed)
    quantities, speed = context.quantities, speeds[0].fraction if speeds else 1
    if (
        quantities[1:]
        or speeds[1:]
        or any(is_time(value) and not context.has_token("EACH_WAY") for value in quantities)
    ):
        # Reject duplicate arguments, and a duration without "each way": in "back and forth for 10 seconds" it is the
        # total.
        return None
    quantity = quantities[0] if quantities else None
    if first_direction in ("left", "right"):
        if verb not in ("", "turn", "face", "go") or (quantity and quantity.dimension is Dimension.LENGTH):
            return None
        if context.has_token("ROCK") and not quantity:
            context.discard_tokens("A_BIT")  # rocking is already a small turn
        is_small = context.has_token("A_BIT") or context.has_token("ROCK")
        turn = Turn(Side(first_direction), quantity or make_degrees(15 if is_small else 90), speed)
        oscillation = StepSequence((turn, replace(turn, side=Side(first_direction).opposite)))
    else:
        if verb not in ("", "go", "walk", "step") or (quantity and quantity.dimension is Dimension.ANGLE):
            return None
        drive = Drive(
            first_direction == "back", quantity or make_centimetres(10 if context.has_token("A_BIT") else 20), speed
        )
        oscillation = StepSequence((drive, replace(drive, backward=not drive.backward)))
    return WeightedParse(
        replace(context.make_step(oscillation), hint=StepHint.OSCILLATION), Cost.STRONG_BONUS
    )  # The negative cost ranks this parse above the parse as two separate steps.
