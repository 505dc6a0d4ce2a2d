"""Parsing of one sentence into its lowest-cost candidates."""

import itertools
from functools import cached_property, partial

from nlrobot.ir.actions import SelfReference
from nlrobot.ir.definitions import Procedure, get_variables
from nlrobot.ir.expressions import Parameter
from nlrobot.ir.statements import SmallTalk
from nlrobot.language.errors import TooComplexError
from nlrobot.language.lexer.tokenizer import Sentence
from nlrobot.language.parser.builders.context import ParserEnvironment, StatementList
from nlrobot.language.parser.definition_scanner import find_headers, is_certain_header
from nlrobot.language.parser.derivations import ParseCandidate
from nlrobot.language.parser.earley import Chart, PredictionMode
from nlrobot.language.parser.forest_evaluation import ForestEvaluator
from nlrobot.language.parser.grammar import get_grammar
from nlrobot.language.parser.identifiers import expand_synonyms, is_stop_phrase
from nlrobot.language.parser.lattice import DefinitionHeader, Lattice
from nlrobot.language.parser.variable_names import (
    find_new_variables,
    normalise_names,
    split_sign_operators,
)
from nlrobot.language.parser.work_limit import WorkBudget


class SentenceParse:
    def __init__(self, lattice: Lattice, environment: ParserEnvironment, start: str, budget: WorkBudget) -> None:
        self.sentence, self._environment = lattice.sentence, environment
        self._make_chart = partial(Chart, get_grammar(), lattice, start, budget=budget)
        self._fast_chart = self._make_chart(PredictionMode.FINISHABLE)
        evaluator, end = ForestEvaluator(self._fast_chart, environment), len(lattice.words)
        # The lowest-cost candidates: none if parsing failed, and several if the sentence is ambiguous.
        self.candidates = evaluator.get_best(end)
        if self.candidates:
            self.chart, self.evaluator = self._fast_chart, evaluator
        elif start != "answer" and end in lattice.get_skip_costs(0):
            self.candidates = [ParseCandidate(0, (StatementList((SmallTalk("other"),)),))]

    @cached_property
    def chart(self) -> Chart:
        """The Earley chart. After a failure it is rebuilt in a slower mode that determines how many words matched."""
        try:
            return self._make_chart(PredictionMode.STARTABLE)
        except TooComplexError:
            return self._fast_chart

    @cached_property
    def evaluator(self) -> ForestEvaluator:
        return ForestEvaluator(self.chart, self._environment)

    def get_near_candidates(self, margin: int) -> list[ParseCandidate]:
        """Return the other valid candidates whose cost is within `margin` of the best."""
        max_cost, best_values = (
            self.candidates[0].cost + margin,
            [best_candidate.values for best_candidate in self.candidates],
        )
        ranked_candidates = self.evaluator.get_ranked(len(self.sentence.words))
        return [
            candidate
            for candidate in ranked_candidates
            if candidate.cost <= max_cost and not (candidate.rejection or candidate.values in best_values)
        ]

    @property
    def values(self) -> list[object]:
        """The values of the best candidates. Raises `RejectionError` if the parse was rejected."""
        if self.candidates and self.candidates[0].rejection:
            raise self.candidates[0].rejection
        return [candidate.values[0] for candidate in self.candidates]


def parse_sentence(
    sentence: Sentence, environment: ParserEnvironment, start: str = "start", budget: WorkBudget | None = None
) -> SentenceParse:
    """Parse `sentence` from symbol `start`. Raise `TooComplexError` if `budget` is exceeded."""
    environment = environment._replace(header=None)
    if environment.lexicon and is_stop_phrase(sentence.texts):
        environment = environment._replace(
            lexicon=()
        )  # Ignore the lexicon, so that no definition can shadow a stop command.
    budget = budget or WorkBudget(sentence.line)
    sentence = expand_synonyms(normalise_names(sentence), environment.lexicon)
    lattice = make_lattice(sentence, environment)
    headers = find_headers(lattice) if start != "answer" else []
    failures = []
    for header in (*filter(is_certain_header, headers), None, *itertools.filterfalse(is_certain_header, headers)):
        scope = _enter_definition_scope(header, environment) if header else environment
        result = SentenceParse(make_lattice(sentence, scope) if header else lattice, scope, start, budget)
        if result.candidates and not result.candidates[0].rejection:
            return result
        failures.append(result)
    if len(failures) == 1:
        return failures[0]
    return max(failures, key=lambda failure: (bool(failure.candidates), failure.chart.max_index))


def make_lattice(sentence: Sentence, environment: ParserEnvironment) -> Lattice:
    header, lexicon = environment.header, environment.lexicon
    new_variables = (
        *find_new_variables(sentence.texts),
        *(header.parameters if header else ()),
    )
    if new_variables or get_variables(lexicon) or any(word.text[0].isdigit() for word in sentence.words):
        sentence = split_sign_operators(
            sentence, [*new_variables, *(variable.name for variable in get_variables(lexicon))]
        )
    return Lattice(sentence, get_grammar(), lexicon, new_variables, header)


def _enter_definition_scope(header: DefinitionHeader, environment: ParserEnvironment) -> ParserEnvironment:
    """Return `environment` with the procedure of `header` declared, to allow recursion."""
    placeholder = Procedure(header.name, SelfReference(), tuple(map(Parameter, header.parameters)))
    other_definitions = (definition for definition in environment.lexicon if definition.name != header.name)
    return environment._replace(lexicon=(*other_definitions, placeholder), header=header)
