"""The builder that appends a step to a chain. The first rule of `CHAIN_RULES` that applies decides how."""

from dataclasses import replace
from typing import NamedTuple

from nlrobot.ir.actions import (
    Action,
    Call,
    Drive,
    Motion,
    Parallel,
    Repeat,
    Say,
    Stop,
    TakePicture,
    Turn,
    Until,
    Wait,
    get_motions,
    make_sequence,
)
from nlrobot.ir.analysis.resources import get_used_resources
from nlrobot.ir.analysis.timing import is_open_ended
from nlrobot.ir.quantities import Quantity
from nlrobot.language.lexer.tokenizer import split_words
from nlrobot.language.parser.builders.actions import ellipsis
from nlrobot.language.parser.builders.actions.loops import lacks_quantity
from nlrobot.language.parser.builders.context import (
    AmbiguousParse,
    BuildContext,
    PreferredParse,
    Step,
    StepChain,
    StepForm,
    StepHint,
    WeightedParse,
    builder,
)
from nlrobot.language.parser.costs import Cost
from nlrobot.language.parser.decision_list import DecisionList
from nlrobot.language.parser.grammar import get_token_types


class Link(NamedTuple):
    """A `step` to append to `preceding`, whose final step is `last`."""

    context: BuildContext
    preceding: StepChain
    last: Step
    step: Step

    def append_step(self) -> StepChain:
        return StepChain((*self.preceding.steps, self.step))

    def replace_last(self, *steps: Step) -> StepChain:
        return StepChain((*self.preceding.steps[:-1], *steps))


CHAIN_RULES = DecisionList[Link]()


@builder
def build_chain(context: BuildContext) -> object:
    preceding_chain, step = context.find_first(StepChain), context.get_first(Step)
    if not ellipsis.can_return(preceding_chain, step):
        return None
    if preceding_chain is None:
        return None if step.hint is StepHint.PER_ITERATION else StepChain((step,))
    step = ellipsis.resolve_reverse_turn(preceding_chain, replace(step, connective=context.get_value("LINK")))
    return CHAIN_RULES.decide(Link(context, preceding_chain, preceding_chain.steps[-1], step))


@CHAIN_RULES.add_rule("beep and turning left", rejects=True)
def _is_unprefixed_gerund(link: Link) -> bool:
    return link.step.form is StepForm.GERUND and link.preceding.steps[0].form is not StepForm.GERUND


@CHAIN_RULES.add_rule("go forward 3 steps and beep after each one")
def _append_to_loop(link: Link) -> StepChain | None:
    loop = link.step.hint is StepHint.PER_ITERATION and ellipsis.append_to_loop(link.last.action, link.step.action)
    return link.replace_last(Step(loop)) if loop else None


@CHAIN_RULES.add_rule("turn left and beep after each one", rejects=True)
def _lacks_loop(link: Link) -> bool:
    return link.step.hint is StepHint.PER_ITERATION


@CHAIN_RULES.add_rule("hang on, turn left", rejects=True)
def _is_wait_opener(link: Link) -> bool:
    return len(link.preceding.steps) == 1 and link.step.connective in ("", "comma") and link.last.action == Wait()


@CHAIN_RULES.add_rule("beep, hold on, turn right", rejects=True)
def _is_self_correction_marker(link: Link) -> bool:
    return link.step.connective == "comma" and link.step.action == Wait() and link.context.texts[-1] == "on"


@CHAIN_RULES.add_rule("go forward 20 cm, right?", rejects=True)
def _is_question_tag(link: Link) -> bool:
    context = link.context
    is_bare_right = link.step.form is StepForm.VERBLESS and context.texts[-2:] == [",", "right"]
    return is_bare_right and context.is_question and context.is_sentence_end


@CHAIN_RULES.add_rule("beep, then turn left first", rejects=True)
def _cannot_run_first(link: Link) -> bool:
    return link.step.runs_first and (
        link.step.connective not in ("and", "but", "comma") or link.last.form is StepForm.GERUND
    )


@CHAIN_RULES.add_rule("go forward 20 cm, but turn left first")
def _move_step_first(link: Link) -> StepChain | None:
    return StepChain((Step(link.step.action), *link.preceding.steps)) if link.step.runs_first else None


