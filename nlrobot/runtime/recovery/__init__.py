"""Recovery from stalls and from oscillation between rules."""
