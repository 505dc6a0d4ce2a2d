"""Builders for user definitions and their parameters."""
