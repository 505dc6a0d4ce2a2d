"""Serial communication with a Scribbler."""
