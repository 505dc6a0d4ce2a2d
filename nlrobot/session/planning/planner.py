"""Plans a line atomically: either all of its requests are accepted or none is."""

from collections.abc import Sequence
from typing import assert_never

from nlrobot import limits
from nlrobot.ir import statements as ir
from nlrobot.ir.definitions import ConditionDefinition, Procedure, Synonym, Variable
from nlrobot.ir.games import GameOperation, GameRequest, GameStatement, PlayMove, Throw
from nlrobot.language.errors import RejectionError
from nlrobot.session.planning.capability_checks import check_capabilities
from nlrobot.session.planning.effects import DeferredRequest, Effect, LinePlan, PlanResult, SetMatch, has_question
from nlrobot.session.planning.handlers import (
    commands,
    games,
    help,
    images,
    keys,
    navigation,
    queries,
    rules,
    undo,
    variables,
    world_edits,
)
from nlrobot.session.planning.requests import (
    Halt,
    OpenGame,
    Request,
    Reseed,
    RestoreGames,
    SavedRule,
    SaveFile,
    Script,
    SetChallengeProgress,
)
from nlrobot.session.planning.state import PlanningState
from nlrobot.session.replies import Reply

# Request types that apply immediately, unless a deferred request would modify or save the rulebook.
_IMMEDIATE_TYPES = (
    ir.Rule
    | ir.SetUnit
    | ir.SetTimeSpeed
    | SavedRule
    | Procedure
    | ConditionDefinition
    | Synonym
    | Variable
    | ir.InputCorrections
)
_SEQUENTIAL_TYPES = ir.Command | ir.Resize | ir.PressKey | ir.StopAfter | Script | GameStatement
_BARRIER_TYPES = ir.RuleChange | ir.DeleteDefinition | ir.Restore | SaveFile


def plan_line(requests: Sequence[Request], initial_state: PlanningState, typed: bool) -> LinePlan:
    """Plan `requests`. Raises `RejectionError` if any is invalid, now or when it is due to run."""
    if typed and sum(isinstance(request, PlayMove | Throw) for request in requests) > 1:
        raise RejectionError("Give me one move at a time.")
    if len(requests) > 1 and any(isinstance(request, ir.UseRobot) for request in requests):
        raise RejectionError("Changing robots needs a line to itself.")
    has_commands = any(isinstance(request, ir.Command | Script) for request in requests)
    if typed and initial_state.question and has_commands and not any(map(ir.is_stop_command, requests)):
        message = f'I am waiting for your answer to "{initial_state.question.text}"'
        raise RejectionError(f'{message} Give me a number or an amount, or say "stop".')
    state, has_started, must_defer = initial_state, False, False
    effects: list[Effect] = []
    deferred_requests: list[Request] = []
    for request in requests:
        is_queued = isinstance(request, ir.Command) and request.queued
        if is_queued or isinstance(request, ir.AwaitIdle) or keys.is_queued_key_press(request, state):
            must_defer |= typed and (state.is_blocked or state.commands.queued_count > 0)
        must_defer |= has_started and state.is_blocked
        skips_queue = isinstance(request, _IMMEDIATE_TYPES) and not any(
            isinstance(earlier_request, _BARRIER_TYPES) for earlier_request in deferred_requests
        )
        if must_defer and not skips_queue:
            if not isinstance(request, ir.AwaitIdle):
                deferred_requests.append(request)
                effects.append(DeferredRequest(request))
            continue
        next_state, new_effects = plan_request(request, state)
        if typed:
            navigation.check_figures_fit(new_effects, state)
        if question_plan := _make_question_plan(new_effects, state, initial_state):
            return question_plan
        state, has_started = next_state, has_started or isinstance(request, _SEQUENTIAL_TYPES)
        effects += new_effects
    if deferred_requests and state.commands.queued_count >= limits.MAX_QUEUED_LINES:
        raise RejectionError(f"Only {limits.MAX_QUEUED_LINES:,} lines can wait their turn.", "stop")

    # Requests after a script were checked when it was loaded; their state is unknown here.
    predicted_state = state
    follows_script = any(isinstance(effect, Script) for effect in effects)
    for request in deferred_requests:
        if follows_script:
            break
        previous_state = predicted_state.predict_idle_state() if predicted_state.is_blocked else predicted_state
        predicted_state, new_effects = plan_request(request, previous_state)
        if question_plan := _make_question_plan(new_effects, previous_state, initial_state):
            return question_plan
        follows_script = isinstance(request, Script)
    focus = state.focus._replace(last_command=predicted_state.focus.last_command)
    return LinePlan(tuple(effects), focus, tuple(deferred_requests), has_started)


