"""Assigned and custom challenges, and each pupil's results."""

import csv
import io
import json
import math
import secrets
import threading
from contextlib import suppress
from dataclasses import replace
from typing import Any

from nlrobot import limits
from nlrobot.language.errors import RejectionError
from nlrobot.session.challenges.challenge import Challenge, load_builtin_challenges, parse_challenge
from nlrobot.session.persistence.user_repository import UserRecord, UserRepository
from nlrobot.session.view_model import ViewModel
from nlrobot.world.edits import find_free_start
from nlrobot.world.errors import WorldError
from nlrobot.world.io.writer import to_world_document

_STORAGE_KEY = "assignments"
_MIN_GOAL_DISTANCE_M = 0.2


class Assignments:
    """The class's challenge assignments. Methods may block on storage I/O."""

    def __init__(self, user_store: UserRepository) -> None:
        self._user_store, self._lock = user_store, threading.Lock()
        saved_data = json.loads(user_store.load_parts_by_name(_STORAGE_KEY).get("class", "{}"))
        self._assigned_names: list[str] = saved_data.get("set", [])
        self._custom_sources: dict[str, str] = saved_data.get("made", {})  # challenge file text, by name
        self._custom_challenges: dict[str, Challenge] = {}
        for name, source in self._custom_sources.items():
            with suppress(WorldError):  # an invalid challenge is skipped, but its source remains stored
                self._custom_challenges[name] = parse_challenge(source, name)

    @property
    def all_challenges(self) -> dict[str, Challenge]:
        return self._custom_challenges | load_builtin_challenges()

    @property
    def assigned_challenges(self) -> tuple[Challenge, ...]:
        challenges = self.all_challenges if self._assigned_names else {}  # avoids a slow load of the builtins
        return tuple(challenge for name, challenge in challenges.items() if name in self._assigned_names)

    def set_assigned(self, name: str, is_assigned: bool) -> None:
        if name not in self.all_challenges:
            raise RejectionError("There is no such challenge.")
        with self._lock:
            self._save(
                [
                    *(other_name for other_name in self._assigned_names if other_name != name),
                    *([name] if is_assigned else []),
                ],
                self._custom_sources,
            )

    def create_challenge(self, title: str, task: str, view: ViewModel) -> None:
        """Create and assign a challenge from `view`.

        The goal is the drawing if there is one, or else the robot's position.
        """
        scene, name = view.scene, f"class-{secrets.token_hex(3)}"
        strokes = [[[round(x, 3), round(y, 3)] for x, y in points] for _, points in scene.get_strokes()]
        position = [round(coordinate, 3) for coordinate in scene.pose[:2]]
        if not strokes and math.dist(position, find_free_start(scene.world)) < _MIN_GOAL_DISTANCE_M:
            raise RejectionError("First drive your own robot to the goal, or draw what pupils should.")
        goal = {"draws": strokes} if strokes else {"end_near": position, "collisions": 0}
        world = to_world_document(replace(scene.world, marks=()))
        document = {"title": title, "task": task, "worlds": [world], "goal": goal, "sensors_only": True}
        source = json.dumps(document, ensure_ascii=False)
        with self._lock:
            if len(self._custom_sources) >= limits.MAX_CLASS_CHALLENGES:
                raise RejectionError(f"A class can have {limits.MAX_CLASS_CHALLENGES} challenges of its own.")
            challenge = parse_challenge(source, name)
            self._save([*self._assigned_names, name], self._custom_sources | {name: source})
            self._custom_challenges = self._custom_challenges | {name: challenge}

    def delete_challenge(self, name: str) -> None:
        with self._lock:
            if name not in self._custom_sources:
                raise RejectionError("Only a challenge that you made can be deleted.")
            sources = {other_name: source for other_name, source in self._custom_sources.items() if other_name != name}
            self._save([other_name for other_name in self._assigned_names if other_name != name], sources)
            self._custom_challenges = {
                other_name: challenge for other_name, challenge in self._custom_challenges.items() if other_name != name
            }

    def get_results_table(self, pupils: list[UserRecord]) -> dict[str, Any]:
        saved_progress = self._user_store.load_parts_by_name("course")
        return {
            "challenges": [
                {
                    "name": name,
                    "title": entry.title,
                    "set": name in self._assigned_names,
                    "own": name in self._custom_sources,
                }
                for name, entry in self.all_challenges.items()
            ],
            "pupils": [
                {"label": entry.label, "results": json.loads(saved_progress.get(entry.id, "{}")).get("results", {})}
                for entry in sorted(pupils, key=lambda entry: entry.label.casefold())
            ],
        }

    def _save(self, assigned_names: list[str], sources: dict[str, str]) -> None:
        self._user_store.save_class_part(_STORAGE_KEY, json.dumps({"set": assigned_names, "made": sources}))
        self._assigned_names, self._custom_sources = assigned_names, sources


def format_results_csv(table: dict[str, Any]) -> bytes:
    def format_result(result: dict[str, Any]) -> str:
        labels = (
            "star" * result.get("star", 0),
            "done" * result.get("passed", 0),
            "tried" if result.get("tries") else "",
        )
        return next(filter(None, labels), "")

    def escape_cell(name: str) -> str:
        """Escape `name`, so that a spreadsheet does not parse it as a formula, number or date."""
        return name if name[:1].isalpha() else f"'{name}"

    buffer, names = io.StringIO(), [challenge["name"] for challenge in table["challenges"]]
    rows = [["Pupil", *(escape_cell(challenge["title"]) for challenge in table["challenges"])]]
    rows += [
        [escape_cell(pupil["label"]), *(format_result(pupil["results"].get(name, {})) for name in names)]
        for pupil in table["pupils"]
    ]
    csv.writer(buffer).writerows(rows)
    return buffer.getvalue().encode("utf-8-sig", "replace")
