"""Plans edits to the simulated world."""

import math
from dataclasses import replace
from typing import assert_never

from nlrobot.ir.expressions import get_literal_value
from nlrobot.ir.statements import ClearDrawing, EditWorld, PlaceObject, RemoveObject, ResetWorld, SetDark
from nlrobot.language.errors import RejectionError
from nlrobot.language.rendering.quantities import format_quantity
from nlrobot.session.planning.effects import PlanResult, SetWorld
from nlrobot.session.planning.requests import EnterWorld
from nlrobot.session.planning.state import CommandStatus, PlanningState, RedoEntry, UndoEntry
from nlrobot.world import edits
from nlrobot.world.errors import WorldError
from nlrobot.world.geometry import Pose, get_centroid
from nlrobot.world.placement import place_object
from nlrobot.world.versions import WorldVersions
from nlrobot.world.world import World

WorldEdit = EnterWorld | ResetWorld | PlaceObject | RemoveObject | EditWorld | SetDark | ClearDrawing

_DIRECTION_PHRASES = {"ahead": "in front of me", "behind": "behind me"}


def plan_world_edit(edit: WorldEdit, state: PlanningState) -> PlanResult:
    next_state, effects = _plan_edit(edit, state)
    is_restart = isinstance(edit, EnterWorld | ResetWorld)
    pose = state.pose if is_restart or next_state.pose != state.pose else None
    saved_scene = state.scene if is_restart or isinstance(edit, ClearDrawing) else None
    focus = state.focus.push_undo(UndoEntry(True, state.worlds, pose, saved_scene))
    return next_state._replace(focus=focus._replace(key_action=None) if pose else focus), effects


def plan_world_undo(entry: UndoEntry, state: PlanningState) -> PlanResult:
    if not (entry.worlds and state.worlds):  # the world is unknown in a predicted state
        return state._replace(worlds=None), []
    pose = entry.pose or state.pose
    if pose and not edits.can_fit_robot(entry.worlds.current, pose[:2]):
        raise RejectionError("I can't put the world back as it was, because I am in the way.")
    subject = "the trail and the ink" if entry.saved_scene and not entry.pose else "the world"
    text = f"Undone. I've put {subject} back{', and I am where I was' if entry.pose else ''}."
    is_restart = bool(entry.saved_scene and entry.pose)
    next_state = state._replace(
        worlds=entry.worlds, pose=pose, commands=CommandStatus() if is_restart else state.commands
    )
    return next_state, [SetWorld(entry.worlds, text, entry.pose, is_restart, entry.saved_scene)]


def _plan_edit(edit: WorldEdit, state: PlanningState) -> PlanResult:
    if isinstance(edit, ClearDrawing):
        return state, [edit]
    if isinstance(edit, EnterWorld):
        text = edit.text or f'I am now at the start of the world "{edit.world.name}".'
        return _plan_restart(edit.worlds, text, state, edit.pose, edit.reset_odometry)
    if not state.worlds or (isinstance(edit, PlaceObject) and not state.pose):
        return state._replace(worlds=None), []
    if isinstance(edit, ResetWorld):
        worlds = WorldVersions(state.worlds.original, state.worlds.original)
        return _plan_restart(worlds, "I've reset the world, and I am back at the start.", state)
    try:
        if isinstance(edit, EditWorld) and edit.object_type == "robot":
            effect = _plan_robot_placement(edit, state.worlds, state.pose)
        else:
            effect = SetWorld(*_apply_edit(edit, state.worlds, state.pose))
    except WorldError as error:
        raise RejectionError(str(error)) from None
    return state._replace(worlds=effect.worlds, pose=effect.pose or state.pose), [effect]


def plan_world_redo(redo_entry: RedoEntry, state: PlanningState) -> PlanResult:
    entry, _, worlds, pose = redo_entry
    if not (worlds and state.worlds):
        return state._replace(worlds=None), []
    pose = pose if entry.pose else None
    if (position := pose or state.pose) and not edits.can_fit_robot(worlds.current, position[:2]):
        raise RejectionError("I can't make that change again, because I am in the way.")
    is_restart = bool(entry.saved_scene and entry.pose)
    new_entry = UndoEntry(True, state.worlds, entry.pose and state.pose, entry.saved_scene and state.scene)
    focus = state.focus._replace(undo_stack=state.focus.push_undo(new_entry).undo_stack)
    next_state = state._replace(
        worlds=worlds, pose=position, commands=CommandStatus() if is_restart else state.commands, focus=focus
    )
    if entry.saved_scene and not is_restart:
        return next_state, [ClearDrawing()]
    return next_state, [SetWorld(worlds, "I've made that change to the world again.", pose, is_restart)]


