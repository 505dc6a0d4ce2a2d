"""JSON codec for a user's workspace, split into parts that are written on change."""

import base64
import json
import math
from typing import Any, NamedTuple

from nlrobot import limits
from nlrobot.games.game import SetupError
from nlrobot.session.codecs import match_codec
from nlrobot.session.games.matches import Match, Scores
from nlrobot.session.persistence.learner_repository import LearnerRepository
from nlrobot.session.persistence.parts import Part
from nlrobot.session.planning.requests import EnterWorld
from nlrobot.session.recording.table import Recording
from nlrobot.session.rulebook.rules import Rulebook
from nlrobot.session.rulebook.serialization import serialise_rulebook
from nlrobot.world.edits import OBJECT_TYPES, can_fit_robot
from nlrobot.world.errors import WorldError
from nlrobot.world.geometry import Pose
from nlrobot.world.io.loader import parse_world
from nlrobot.world.io.writer import to_world_document
from nlrobot.world.pen import Pen
from nlrobot.world.scene import Scene
from nlrobot.world.versions import WorldVersions

# Exceptions that decoding a part may raise.
DECODE_ERRORS = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError, SetupError)


class PortableUserData(NamedTuple):
    """User data that is transferred when the user switches robots."""

    rulebook: Rulebook
    match: Match | None
    scores: Scores
    learners: LearnerRepository
    pictures: dict[int, bytes]
    recording: Recording


def split_workspace(user_data: PortableUserData, worlds: WorldVersions, scene: Scene) -> dict[str, Part]:
    recording, row_count = user_data.recording, len(user_data.recording)
    parts = {
        "rules": Part((user_data.rulebook,), lambda: serialise_rulebook(user_data.rulebook)),
        "world": Part((worlds,), lambda: encode_worlds(worlds)),
        "pose": Part(scene.pose, lambda: scene.pose),
        "games": Part(
            (user_data.match, user_data.scores), lambda: match_codec.encode_games(user_data.match, user_data.scores)
        ),
        "menace": Part(user_data.learners.version, user_data.learners.to_json),
        "ink": Part((scene.segment_counts[1], scene.ink[-1:]), lambda: _encode_ink(scene), True),
        "recording": Part((recording, recording.version), lambda: recording.to_json(row_count), True),
    }
    for number, png in user_data.pictures.items():
        parts[f"picture {number % limits.MAX_IMAGES_IN_MEMORY}"] = _make_picture_part(number, png)
    return parts


def _make_picture_part(number: int, png: bytes) -> Part:
    return Part(number, lambda: [number, base64.b64encode(png).decode()])


def decode_picture(data: list[Any]) -> tuple[int, bytes]:
    return int(data[0]), base64.b64decode(data[1])


def encode_worlds(worlds: WorldVersions) -> dict[str, Any]:
    """Encode `worlds`, each in the world file format."""
    original_world, current_world, erased_types = worlds
    data = {"name": current_world.name, "now": to_world_document(current_world)}
    return (
        data
        if original_world == current_world
        else data | {"original": to_world_document(original_world), "erased": erased_types}
    )


def decode_worlds(data: dict[str, Any], pose: Pose | None = None) -> EnterWorld:
    """Decode `data`, ignoring `pose` if the robot does not fit there. May be slow."""
    name = str(data["name"])[: limits.MAX_NAME_LENGTH]
    texts = [json.dumps(data[key], ensure_ascii=False) for key in ("now", "original") if key in data]
    if max(map(len, texts)) > 2 * limits.MAX_WORLD_BYTES:
        raise WorldError("That world is too big.")
    current_world, *original_worlds = (parse_world(text, name) for text in texts)
    erased_types = tuple(OBJECT_TYPES[OBJECT_TYPES.index(object_type)] for object_type in data.get("erased", ()))
    x, y, heading = map(float, pose or current_world.start_pose)
    is_valid_pose = math.isfinite(x + y + heading) and can_fit_robot(current_world, (x, y))
    return EnterWorld(
        current_world, next(iter(original_worlds), None), erased_types, (x, y, heading) if is_valid_pose else None
    )


def _encode_ink(scene: Scene) -> list[object]:
    return [[*pen, [[round(x, 4), round(y, 4)] for x, y in points]] for pen, points in scene.get_strokes()]


def decode_ink(data: list[Any], scene: Scene) -> Scene:
    segments = [
        (Pen(colour, width_m), (*points[index - 1], *points[index]))
        for colour, width_m, points in data
        for index in range(1, len(points))
    ]
    pens, ink = zip(*segments, strict=True) if segments else ((), ())
    return Scene(scene.world, scene.pose, (), ink, pens=pens)
