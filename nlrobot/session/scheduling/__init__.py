"""Clocks, background jobs and executors."""
