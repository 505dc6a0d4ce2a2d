"""Plans queries. A query about live robot state is answered after the preceding effects are applied."""

from typing import assert_never

from nlrobot.ir.actions import Say
from nlrobot.ir.destinations import Landmark
from nlrobot.ir.errors import EvaluationError
from nlrobot.ir.statements import (
    AskAbout,
    AskDid,
    AskDistance,
    AskOutput,
    AskValue,
    AskWhether,
    AskWhy,
    ExplainAction,
    ExplainDefinition,
    ListRules,
    Question,
    RuleFilter,
    ShowPicture,
)
from nlrobot.language.errors import RejectionError
from nlrobot.language.rendering.errors import format_evaluation_error
from nlrobot.runtime.navigation.waypoints import resolve_destination
from nlrobot.session.planning.effects import Effect
from nlrobot.session.planning.state import PlanningState
from nlrobot.session.queries.formatting import format_action_clause
from nlrobot.session.queries.robot_state import format_missing_reading, get_query_sensors
from nlrobot.session.replies import make_answer
from nlrobot.session.rulebook.definitions import explain_definition

QueryRequest = Question | AskWhy | AskDid | ListRules | ExplainDefinition | ExplainAction | ShowPicture


def plan_query(query: QueryRequest, state: PlanningState) -> Effect:
    match query:
        case AskWhether() | AskAbout() | AskOutput() | AskValue() | AskDistance():
            if isinstance(query, AskDistance) and isinstance(query.destination, Landmark):
                _check_landmark_exists(query.destination, state)
            if not state.connected and (sensors := get_query_sensors([query], state.capabilities)):
                raise RejectionError(format_missing_reading(sensors[0]))
            return query
        case AskWhy() | AskDid():
            if isinstance(query, AskWhy) and isinstance(query.subject, tuple | RuleFilter):
                state.rulebook.find_entries(query.subject)
            return query
        case ShowPicture():
            if not (state.last_picture or state.is_predicted):
                raise RejectionError("I haven't taken a picture yet.", suggestions=("take a picture",))
            return query
        case ListRules(selector):
            return make_answer(state.rulebook.format_rules(selector))
        case ExplainDefinition(name):
            return make_answer(explain_definition(state.rulebook.lexicon, name))
        case ExplainAction(Say(text)) if text.lower().endswith((" in python", " in myro")):
            raise RejectionError('Tell me to do it first, and then say "show me that in Python".')
        case ExplainAction(action):
            return make_answer(f"If you say that, I'll {format_action_clause(action)}")
        case _:
            assert_never(query)


def _check_landmark_exists(landmark: Landmark, state: PlanningState) -> None:
    try:
        if state.worlds and state.pose:
            resolve_destination(landmark, state.worlds.current, state.pose, {})
    except EvaluationError as error:
        raise RejectionError(format_evaluation_error(error)) from None
