"""The execution stage, which applies effects."""
