"""Rendering of the IR as English."""
