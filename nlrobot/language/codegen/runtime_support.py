"""Selection of runtime helpers from `runtime_support.txt`, and generation of the sensor reader."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from string import Template

from nlrobot.ir.action_traits import BLINK_S, GAP_AFTER_BEEP_S
from nlrobot.ir.conditions import Fact
from nlrobot.language.codegen.identifiers import emit_number, indent_lines
from nlrobot.language.codegen.program_model import ProgramModel

FeatureSet = set[str]  # tags from runtime_support.txt, myro sensor names and facts

TICK_S = 0.05
_IMPORTS = {
    **{name: f"import {name}" for name in ("atexit", "csv", "math", "random", "re")},
    "contextmanager": "contextlib",
    "suppress": "contextlib",
    "Path": "pathlib",
    "SimpleNamespace": "types",
}
_MYRO_NAMES = """
    ask backward beep currentTime forward get getBattery getIR getLight getLine getObstacle getStall
    init motors robot setForwardness setLED show speak stop takePicture turnLeft turnRight wait
"""
_BODY_SENSOR_CALLS = {"ir": "getIR()", "line": "getLine()", "light": "getLight()", "stall": "getStall()"}
# For each fact: (key in the program, sensor, expression). Mirrors runtime/perception.py.
FACT_CODE = {
    Fact.WALL: ("wall", "ir", "0 in ir"),
    Fact.WALL_LEFT: ("wall left", "ir", "ir[0] == 0"),
    Fact.WALL_RIGHT: ("wall right", "ir", "ir[1] == 0"),
    Fact.WALL_BEHIND: ("wall behind", "obstacle", "max(getObstacle()) > 300"),
    Fact.LINE: ("line", "line", "1 in line"),
    Fact.LINE_LEFT: ("line left", "line", "line[0] == 1"),
    Fact.LINE_RIGHT: ("line right", "line", "line[1] == 1"),
    Fact.LIGHT: ("light", "light", "lamp"),
    Fact.LIGHT_LEFT: ("light left", "light", "lamp and brightness[0] > 1.15 * brightness[2]"),
    Fact.LIGHT_RIGHT: ("light right", "light", "lamp and brightness[2] > 1.15 * brightness[0]"),
    Fact.LIGHT_AHEAD: ("light ahead", "light", "lamp and brightness[1] == max(brightness)"),
    Fact.LIGHT_NEAR: ("light near", "light", "max(brightness) > 6"),
    Fact.DARK: ("dark", "light", "sum(brightness) / 3 < 0.4"),
    Fact.STUCK: ("stuck", "stall", "stall == 1"),
    Fact.BATTERY_LOW: ("battery low", "battery", "getBattery() < 6.5"),
}
SENSOR_FEATURES = {f"get {sensor}" for _, sensor, _ in FACT_CODE.values()}


@cache
def _load_template() -> str:
    return files(__package__).joinpath("runtime_support.txt").read_text("utf-8")


def get_reserved_names() -> set[str]:
    """Return the identifiers that are reserved for generated code."""
    definition_matches = re.findall(r"(?m)^\s*(?:def|class) (\w+)|^(\w+)(?:, (\w+))? =", _load_template())
    generated_names = {"look", "obey_rules", "set_off", "left", "right"}
    return {name for names in definition_matches for name in names} | {
        *_IMPORTS,
        *_MYRO_NAMES.split(),
        *generated_names,
    }


def emit_preamble(code: str, features: FeatureSet, source: ProgramModel) -> list[str]:
    """Return the imports, constants and helpers that `code` depends on, transitively."""
    text = Template("\n".join(_select_lines(features))).substitute(_build_substitutions(features, source))
    lines, nodes = text.split("\n"), ast.parse(text).body
    required_names, selected_nodes = _find_used_names(ast.parse(code)), set[ast.stmt]()
    while new_nodes := [
        node for node in nodes if node not in selected_nodes and _find_defined_names(node) & required_names
    ]:
        selected_nodes.update(new_nodes)
        required_names = required_names.union(*map(_find_used_names, new_nodes))
    output_lines = [*_emit_imports(required_names), "", "from myro import *", ""]
    for node in (node for node in nodes if node in selected_nodes):
        first_line = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
        output_lines += ([""] if isinstance(node, ast.If) else []) + lines[first_line - 1 : node.end_lineno]
    return output_lines


def _select_lines(features: FeatureSet) -> Iterator[str]:
    for line in _load_template().split("\n")[3:]:
        code, _, tags = line.partition("  #: ")
        if all((tag.lstrip("!") in features) != tag.startswith("!") for tag in tags.split()):
            yield code


def _find_used_names(node: ast.AST) -> set[str]:
    return {child.id for child in ast.walk(node) if isinstance(child, ast.Name)}


def _find_defined_names(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.If):
        return {name for child in node.body for name in _find_defined_names(child)}
    return _find_used_names(node.targets[0]) if isinstance(node, ast.Assign) else {getattr(node, "name", "")}


def _emit_imports(required_names: set[str]) -> Iterator[str]:
    for origin in dict.fromkeys(_IMPORTS.values()):
        if names := [name for name in _IMPORTS if name in required_names and _IMPORTS[name] == origin]:
            yield origin if " " in origin else f"from {origin} import {', '.join(names)}"


def _build_substitutions(features: FeatureSet, model: ProgramModel) -> dict[str, str]:
    x, y, heading = (emit_number(value, 6) for value in (*(100 * m for m in model.start_pose[:2]), model.start_pose[2]))
    has_until = "until" in features
    wheel_parameters = "left, right" if "wheels_told" in features else ""
    call_count = bool(features & {f"get {value}" for value in _BODY_SENSOR_CALLS}) + len(
        features & {"get obstacle", "get battery"}
    )
    return {
        "cm_a_second": emit_number(100 * model.full_speed_m_s, 6),
        "degrees_a_second": emit_number(model.full_spin_deg_s, 8),
        "tick": emit_number(TICK_S * max(1, call_count)),
        "gap": emit_number(GAP_AFTER_BEEP_S),
        "blink": emit_number(BLINK_S),
        "home": f"({x}, {y})",
        "me": f"x={x}, y={y}, heading={heading}, travelled=0, turned=0, wheels=(0, 0), time=0",
        "look": "\n".join(_emit_look_function(features)),
        "motors": "set_wheels" if "reckon" in features else "motors",
        "stop": "set_wheels(0, 0)" if "reckon" in features else "stop()",
        "pause": "pause" if "watch" in features else "wait",
        "wheels": wheel_parameters,
        "obey": f"{'try' if 'nested' in features else 'obey'}_rules({wheel_parameters})",
        "cm": "cm=math.inf" if has_until else "cm",
        "degrees": "degrees=math.inf" if has_until else "degrees",
        "until": ", until" if has_until else "",
        "until_default": ", until=None" if has_until else "",
        "measured": ", measured=True" if {"measured", "takes_wheels"} <= features else "",
    }


def _emit_look_function(features: FeatureSet) -> list[str]:
    body_sensors = [sensor for sensor in _BODY_SENSOR_CALLS if f"get {sensor}" in features]
    facts = {name: code for fact, (name, _, code) in FACT_CODE.items() if f"fact {fact}" in features}
    docstring = "Read the sensors. A change counts once it has been seen twice running."
    lines = [f'"""{docstring if facts else "Let a moment pass."}"""']
    if body_sensors[1:]:
        lines += ["getStall()  # its answer brings all of the body's sensors"]
        lookups = ", ".join(f'body["{sensor}"]' for sensor in body_sensors)
        lines += ["body = robot.getLastSensors()", f"{', '.join(body_sensors)} = {lookups}"]
    elif body_sensors:
        lines += [
            f"{body_sensors[0]} = {_BODY_SENSOR_CALLS[body_sensors[0]]}"
            + ("  # 0 is an obstacle" if body_sensors == ["ir"] else "")
        ]
    elif not facts:
        lines += ["wait(TICK)"]
    if "light" in body_sensors:
        lines += ["brightness[:] = map(share_of_light, light)"]
    if any(code.startswith("lamp") for code in facts.values()):
        lines += ["lamp = max(brightness) > min(1.3, 1.15 * min(brightness) + 0.01)"]
    if facts:
        lines += ["now = {" + ", ".join(f'"{name}": {code}' for name, code in facts.items()) + "}"]
        lines += ["sees.update(now.items() & (last_look or now).items())", "last_look.update(now)"]
    lines += ["reckon()"] if "reckon" in features else []
    lines += ["for observer in observers:", "    observer()"] if "observers" in features else []
    return ["def look():", *indent_lines(lines)]
