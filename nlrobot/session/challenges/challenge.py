"""The challenge model and its YAML parser."""

import math
import re
from dataclasses import dataclass, replace
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

import yaml

from nlrobot import limits
from nlrobot.files import FileError, expand_user_path, read_text, sanitize_text
from nlrobot.games.registry import GAMES, has_player
from nlrobot.world.errors import WorldError
from nlrobot.world.geometry import Point, offset_point
from nlrobot.world.io.loader import BUILTIN_WORLDS, WorldValidator, load_world
from nlrobot.world.io.yaml_validation import YamlValidator
from nlrobot.world.world import World

_KEYS = ("title", "task", "worlds", "goal", "sensors_only", "then", "python", "star", "hints")
_NUMERIC_KEYS = ("within", "facing", "collisions", "seconds", "beeps", "travel", "keep_away", "trains")
_INTEGER_KEYS = ("collisions", "beeps", "trains")
_POINT_LIST_KEYS = ("visit", "beep_at")
_GOAL_KEYS = ("end_near", *_NUMERIC_KEYS, *_POINT_LIST_KEYS, "draws", "says", "beats")
_RING_SIDES = 24
_QUESTION_MARK_ESCAPE = "\ue000"


@dataclass(frozen=True)
class Goal:
    """Pass criteria. Lengths are in metres; a None or empty field is not checked."""

    end_near: Point | None = None
    within: float = 0.1  # tolerance for `end_near`, `visit` and `beep_at`
    facing: float | None = None
    visit: tuple[Point, ...] = ()  # must be visited in order
    beep_at: tuple[Point, ...] = ()
    beeps: float | None = None  # exact count
    says: str = ""  # a whole word or number required in the last utterance
    draws: tuple[tuple[Point, ...], ...] = ()
    travel: float | None = None  # minimum distance travelled
    keep_away: float | None = None  # minimum final distance from every lamp
    collisions: float | None = None  # maximum count
    seconds: float = 120
    beats: tuple[str, str] | None = None  # (game, player) that the pupil must beat
    trains: float | None = None  # minimum number of MENACE training games

    @property
    def is_game_goal(self) -> bool:
        return bool(self.beats or self.trains)

    @property
    def floor_markings(self) -> tuple[tuple[Point, ...], ...]:
        locations = dict.fromkeys([*self.visit, *self.beep_at, *filter(None, [self.end_near])])
        angles = [n * math.tau / _RING_SIDES for n in range(_RING_SIDES + 1)]
        rings = (tuple(offset_point(*centre, angle, self.within, 0) for angle in angles) for centre in locations)
        return (*self.draws, *rings)


@dataclass(frozen=True)
class Challenge:
    name: str
    title: str
    task: str
    trials: tuple[tuple[World, Goal], ...]  # each world includes its goal's floor markings
    sensors_only: bool = False
    test_commands: tuple[str, ...] = ()  # run by the grader instead of the submitted commands
    python: bool = False
    max_star_steps: int | None = None  # the maximum step count that earns a star
    hints: tuple[str, ...] = ()


