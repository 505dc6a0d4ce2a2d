"""An emulator of the Scribbler's firmware, on a pseudo-terminal."""
