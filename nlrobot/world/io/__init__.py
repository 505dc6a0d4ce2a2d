"""Reading and writing world files."""
