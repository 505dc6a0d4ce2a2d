"""A challenge submission: its contents, restrictions and step count."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from nlrobot.ir import actions as a
from nlrobot.ir import statements as ir
from nlrobot.ir.analysis.expression_slots import iter_local_nodes
from nlrobot.ir.analysis.timing import is_open_ended
from nlrobot.ir.conditions import Timer
from nlrobot.ir.definitions import Procedure, Variable, get_variables
from nlrobot.ir.expressions import VariableRef
from nlrobot.ir.quantities import make_seconds
from nlrobot.language.rendering.actions import capitalise_sentence, format_action
from nlrobot.session.challenges.challenge import Challenge
from nlrobot.session.history.command_log import CommandLogEntry
from nlrobot.session.planning.effects import SetRulebook
from nlrobot.session.planning.requests import EnterWorld, ReplaceRulebook, Request, RequestLine, Script
from nlrobot.session.rulebook import serialization
from nlrobot.session.rulebook.rules import Rulebook

_REPLAYED_TYPES = ir.Command | ir.NegatedCommand | ir.Resume | ir.ChangeSpeed | ir.StopAfter


class Submission(NamedTuple):
    script: Script

    @classmethod
    def from_chat(cls, rulebook: Rulebook, entries: Sequence[CommandLogEntry]) -> Submission:
        """Build a submission from `rulebook` and the commands since the last restart."""
        lines = [
            RequestLine(
                (ReplaceRulebook(_restore_initial_values(rulebook, entries), may_move=True),), acknowledged=True
            )
        ]
        lines += [RequestLine((request,), acknowledged=True) for request in _build_replay(entries)]
        return cls(Script(Path("your answer"), tuple(lines), (), rulebook, None))

    @property
    def commands(self) -> list[a.Action]:
        return [request.action for request in _walk_requests(self.script) if isinstance(request, ir.Command)]

    def get_script(self, challenge: Challenge) -> Script:
        if not challenge.test_commands:
            return self.script
        rulebook = self.script.rulebook
        return Submission.from_chat(rulebook, ()).script

    def has_actions(self, challenge: Challenge) -> bool:
        return bool(self._collect_actions(challenge))

    def find_violation(self, challenge: Challenge) -> str:
        if any(isinstance(node, ir.SceneChange | EnterWorld) for node in _walk_requests(self.script)):
            return "placing me, or changing the world, doesn't count"
        steps = (step for node in self._collect_actions(challenge) for step in a.walk_action(node))
        if challenge.sensors_only and any(_uses_map(step) for step in steps):
            return "I may not use my map in this one, so tell me how to get there"
        return ""

    def count_steps(self, challenge: Challenge) -> int:
        """Count source steps: each procedure body once, plus one per call."""
        nodes = (node for action in self._collect_actions(challenge) for node in iter_local_nodes(action))
        excluded_steps = a.Stop(), a.SetPen(False)  # cleanup steps do not count against a star
        steps = (node for node in nodes if isinstance(node, a.Action) and not isinstance(node, a.StepSequence))
        return sum(step not in excluded_steps for step in steps)

    def format_program(self, challenge: Challenge) -> str:
        """Format the program, omitting paused rules and unused definitions."""
        rulebook, actions = self.script.rulebook, self._collect_actions(challenge)
        definitions = [
            definition
            for definition in rulebook.lexicon
            if not isinstance(definition, Procedure) or definition.action in actions
        ]
        active_rules = Rulebook(tuple(item for item in rulebook.table if not item.paused))
        sentences = serialization.serialise_rules(active_rules)
        sentences += [f"{capitalise_sentence(format_action(item))}." for item in self.commands]
        text = " ".join([*sentences, *map(format_action, actions)]).lower()
        referenced_definitions = (
            definition for definition in definitions if isinstance(definition, Procedure) or definition.name in text
        )
        return "\n".join([*serialization.serialise_definitions((*referenced_definitions,)).values(), *sentences])

    def _collect_actions(self, challenge: Challenge) -> list[a.Action]:
        rulebook = self.script.rulebook
        rule_actions = [entry.rule.action for entry in rulebook.table if not entry.paused]
        procedures = [procedure for procedure in rulebook.lexicon if isinstance(procedure, Procedure)]
        root_actions = rule_actions + ([] if challenge.test_commands else self.commands)
        tested_actions = [
            procedure.action
            for procedure in procedures
            if any(procedure.name in line for line in challenge.test_commands)
        ]
        called_names = {
            step.name
            for action in root_actions + tested_actions
            for step in a.walk_action(action)
            if isinstance(step, a.Call)
        }
        return root_actions + [
            procedure.action
            for procedure in procedures
            if procedure.name in called_names or procedure.action in tested_actions
        ]


def _walk_requests(script: Script) -> Iterator[Request]:
    for request in (request for line in script.lines for request in line.requests):
        yield from _walk_requests(request) if isinstance(request, Script) else [request]


def _uses_map(step: a.Action) -> bool:
    """Return whether `step` navigates by the map; facing a named location is exempt."""
    if not isinstance(step, a.GoTo):
        return False
    return not (step.mode.is_rotation and getattr(step.destination, "kind", "") == "named")


def _get_assigned_variables(entry: CommandLogEntry) -> list[Variable]:
    """Return the variables assigned by the line `entry` itself, not by its steps."""
    effects = (effect for effect in entry.effects if isinstance(effect, SetRulebook))
    return [
        variable
        for effect in effects
        for variable in get_variables(effect.rulebook.lexicon)
        if variable.name in effect.assigned_names
    ]


def _restore_initial_values(rulebook: Rulebook, entries: Sequence[CommandLogEntry]) -> Rulebook:
    initial_values = {
        variable.name: variable for entry in reversed(entries) for variable in _get_assigned_variables(entry)
    }
    lexicon = (
        initial_values.get(definition.name, definition) if isinstance(definition, Variable) else definition
        for definition in rulebook.lexicon
    )
    return replace(rulebook, lexicon=(*lexicon,))


def _build_replay(entries: Sequence[CommandLogEntry]) -> list[Request]:
    """Return the commands in `entries` as requests that preserve each motion's duration."""
    requests: list[Request] = []
    motion_index, motion_start_s, is_moving, declared_names = -1, 0.0, False, set[str]()
    effects = [(entry, item) for entry in entries for item in (entry, *entry.effects)]
    for index, (entry, effect) in enumerate(effects):
        if isinstance(effect, CommandLogEntry):
            variables = _get_assigned_variables(entry)
            requests += [
                ir.Command(a.Assign(VariableRef(variable.name), variable.quantity))
                for variable in variables
                if variable.name in declared_names
            ]
            declared_names |= {item.name for item in variables}
        if not isinstance(effect, _REPLAYED_TYPES):
            continue
        if is_moving and entry.idle_s > 0:
            requests.append(ir.Command(a.Wait(make_seconds(round(entry.idle_s, 2)))))
        if isinstance(effect, ir.Command) and (a.get_motions(effect.action) or ir.is_stop_command(effect)):
            later_effects = (item for _, item in effects[index + 1 :] if isinstance(item, _REPLAYED_TYPES))
            is_resumed = ir.is_stop_command(effect) and isinstance(next(later_effects, None), ir.Resume)
            if entry.interrupts and motion_index >= 0 and not is_resumed:
                requests[motion_index] = _add_timeout(requests[motion_index], entry.at_s - motion_start_s)
            is_moving = is_open_ended(effect.action)
            if not is_resumed:
                is_timed = not (is_moving or ir.is_stop_command(effect))
                motion_index, motion_start_s = len(requests) if is_timed else -1, entry.at_s
        requests.append(effect)
    return requests


def _add_timeout(command: Request, timeout_s: float) -> Request:
    assert isinstance(command, ir.Command)
    if timeout_s <= 0:
        return ir.Command(a.Stop())
    return ir.Command(a.Until(command.action, Timer(make_seconds(round(timeout_s, 2)))))
