"""Parsing of English text into the IR, and rendering of the IR as English."""
