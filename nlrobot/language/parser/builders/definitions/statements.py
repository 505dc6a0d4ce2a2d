"""Builders for definitions, procedure calls and requests about definitions."""

from nlrobot.ir.actions import HOME, Beep, Call, Drive, Repeat, get_motions, walk_action
from nlrobot.ir.conditions import get_compared_terms
from nlrobot.ir.definitions import (
    ConditionDefinition,
    NamedLocation,
    Procedure,
    Synonym,
    Variable,
    find_definition,
    make_call,
)
from nlrobot.ir.destinations import Landmark
from nlrobot.ir.expressions import Parameter, VariableRef
from nlrobot.ir.quantities import Dimension
from nlrobot.ir.statements import (
    AskDistance,
    AskValue,
    Command,
    DeleteDefinition,
    EditRules,
    ExplainAction,
    ExplainDefinition,
    NameLastCommand,
    RuleEditType,
    SetHeading,
)
from nlrobot.language.errors import RejectionError
from nlrobot.language.lexer.numbers import parse_number
from nlrobot.language.parser.builders.actions.tempo_and_keys import Tempo, extract_tempo
from nlrobot.language.parser.builders.context import (
    AmbiguousParse,
    BuildContext,
    ParserEnvironment,
    StatementList,
    Step,
    StepChain,
    StepForm,
    WeightedParse,
    builder,
    make_statements,
)
from nlrobot.language.parser.builders.definitions.parameters import (
    CallArgument,
    bind_arguments,
    make_parameter,
    make_procedure,
)
from nlrobot.language.parser.builders.definitions.signatures import DefinitionSignature
from nlrobot.language.parser.builders.motion.modifiers import Speed
from nlrobot.language.parser.costs import Cost
from nlrobot.language.parser.grammar import get_grammar, get_token_types
from nlrobot.language.parser.identifiers import validate_name
from nlrobot.language.parser.lattice import DefinitionHeader
from nlrobot.language.parser.variable_names import find_assigned_names, is_valid_variable_name
from nlrobot.language.rendering.definitions import AMBIGUOUS_NAMES, format_parameters

_LOCATION_WORDS = {"place", "spot", "position", "location", "point", "here", "where", "the", "as"}


def _extract_signature(context: BuildContext) -> DefinitionSignature:
    if header := context.find_first(DefinitionHeader):
        signature = DefinitionSignature(
            header.name, tuple(map(make_parameter, header.parameters)), has_means_keyword=False
        )
    else:
        signature = context.find_first(DefinitionSignature) or DefinitionSignature(context.get_first(str), (), True)
    validate_name(signature.name)
    return signature


@builder
def build_procedure_definition(context: BuildContext) -> StatementList | AmbiguousParse | None:
    body = context.get_first(StepChain)
    first_step, signature = body.steps[0], context.find_first(DefinitionSignature)
    is_single_verbless = len(body.steps) == 1 and first_step.form is StepForm.VERBLESS
    if (
        is_single_verbless
        and signature
        and not (signature.has_means_keyword and getattr(first_step.action, "quantity", True))
    ):
        return None  # Reject a body that is one verbless step, as in "the answer is left", which is a remark.
    if context.get_all(str) and context.get_first(str).split()[0] in ("place", "spot", "position", "location"):
        return None  # Reject a name that starts with a location noun: "call that place the garage" defines a location.
    signature = _extract_signature(context)
    procedure = make_procedure(signature.name, signature.parameters, body.action)
    is_remark = first_step.form in (
        StepForm.VERBLESS,
        StepForm.TURN_THEN_DRIVE,
        StepForm.BARE_VERB,
    ) or " is to " in " ".join(context.texts)
    if signature.weak_separator == "is" and is_remark:
        return None  # Reject a remark, such as "the kitchen is 2 metres ahead" or "the goal is to turn left".
    is_block = context.sentence.is_block_line_end(context.span.stop - 1)
    has_ambiguous_name = signature.has_bare_prefix and context.texts[1] in AMBIGUOUS_NAMES and "," in context.texts[2:4]
    if (has_ambiguous_name or signature.may_be_purpose) and not (is_block or procedure.parameters):
        # "to be safe, back up", "to get past the box, turn right"
        context.discard(*context.get_all(DefinitionSignature))
        return AmbiguousParse((make_statements(Command(body.action)), make_statements(procedure)))
    return StatementList(
        (procedure,), needs_confirmation=_is_weak_naming(context) or (signature.weak_separator == ":" and not is_block)
    )


