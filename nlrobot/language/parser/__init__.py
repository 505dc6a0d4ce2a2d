"""The Earley parser, from a token lattice to weighted parses."""
