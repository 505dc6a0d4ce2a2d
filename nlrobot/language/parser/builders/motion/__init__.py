"""Builders for drives, turns and navigation."""
