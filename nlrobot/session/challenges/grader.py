"""Verdicts on a submission, from the results of its trials."""

from collections.abc import Callable
from typing import NamedTuple

from nlrobot.language.rendering.actions import capitalise_sentence
from nlrobot.session.challenges.challenge import Challenge, Goal
from nlrobot.world.world import World

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


class Verdict(NamedTuple):
    passed: bool
    text: str
    has_star: bool = False
    world_index: int = 0  # zero-based index of the world that failed


def grade_trials(challenge: Challenge, check_trial: Callable[[World, Goal], str], step_count: int | None) -> Verdict:
    """Run `check_trial`, which returns a failure reason or "", in each world."""
    for world_index, trial in enumerate(challenge.trials):
        if reason := check_trial(*trial):
            return make_failure_verdict(challenge, reason, world_index)
    world_count = len(challenge.trials)
    worlds_text = {1: "", 2: ", in both worlds"}.get(world_count, f", in all {world_count} worlds")
    text = f"Hooray! You have done {challenge.title}{worlds_text}!"
    if challenge.max_star_steps is None or step_count is None:
        return Verdict(True, text)
    if step_count <= challenge.max_star_steps:
        return Verdict(True, f"{text} That is a short program, so have a star: ★", has_star=True)
    return Verdict(True, f"{text} It took {step_count} steps. Do it in {challenge.max_star_steps} for a star.")


def make_failure_verdict(challenge: Challenge, reason: str, world_index: int | None = None) -> Verdict:
    prefix = f"in the {_ORDINALS[world_index]} world " if world_index is not None and challenge.trials[1:] else ""
    punctuation = "" if reason.endswith("?") else "."
    return Verdict(False, f"Not yet. {capitalise_sentence(prefix + reason)}{punctuation}", world_index=world_index or 0)
