"""The rules of each board game."""
