"""Prohibitions on types of step, and detection of actions that violate them."""

from nlrobot.ir import actions as a
from nlrobot.ir.action_traits import ACTION_TRAITS, resolve_trait
from nlrobot.ir.analysis.patterns import matches_pattern
from nlrobot.ir.expressions import Expression

Prohibitions = tuple[a.Action, ...]  # action patterns, as parsed after "don't"


def can_prohibit(action: a.Action) -> bool:
    """Return whether a prohibition of `action` can be enforced."""
    return resolve_trait(ACTION_TRAITS[type(action)].can_prohibit, action)


def find_violated_prohibition(action: a.Action, prohibitions: Prohibitions) -> a.Action | None:
    """Return the first of `prohibitions` that `action` may violate, or None."""
    steps = [action]
    for node in a.walk_action(action) if prohibitions else ():
        if isinstance(node, a.Drive) and node.curve:
            steps.append(a.Turn(node.curve.side))
        elif isinstance(node, a.Wheels):
            steps += _get_equivalent_motions(node)
        elif isinstance(node, a.Sketch):
            steps += [a.Drive(), a.SetPen(True), *map(a.Turn, a.Side)]
        elif isinstance(node, a.Blink):
            steps.append(a.SetLights(node.leds, True, node.colour))
        elif isinstance(node, a.Navigation | a.RoundTrip):
            # Navigation needs only one turn direction and no reversing.
            turns = (a.Turn(side) for side in a.Side)
            steps.append(min(turns, key=lambda turn: find_violated_prohibition(turn, prohibitions) is not None))
            steps += [] if isinstance(node, a.Face) else [a.Drive()]
    return next(
        (prohibition for prohibition in prohibitions if any(matches_pattern(step, prohibition) for step in steps)), None
    )


def _get_equivalent_motions(wheels: a.Wheels) -> list[a.Action]:
    left, right = wheels.left, wheels.right
    if isinstance(left, Expression) or isinstance(right, Expression):
        return [a.Drive(False), a.Drive(True), *(a.Turn(side) for side in a.Side if left != right)]
    steps: list[a.Action] = [a.Drive(left + right < 0)] if left + right else []
    return steps if left == right else [*steps, a.Turn(a.Side.LEFT if right > left else a.Side.RIGHT)]
