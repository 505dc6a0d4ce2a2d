"""Short summaries of statements, for disambiguation prompts and `nlrobot explain`."""

from collections.abc import Iterable
from dataclasses import fields
from typing import assert_never

from nlrobot.ir import games
from nlrobot.ir import statements as s
from nlrobot.ir.actions import If, get_steps
from nlrobot.ir.definitions import ConditionDefinition, NamedLocation, Procedure, Synonym, Variable
from nlrobot.ir.games import SquareConstraint, SquareConstraintType, SquareSelector
from nlrobot.language.rendering.actions import format_action, format_action_pattern, format_list, format_rule
from nlrobot.language.rendering.conditions import format_condition
from nlrobot.language.rendering.definitions import format_definition
from nlrobot.language.rendering.quantities import format_expression, format_quantity, format_unit

# Statement types that are rendered as a label, which by default is the words of the class name.
_MotionControl = s.AwaitIdle | s.Resume | s.FollowUp | s.ChangeSpeed | s.SetHeading | s.Calibrate
_Management = (
    s.SetPriority | s.Outrank | s.RankRules | s.Undo | s.Redo | s.Restore | s.DeleteDefinition | s.Load | s.Save
)
_Interaction = (
    s.RejectParse
    | s.ShowPicture
    | s.ExportPython
    | s.SetTimeSpeed
    | s.ExplainDefinition
    | s.AskWhy
    | s.AskDid
    | s.AskOutput
    | s.AskCount
    | s.AskDistance
    | s.Resize
    | s.PressKey
    | s.SavePicture
    | s.ListVariables
    | s.GiveAnswer
    | s.UseRecording
    | s.Help
    | s.SmallTalk
    | s.Goodbye
)
_GameStatement = games.Throw | games.PlayTournament | games.Train
_RenderedByName = (
    _MotionControl
    | _Management
    | _Interaction
    | _GameStatement
    | s.SceneChange
    | s.UseRobot
    | s.CourseRequest
    | NamedLocation
)
_LABELS: dict[type, str] = {
    s.AwaitIdle: "afterwards",
    s.Resume: "carry on",
    s.RepeatLast: "again",
    s.ExtendMotion: "more",
    s.ReverseDirection: "other way",
    s.NameLastCommand: "name that",
    s.ChangeSpeed: "change pace",
    s.RankRules: "rank",
    s.DeleteDefinition: "forget word",
    s.RejectParse: "not meant",
    s.ExportPython: "in python",
    s.ExplainDefinition: "explain word",
    s.SavePicture: "keep picture",
    s.ListVariables: "list values",
    s.PlaceObject: "put",
    s.RemoveObject: "take away",
    s.EditWorld: "arrange",
    s.ClearDrawing: "rub out",
    games.PlayTournament: "contest",
    NamedLocation: "place",
}


def format_statement(statement: s.Statement) -> str:
    match statement:
        case s.Command(action):
            return f"now {format_action(action)}"
        case s.Rule():
            return format_rule(statement)
        case s.NegatedCommand(action):
            return f"don't {format_action_pattern(action)}"
        case s.Prohibition() | s.Allow() | s.SetUnit():
            return format_preference(statement)
        case s.StopAfter(quantity):
            return f"stop after {format_quantity(quantity)}"
        case s.InputCorrections(typos, alternatives):
            corrections = [f'read "{typed_word}" as "{corrected_word}"' for typed_word, corrected_word in typos]
            return format_list([*corrections, *(f'offer "{alternative}"' for alternative in alternatives)])
        case s.AskWhether(condition):
            return f"tell you whether {format_condition(condition, first_person=True)}"
        case s.AskValue(value):
            return f"tell you {format_expression(value, first_person=True)}"
        case s.AskAbout(topic):
            return f"answer a question: {topic}"
        case s.ExplainAction(action):
            return f'explain "{format_action(action)}"'
        case s.EditRules(edit, selector):
            return f"{edit} {_format_rule_selector(selector)}"
        case s.ListRules(selector):
            return f"list {_format_rule_selector(selector)}"
        case s.RewriteRule(selector, replacement):
            replacement_text = (
                format_rule(replacement) if isinstance(replacement, s.Rule) else format_action_pattern(replacement)
            )
            return f'change {_format_rule_selector(selector)} to "{replacement_text}"'
        case Procedure() | ConditionDefinition() | Synonym() | Variable():
            return f"learn: {format_definition(statement)}"
        case games.PlayMove(location, origin):
            return (
                f"move from {_format_board_location(origin)} to {_format_board_location(location)}"
                if origin
                else f"play {_format_board_location(location)}"
            )
        case games.ConfigureGame():
            field_values = ((f.name, getattr(statement, f.name)) for f in fields(statement))
            return "play: " + ", ".join(f"{name} {value}" for name, value in field_values if value is not None)
        case s.SmallTalk():
            return "do nothing"
        case games.GameRequest(request_type):
            return request_type.replace("_", " ")
        case _ if isinstance(statement, _RenderedByName):
            words = "".join(f" {c.lower()}" if c.isupper() else c for c in type(statement).__name__)
            return _LABELS.get(type(statement), words.strip())
        case _:
            assert_never(statement)


