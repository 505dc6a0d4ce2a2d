"""`nlrobot run FILE --challenge NAME`: grade an English or Python submission."""

import argparse
import contextlib
import io
import json
from pathlib import Path

from nlrobot.commands.common.exit_codes import EXIT_FAILURE, EXIT_OK
from nlrobot.commands.common.session_runner import print_stderr
from nlrobot.commands.run_python import run_program
from nlrobot.files import FileError, sanitize_text
from nlrobot.language.errors import RejectionError
from nlrobot.session.challenges import goals
from nlrobot.session.challenges.challenge import Challenge, Goal, load_builtin_challenges, load_challenge
from nlrobot.session.challenges.grader import Verdict, grade_trials, make_failure_verdict
from nlrobot.session.challenges.progress import load_results, record_verdict, save_result
from nlrobot.session.grading import TrialRecorder, create_grading_session, grade_script
from nlrobot.session.persistence.database import Database
from nlrobot.session.persistence.terminal_repositories import PartRepository
from nlrobot.world.world import World


def grade_submission(options: argparse.Namespace, text: str, is_python: bool) -> int:
    challenge = load_challenge(options.challenge)
    try:
        result = (
            _grade_python(challenge, options.file, text, options.simulate)
            if is_python
            else grade_script(challenge, options.file, options.simulate)
        )
    except RejectionError as rejection:
        print_stderr(rejection.text)
        result = make_failure_verdict(challenge, "that script has mistakes")
    event = {"event": "verdict", "passed": result.passed, "star": result.has_star, "text": result.text}
    print(json.dumps(event) if options.json else sanitize_text(result.text))
    if load_builtin_challenges().get(challenge.name) is challenge:
        try:
            database = PartRepository(Database.from_home_directory())
            progress = record_verdict({"results": load_results(database)}, challenge.name, result, text)
            save_result(database, progress, challenge.name)
        except FileError as error:
            print_stderr(str(error))
    return EXIT_OK if result.passed else EXIT_FAILURE


def _grade_python(challenge: Challenge, path: Path, source: str, simulate: str | None) -> Verdict:
    def run_trial(world: World, goal: Goal) -> str:
        options = argparse.Namespace(file=path, json=False, seed=0, extra_s=0, fluke_first=False)
        discarded_output = io.StringIO()
        with (
            create_grading_session(world, simulate=simulate) as session,
            contextlib.redirect_stdout(discarded_output),
            contextlib.redirect_stderr(discarded_output),
        ):
            recorder = TrialRecorder(session)
            run_program(source, session, options, timeout_s=goal.seconds)
            is_within_time_limit = session.state()["t"] < goal.seconds
            return goals.find_failure(goal, recorder.to_record(is_within_time_limit))

    if challenge.test_commands or challenge.trials[0][1].is_game_goal:
        return make_failure_verdict(challenge, "this one can only be done in English")
    return grade_trials(challenge, run_trial, None)
