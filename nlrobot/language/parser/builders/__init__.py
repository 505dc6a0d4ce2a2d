"""One builder for each named rule in `grammars/`: `build_X` makes the IR for rule `X`.

A builder returns None to reject a parse, and raises `RejectionError` if the parse is valid but cannot
be executed. A rule with no builder passes its children to its parent.
"""
