"""Merging of adjacent statements on a line that form a single statement."""

from dataclasses import replace

from nlrobot.ir.action_merging import group_round_trips, merge_motions
from nlrobot.ir.actions import Action, Drive, If, Repeat, Stop, Turn, get_steps, make_sequence
from nlrobot.ir.analysis.timing import is_open_ended
from nlrobot.ir.conditions import negate_condition
from nlrobot.ir.definitions import Procedure, iter_dependencies
from nlrobot.ir.expressions import Expression
from nlrobot.ir.games import ConfigureGame, GameOperation, GameRequest, PlayMove, Throw
from nlrobot.ir.quantities import Dimension, Quantity
from nlrobot.ir.statements import (
    Command,
    InputCorrections,
    LocatedStatement,
    NameLastCommand,
    RepeatLast,
    Resume,
    Rule,
    SmallTalk,
    Statement,
    StopAfter,
    Undo,
)
from nlrobot.language.resolution.anaphora import resolve_follow_up


def merge_statements(located: list[LocatedStatement]) -> list[LocatedStatement]:
    """Merge consecutive commands, and discard pleasantries if there is any other statement."""
    typos = [typo for entry, _ in located if isinstance(entry, InputCorrections) for typo in entry.typos]
    alternatives = [line for entry, _ in located if isinstance(entry, InputCorrections) for line in entry.alternatives]
    located = [entry for entry in located if not isinstance(entry.statement, InputCorrections)]
    merged_statements: list[LocatedStatement] = []
    for entry in [p for p in located if not isinstance(p.statement, SmallTalk)] or located[:1]:
        merged_statements.append(entry)
        for window_size in 2, 3:
            if merged_statement := _try_merge([statement for statement, _ in merged_statements[-window_size:]]):
                merged_statements[-window_size:] = [
                    merged_statements[-window_size]._replace(statement=merged_statement)
                ]
    corrections = InputCorrections(tuple(dict.fromkeys(typos)), tuple(alternatives))
    return [LocatedStatement(corrections, 1), *merged_statements] if typos or alternatives else merged_statements


def _try_merge(statements: list[Statement]) -> Statement | None:
    match statements:
        case [Command(Stop()) as first_command, Command(Stop())]:
            return first_command
        case [ConfigureGame() as setup, ConfigureGame() as next_setup]:
            return setup.merge(next_setup)
        case [PlayMove(()) as move, PlayMove() as remark]:
            return move.add_annotation(remark)
        case [PlayMove() as move, PlayMove(target, ())]:
            # Merge into one move: a second move would precede the opponent's reply.
            return replace(move, target=tuple(dict.fromkeys(move.target + target)), may_be_turn=False)
        case [PlayMove() | Throw() as move, GameRequest(GameOperation.YOUR_TURN)]:
            return move
        case [GameRequest() | Throw() as request, repetition] if request == repetition:
            return request
        case [GameRequest(GameOperation.TAKE_BACK), Undo()] | [Undo(), GameRequest(GameOperation.TAKE_BACK)]:
            return GameRequest(GameOperation.TAKE_BACK)
        case [GameRequest(GameOperation.RESIGN), GameRequest(GameOperation.CLOSE_GAME)] | [
            GameRequest(GameOperation.CLOSE_GAME),
            GameRequest(GameOperation.RESIGN),
        ]:
            return GameRequest(GameOperation.RESIGN)
        case [Command(first_action) as first_command, Command(action, False)] if merged_motion := merge_motions(
            first_action, action
        ):
            return replace(first_command, action=merged_motion)
        case [Resume(defaults_to_drive=True), Command(Drive(False | None, Quantity()), False) as drive]:
            return drive  # Drop the redundant resume in a line such as "keep going, go two feet".
        case [Command(action) as first_command, StopAfter(quantity)] if bounded_action := _limit_last_motion(
            action, quantity
        ):
            return replace(first_command, action=bounded_action)
        case [Command() as first_command, Command(action)]:
            return replace(first_command, action=group_round_trips([first_command.action, action]))
        case [Command() as first_command, RepeatLast(int() | None as repeat_count, 1, is_additional)]:
            total_count = repeat_count and repeat_count + is_additional
            return (
                first_command
                if total_count == 1
                else replace(first_command, action=Repeat(first_command.action, total_count))
            )
        case [Command() as first_command, RepeatLast(repeat_count, 1, False)]:
            return replace(first_command, action=Repeat(first_command.action, repeat_count))
        case [Command() as first_command, RepeatLast() as repetition]:
            return replace(
                first_command,
                action=make_sequence(
                    [first_command.action, resolve_follow_up(repetition, first_command.action).action]
                ),
            )
        case [Command(action), NameLastCommand(name)]:
            return Procedure(name, action)
        case [Procedure() as procedure, Command(action, True)] if procedure.name not in iter_dependencies(action):
            # Append a queued command to the preceding definition, as in "To wiggle, turn left. Then turn right."
            return replace(procedure, action=make_sequence([procedure.action, action]))
        case [
            Command() as first_command,
            Rule(condition, Turn() as first_turn),
            Rule(second_condition, Turn() as second_turn),
        ]:
            # As two rules, "if you see a wall turn left, otherwise turn right" would never terminate.
            if second_condition == negate_condition(condition) and not is_open_ended(first_command.action):
                return replace(
                    first_command, action=make_sequence([first_command.action, If(condition, first_turn, second_turn)])
                )
    return None


def _limit_last_motion(action: Action, quantity: Expression) -> Action | None:
    *earlier_steps, last_step = get_steps(action)
    motion_type = Turn if quantity.dimension is Dimension.ANGLE else Drive
    if isinstance(last_step, motion_type) and isinstance(last_step, Drive | Turn) and not last_step.quantity:
        return make_sequence([*earlier_steps, replace(last_step, quantity=quantity)])
    return None
