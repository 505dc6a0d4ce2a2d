"""Matching of actions against partially specified patterns."""

import re

from nlrobot.ir import actions as a
from nlrobot.ir.analysis.resources import get_used_resources


def matches_pattern(action: a.Action, pattern: a.Action) -> bool:
    """Return whether `action` contains steps that match `pattern`, as in "don't turn"."""
    if isinstance(pattern, a.Call) or not a.get_children(pattern):
        return any(_matches_step(node, pattern) for node in a.walk_action(action))
    return all(matches_pattern(action, child) for child in a.get_children(pattern))


def _matches_step(action: a.Action, pattern: a.Action) -> bool:
    match pattern, action:
        case a.Call(), a.Call():
            return pattern.name == action.name
        case a.Drive(curve=a.Curve()), a.Drive():
            return action.curve is not None
        case a.Drive(backward=None), _:
            return isinstance(action, a.Motion | a.Navigation)
        case a.SetPen(down=True), a.Sketch():
            return True
        case a.Drive(), a.Drive():
            return pattern.backward == action.backward
        case a.Turn(), a.Turn():
            return pattern.side in (None, action.side)
        case a.Say(), a.Say():
            return _normalise_words(pattern.text) in _normalise_words(action.text)
        case a.Say(""), _:
            return "voice" in get_used_resources(action)
        case a.Say(), a.SayValues(parts):
            return any(_matches_step(a.Say(part), pattern) for part in parts if isinstance(part, str))
        case a.Assign(), a.Assign():
            return pattern.target.name in ("", action.target.name)
        case a.Record(), a.Record():
            return not pattern.expressions or bool({*pattern.expressions} & {*action.expressions})
        case a.SetLights(), a.SetLights():
            is_same_state = pattern.on == action.on and pattern.colour in ("", action.colour)
            return is_same_state and bool({*pattern.leds} & {*action.leds})
        case a.SetPen(), a.SetPen():
            return pattern == action
    return type(pattern) is type(action)


def _normalise_words(text: str) -> str:
    return "".join(f" {word}" for word in re.findall(r"\w+", text.casefold())) + " "
