"""Planning with no execution, for checking scripts, suggestions and exports."""

from collections.abc import Sequence

from nlrobot.session.planning.effects import PlanResult
from nlrobot.session.planning.planner import plan_line, plan_request
from nlrobot.session.planning.requests import Request
from nlrobot.session.planning.state import PlanningState


def check_line(requests: Sequence[Request], state: PlanningState) -> bool:
    """Return True if the typed `requests` would run in `state`, or False if they would need clarification.

    Raises `RejectionError` if they would be rejected.
    """
    return not plan_line(requests, state, typed=True).is_question


def predict_request(request: Request, state: PlanningState) -> PlanResult:
    """Return the state after `request`, and its effects. Raises `RejectionError`."""
    return plan_request(request, state)