@CHAIN_RULES.add_rule("turn 15 degrees and take a picture, to your right")
def _attach_trailing_side(link: Link) -> WeightedParse | None:
    if link.step.form is not StepForm.VERBLESS or link.step.connective not in ("", "comma"):
        return None
    first_step, *remaining_steps = link.preceding.steps
    turn, trailing_action = first_step.action, link.step.action
    if not (remaining_steps and isinstance(trailing_action, Turn) and isinstance(turn, Turn)):
        return None
    if (
        turn.side
        or not turn.quantity
        or trailing_action.quantity
        or get_motions(StepChain(tuple(remaining_steps)).action)
    ):
        return None
    return WeightedParse(
        StepChain((replace(first_step, action=replace(turn, side=trailing_action.side)), *remaining_steps)), Cost.BONUS
    )


@CHAIN_RULES.add_rule("turn left, turn 45 degrees")
def _merge_motions(link: Link) -> WeightedParse | None:
    _, _, last_step, step = link
    if step.connective == "then" or step.form.is_bracketed:
        return None
    if not (motion := ellipsis.merge_adjacent_motions(last_step, step)):
        return None
    merged_step = replace(last_step, action=motion, form=StepForm.FULL, hint=step.hint)
    return WeightedParse(link.replace_last(merged_step), Cost.WEAK_BONUS)


@CHAIN_RULES.add_rule("to the left, go 60 cm")
def _append_after_side(link: Link) -> StepChain | None:
    is_side_first = link.last.hint is StepHint.STARTS_WITH_TO and ellipsis.is_side_first(link.last, link.step)
    return link.append_step() if is_side_first else None


@CHAIN_RULES.add_rule("to back, beep", rejects=True)
def _may_be_definition(link: Link) -> bool:
    is_leading_to = link.last.hint is StepHint.STARTS_WITH_TO and len(link.preceding.steps) == 1
    return is_leading_to and not getattr(link.last.action, "quantity", None)


@CHAIN_RULES.add_rule("say I can spin and beep", rejects=True)
def _is_single_step(link: Link) -> bool:
    return not _can_follow(link.last, link.step)


@CHAIN_RULES.add_rule("turn left 30 degrees and right")
def _share_quantity(link: Link) -> StepChain | AmbiguousParse | None:
    _, _, last_step, step = link
    if not (merged_action := ellipsis.merge_elliptical_steps(last_step, step)):
        return None
    merged_chain = link.replace_last(replace(last_step, action=merged_action, hint=None))
    is_unambiguous = step.connective == "and" or not ellipsis.has_shared_quantity(last_step, step)
    return merged_chain if is_unambiguous else AmbiguousParse((merged_chain, link.append_step()))


@CHAIN_RULES.add_rule("beep, stop and halt")
def _drop_repeated_stop(link: Link) -> StepChain | None:
    return link.preceding if link.step.action == link.last.action == Stop() and link.step.connective != "then" else None


@CHAIN_RULES.add_rule("go forward, go forward")
def _drop_repeated_drive(link: Link) -> StepChain | None:
    match link.step.connective, link.last.action:
        case "comma", Drive(quantity=None) if link.step.action == link.last.action:
            return link.preceding
    return None


@CHAIN_RULES.add_rule("five steps forward, off you go")
def _drop_trailing_go(link: Link) -> StepChain | None:
    match link.step.connective, link.last.action, link.step.action:
        case "comma", Drive(quantity=Quantity()), Drive(None, None):
            return link.preceding
    return None


@CHAIN_RULES.add_rule("go left, go left!")
def _query_repeated_turn(link: Link) -> AmbiguousParse | None:
    _, preceding_chain, last_step, step = link
    match step.connective, last_step.action, len(preceding_chain.steps):
        case "comma", Turn(quantity=None), 1 if step.action == last_step.action and step.form is not StepForm.VERBLESS:
            return AmbiguousParse(
                (preceding_chain, link.append_step())
            )  # The repeated turn may be emphasis, so return both the one-turn and the two-turn parse.
    return None


@CHAIN_RULES.add_rule("turn around and face the other way")
def _penalise_two_about_turns(link: Link) -> WeightedParse | None:
    match link.step.connective, link.last.action, link.step.action:
        case "and", Turn(default_deg=180), Turn(default_deg=180):
            return WeightedParse(link.append_step(), Cost.WEAK_PENALTY)
    return None


@CHAIN_RULES.add_rule("go forward 20 cm and turn right 4 times")
def _suggest_polygon(link: Link) -> PreferredParse | None:
    match link.last.action, link.step.action:
        case Drive(), Repeat(Turn() as turn, int(repeat_count)) if not link.step.form.is_bracketed:
            polygon = Repeat(make_sequence([link.preceding.action, turn]), repeat_count)
            return PreferredParse(link.append_step(), StepChain((Step(polygon),)))
    return None


