"""Tree formatting with box-drawing characters."""

from collections.abc import Iterator
from typing import NamedTuple


class Tree(NamedTuple):
    label: str
    children: tuple[Tree, ...] = ()


def format_tree(tree: Tree, root_prefix: str = "  ", child_prefix: str = "  ") -> Iterator[str]:
    yield root_prefix + tree.label
    for number, child in enumerate(tree.children, 1):
        is_last = number == len(tree.children)
        yield from format_tree(
            child, child_prefix + ("└─ " if is_last else "├─ "), child_prefix + ("   " if is_last else "│  ")
        )