def _is_weak_naming(context: BuildContext) -> bool:
    """Return whether the phrase may not be a definition, as in "that is a mess"."""
    return context.get_value("CALL_THAT") == "loosely"


@builder
def build_condition_definition(context: BuildContext) -> WeightedParse | None:
    if (
        context.first_word in ("i", "we", "he", "she")
        and context.has_token("COUNT_AS")
        and not context.has_token("TEACH")
    ):
        return None  # Reject a personal statement, such as "I get scared when it is dark", which is not a definition.
    signature = _extract_signature(context)
    if (
        signature.parameters
        or (signature.weak_separator == "is" and not context.has_token("WHEN"))
        or (signature.has_bare_prefix and not signature.has_means_keyword)
    ):
        return None
    definition = ConditionDefinition(signature.name, context.conditions[0])
    result = StatementList(
        (definition,), needs_confirmation=_is_weak_naming(context) or bool(signature.weak_separator == ":")
    )
    # Penalise parameters, which a condition cannot have, so that "size" in "means that size is 4" is a variable.
    parameter_count = sum(isinstance(term, Parameter) for term in get_compared_terms(definition.condition))
    return WeightedParse(result, Cost.WEAK_PENALTY * parameter_count)


@builder
def build_synonym_definition(context: BuildContext) -> StatementList | None:
    signature, phrase = context.get_first(DefinitionSignature), context.get_value("PHRASE")
    if not signature.has_means_keyword or signature.parameters:
        return None
    # Reject an assignment such as "size = 30 cm", unless the name is already a synonym.
    assigned_names = (name for name in find_assigned_names(context.sentence.texts) if is_valid_variable_name(name))
    is_value = parse_number(phrase.split(), 0) or "GAUGE" in get_token_types(*phrase.split())
    if (is_value or phrase in context.variable_names) and any(map(signature.name.endswith, assigned_names)):
        return None
    if " with " in signature.name and "=" in context.texts:
        return None  # "call chirp with n = size"
    is_synonym = isinstance(find_definition(context.environment.lexicon, signature.name), Synonym)
    if is_value and "=" in context.texts and not is_synonym:
        return None  # "beep f = 440"
    # "Colour = red" may be an order.
    is_setting = (
        not {"=", "equals"}.isdisjoint(context.texts)
        and not get_grammar().vocabulary.isdisjoint(signature.name.split())
        and "MOVE" not in get_token_types(phrase.split()[0])
    )
    return StatementList((Synonym(_extract_signature(context).name, phrase),), needs_confirmation=is_setting)


@builder
def build_rule_definition(context: BuildContext) -> None:
    message = "A word can stand for steps or for a condition, but not for a standing rule."
    raise RejectionError(message, "to sneak, go forward slowly until you see a wall")


def get_procedure(name: str, environment: ParserEnvironment) -> Procedure:
    definition = find_definition(environment.lexicon, name)
    return definition if isinstance(definition, Procedure) else environment.get_builtin(name)


@builder
def build_call(context: BuildContext) -> Step | None:
    procedure = get_procedure(context.get_value("ACTION_WORD"), context.environment)
    arguments, speeds = context.get_all(CallArgument), context.get_all(Speed)
    counts = (step.times for step in walk_action(procedure.action) if isinstance(step, Repeat))
    if len(speeds) > 1 or (any(item.is_count for item in arguments) and {*counts}.isdisjoint(procedure.parameters)):
        return None
    if (bound_arguments := bind_arguments(procedure.parameters, arguments)) is None:
        unmatched_dimensions = {item.quantity.dimension for item in arguments} - {
            item.declared_dimension for item in procedure.parameters
        }
        if unmatched_dimensions <= {Dimension.TIME, None} and (
            unmatched_dimensions != {None} or not procedure.parameters
        ):
            return None  # Another grammar rule parses a trailing duration, as in "wiggle for 5 seconds".
        if procedure not in context.environment.lexicon:
            # Do not raise for a builtin, because another grammar rule may match, as for "move about 30 degrees".
            return None
        expected_parameters = format_parameters(procedure.parameters) or "no amount"
        raise RejectionError(f'"{procedure.name.capitalize()}" takes {expected_parameters}.')
    if context.has_token("ONWARD") and not all(
        isinstance(motion, Drive) and not motion.backward for motion in get_motions(procedure.action)
    ):
        return None
    steps = list(walk_action(procedure.action))
    is_tune = not get_motions(procedure.action) and any(isinstance(step, Beep) for step in steps)
    if is_tune and (tempo := extract_tempo(context)):
        return context.make_step(make_call(procedure, bound_arguments, tempo=tempo))
    if context.get_all(Tempo):
        return None
    return context.make_step(make_call(procedure, bound_arguments, speeds[0].fraction if speeds else 1))


