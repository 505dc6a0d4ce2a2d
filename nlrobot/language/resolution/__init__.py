"""Resolution of parsed statements: ambiguity, missing arguments, defaults and checks."""