@CHAIN_RULES.add_rule("go forward and beep until you see a wall")
def _share_until_condition(link: Link) -> StepChain | None:
    match link.step.connective, link.last.action, link.step.action:
        case "and", Drive(quantity=None), Until(inner_action) if not get_motions(inner_action):
            return link.replace_last(link.last, link.step, Step(Stop(), connective="then"))
    return None


@CHAIN_RULES.add_rule("avoid walls and find the light")
def _merge_wall_avoidance(link: Link) -> StepChain | None:
    match link.last.action, link.step.action:
        case (Call() as call, Call() | Drive() as other_action) | (Drive() as other_action, Call() as call):
            if link.step.connective != "then" and (
                merged_action := ellipsis.merge_wall_avoidance(call, other_action, link.context)
            ):
                return link.replace_last(Step(merged_action))
    return None


@CHAIN_RULES.add_rule("follow the line and keep going")
def _drop_go_after_behaviour(link: Link) -> StepChain | None:
    match link.last.action, link.step.action:
        case Call(), Drive(None, None) if link.step.connective != "then" and is_open_ended(link.last.action):
            return link.preceding
    return None


@CHAIN_RULES.add_rule("wander and play a tune")
def _run_concurrently(link: Link) -> StepChain | None:
    """Return a chain that runs `link.step` in parallel with a preceding open-ended step, or None if not applicable.

    In sequence, `link.step` would never start.
    """
    first_action, second_action = link.last.action, link.step.action
    if not (link.step.connective == "and" and isinstance(first_action, Call | Repeat) and is_open_ended(first_action)):
        return None
    is_independent = get_used_resources(first_action).isdisjoint(get_used_resources(second_action))
    return (
        link.replace_last(replace(link.last, action=Parallel(second_action, first_action))) if is_independent else None
    )


CHAIN_RULES.add_rule("beep, then turn left")(Link.append_step)


def _can_follow(last_step: Step, step: Step) -> bool:
    """Return whether `last_step` and `step` are two separate steps, not one step or a disfluency."""
    if last_step.hint is StepHint.UNQUOTED and step.connective == "and" and _ends_with_action_verb(last_step.action):
        return False
    if last_step.hint is StepHint.UNQUOTED and step.connective != "then" and lacks_quantity(step.action):
        is_directed = getattr(step.action, "backward", False) is not None
        if step.form is StepForm.VERBLESS or (step.connective != "and" and not is_directed):
            return False
    if ellipsis.is_restart(last_step, step):
        return False
    if step.connective == "but":
        return step.action == Stop()  # Only a stop may follow "but", as in "go 2 m but stop if you see a wall".
    if step.connective == "comma":
        return not (
            last_step.form is StepForm.BARE_VERB and step.form is StepForm.VERBLESS and last_step.action != Stop()
        )
    if step.connective or step.action == last_step.action == Stop():
        return True
    is_restart = type(last_step.action) is type(step.action) and lacks_quantity(last_step.action)
    is_ambiguous = any(
        candidate.form is StepForm.VERBLESS and not _is_complete_without_verb(candidate.action)
        for candidate in (last_step, step)
    )
    is_restart |= isinstance(last_step.action, Call) and is_open_ended(last_step.action)
    is_restart |= last_step.action == step.action == TakePicture()
    # A verbless step may continue a drive that has no quantity: "move up 90 degrees left" is a single step.
    may_be_continuation = step.form is StepForm.VERBLESS or step.hint is StepHint.NO_VERB
    is_ambiguous |= isinstance(last_step.action, Drive) and not last_step.action.quantity and may_be_continuation
    return not (is_restart or is_ambiguous or last_step.form is StepForm.BARE_VERB or _is_bare_motion(step))


def _ends_with_action_verb(action: Action) -> bool:
    """Return whether `action` is speech that may continue past "and", as in "say I can spin and beep"."""
    words = split_words(action.text) if isinstance(action, Say) else []
    return (
        bool(words[1:])
        and words[-2] in ("can", "will", "to")
        and bool(get_token_types(words[-1]) & {"MOVE", "BEEP", "BLINK", "DRAW", "PLAY_NOTES", "ACTION_WORD"})
    )


def _is_complete_without_verb(action: Action) -> bool:
    return action == TakePicture() or (isinstance(action, Motion) and action.quantity is not None)


def _is_bare_motion(step: Step) -> bool:
    return step.form is StepForm.BARE_VERB and isinstance(step.action, Motion)
