"""Speech recognition and synthesis. Every module imports without the voice extra."""