def plan_request(request: Request, state: PlanningState) -> PlanResult:
    """Return the state after `request`, and its effects. Raises `RejectionError`."""
    check_capabilities(request, state.capabilities)
    if request == ir.AskWhy() and state.focus.game_is_latest and state.games and state.games.match:
        request = GameRequest(GameOperation.WHY)
    if isinstance(request, ir.StopAfter | ir.PlaceObject):
        request = variables.evaluate_arguments(request, state)
    if isinstance(request, SaveFile) and request.subject == "game":
        return games.plan_save_game(request, state)
    if isinstance(request, OpenGame):
        return games.plan_open_game(request, state)
    if isinstance(request, variables.VariableRequest):
        return variables.plan_variable_request(request, state)
    if isinstance(request, commands.CommandRequest):
        return commands.plan_command(request, state)
    if isinstance(request, undo.UndoRequest):
        return undo.plan_undo_request(request, state)
    if isinstance(request, rules.RulebookRequest):
        return rules.plan_rulebook_request(request, state)
    if isinstance(request, world_edits.WorldEdit):
        return world_edits.plan_world_edit(request, state)
    if isinstance(request, GameStatement):
        return games.plan_game_request(request, state)
    if isinstance(request, queries.QueryRequest):
        return state, [queries.plan_query(request, state)]
    match request:
        case ir.Help() | ir.SmallTalk() | ir.InputCorrections():
            return state, [help.make_help_reply(request)]
        case RestoreGames(match):
            return state._replace(game_name=match.name if match else ""), [request]
        case ir.Goodbye() | Reply() | Reseed() | Halt() | SetChallengeProgress() | ir.UseRobot():
            return state, [request]
        case ir.PressKey():
            return keys.plan_key_press(request, state)
        case ir.SavePicture(subject):
            images.check_image_exists(subject, state)
            return state, [request]
        case ir.SetTimeSpeed():
            return state, [_plan_time_speed(request, state)]
        case ir.RejectParse():
            raise RejectionError("I can only take a line back in a chat, at the start of the next.")
        case ir.AwaitIdle():
            return state, []
        case ir.Calibrate():
            raise RejectionError("Calibrating needs a line to itself.", "calibrate")
        case ir.CourseRequest():
            raise RejectionError("That is about a challenge, so it needs a line to itself, in a chat.")
        case ir.Load() | ir.Save() | ir.ExportPython() | ir.SwitchWorld():
            raise AssertionError(f"the file for {request} must be resolved before planning")
        case ir.RepeatLast() | ir.ExtendMotion() | ir.ReverseDirection() | ir.NameLastCommand():
            raise RejectionError("I can't tell which order that goes on from.")
        case _:
            assert_never(request)


def _plan_time_speed(request: ir.SetTimeSpeed, state: PlanningState) -> Effect:
    min_factor, max_factor = limits.TIME_SCALE_RANGE
    if not state.capabilities.is_simulated:
        raise RejectionError("I can't change how fast real time goes.")
    if not min_factor <= request.factor <= max_factor:
        raise RejectionError(f"Time can go from {min_factor:g} to {max_factor:g} times as fast as usual.")
    if not state.time_speed:
        return Reply("ok", "Time already goes as fast as I can work it out.")
    factor = request.factor * (1 if request.is_absolute else state.time_speed)
    return ir.SetTimeSpeed(min(max_factor, max(min_factor, factor)))


def _make_question_plan(
    new_effects: Sequence[Effect], previous_state: PlanningState, initial_state: PlanningState
) -> LinePlan | None:
    """Return a plan that only asks and records the question in `new_effects`, or None."""
    if not has_question(new_effects):
        return None
    is_same_match = bool(
        previous_state.games and initial_state.games and previous_state.games.match is initial_state.games.match
    )
    match_effects = [effect for effect in new_effects if isinstance(effect, SetMatch) and is_same_match]
    return LinePlan((*match_effects, new_effects[-1]), initial_state.focus)
