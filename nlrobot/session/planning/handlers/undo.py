"""Plans undo, redo, rule restoration and the revert of a misinterpreted line."""

from dataclasses import replace
from typing import assert_never

from nlrobot.ir.actions import LEDS, Action, SetLights, SetPen, make_sequence
from nlrobot.ir.games import GameOperation, GameRequest
from nlrobot.ir.statements import Command, Redo, Restore, Undo
from nlrobot.language.errors import RejectionError
from nlrobot.language.rendering.actions import format_action
from nlrobot.session.planning.effects import Effect, PlanResult, SetRecording, SetRulebook
from nlrobot.session.planning.handlers import games, rules, world_edits
from nlrobot.session.planning.requests import RevertLine
from nlrobot.session.planning.state import PlanningState, RedoEntry, UndoEntry
from nlrobot.session.replies import Reply

UndoRequest = Undo | Redo | Restore | RevertLine
_SCOPE_NAMES = {"": "my rules, words, values or world", "rules": "my rules", "world": "the world"}


def plan_undo_request(request: UndoRequest, state: PlanningState) -> PlanResult:
    undo_stack = state.focus.undo_stack
    match request:
        case Undo("") if games.is_move_undo(state):
            return games.plan_game_request(GameRequest(GameOperation.TAKE_BACK), state)
        case Undo(scope):
            if not (
                matching_indexes := [index for index, entry in enumerate(undo_stack) if scope in ("", entry.scope)]
            ):
                message = f"There is no change to {_SCOPE_NAMES[scope]} to undo."
                raise RejectionError(message, "come back" if state.focus.last_command and not scope else "")
            return _plan_undo(matching_indexes[-1], state)
        case Redo(scope):
            if not (
                redo_entries := [entry for entry in state.focus.redo_stack if scope in ("", entry.undo_entry.scope)]
            ):
                raise RejectionError(f"There is no change to {_SCOPE_NAMES[scope]} to redo.")
            return _plan_redo(redo_entries[-1], state)
        case Restore():
            rule_indexes = [index for index, entry in enumerate(undo_stack) if entry.scope == "rules"]
            if not (rule_indexes and state.rulebook.has_removed_rules):
                raise RejectionError("I have no rules to bring back.")
            return _plan_undo(rule_indexes[-1], state)
        case RevertLine():
            return _plan_revert(request, state)
        case _:
            assert_never(request)


def _plan_undo(index: int, state: PlanningState) -> PlanResult:
    undo_stack = state.focus.undo_stack
    remaining_entries = (*undo_stack[:index], *undo_stack[index + 1 :])
    redo_stack = state.focus.redo_stack
    if undo_stack[index].scope != "recording":
        redo_stack += (RedoEntry(undo_stack[index], state.rulebook, state.worlds, state.pose),)
    state = state._replace(
        focus=state.focus._replace(undo_stack=remaining_entries, redo_stack=redo_stack, undo_targets_move=False)
    )
    if undo_stack[index].is_world_edit:
        return world_edits.plan_world_undo(undo_stack[index], state)
    if (recording := undo_stack[index].recording) is not None:
        return state._replace(recording=recording), [SetRecording(recording)]
    variable_names = undo_stack[index].variable_names
    rulebook, text = state.rulebook.undo(variable_names)
    effect = SetRulebook(rulebook, text, None, rules.enables_motion_rule(rulebook, state), variable_names)
    return state._replace(rulebook=rulebook), [effect]


def _plan_redo(redo_entry: RedoEntry, state: PlanningState) -> PlanResult:
    focus = state.focus._replace(redo_stack=tuple(entry for entry in state.focus.redo_stack if entry is not redo_entry))
    if redo_entry.undo_entry.is_world_edit:
        return world_edits.plan_world_redo(redo_entry, state._replace(focus=focus))
    variable_names = redo_entry.undo_entry.variable_names
    rulebook, text = state.rulebook.redo(redo_entry.rulebook, variable_names)
    effect = SetRulebook(rulebook, text, None, rules.enables_motion_rule(rulebook, state), variable_names)
    focus = focus._replace(undo_stack=focus.push_undo(redo_entry.undo_entry).undo_stack)
    return state._replace(rulebook=rulebook, focus=focus), [effect]


def _plan_revert(revert: RevertLine, state: PlanningState) -> PlanResult:
    effects: list[Effect] = []
    if revert.played_move:
        state, new_effects = games.plan_game_request(GameRequest(GameOperation.TAKE_BACK), state)
        effects += new_effects
    for _ in _get_undo_entries_since(revert, state):
        state, new_effects = _plan_undo(len(state.focus.undo_stack) - 1, state)
        # The user has just stopped the robot, so a restored rule must not move it.
        effects += [
            replace(effect, rules_may_move=False) if isinstance(effect, SetRulebook) else effect
            for effect in new_effects
        ]
    if steps := _make_switch_restore_steps(revert, state):
        effects.append(Command(make_sequence(steps)))
    if "wheels" in revert.actuators:
        has_used_pen = "pen" in revert.actuators or bool(revert.previous_state.switches["pen"])
        ink_note = ", and any ink stays too" if has_used_pen else ""
        effects.append(Reply("ok", f'I have stayed where I am{ink_note}; "come back" would take me back.'))
    return state, effects


def format_revert(revert: RevertLine, state: PlanningState) -> str:
    """Format `revert` as equivalent sentences that are valid in a script."""
    undo_lines = (["take back my move"] if revert.played_move else []) + ["undo"] * len(
        _get_undo_entries_since(revert, state)
    )
    return ". ".join(["stop", *undo_lines, *map(format_action, _make_switch_restore_steps(revert, state))])


def _get_undo_entries_since(revert: RevertLine, state: PlanningState) -> list[UndoEntry]:
    return [entry for entry in state.focus.undo_stack if entry not in revert.previous_state.focus.undo_stack]


def _make_switch_restore_steps(revert: RevertLine, state: PlanningState) -> list[Action]:
    previous_switches = revert.previous_state.switches
    changed_names = {
        name for name in revert.actuators & previous_switches.keys() if previous_switches[name] != state.switches[name]
    }
    steps: list[Action] = [SetPen(bool(previous_switches["pen"]))] * ("pen" in changed_names)
    for value in dict.fromkeys([True, False, *previous_switches.values()]):
        if leds := tuple(name for name in LEDS if name in changed_names and previous_switches[name] == value):
            steps.append(SetLights(leds, bool(value), value if isinstance(value, str) else ""))
    return steps
