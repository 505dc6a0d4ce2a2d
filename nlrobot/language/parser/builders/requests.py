"""Builders for questions, world edits and session requests."""

from dataclasses import replace
from pathlib import PurePath

from nlrobot.ir.conditions import AnyOf, Fact, FactTest, get_comparisons, join_conditions
from nlrobot.ir.quantities import Dimension, Unit
from nlrobot.ir.query_topics import Topic
from nlrobot.ir.statements import (
    AskAbout,
    AskOutput,
    AskWhether,
    Calibrate,
    ClearDrawing,
    CourseOperation,
    CourseRequest,
    EditWorld,
    ExportPython,
    Goodbye,
    Help,
    Load,
    PlaceObject,
    RemoveObject,
    ResetWorld,
    Resume,
    Save,
    SetDark,
    SetTimeSpeed,
    SetUnit,
    ShowPicture,
    SmallTalk,
    Statement,
    SwitchWorld,
    UseRobot,
)
from nlrobot.language.errors import RejectionError, quote_text
from nlrobot.language.lexer.phrase_trie import Tag
from nlrobot.language.lexer.tokenizer import QUOTATION
from nlrobot.language.parser.builders.actions.outputs import LedSelection
from nlrobot.language.parser.builders.context import (
    BuildContext,
    StatementList,
    WeightedParse,
    builder,
    make_statements,
)
from nlrobot.language.parser.builders.expressions.conditions import RelativePositions, make_detection
from nlrobot.language.parser.builders.expressions.quantities import RepeatCount, may_have_dimension
from nlrobot.language.parser.costs import Cost
from nlrobot.language.parser.grammar import get_token_types

_QUESTION_VERBS = ("is", "are", "am", "do", "does", "did", "can", "could", "have", "has", "will", "still")
_SCENE_STATEMENTS: dict[str, Statement] = {
    "reset": ResetWorld(),
    "dark": SetDark(True),
    "light": SetDark(False),
    "rub out": ClearDrawing(),
}


@builder
def build_ask_whether(context: BuildContext) -> StatementList | None:
    is_inverted = isinstance(first_child := context.children[0], Tag) and first_child.token_type in ("BE", "HELPER")
    if is_inverted or {"BE", "MOVE"} <= get_token_types(context.first_word):
        # Require a question verb: "go" can mean "be" in a condition, but "go around the obstacle" is a command.
        verb, subject, *_ = *context.texts[context.texts.index(context.first_word) :], ""
        if verb not in _QUESTION_VERBS or (verb not in _QUESTION_VERBS[:3] and subject in ("a", "an", "some")):
            return None
        if verb in ("do", "have") and not _is_inverted_clause(context):
            return None  # an imperative: "do the lights"
    return make_statements(AskWhether(context.conditions[0]))


def _is_inverted_clause(context: BuildContext) -> bool:
    """Return whether more than a noun follows the auxiliary verb: a pronoun, or a predicate and a question mark."""
    has_predicate = context.is_question and len(context.texts) > 3
    return has_predicate or any(get_token_types(word) & {"YOU", "THERE"} for word in context.texts)


@builder
def build_bare_condition(context: BuildContext) -> StatementList | WeightedParse | None:
    token_types = get_token_types(context.first_word)
    if context.first_word not in _QUESTION_VERBS and token_types & {"BE", "MOVE"} and "STATE" not in token_types:
        return None
    if context.first_word == "lights" and context.conditions[0] == FactTest(Fact.LIGHT):
        message = "I can't tell if you mean my own lights."
        raise RejectionError(message, suggestions=("turn on your lights", "do you see a light?"))
    is_fragment = not (context.is_question or context.first_word in _QUESTION_VERBS)
    question = StatementList((AskWhether(context.conditions[0]),), is_fragment=is_fragment)
    # Penalise a comparison with no question mark, so that "size is 30 cm" is parsed as an assignment.
    return (
        WeightedParse(question, Cost.STRONG_PENALTY)
        if is_fragment and get_comparisons(context.conditions[0])
        else question
    )


@builder
def build_show_picture(context: BuildContext) -> WeightedParse:
    return WeightedParse(
        make_statements(ShowPicture()), Cost.WEAK_BONUS
    )  # The negative cost ranks this parse above the parse as taking a picture.


