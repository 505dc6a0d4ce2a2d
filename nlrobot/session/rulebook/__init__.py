"""The rules and user definitions, as one immutable value."""
