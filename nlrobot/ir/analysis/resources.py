"""Resource usage of actions."""

from nlrobot.ir.action_traits import ACTION_TRAITS, resolve_trait
from nlrobot.ir.actions import Action, Parallel, walk_action


def get_used_resources(action: Action) -> frozenset[str]:
    """Return the resources that `action` and its descendants use: actuators, variables and recorded columns."""
    return frozenset(
        resource
        for node in walk_action(action)
        for resource in resolve_trait(ACTION_TRAITS[type(node)].resources, node)
    )


def split_parallel(parallel: Parallel) -> tuple[Action, Action]:
    """Return the (primary, secondary) actions of `parallel`. Only the primary may use the wheels."""
    if "wheels" in get_used_resources(parallel.action):
        return parallel.action, parallel.during
    return parallel.during, parallel.action