@builder
def build_default_behaviour(context: BuildContext) -> WeightedParse | None:
    step, name = context.get_first(Step), context.get_value("AS_USUAL")
    action = step.action
    is_unbounded_drive = isinstance(action, Drive) and not (action.quantity or action.backward or action.curve)
    if isinstance(action, Drive) and is_unbounded_drive and name == "wander safely":
        action = make_call(get_procedure("wander", context.environment), speed=action.speed)
    if isinstance(action, Call) and action.name.endswith(" the light") and action.name != "flee the light":
        name = action.name if name in ("wander safely", "find the light") else name
    if not (isinstance(action, Call) and action.name == name.removesuffix(" safely")):
        return None
    return WeightedParse(Step(action, StepForm.GERUND if step.form is StepForm.GERUND else StepForm.FULL), Cost.BONUS)


@builder
def build_explain(context: BuildContext) -> StatementList | WeightedParse | None:
    if isinstance(find_definition(context.environment.lexicon, context.get_value("TAUGHT")), Variable):
        return None if "your" in context.texts else make_statements(AskValue(VariableRef(context.get_value("TAUGHT"))))
    if getattr(find_definition(context.environment.lexicon, context.get_value("TAUGHT")), "is_world_defined", False):
        return make_statements(AskDistance(Landmark("named", context.get_value("TAUGHT"))))
    if context.has_token("TAUGHT"):
        return WeightedParse(make_statements(ExplainDefinition(context.get_value("TAUGHT"))), Cost.WEAK_BONUS)
    step = context.get_first(Step)
    if isinstance(step.action, Call):
        return make_statements(ExplainDefinition(step.action.name))
    return WeightedParse(make_statements(ExplainAction(step.action)), Cost.DECISIVE_PENALTY)


@builder
def build_forget_definition(context: BuildContext) -> StatementList:
    rules = [EditRules(RuleEditType.DELETE, ())] if context.has_token("ALL_TAUGHT") else []
    return make_statements(*rules, DeleteDefinition(context.get_value("TAUGHT")))


@builder
def build_list_definitions(context: BuildContext) -> WeightedParse:
    """Build a request to list definitions. "Our moves" is penalised so that a game request ranks higher."""
    return WeightedParse(
        make_statements(ExplainDefinition()), Cost.WEAK_PENALTY if "moves" in context.texts else Cost.NEUTRAL
    )


@builder
def build_name_last_command(context: BuildContext) -> StatementList:
    return StatementList(
        (NameLastCommand(_extract_signature(context).name),), needs_confirmation=_is_weak_naming(context)
    )


@builder
def build_location_definition(context: BuildContext) -> StatementList:
    name, coordinates = context.get_first(str), context.get_all(float)
    if name != HOME:
        validate_name(name)
    if not all(abs(value) < 1e6 for value in coordinates):
        raise RejectionError("That place is too far away.")
    # Require confirmation without a location word: "call this a tower" is ambiguous, unlike "call this the garage".
    is_remark = context.first_word == "this" and "called" not in context.texts and "a" in context.texts
    is_unambiguous = coordinates or name == HOME or not (is_remark or _LOCATION_WORDS.isdisjoint(context.texts))
    return StatementList(
        (NamedLocation(name, (coordinates[0], coordinates[1]) if coordinates else None),),
        needs_confirmation=not is_unambiguous,
    )


@builder
def build_set_heading(context: BuildContext) -> StatementList | None:
    return None if context.is_question else make_statements(SetHeading(float(context.get_value("COMPASS"))))
