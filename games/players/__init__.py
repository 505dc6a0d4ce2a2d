"""Computer players and learners."""
