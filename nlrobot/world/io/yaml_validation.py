"""Validation of user-written YAML, with errors that name the key and the line.

Validation runs on the YAML node tree, which preserves line numbers and duplicate keys and never expands an alias.
"""

import difflib
import math
from pathlib import Path

import yaml

from nlrobot.world.errors import WorldError

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_CHARACTER_REPLACEMENTS = str.maketrans(
    {"“": '"', "”": '"', "‘": "'", "’": "'", "−": "-", "–": "-", "\xa0": " ", "\t": "  "}
    | dict.fromkeys("\u200b\ufeff", "")
)


class YamlValidator:
    minimum_content = "size: [3, 2]"  # quoted in the error for an empty file

    def __init__(self, source: Path | str) -> None:
        self._source = source

    def _compose_tree(self, text: str) -> yaml.Node:
        try:
            root: yaml.Node | None = yaml.compose(text.translate(_CHARACTER_REPLACEMENTS), yaml.SafeLoader)
        except yaml.MarkedYAMLError as error:
            mark = error.context_mark or error.problem_mark
            location = f"{self._source}:{mark.line + 1}" if mark else self._source
            message = " ".join(filter(None, (error.context, error.problem)))
            raise WorldError(f"{location}: this is not valid YAML: {message}.") from None
        except yaml.YAMLError:
            raise WorldError(f"{self._source}: it has characters that are not text.") from None
        except RecursionError:
            raise WorldError(f"{self._source}: its lists are nested too deeply.") from None
        if root is None:
            raise WorldError(f"{self._source}: it is empty. It needs at least {self.minimum_content}")
        return root

    def _make_error(self, node: yaml.Node, key: str, message: str) -> WorldError:
        suffix = "" if message.endswith("?") else "."
        return WorldError(f"{self._source}:{node.start_mark.line + 1}: {key}: {message}{suffix}")

    def _read_mapping(
        self, node: yaml.Node, key: str, allowed: tuple[str, ...], required: tuple[str, ...] = ()
    ) -> dict[str, yaml.Node]:
        allowed_text = ", ".join(allowed)
        if not isinstance(node, yaml.MappingNode):
            raise self._make_error(node, key, f'expected "key: value" pairs, with keys from: {allowed_text}')
        mapping: dict[str, yaml.Node] = {}
        for name_node, value_node in node.value:
            name = name_node.value.strip().lower()[:40] if isinstance(name_node.value, str) else "?"
            if name not in allowed:
                suggestions = difflib.get_close_matches(name, allowed, 1)
                hint = f'Did you mean "{suggestions[0]}"?' if suggestions else f"The keys here are: {allowed_text}"
                raise self._make_error(name_node, name, f"I don't know this key. {hint}")
            if name in mapping:
                raise self._make_error(name_node, name, "this key is given twice")
            mapping[name] = value_node
        mapping = {name: value_node for name, value_node in mapping.items() if not value_node.tag.endswith(":null")}
        for name in required:
            if name not in mapping:
                raise self._make_error(node, key, f'it needs "{name}"')
        return mapping

    def _read_list(self, node: yaml.Node, key: str, example: str) -> list[yaml.Node]:
        if not isinstance(node, yaml.SequenceNode):
            raise self._make_error(node, key, f"expected a list, such as {example}")
        return list(node.value)

    def _read_items(self, mapping: dict[str, yaml.Node], key: str) -> list[tuple[yaml.Node, str]]:
        nodes = self._read_list(mapping[key], key, "[first, second]") if key in mapping else []
        return [(node, f"{key}, item {number}") for number, node in enumerate(nodes, 1)]

    def _read_number(self, node: yaml.Node, key: str) -> float:
        text = node.value if isinstance(node, yaml.ScalarNode) else "a list"
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise self._make_error(node, key, f'expected a plain number such as 1.5, not "{text[:40]}"')
        return number

    def _read_numbers(self, node: yaml.Node, key: str, names: str) -> list[float]:
        nodes = self._read_list(node, key, f"[{names}]")
        if len(nodes) != (expected_count := len(names.split(","))):
            message = f"expected {expected_count} numbers, [{names}], but found {len(nodes)}"
            raise self._make_error(node, key, message)
        return [self._read_number(number_node, key) for number_node in nodes]

    def _read_bool(self, node: yaml.Node, key: str) -> bool:
        if not isinstance(node, yaml.ScalarNode) or node.value.strip().lower() not in _BOOLEANS:
            raise self._make_error(node, key, "expected true or false")
        return _BOOLEANS[node.value.strip().lower()]