@cache
def load_builtin_challenges() -> dict[str, Challenge]:
    """Return the built-in challenges by name, in course order."""
    text = resources.files(__package__).joinpath("builtin_challenges.yaml").read_text("utf-8")
    root = yaml.compose(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    assert root
    return {
        name.value: _ChallengeParser("builtin_challenges.yaml").parse_root(node, name.value)
        for name, node in root.value
    }


def load_challenge(name: str) -> Challenge:
    """Load the built-in challenge `name`, or else the file at that path. Raises `WorldError`."""
    if name.lower() in load_builtin_challenges():
        return load_builtin_challenges()[name.lower()]
    file = expand_user_path(name)
    try:
        text = read_text(file, limits.MAX_WORLD_BYTES)
    except FileError as error:
        hint = "" if file.suffix else f" The built-in challenges are {', '.join(load_builtin_challenges())}."
        raise WorldError(f"{error}{hint}") from None
    return parse_challenge(text, file.stem, file)


def parse_challenge(text: str, name: str, source: Path | str = "The challenge") -> Challenge:
    return _ChallengeParser(source).parse_text(text, name)


class _ChallengeParser(YamlValidator):
    minimum_content = "a title, a task and a goal"

    def parse_text(self, text: str, name: str) -> Challenge:
        # Escape "?" in hints: PyYAML rejects it in flow collections, though YAML allows it.
        return self.parse_root(self._compose_tree(re.sub(r"(?<=\S)\?", _QUESTION_MARK_ESCAPE, text)), name)

    def parse_root(self, root: yaml.Node, name: str) -> Challenge:
        nodes = self._read_mapping(root, "the file", _KEYS, required=("title", "task"))
        goal = self._parse_goal(nodes["goal"], Goal()) if "goal" in nodes else Goal()
        worlds = self._read_items(nodes, "worlds")
        if len(worlds) > limits.MAX_CHALLENGE_WORLDS:
            raise self._make_error(nodes["worlds"], "worlds", f"the limit is {limits.MAX_CHALLENGE_WORLDS}")
        trials = [self._parse_trial(*node_and_key, name, goal) for node_and_key in worlds] or [
            (load_world("room"), goal)
        ]
        for world, trial_goal in trials:
            self._validate_goal(world, trial_goal, nodes.get("goal", root))
        flags = {key: self._read_bool(nodes[key], key) for key in ("sensors_only", "python") if key in nodes}
        if flags.get("python") and ("then" in nodes or trials[0][1].is_game_goal):
            raise self._make_error(nodes["python"], "python", 'a program can\'t play games, or hear "then"')
        return Challenge(
            name,
            self._parse_string(nodes["title"], "title"),
            self._parse_string(nodes["task"], "task"),
            tuple(
                (replace(world, marks=world.marks + trial_goal.floor_markings), trial_goal)
                for world, trial_goal in trials
            ),
            test_commands=tuple(self._parse_string(*node_and_key) for node_and_key in self._read_items(nodes, "then")),
            max_star_steps=round(self._read_number(nodes["star"], "star")) if "star" in nodes else None,
            hints=tuple(self._parse_string(*node_and_key) for node_and_key in self._read_items(nodes, "hints")),
            **flags,
        )

    def _parse_trial(self, node: yaml.Node, key: str, name: str, goal: Goal) -> tuple[World, Goal]:
        if isinstance(node, yaml.ScalarNode):
            if node.value.lower() not in BUILTIN_WORLDS:
                raise self._make_error(node, key, f"write a world out, or name one of: {', '.join(BUILTIN_WORLDS)}")
            return load_world(node.value), goal
        world = WorldValidator(self._source).read_world(node, name, extra_keys=("goal",))
        goal_nodes = [value for key_node, value in node.value if key_node.value.strip().lower() == "goal"]
        return world, self._parse_goal(goal_nodes[0], goal) if goal_nodes else goal

    def _parse_goal(self, node: yaml.Node, base_goal: Goal) -> Goal:
        nodes = self._read_mapping(node, "goal", _GOAL_KEYS)
        fields: dict[str, Any] = {}
        for name, value in nodes.items():
            key = f"goal.{name}"
            if name in _NUMERIC_KEYS:
                fields[name] = number = self._read_number(value, key)
                if number < 0 and name != "facing":
                    raise self._make_error(value, key, "it can't be less than 0")
                if name in _INTEGER_KEYS and not number.is_integer():
                    raise self._make_error(value, key, "it must be a whole number")
            elif name in _POINT_LIST_KEYS:
                fields[name] = self._parse_points(value, key)
            elif name == "draws":
                lines = self._read_list(value, key, "[[[0, 0], [1, 0]]]")
                fields[name] = tuple(self._parse_points(line, key) for line in lines)
                if any(len({*line}) < 2 for line in fields[name]):
                    raise self._make_error(value, key, "a line needs at least two points")
            elif name == "beats":
                fields[name] = self._parse_opponent(value, key)
            else:
                fields[name] = self._parse_string(value, key) if name == "says" else self._parse_point(value, key)
        if fields.get("seconds", 0) > limits.MAX_CHALLENGE_S:
            raise self._make_error(nodes["seconds"], "goal.seconds", f"the limit is {limits.MAX_CHALLENGE_S}")
        return replace(base_goal, **fields)

    def _validate_goal(self, world: World, goal: Goal, node: yaml.Node) -> None:
        if replace(goal, within=0.1, seconds=120) == Goal():
            raise self._make_error(node, "goal", "every world needs one, such as {end_near: [1, 1]}")
        if goal.keep_away and not world.lamps:
            raise self._make_error(node, "goal.keep_away", "one of the worlds has no lamp")
        lines = (goal.visit, goal.beep_at, [*filter(None, [goal.end_near])], *goal.draws)
        for x, y in (point for line in lines for point in line):
            if not world.contains((x, y)) or max(abs(x), abs(y)) > limits.MAX_WORLD_SIDE_M:
                raise self._make_error(node, "goal", f"[{x:g}, {y:g}] is outside one of the worlds")

    def _parse_opponent(self, node: yaml.Node, key: str) -> tuple[str, str]:
        names = [
            self._parse_string(name_node, key).lower()
            for name_node in self._read_list(node, key, "[tic-tac-toe, easy]")
        ]
        if len(names) != 2 or names[0] not in GAMES or not has_player(*names):
            raise self._make_error(node, key, "expected a game and its player, such as [tic-tac-toe, easy]")
        return names[0], names[1]

    def _parse_point(self, node: yaml.Node, key: str) -> Point:
        x, y = self._read_numbers(node, key, "x, y")
        return x, y

    def _parse_points(self, node: yaml.Node, key: str) -> tuple[Point, ...]:
        points = self._read_list(node, key, "[[1, 0.5], [2, 0.5]]")
        if len(points) > limits.MAX_WORLD_SEGMENTS:
            raise self._make_error(node, key, f"the limit is {limits.MAX_WORLD_SEGMENTS:,} points")
        return tuple(self._parse_point(point_node, key) for point_node in points)

    def _parse_string(self, node: yaml.Node, key: str) -> str:
        if not isinstance(node, yaml.ScalarNode) or len(node.value) > limits.MAX_LINE_LENGTH:
            message = f"expected text of up to {limits.MAX_LINE_LENGTH:,} characters"
            raise self._make_error(node, key, f"{message}. Put quotes round any that has a colon")
        return " ".join(sanitize_text(node.value.replace(_QUESTION_MARK_ESCAPE, "?")).split())