def _plan_restart(
    worlds: WorldVersions, text: str, state: PlanningState, pose: Pose | None = None, reset_odometry: bool = False
) -> PlanResult:
    world = worlds.current
    if state.worlds and state.worlds.current != world and state.worlds.is_edited:
        text += ' To have the one that you changed back, say "undo".'
    next_state = state._replace(
        worlds=worlds, pose=pose or world.start_pose, commands=CommandStatus(), scene=replace(state.scene, world=world)
    )
    return next_state, [SetWorld(worlds, text, pose, restart=True, reset_odometry=reset_odometry)]


def _apply_edit(
    edit: PlaceObject | RemoveObject | EditWorld | SetDark, worlds: WorldVersions, pose: Pose | None
) -> tuple[WorldVersions, str]:
    current_world = worlds.current
    match edit:
        case PlaceObject(object_type, direction, distance, colour):
            assert pose
            gap_m = get_literal_value(distance) if distance else None
            world = place_object(current_world, pose, object_type, direction, gap_m, colour)
            distance_text = f"{format_quantity(distance)} " if distance else ""
            direction_text = _DIRECTION_PHRASES.get(direction, f"to my {direction}")
            text = f"I've put {_describe_newest_object(world, object_type)} {distance_text}{direction_text}."
        case RemoveObject(object_type):
            world = edits.truncate_objects(current_world, object_type, _count_remaining_originals(worlds, object_type))
            if world == current_world:
                raise WorldError(f"I can only take away a {object_type} that you put here, and there is none.")
            text = f"I've taken away every {object_type} that you put here."
        case EditWorld(object_type=object_type):
            indexes = _find_target_indexes(edit, current_world)
            world, text = _apply_arrangement(edit, indexes, current_world, pose)
            if edit.operation.startswith("remove"):
                erased_types = [
                    object_type for index in indexes if index < _count_remaining_originals(worlds, object_type)
                ]
                worlds = worlds._replace(erased=(*worlds.erased, *erased_types))
        case SetDark(is_dark):
            world, text = replace(current_world, dark=is_dark), f"It is {'dark' if is_dark else 'light'} now."
        case _:
            assert_never(edit)
    return worlds._replace(current=world), text


def _count_remaining_originals(worlds: WorldVersions, object_type: str) -> int:
    return len(edits.get_objects(worlds.original, object_type)) - worlds.erased.count(object_type)


def _plan_robot_placement(edit: EditWorld, worlds: WorldVersions, pose: Pose | None) -> SetWorld:
    """Move the robot to the point in `edit`, which becomes the world's start position."""
    world, position = worlds.current, edit.points[0]
    edits.check_inside(world, edit.points)
    if not edits.can_fit_robot(world, position):
        raise WorldError("There is no room for me there.")
    if edit.heading_deg is not None:
        pose = *position, math.radians(edit.heading_deg % 360)
    if pose := pose and (*position, pose[2]):
        world = replace(world, start=position, start_heading_deg=round(math.degrees(pose[2]), 6))
    return SetWorld(worlds._replace(current=world), "I am there now.", pose)


def _describe_newest_object(world: World, object_type: str) -> str:
    name = edits.format_object_name(object_type, edits.get_object_colours(world, object_type)[-1])
    return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


def _find_target_indexes(edit: EditWorld, world: World) -> list[int]:
    if edit.operation == "put":
        return []
    if len(edit.points) > (edit.operation == "move"):
        return [edits.find_object_index(world, edit.object_type, edit.points[0], edit.colour)]
    indexes = edits.find_object_indexes(world, edit.object_type, edit.colour)
    name = edits.format_object_name(edit.object_type, edit.colour)
    if not indexes:
        raise WorldError(f"There is no {name} in this world.")
    if indexes[1:] and edit.operation != "remove all":
        x, y = get_centroid(edits.get_objects(world, edit.object_type)[indexes[-1]])
        example = f"the {name} at x {x:g} y {y:g}"
        raise WorldError(f'There is more than one {name}. Say which, such as "{example}".')
    return indexes


def _apply_arrangement(edit: EditWorld, indexes: list[int], world: World, pose: Pose | None) -> tuple[World, str]:
    object_type, points = edit.object_type, edit.points
    if edit.operation.startswith("remove"):
        for index in reversed(indexes):
            world = edits.remove_object(world, object_type, index)
        description = (
            f"every {edits.format_object_name(object_type, edit.colour)}" if indexes[1:] else f"that {object_type}"
        )
        return world, f"I've taken {description} away."
    if edit.operation == "move":
        start = points[0] if points[1:] else get_centroid(edits.get_objects(world, object_type)[indexes[0]])
        world = edits.move_object(world, object_type, indexes[0], start, points[-1])
        text = f"I've moved that {object_type}."
    else:
        world = edits.add_object(world, object_type, points, edit.colour)
        text = f"I've put {_describe_newest_object(world, object_type)} there."
    if pose and not edits.can_fit_robot(world, pose[:2]):
        raise WorldError(f"That {object_type} would be on top of me.")
    return world, text
