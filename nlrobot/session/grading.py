"""Runs a submission in each world of a challenge, in separate sessions on the virtual clock."""

from functools import partial
from pathlib import Path

from nlrobot.language.errors import RejectionError
from nlrobot.robots.registry import open_robot
from nlrobot.session.challenges import goals
from nlrobot.session.challenges.challenge import Challenge, Goal
from nlrobot.session.challenges.grader import Verdict, grade_trials, make_failure_verdict
from nlrobot.session.challenges.submissions import Submission
from nlrobot.session.core import SessionCore
from nlrobot.session.events import Event
from nlrobot.session.policy import GRADING_POLICY, LOCAL_POLICY, SessionPolicy
from nlrobot.session.scheduling.executor import Workers
from nlrobot.session.settings import SessionSettings
from nlrobot.world.geometry import Point
from nlrobot.world.world import World

_POLL_INTERVAL_S = 1


class TrialRecorder:
    """Records a session's beeps, utterances and first error from construction onward."""

    def __init__(self, session: SessionCore) -> None:
        self.error_message = ""
        self._session = session
        self._beep_positions: list[Point] = []
        self._utterances: list[str] = []
        session.monitor.add_listener(self._on_event)

    def _on_event(self, event: Event) -> None:
        if event["event"] == "beep":
            state = self._session.state()
            self._beep_positions.append((state["x"], state["y"]))
        elif event["event"] == "say":
            self._utterances.append(event["text"])
        elif event["event"] == "error" or event.get("status") in ("refused", "question"):
            self.error_message = self.error_message or event["text"]

    def to_record(self, has_finished: bool) -> goals.TrialRecord:
        view = self._session.monitor.get_view()
        metrics = view.state["collisions"], view.state["travelled"]
        return goals.TrialRecord(
            view.scene, *metrics, self._beep_positions, self._utterances, has_finished, self.error_message
        )


def create_grading_session(
    world: World, policy: SessionPolicy = GRADING_POLICY, simulate: str | None = None
) -> SessionCore:
    """Create a session in `world` that loads and persists nothing."""
    robot = open_robot("open", simulate=simulate)
    session = SessionCore(robot, SessionSettings(policy=policy), partial(_grade_submission, simulate))
    session.controls.enter_world(world)
    return session


def grade_in_worker(workers: Workers, simulate: str | None, challenge: Challenge, submission: Submission) -> Verdict:
    return workers.run(partial(_grade_submission, simulate, challenge, submission), slow=True)


def _grade_submission(simulate: str | None, challenge: Challenge, submission: Submission) -> Verdict:
    def check_trial(world: World, goal: Goal) -> str:
        with create_grading_session(world, simulate=simulate) as session:
            return goals.find_failure(goal, run_trial(session, challenge, submission, goal))

    if violation := submission.find_violation(challenge):
        return make_failure_verdict(challenge, violation)
    return grade_trials(challenge, check_trial, submission.count_steps(challenge))


def grade_script(challenge: Challenge, path: Path, simulate: str | None) -> Verdict:
    """Grade the script at `path`. Raises `FileError`, or `RejectionError` listing its errors."""

    def run_attempt(world: World, goal: Goal) -> str:
        with create_grading_session(world, simulate=simulate) as session:
            trial_record = run_trial(session, challenge, load_submission(world), goal)
            user_data = session.workspace.get_user_data()
            training_game_count = len(user_data.learners.load_learner("menace").results) if goal.trains else 0
            return goals.find_failure(goal, trial_record) or goals.find_game_failure(
                goal, user_data.scores, training_game_count
            )

    def load_submission(world: World) -> Submission:
        """Parse the script for `world`, since each world may define its own names."""
        with create_grading_session(world, LOCAL_POLICY, simulate) as session:
            script = session.scripts.check_file(path)
        if script.errors:
            raise RejectionError("\n".join(map(str, script.errors)))
        return Submission(script)

    if challenge.python:
        return make_failure_verdict(challenge, "this one must be done in Python, in a file that ends in .py")
    submission = load_submission(challenge.trials[0][0])
    if violation := submission.find_violation(challenge):
        return make_failure_verdict(challenge, violation)
    return grade_trials(challenge, run_attempt, submission.count_steps(challenge))


def run_trial(session: SessionCore, challenge: Challenge, submission: Submission, goal: Goal) -> goals.TrialRecord:
    recorder, pending_lines, idle_poll_count = TrialRecorder(session), [*challenge.test_commands], 0
    session.scripts.run_script(submission.get_script(challenge))
    while (state := session.state())["t"] < goal.seconds and not recorder.error_message:
        idle_poll_count = 0 if session.monitor.is_busy else idle_poll_count + 1
        if idle_poll_count and pending_lines:
            session.tell(pending_lines.pop(0))
            idle_poll_count = 0
        exceeds_collisions = goal.collisions is not None and state["collisions"] > goal.collisions
        is_goal_met = not goals.requires_completion(goal) and not goals.find_failure(goal, recorder.to_record(True))
        if idle_poll_count > 1 or exceeds_collisions or is_goal_met:
            break
        session.wait(_POLL_INTERVAL_S)
    return recorder.to_record(has_finished=not session.state()["moving"])
