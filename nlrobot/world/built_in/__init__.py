"""The built-in worlds, as world files."""
