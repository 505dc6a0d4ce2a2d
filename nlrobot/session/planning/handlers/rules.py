"""Plans editing and saving the rules and definitions."""

import shlex
from dataclasses import replace

from nlrobot.ir.actions import get_motions
from nlrobot.ir.definitions import NamedLocation, Variable, get_variables
from nlrobot.ir.destinations import Landmark
from nlrobot.ir.errors import EvaluationError
from nlrobot.ir.statements import DefinitionChange, Rule
from nlrobot.language.errors import RejectionError
from nlrobot.language.rendering.actions import capitalise_sentence, format_list
from nlrobot.language.rendering.errors import format_evaluation_error
from nlrobot.runtime.navigation.waypoints import resolve_destination
from nlrobot.session.planning.capability_checks import check_capabilities
from nlrobot.session.planning.effects import PlanResult, SetRulebook, WriteFile
from nlrobot.session.planning.handlers import images, variables
from nlrobot.session.planning.requests import ReplaceRulebook, SavedRule, SaveFile
from nlrobot.session.planning.state import PlanningState, UndoEntry
from nlrobot.session.rulebook.rules import Rulebook, RulebookEdit
from nlrobot.session.rulebook.serialization import serialise_rulebook
from nlrobot.world.geometry import Point, get_centroid

RulebookRequest = RulebookEdit | SavedRule | ReplaceRulebook | SaveFile


def plan_rulebook_request(request: RulebookRequest, state: PlanningState) -> PlanResult:
    if isinstance(request, SaveFile) and request.code:
        command = f"nlrobot run {shlex.quote(str(request.path))}"
        text = f"I've saved {request.subject} as Python. To run it: {command}"
        return state, [WriteFile(request.path, request.code.encode(), request.overwrite, text)]
    if isinstance(request, SaveFile):
        plan_save = variables.plan_save_recording if request.subject == "recording" else images.plan_save_image
        return state, [
            _plan_save_rules(request, state.rulebook) if request.subject == "rules" else plan_save(request, state)
        ]
    effect = _plan_replacement(request, state) if isinstance(request, ReplaceRulebook) else _plan_edit(request, state)
    focus = state.focus._replace(undo_targets_move=False)
    focus = (
        focus if effect.rulebook == state.rulebook else focus.push_undo(UndoEntry(variable_names=effect.assigned_names))
    )
    return state._replace(rulebook=effect.rulebook, focus=focus), [effect]


def enables_motion_rule(rulebook: Rulebook, state: PlanningState) -> bool | None:
    """Return True if `rulebook` activates a motion rule, which overrides a stop; else None."""
    active_keys = {entry.key for entry in state.rulebook.table if not entry.paused}
    active_keys -= {
        entry.key
        for entry in rulebook.table
        if entry.key == rulebook.rewritten_key and entry not in state.rulebook.table
    }
    activated_rules = (entry.rule for entry in rulebook.table if not (entry.paused or entry.key in active_keys))
    return (state.connected and any(get_motions(rule.action) for rule in activated_rules)) or None


def _plan_edit(edit: RulebookEdit | SavedRule, state: PlanningState) -> SetRulebook:
    previous_rulebook, preceding_rules, is_paused = state.rulebook, None, False
    if isinstance(edit, SavedRule):
        preceding_rules, is_paused, edit = edit.preceding_rules, edit.paused, edit.rule
    elif isinstance(edit, NamedLocation) and edit.landmark:
        edit = NamedLocation(edit.name, _find_landmark_centre(edit.landmark, state))
    elif isinstance(edit, NamedLocation) and not edit.position and state.pose:
        edit = NamedLocation(edit.name, (round(state.pose[0], 4), round(state.pose[1], 4)))
    rulebook, text = previous_rulebook.apply_change(edit, preceding_rules)
    if is_paused:
        rulebook = replace(rulebook, table=(*rulebook.table[:-1], replace(rulebook.table[-1], paused=True)))
    if isinstance(edit, DefinitionChange):
        _check_new_entries(rulebook, previous_rulebook, state, "Then {} wouldn't work.")
    added_rule = edit if isinstance(edit, Rule) and not is_paused else None
    assigned_names = frozenset([edit.name] if isinstance(edit, Variable) else [])
    return SetRulebook(rulebook, text, added_rule, enables_motion_rule(rulebook, state), assigned_names)


def _find_landmark_centre(landmark: Landmark, state: PlanningState) -> Point | None:
    if not (state.worlds and state.pose):
        return None
    try:
        return get_centroid(resolve_destination(landmark, state.worlds.current, state.pose, {}).vertices)
    except EvaluationError as error:
        raise RejectionError(format_evaluation_error(error)) from None


def _plan_replacement(request: ReplaceRulebook, state: PlanningState) -> SetRulebook:
    _check_new_entries(request.rulebook, Rulebook(), state, "{} won't work on this robot.")
    if not state.connected:
        raise RejectionError("The link to the real robot is down.")
    assigned_names = frozenset(variable.name for variable in get_variables(request.rulebook.lexicon))
    return SetRulebook(request.rulebook.link_history(state.rulebook), "", None, request.may_move, assigned_names)


def _check_new_entries(rulebook: Rulebook, previous_rulebook: Rulebook, state: PlanningState, template: str) -> None:
    """Check the robot's capabilities for entries not in `previous_rulebook`. `template` takes the entry's name."""
    known_ids = {*map(id, (*previous_rulebook.lexicon, *(entry.rule for entry in previous_rulebook.table)))}
    rules = ((f"rule {number}", entry.rule) for number, entry in enumerate(rulebook.table, 1))
    for name, rule_or_definition in (
        *rules,
        *((f'"{definition.name}"', definition) for definition in rulebook.lexicon),
    ):
        try:
            if id(rule_or_definition) not in known_ids:
                check_capabilities(rule_or_definition, state.capabilities)
        except RejectionError as rejection:
            raise RejectionError(f"{capitalise_sentence(template.format(name))} {rejection.text}") from None


def _plan_save_rules(request: SaveFile, rulebook: Rulebook) -> WriteFile:
    variable_count = len(get_variables(rulebook.lexicon))
    counts = {"rule": len(rulebook.table), "word": len(rulebook.lexicon) - variable_count, "value": variable_count}
    counts["promise"] = len(rulebook.prohibitions)
    parts = [f"{count} {noun}{'s' * (count > 1)}" for noun, count in counts.items() if count]
    if not parts:
        raise RejectionError("I have no rules or words to save.", "beep whenever you see a wall")
    text = f"I've saved {format_list(parts)} to {request.path}."
    return WriteFile(request.path, serialise_rulebook(rulebook).encode(), request.overwrite, text)
