"""The builder registry, keyed by rule name. Importing a module registers its builders."""

import pkgutil
from importlib import import_module

from nlrobot.language.parser import builders
from nlrobot.language.parser.builders.context import BUILDERS

__all__ = ["BUILDERS"]

for _module in pkgutil.walk_packages(builders.__path__, f"{builders.__name__}."):
    import_module(_module.name)
