"""Pure analyses and transformations of the IR."""