@builder
def build_ask_either(context: BuildContext) -> StatementList:
    questions = [item.statements[0] for item in context.get_all(StatementList)]
    conditions = [item.condition for item in questions if isinstance(item, AskWhether)]
    return make_statements(AskWhether(join_conditions(AnyOf, conditions)))


@builder
def build_ask_about(context: BuildContext) -> StatementList:
    question = AskAbout(Topic(context.get_value("TOPIC") or context.get_value("READING")))
    is_fragment = context.has_token("READING") and len(context.children) == 1 and not context.is_question
    return StatementList((question,), is_fragment=is_fragment)


@builder
def build_ask_side(context: BuildContext) -> StatementList:
    positions = context.get_first(RelativePositions)
    object_type = "line" if positions.entries[0][0] == "below" else "wall"
    return make_statements(AskWhether(make_detection(object_type, positions), is_yes_no=False))


@builder
def build_ask_output(context: BuildContext) -> StatementList:
    if selection := context.find_first(LedSelection):
        return make_statements(AskOutput(selection.names, context.get_value("ON_OFF") == "on"))
    position = context.get_value("PEN_QUESTION")
    return make_statements(AskOutput(("pen",), position != "up", is_yes_no=position != "either"))


@builder
def build_lights_statement(context: BuildContext) -> WeightedParse:
    """Parse "your lights are off" as a question about the LEDs. Negative cost: it also parses as darkness."""
    question = replace(build_ask_output(context), is_fragment=not context.is_question)
    return WeightedParse(question, Cost.WEAK_BONUS)


@builder
def build_switch_world(context: BuildContext) -> StatementList:
    return context.find_first(StatementList) or make_statements(SwitchWorld(context.get_value("WORLD_NAME") or "maze"))


def _is_world_file(name: str) -> bool:
    return PurePath(name).suffix.lower() in (".yaml", ".yml")


@builder
def build_world_file(context: BuildContext) -> StatementList | None:
    name = context.get_first(str)
    return make_statements(SwitchWorld(name)) if context.has_token("LOAD") or _is_world_file(name) else None


@builder
def build_object_placement(context: BuildContext) -> StatementList | None:
    if (distance := context.quantity) and not may_have_dimension(distance, Dimension.LENGTH):
        return None
    # Reject phrases that are not world edits, such as "put down the box" and "build something".
    if (
        context.texts[1:2] == ["the"]
        or context.texts[1:3] in (["down", "the"], ["up", "the"])
        or (context.texts[-1] in ("something", "light", "line") and "make" in context.texts)
        or context.texts[-1] == "something"
    ):
        return None
    return make_statements(
        *(PlaceObject(context.get_value("OBJECT"), side, distance) for side in get_placement_sides(context))
    )


def get_placement_sides(context: BuildContext) -> list[str]:
    positions = context.find_first(RelativePositions)
    names = [name for name, _ in positions.entries] if positions else ["ahead"]
    if not {*names} <= {"ahead", "behind", "left", "right"}:
        message = "I can put things in front of me, behind me, or to my left or right."
        raise RejectionError(message, "put a wall in front of you")
    return names


@builder
def build_object_removal(context: BuildContext) -> StatementList:
    return make_statements(RemoveObject(context.get_value("OBJECT")))


@builder
def build_scene(context: BuildContext) -> StatementList:
    return make_statements(_SCENE_STATEMENTS[context.get_value("SCENE")])


@builder
def build_load(context: BuildContext) -> StatementList:
    name = context.get_first(str)
    return make_statements(SwitchWorld(name) if _is_world_file(name) else Load(name))


@builder
def build_save(context: BuildContext) -> StatementList | None:
    name = context.find_first(str)
    if name is None or name.lower() in ("a file", "file"):
        raise RejectionError("I need a name for the file.", "save my rules to my-rules.txt")
    suffix, is_explicit_file = PurePath(name).suffix.lower(), {"file", QUOTATION} & {*context.texts}
    if name.lower() in ("python", "myro"):
        return None
    if suffix == ".py":
        words = {*context.texts}
        subject = "rules" if words & {"rules", "words"} else "chat" if "everything" in words else "that"
        return make_statements(ExportPython(subject, name))
    if not (suffix or is_explicit_file or (context.first_word == "save" and {"rules", "words"} & {*context.texts})):
        message = f"I can't tell if {quote_text(name)} is the name of a file."
        raise RejectionError(message, suggestions=(f'save my rules to "{name}.txt"',))
    if suffix == ".pgn" and not {"rules", "words"} & {*context.texts}:
        return make_statements(Save(name, content_type="game"))
    return make_statements(Save(name, content_type="recording" if suffix == ".csv" else "rules"))