def format_preference(preference: s.PreferenceChange) -> str:
    match preference:
        case s.Prohibition(action):
            return f"never {format_action_pattern(action, first_person=False)}"
        case s.Allow(action):
            return f"you are allowed to {format_action_pattern(action, False)}" if action else "forget your promises"
        case s.SetUnit(unit):
            return f"measure in {format_unit(unit)}" if unit else "forget the unit"
        case _:
            assert_never(preference)


def format_as_input(statements: Iterable[s.Statement]) -> str | None:
    """Return a line that parses to `statements`, or None if any type is unsupported."""
    sentences = []
    for statement in statements:
        match statement:
            case s.InputCorrections():
                continue
            case s.Command(action, is_queued):
                # Without "then", a leading "if" would parse as a rule.
                prefix = "then " if is_queued or isinstance(get_steps(action)[0], If) else ""
                sentences.append(prefix + format_action(action))
            case s.NegatedCommand(action):
                sentences.append(f"don't {format_action_pattern(action, first_person=False)}")
            case s.Rule() | s.Prohibition() | s.Allow() | s.SetUnit() | s.StopAfter():
                sentences.append(format_statement(statement))
            case Procedure() | ConditionDefinition() | Synonym() | Variable():
                sentences.append(format_definition(statement).removesuffix("."))
            case s.NameLastCommand(name):
                sentences.append(f'call that "{name}"')
            case NamedLocation(name, None, None):
                sentences.append(f'remember this place as "{name}"')
            case _:
                return None
    return ". ".join(sentences)


def format_rule_description(description: s.RuleFilter) -> str:
    """Render `description` as the text that follows the word "rule"."""
    action, condition = description.action, description.condition
    action_text = f" to {format_action_pattern(action)}" if action else ""
    return action_text + (f" for when {format_condition(condition, first_person=True)}" if condition else "")


def _format_rule_selector(selector: s.RuleSelector) -> str:
    if isinstance(selector, s.RuleFilter):
        return f"the rule{format_rule_description(selector)}"
    names = ["the newest rule" if number == s.NEWEST_RULE else f"rule {number}" for number in selector]
    return format_list(names) or "all the rules"


def _format_board_location(location: SquareSelector) -> str:
    return ", ".join(map(_format_constraint, location))


def _format_constraint(constraint: SquareConstraint) -> str:
    name = constraint.constraint_type.replace("_", " ")
    if constraint.constraint_type is SquareConstraintType.ANY_OF:
        return " or ".join(_format_board_location(option.anchor) for option in constraint.anchor)
    if constraint.anchor:
        return f"{name} {_format_board_location(constraint.anchor)}"
    if constraint.constraint_type in (SquareConstraintType.ROW, SquareConstraintType.COLUMN) and constraint.number in (
        1,
        0,
        -1,
    ):
        edge_names = ("top", "bottom") if constraint.constraint_type is SquareConstraintType.ROW else ("left", "right")
        return f"the {('middle', *edge_names)[constraint.number]} {name}"
    return f"{name} {abs(constraint.number) or ''}{' from the end' if constraint.number < 0 else ''}".strip()
