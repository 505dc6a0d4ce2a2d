"""Lowering of each line's effects to a program's sentences, rules and definitions."""

import math
from collections.abc import Sequence
from dataclasses import replace

from nlrobot.ir import actions as a
from nlrobot.ir import statements as ir
from nlrobot.ir.action_merging import inherit_wheel_speed
from nlrobot.ir.analysis.patterns import matches_pattern
from nlrobot.ir.analysis.resources import get_used_resources
from nlrobot.ir.analysis.timing import is_blocking, is_open_ended
from nlrobot.ir.definitions import ConditionDefinition, NamedLocation, Procedure, Variable
from nlrobot.ir.expressions import VariableRef, multiply_numbers
from nlrobot.ir.quantities import make_seconds
from nlrobot.language.builtin_procedures import load_builtin_sources
from nlrobot.language.codegen import program_model as s
from nlrobot.language.codegen.program import generate_python
from nlrobot.language.codegen.sequentialization import WHEELS_OFF
from nlrobot.language.errors import RejectionError
from nlrobot.language.rendering.actions import format_rule_sentence
from nlrobot.language.rendering.definitions import format_definition
from nlrobot.runtime.rules.table import RuleEntry, rank_entries
from nlrobot.session.export.route_expansion import RouteExpander, has_navigation
from nlrobot.session.history.command_log import CommandLogEntry, InitialRobotState
from nlrobot.session.planning.effects import Effect, GameEffect, SetRulebook, SetWorld, WriteFile
from nlrobot.session.rulebook.rules import Rulebook
from nlrobot.world.io.loader import BUILTIN_WORLDS

_MIN_WAIT_S = 0.1


def translate_lines(lines: Sequence[CommandLogEntry], start: InitialRobotState, skip_unsupported: bool = False) -> str:
    """Translate `lines` to Python. Raises `RejectionError` for an unsupported line.

    With `skip_unsupported`, such a line becomes a comment instead.
    """
    lines = [*lines]
    while True:
        try:
            return generate_python(_Lowering(lines, start).build_source())
        except s.UntranslatableError as error:
            reason = f"A myro program can't {error.reason.rstrip('.')}."
            line_index = next((index for index, line in enumerate(lines) if line.text == error.sentence), None)
            if not (skip_unsupported and line_index is not None and lines[line_index].effects):
                location = (
                    f"{lines[line_index].location}: " if line_index is not None and lines[line_index].location else ""
                )
                first_line = error.sentence.split("\n")[0]
                raise RejectionError(f'{location}I can\'t put "{first_line}" into Python. {reason}') from None
            placeholder = CommandLogEntry(f"{error.sentence}\nLeft out: {reason}", ())
            lines = [placeholder if line.text == error.sentence else line for line in lines]


