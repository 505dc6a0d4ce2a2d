"""Challenges: their files, grading and progress."""
