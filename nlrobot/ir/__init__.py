"""The intermediate representation (IR): frozen dataclasses for the semantics of a sentence."""
