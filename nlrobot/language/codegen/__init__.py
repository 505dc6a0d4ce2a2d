"""Generation of Python from the IR."""