class _Lowering:
    def __init__(self, lines: Sequence[CommandLogEntry], start: InitialRobotState) -> None:
        self._lines, self._initial_state, self._rulebook = lines, start, Rulebook()
        self._rules: dict[tuple[int, ir.Rule], tuple[RuleEntry, s.NumberedRule]] = {}
        self._definition_texts: dict[tuple[str, object], str] = {}
        self._ongoing_action: a.Action | None = None  # the running open-ended command
        self._suspended_action: a.Action | None = None
        self._has_begun = False  # whether any command has taken time
        effects = (effect for line in lines for effect in line.effects)
        uses_navigation = any(isinstance(effect, ir.Command) and has_navigation(effect.action) for effect in effects)
        self._route_expander = RouteExpander(start.world, start.pose)
        self._route_expander.is_pose_known = uses_navigation  # skip simulation if nothing navigates

    def build_source(self) -> s.ProgramModel:
        sentences = []
        for line in self._lines:
            is_active = self._ongoing_action or any(not entry.paused for entry in self._rulebook.table)
            if is_active and line.idle_s >= _MIN_WAIT_S and self._has_begun:
                wait = a.Wait(make_seconds(round(line.idle_s, 2)))
                sentences.append(s.ProgramSentence("(Time passed.)", (wait,)))
            try:
                parts = [part for effect in line.effects for part in self._lower_effect(effect, line.text)]
            except s.UntranslatableError as error:
                raise s.UntranslatableError(error.reason, line.text) from None
            sentences.append(s.ProgramSentence(line.text, tuple(parts)))
        numbered_rules = dict(self._rules.values())
        x, y, heading = self._initial_state.pose
        return s.ProgramModel(
            tuple(sentences),
            tuple(numbered_rules[entry] for entry in rank_entries(numbered_rules)),
            tuple(
                definition
                for definition in self._rulebook.lexicon
                if isinstance(definition, Procedure | ConditionDefinition)
            ),
            self._definition_texts,
            load_builtin_sources(),
            (x, y, math.degrees(heading)),
            *self._initial_state[2:],
        )

    def _lower_effect(self, effect: Effect, text: str) -> list[s.ProgramPart]:
        ongoing_action = self._ongoing_action
        match effect:
            case ir.Command(action):
                return [self._lower_command(inherit_wheel_speed(action, ongoing_action))]
            case SetRulebook():
                previous_rulebook, self._rulebook = self._rulebook, effect.rulebook
                return self._lower_definitions(
                    previous_rulebook, effect.assigned_names, text
                ) + self._lower_rule_changes(previous_rulebook, text)
            case ir.NegatedCommand(action):
                if not (ongoing_action and matches_pattern(ongoing_action, action)):
                    return []
                self._ongoing_action = None
                return [WHEELS_OFF if isinstance(ongoing_action, a.Motion) else a.Stop()]
            case ir.Goodbye():
                return [self._lower_command(a.Stop())]
            case ir.Resume(or_drive):
                resumed_action = self._suspended_action or (a.Drive() if or_drive and not ongoing_action else None)
                return [self._lower_command(resumed_action)] if resumed_action else []
            case ir.ChangeSpeed(factor) if isinstance(ongoing_action, a.Motion):
                speed = multiply_numbers(ongoing_action.speed, factor)
                speed = min(1.0, speed) if isinstance(speed, float | int) else speed
                return [self._lower_command(replace(ongoing_action, speed=speed))]
            case ir.StopAfter(quantity) if isinstance(ongoing_action, a.Drive | a.Turn):
                return [self._lower_command(replace(ongoing_action, quantity=quantity))]
            case ir.ChangeSpeed() | ir.StopAfter():
                raise s.UntranslatableError("change an order that is under way")
            case ir.AskWhether() | ir.AskValue() | ir.AskAbout() | ir.UseRecording():
                return [effect]
            case WriteFile(path) if path.suffix.lower() == ".csv":
                return [s.SaveRecording(str(path))]
            case WriteFile() | ir.SavePicture() | ir.ShowPicture() | ir.ClearDrawing():
                return [s.CHAT_ONLY_COMMENT]
            case ir.GiveAnswer():
                return [s.CodeComment("The program asks for this as it runs.")]
            case SetWorld():
                return self._lower_world_change(effect)
            case ir.PressKey():
                raise s.UntranslatableError("press keys")
            case ir.SetHeading():
                raise s.UntranslatableError("be told which way it faces")
            case _ if isinstance(effect, ir.Question | ir.AskWhy | ir.AskDid):
                return [s.CHAT_ONLY_COMMENT]
            case _ if isinstance(effect, GameEffect):
                raise s.UntranslatableError("play the chat's games")
        return []

    def _lower_command(self, action: a.Action) -> a.Action:
        if action == a.Stop():
            self._suspended_action, self._ongoing_action = self._ongoing_action or self._suspended_action, None
        elif is_open_ended(action):
            self._suspended_action, self._ongoing_action = None, action
        elif a.Stop() in a.walk_action(action) or not a.is_rotation_only(action):
            self._suspended_action = self._ongoing_action = None
        self._has_begun |= is_blocking(action) or is_open_ended(action)
        return self._route_expander.expand_routes(action)

    def _lower_definitions(
        self, previous_rulebook: Rulebook, assigned_names: frozenset[str], text: str
    ) -> list[s.ProgramPart]:
        parts: list[s.ProgramPart] = []
        old_definitions = {definition.name: definition for definition in previous_rulebook.lexicon}
        changed_definitions = [
            definition for definition in self._rulebook.lexicon if definition != old_definitions.get(definition.name)
        ]
        callables = [
            definition for definition in changed_definitions if isinstance(definition, Procedure | ConditionDefinition)
        ]
        for definition in callables:
            body = definition.action if isinstance(definition, Procedure) else definition.condition
            is_source_line = definition is callables[0] and text
            self._definition_texts[definition.name, body] = text if is_source_line else format_definition(definition)
        for entry in self._rulebook.lexicon:
            if isinstance(entry, Variable) and entry.name in assigned_names:
                parts.append(self._lower_command(a.Assign(VariableRef(entry.name), entry.quantity)))
            elif isinstance(entry, NamedLocation) and entry in changed_definitions:
                self._route_expander.mark_location(entry.name, entry.position)
                parts.append(s.SaveLocation(entry.name, entry.position))
        return parts

    def _lower_rule_changes(self, previous_rulebook: Rulebook, text: str) -> list[s.ProgramPart]:
        old_rules, new_rules = (
            {(entry.key, entry.rule): entry for entry in rulebook.table if not entry.paused}
            for rulebook in (previous_rulebook, self._rulebook)
        )
        old_ranking, new_ranking = (
            [
                entry.key
                for entry in rank_entries(
                    active_rules[key] for key in active_rules if key in old_rules and key in new_rules
                )
            ]
            for active_rules in (old_rules, new_rules)
        )
        if old_ranking != new_ranking and self._has_begun:
            raise s.UntranslatableError("change which rule comes first, once the robot has started")
        parts: list[s.ProgramPart] = []
        for key, entry in (old_rules | new_rules).items():
            if key not in self._rules:
                is_source_line = len(new_rules.keys() - old_rules.keys()) == 1 and text
                rule_text = text if is_source_line else format_rule_sentence(entry.rule)
                is_once = entry.rule.trigger is ir.Trigger.ONCE
                rule = s.NumberedRule(len(self._rules) + 1, entry.rule, rule_text, self._has_begun or is_once)
                self._route_expander.check_map_not_required(entry.rule.action)
                self._route_expander.is_pose_known &= "wheels" not in get_used_resources(entry.rule.action)
            else:
                rule = self._rules[key][1]
                rule = rule._replace(is_toggled=rule.is_toggled or key not in new_rules)
            self._rules[key] = entry, rule
            if (key in old_rules) != (key in new_rules):
                parts.append(s.SwitchRule(rule.number, key in new_rules))
        return parts

    def _lower_world_change(self, effect: SetWorld) -> list[s.ProgramPart]:
        """Emit a comment for `effect`: the user sets up the world, not the program."""
        if self._has_begun:
            raise s.UntranslatableError("change the world, once the robot has started")
        world = effect.worlds.current
        pose = effect.pose or (world.start_pose if effect.restart else self._initial_state.pose)
        self._initial_state = self._initial_state._replace(world=world, pose=pose)
        self._route_expander.set_world(world, pose)
        is_builtin = effect.restart and world.name in BUILTIN_WORLDS
        instruction = f"run this with --world {world.name}" if is_builtin else "set that up before you run this"
        return [s.CodeComment(f"Python can't change the world, so {instruction}.")]
