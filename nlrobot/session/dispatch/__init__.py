"""Coordination of the stages: input, then planning, then execution."""
