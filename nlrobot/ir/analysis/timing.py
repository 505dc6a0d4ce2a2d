"""Predicates for whether an action blocks later steps or runs until it is interrupted."""

from nlrobot.ir.action_traits import ACTION_TRAITS, Timing, resolve_trait
from nlrobot.ir.actions import Action, Call, If, Motion, Parallel, get_children, get_motions, get_steps


def get_timing(action: Action) -> Timing:
    return resolve_trait(ACTION_TRAITS[type(action)].timing, action)


def is_open_ended(action: Action) -> bool:
    """Return whether the last step of `action` runs until the user interrupts it."""
    match last_step := get_steps(action)[-1]:
        case Call(action=inner_action) | Parallel(during=inner_action):
            return is_open_ended(inner_action)
    return get_timing(last_step) is Timing.OPEN_ENDED


def is_blocking(action: Action) -> bool:
    """Return whether `action` may delay later steps. An open-ended step does not."""
    if (timing := get_timing(action)) is Timing.COMPOUND:
        return any(map(is_blocking, get_children(action)))
    return timing in (Timing.FIXED, Timing.VARIABLE)


def starts_with_motion(action: Action) -> bool:
    """Return whether `action` begins a motion unconditionally, before any step that takes time."""
    for step in get_steps(action):
        if get_motions(step):
            return not isinstance(step, If) and (
                not get_children(step) or any(map(starts_with_motion, get_children(step)))
            )
        if is_blocking(step):
            break
    return False


def can_keep_moving(action: Action) -> bool:
    """Return whether the wheels may still be turning after `action` stops blocking."""
    motions = get_motions(action)
    is_unbounded = any(isinstance(motion, Motion) and not motion.quantity for motion in motions)
    return is_unbounded or (bool(motions) and is_open_ended(action))
