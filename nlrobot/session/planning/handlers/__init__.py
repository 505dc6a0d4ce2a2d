"""One planning handler for each family of requests."""
