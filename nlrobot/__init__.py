"""Program a robot by talking to it in English."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nlrobot.robots.protocol import LinkError
    from nlrobot.session import Reply, Session
    from nlrobot.world.errors import WorldError

__all__ = ["LinkError", "Reply", "Session", "WorldError"]

# In a checkout without symbolic links, `games` and `grammars` exist only in the parent directory.
if not Path(__file__).with_name("games").is_dir():
    __path__.append(str(Path(__file__).parent.parent))

_EXPORT_MODULES = {
    "LinkError": "robots.protocol",
    "Reply": "session",
    "Session": "session",
    "WorldError": "world.errors",
}


def __getattr__(name: str) -> object:
    # Lazy imports let the CLI catch a Ctrl-C during start-up.
    if name not in _EXPORT_MODULES:
        raise AttributeError(f"module 'nlrobot' has no attribute {name!r}")
    return getattr(import_module(f"nlrobot.{_EXPORT_MODULES[name]}"), name)
