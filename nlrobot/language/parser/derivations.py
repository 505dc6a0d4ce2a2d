"""Parse candidates and their derivations."""

from typing import NamedTuple

from nlrobot.language.errors import RejectionError
from nlrobot.language.parser.earley import ForestNode
from nlrobot.language.parser.grammar import Production
from nlrobot.language.parser.lattice import LatticeToken


class ParseCandidate(NamedTuple):
    cost: int  # the lowest cost wins
    values: tuple[object, ...]
    rejection: RejectionError | None = None  # set if it is grammatical but cannot be executed
    derivation: Derivation | None = None
    is_alternative: bool = False  # it is the alternative of a `PreferredParse`


class Derivation(NamedTuple):
    """The last step in the derivation of a candidate."""

    node: ForestNode
    rule: Production
    prefix: ParseCandidate  # all children of the rule except the last
    last: ParseCandidate | LatticeToken

    @property
    def last_start(self) -> int:
        """The word index at which `last` starts, including leading fillers."""
        return self.prefix.derivation.node.end if self.prefix.derivation else self.node.start
