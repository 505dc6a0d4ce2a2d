"""The `Robot` protocol, and one subpackage per robot type."""