@builder
def build_python_export(context: BuildContext) -> StatementList:
    return make_statements(ExportPython(context.get_value("PROGRAM") or "that"))


@builder
def build_save_python(context: BuildContext) -> StatementList | None:
    name, subject = context.find_first(str), context.get_value("PROGRAM") or "chat"
    if name and name.lower() in ("python", "myro"):
        return None
    if not name or PurePath(name).suffix.lower() != ".py":
        subject_text = {"rules": "my rules", "chat": "my program", "that": "this"}[subject]
        suggestion = f"save {subject_text} to {PurePath(name or 'mine').stem}.py"
        raise RejectionError("I need a name for the file that ends in .py.", suggestions=(suggestion,))
    return make_statements(ExportPython(subject, name))


@builder
def build_set_unit(context: BuildContext) -> StatementList | None:
    unit = Unit[context.get_value("UNIT")] if context.has_token("UNIT") else None
    return make_statements(SetUnit(unit)) if not unit or unit.dimension is Dimension.LENGTH else None


@builder
def build_time_speed(context: BuildContext) -> StatementList | None:
    if pace := context.get_value("TIME_PACE"):
        return make_statements(SetTimeSpeed(1) if pace == "usual" else SetTimeSpeed(float(pace), False))
    factor = context.get_first(RepeatCount).times if context.get_all(RepeatCount) else context.get_first(float)
    return make_statements(SetTimeSpeed(factor)) if isinstance(factor, int | float) else None


@builder
def build_help(context: BuildContext) -> StatementList:
    return make_statements(Help(context.get_value("HELP_TOPIC") or context.get_value("WHAT_CAN_YOU") or "start"))


@builder
def build_resume(context: BuildContext) -> WeightedParse:
    # The negative cost ranks this parse above the parse of "keep going" as a drive.
    return WeightedParse(
        make_statements(Resume(defaults_to_drive=context.get_value("CARRY_ON") == "or drive")), Cost.WEAK_BONUS
    )


@builder
def build_calibrate(context: BuildContext) -> StatementList:
    return make_statements(Calibrate())


@builder
def build_goodbye(context: BuildContext) -> StatementList:
    return make_statements(Goodbye())


@builder
def build_small_talk(context: BuildContext) -> StatementList:
    return make_statements(SmallTalk(context.get_value("SMALL_TALK")))


@builder
def build_robot_selection(context: BuildContext) -> StatementList:
    return make_statements(UseRobot(context.get_value("WHICH_ROBOT") == "real"))


@builder
def build_point(context: BuildContext) -> tuple[float, ...]:
    return tuple(context.get_all(float))


def extract_points(context: BuildContext) -> tuple[tuple[float, float], ...]:
    return tuple((x, y) for x, y in (child for child in context.get_all(tuple) if not isinstance(child, Tag)))


@builder
def build_world_edit(context: BuildContext) -> StatementList:
    points = extract_points(context)
    object_type, heading_deg = context.get_value("OBJECT") or "robot", context.find_first(float)
    verb = "move" if context.has_token("SHIFT") else "remove" if context.has_token("TAKE_AWAY") else "put"
    if not abs(heading_deg or 0) <= 360:
        raise RejectionError("A heading is from -360 to 360 degrees.")
    if verb == "put" and object_type != "robot":
        is_valid_count = len(points) > 1 if object_type == "line" else len(points) == 2 - (object_type == "lamp")
        if not is_valid_count:
            example_position = "at x 1 y 1" if object_type == "lamp" else "from x 1 y 1 to x 2 y 1.5"
            raise RejectionError(
                f"That is the wrong number of points for a {object_type}.", f"put a {object_type} {example_position}"
            )
    return make_statements(EditWorld(verb, object_type, points, heading_deg))


@builder
def build_course_request(context: BuildContext) -> StatementList | None:
    if (number := context.find_first(float)) is None:
        return make_statements(CourseRequest(CourseOperation(context.get_value("COURSE_REQUEST"))))
    return make_statements(CourseRequest(CourseOperation.START, int(number))) if number.is_integer() else None
