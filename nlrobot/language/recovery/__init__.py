"""Recovery from parse failures: disfluencies, self-corrections, spelling and suggestions."""
