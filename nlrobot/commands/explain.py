"""`nlrobot explain`: print the tokens, parse trees and IR of a sentence."""

import argparse
from collections.abc import Iterator
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum

from nlrobot.commands.common.exit_codes import EXIT_FAILURE, EXIT_OK
from nlrobot.commands.common.tree_format import Tree, format_tree
from nlrobot.files import sanitize_text
from nlrobot.ir.actions import Call
from nlrobot.ir.quantities import Quantity
from nlrobot.language.context import LineContext
from nlrobot.language.errors import RejectionError
from nlrobot.language.parser.derivations import ParseCandidate
from nlrobot.language.parser.lattice import LatticeToken
from nlrobot.language.parser.numbered_lists import split_line
from nlrobot.language.parser.parse import SentenceParse, parse_sentence
from nlrobot.language.pipeline import parse_line
from nlrobot.language.recovery.strategies import ParseRecoverer
from nlrobot.language.rendering.quantities import format_quantity
from nlrobot.language.rendering.summaries import format_statement
from nlrobot.language.resolution.clarification import ClarificationRequest
from nlrobot.robots.registry import open_robot


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sentence", nargs="+", metavar="SENTENCE")


def run(options: argparse.Namespace) -> int:
    text = " ".join(options.sentence)
    context = LineContext(top_speed_m_s=open_robot("open").capabilities.full_speed_m_s)
    lines: list[str] = []
    try:
        result = parse_line(text, context)
    except RejectionError as error:
        print(sanitize_text(error.text))
        return EXIT_FAILURE
    if not result:
        print('There is no sentence in that. Try: nlrobot explain "turn left and beep"')
        return EXIT_FAILURE
    for sentence in split_line(text):
        lines += _format_stages(parse_sentence(sentence, context.environment))
    if isinstance(result, ClarificationRequest):
        lines += ["The robot would ask", f"  {result.question}"]
    else:
        lines += ["Meaning", *(row for located in result for row in format_tree(_build_ir_tree(located.statement)))]
        lines += ["", "In plain words", *(f"  {format_statement(located.statement)}" for located in result)]
    print(sanitize_text("\n".join(lines)))
    return EXIT_OK


def _format_stages(parse_result: SentenceParse) -> Iterator[str]:
    yield from ("Words", f"  {' | '.join(parse_result.sentence.texts)}", "")
    if not parse_result.candidates and (corrections := ParseRecoverer(parse_result).find_recoveries()):
        parse_result = corrections[0].parsed
        yield from ("Words, mended", f"  {' | '.join(parse_result.sentence.texts)}", "")
    for number, interpretation in enumerate(parse_result.candidates, 1):
        yield "Parse tree" + f" {number} of {len(parse_result.candidates)}" * (len(parse_result.candidates) > 1)
        yield from (row for tree in _build_parse_trees(interpretation, parse_result) for row in format_tree(tree))
        yield ""


def _build_parse_trees(interpretation: ParseCandidate, parse_result: SentenceParse) -> list[Tree]:
    """Return the subtrees of a partly matched rule, or the tree of a completed rule."""
    if not (derivation := interpretation.derivation):
        return []
    trees = _build_parse_trees(derivation.prefix, parse_result)
    if isinstance(token := derivation.last, LatticeToken):
        start = derivation.prefix.derivation.node.end if derivation.prefix.derivation else derivation.node.start
        words = " ".join(parse_result.sentence.texts[start : token.end])
        if words == '"':
            words = str(token.value)
        trees.append(Tree(f'"{words}"' if token.token_type[0] == '"' else f'{token.token_type}  "{words}"'))
    else:
        trees += _build_parse_trees(token, parse_result)
    symbol = derivation.node.symbol
    # Inline helper and single-child rules, which would obscure the structure.
    if not isinstance(symbol, str) or symbol.startswith("_"):
        return trees
    if len(trees) == 1 and trees[0].children and symbol in ("start", "chain", "step", "steps", "all_of"):
        return trees
    return [Tree("steps" if symbol == "chain" else symbol, tuple(trees))]


def _build_ir_tree(value: object, prefix: str = "") -> Tree:
    if isinstance(value, Quantity):
        return Tree(prefix + format_quantity(value))
    if isinstance(value, tuple) and any(map(is_dataclass, value)):
        return Tree(prefix.removesuffix(": "), tuple(map(_build_ir_tree, value)))
    if not is_dataclass(value):
        return Tree(prefix + (value.name.lower() if isinstance(value, Enum) else repr(value)))
    children = tuple(
        _build_ir_tree(field_value, f"{field.name}: ")
        for field in fields(value)
        if (field_value := getattr(value, field.name)) != field.default or field.default is MISSING
        if not (isinstance(value, Call) and field.name == "action")
    )
    return Tree(prefix + type(value).__name__, children)
