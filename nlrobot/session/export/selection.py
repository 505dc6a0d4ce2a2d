"""Selection of the lines to export: a script, the chat, or rules and definitions."""

from collections.abc import Iterator

from nlrobot import limits
from nlrobot.ir.definitions import find_definition, get_variables
from nlrobot.ir.games import GameStatement
from nlrobot.ir.statements import Command, Goodbye, Redo, Undo
from nlrobot.language.errors import RejectionError
from nlrobot.language.rendering.actions import capitalise_sentence, format_action
from nlrobot.session.history.command_log import (
    CommandLog,
    CommandLogEntry,
    InitialRobotState,
    get_initial_state,
    make_rulebook_entries,
)
from nlrobot.session.planning.dry_run import predict_request
from nlrobot.session.planning.effects import Effect, SetMatch, SetRulebook
from nlrobot.session.planning.handlers.world_edits import WorldEdit
from nlrobot.session.planning.requests import OpenGame, Request, Script
from nlrobot.session.planning.state import PlanningState

ExportSelection = tuple[tuple[CommandLogEntry, ...], InitialRobotState]


def select_script(script: Script, state: PlanningState) -> ExportSelection:
    """Select the lines of `script`, given `state` at the time it was parsed."""
    return (*make_rulebook_entries(state.rulebook), *_ScriptPlanner(state).plan_lines(script)), get_initial_state(state)


def select_lines(scope: str, state: PlanningState, command_log: CommandLog) -> ExportSelection:
    if scope == "rules":
        return select_rules(state)
    return select_chat(command_log) if scope == "chat" else select_last_command(state, command_log)


def select_chat(command_log: CommandLog) -> ExportSelection:
    if command_log.is_truncated:
        raise RejectionError(f"I can only put a chat of up to {limits.MAX_JOURNAL_LINES:,} lines into Python.")
    if not (command_log.entries and command_log.start):
        raise RejectionError("You haven't told me to do anything yet.", "draw a square")
    return tuple(command_log.entries), command_log.start


def select_rules(state: PlanningState) -> ExportSelection:
    if not (lines := make_rulebook_entries(state.rulebook)):
        raise RejectionError("I have no rules or words to put into Python.", "beep whenever you see a wall")
    return lines, get_initial_state(state)


def select_last_command(state: PlanningState, command_log: CommandLog) -> ExportSelection:
    """Select the last command with the rules and definitions that it may depend on."""
    if state.focus.game_is_latest:
        raise RejectionError("I can't put a game into Python. A myro program can't play the chat's games.")
    command, lines = state.focus.last_command, make_rulebook_entries(state.rulebook)
    if not (command or lines):
        raise RejectionError("You haven't told me to do anything yet.", "draw a square")
    if not command:
        return lines, get_initial_state(state)
    text, start, rulebook = f"{capitalise_sentence(format_action(command))}.", get_initial_state(state), state.rulebook
    if (last_command := command_log.last_command) and last_command.action == command:
        text, start = last_command.text or text, last_command.start
        rulebook = rulebook.assign_variables(
            {
                name: value
                for name, value in last_command.variable_values.items()
                if find_definition(rulebook.lexicon, name)
            }
        )
    return (*make_rulebook_entries(rulebook), CommandLogEntry(text, (Command(command),))), start


class _ScriptPlanner:
    def __init__(self, state: PlanningState) -> None:
        self._state, self._worlds, self._pose = state.to_script_state(), state.worlds, state.pose
        self._has_ended = False

    def plan_lines(self, script: Script) -> Iterator[CommandLogEntry]:
        for line in script.lines:
            effects: list[Effect] = []
            location = ":".join(map(str, line.location or ()))
            for request in line.requests:
                if isinstance(request, Script):
                    yield CommandLogEntry(line.text, tuple(effects), 0, location)
                    effects = []
                    yield from self.plan_lines(request)
                elif not self._has_ended:
                    effects += self._plan_effects(request, location)
            if line.at_s is not None:
                raise RejectionError(f"{location}: I can't put a line with a time, such as [2 s], into Python.")
            yield CommandLogEntry(line.text, tuple(effects), 0, location)
            if self._has_ended:
                return

    def _plan_effects(self, request: Request, location: str) -> list[Effect]:
        # Stop at a game: later lines may depend on it, and it is rejected on export.
        self._has_ended = isinstance(request, GameStatement | OpenGame | Goodbye)
        if isinstance(request, GameStatement | OpenGame):
            return [SetMatch(None)]
        state = self._state
        if isinstance(request, WorldEdit):
            state = state._replace(worlds=self._worlds, pose=self._pose)
        next_state, effects = predict_request(request, state)
        if isinstance(request, WorldEdit):
            self._worlds, self._pose = next_state.worlds, next_state.pose
        variable_names = {variable.name for variable in get_variables(next_state.rulebook.lexicon)}
        if isinstance(request, Undo | Redo) and any(
            isinstance(effect, SetRulebook) and effect.assigned_names & variable_names for effect in effects
        ):
            raise RejectionError(f"{location}: I can't put the undoing of a value into Python.")
        self._state = next_state.to_script_state()
        return [*effects]
