"""The nlrobot subcommands, one per module."""
