"""The services that a session provides to front ends, one per responsibility."""
