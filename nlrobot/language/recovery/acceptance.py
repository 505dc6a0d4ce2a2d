"""The one check that decides whether a recovered parse may run without confirmation."""

import itertools
from collections.abc import Iterable

from nlrobot.ir.actions import Action, Repeat, Stop, Until, get_children
from nlrobot.ir.analysis.timing import is_open_ended
from nlrobot.ir.definitions import Procedure
from nlrobot.ir.statements import Command, ExtendMotion, Resume, Rule, Statement
from nlrobot.language.errors import RejectionError
from nlrobot.language.lexer.numbers import parse_number
from nlrobot.language.lexer.tokenizer import Sentence
from nlrobot.language.parser.grammar import get_token_types
from nlrobot.language.recovery.strategies import Recovery
from nlrobot.language.resolution.defaults import apply_defaults
from nlrobot.language.resolution.missing_arguments import find_incomplete_step

_MAX_OPENING_WORDS = 4


def is_guess(recovery: Recovery, statements: tuple[Statement, ...]) -> bool:
    """Return whether the user must confirm `statements`, the interpretation of `recovery`."""
    # Several typos are corrected only if each is a single edit.
    if not recovery.is_certain or 1 < len(recovery.typos) < recovery.edit_count:
        return True
    if isinstance(statements[-1], Procedure) and not (recovery.is_exact or recovery.typos):
        return True  # The dropped words may belong to the name: "to get to school, ...".
    is_order = isinstance(statements[-1], Command | ExtendMotion) and Command(Stop()) not in statements
    if is_order and _may_be_negated(recovery.parsed.sentence):
        return True
    return not recovery.is_exact and is_endless(statements)


def is_endless(statements: Iterable[Statement]) -> bool:
    """Return whether any of `statements` may start an action that only the user can end."""
    return any(map(_is_endless_statement, statements))


def _is_endless_statement(statement: Statement) -> bool:
    if isinstance(statement, Procedure):
        return _is_endless_action(statement.action)
    if isinstance(statement, Rule):
        return _has_infinite_loop(statement.action)
    if not isinstance(statement, Command):
        return isinstance(statement, Resume)
    if find_incomplete_step(statement):
        return _has_infinite_loop(statement.action)
    try:
        complete = apply_defaults(statement)
    except RejectionError:
        return False  # the line is rejected later, with its column
    return isinstance(complete, Command) and _is_endless_action(complete.action)


def _is_endless_action(action: Action) -> bool:
    return is_open_ended(action) or _has_infinite_loop(action)


def _has_infinite_loop(action: Action) -> bool:
    if isinstance(action, Repeat) and action.times is None:
        return True
    return not isinstance(action, Until) and any(map(_has_infinite_loop, get_children(action)))


def _may_be_negated(sentence: Sentence) -> bool:
    """Return whether an opening "no" before a verb, with no number, may mean "don't": "no go more"."""
    texts = sentence.texts
    pairs = itertools.pairwise(texts[:_MAX_OPENING_WORDS])
    return any(word == "no" and get_token_types(verb) & {"MOVE", "TAKE"} for word, verb in pairs) and not any(
        parse_number(texts, index) for index in range(len(texts)) if texts[index] not in ("a", "an")
    )
