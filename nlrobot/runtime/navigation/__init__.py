"""Route following."""
