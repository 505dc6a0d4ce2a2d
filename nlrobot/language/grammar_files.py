"""Access to the resource files in `grammars/`."""

from functools import cache
from importlib import resources
from typing import Any

import yaml


def list_topics() -> list[str]:
    """Return the names of the grammars. Each has a word list with the same name."""
    names = (file.name for file in resources.files("nlrobot.grammars").iterdir())
    return sorted(name.removesuffix(".lark") for name in names if name.endswith(".lark"))


def read_text(name: str) -> str:
    return (resources.files("nlrobot.grammars") / name).read_text(encoding="utf-8")


@cache
def load_table(name: str) -> Any:
    # BaseLoader loads "on", "no" and "3" as strings.
    return yaml.load(read_text(f"{name}.yaml"), getattr(yaml, "CBaseLoader", yaml.BaseLoader))


def get_examples_by_topic() -> dict[str, list[str]]:
    return {topic: page["examples"] for topic, page in load_table("help").items()}
