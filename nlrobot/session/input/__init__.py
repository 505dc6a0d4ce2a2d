"""The input stage: from a line or a script to requests."""
