"""The context passed to builders, and the intermediate values that they return."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from nlrobot.ir.action_merging import group_round_trips
from nlrobot.ir.actions import Action
from nlrobot.ir.conditions import Condition
from nlrobot.ir.definitions import Lexicon, Procedure, get_variables
from nlrobot.ir.expressions import Expression
from nlrobot.ir.statements import Statement
from nlrobot.language.lexer.phrase_trie import Tag
from nlrobot.language.lexer.tokenizer import Sentence
from nlrobot.language.parser.grammar import get_token_types
from nlrobot.language.parser.lattice import DefinitionHeader
from nlrobot.language.parser.variable_names import find_assigned_names


class StepForm(Enum):
    FULL = auto()
    BARE_VERB = auto()  # A verb with no arguments, such as "turn", which later words may extend.
    VERBLESS = auto()  # A step with no verb, such as "left".
    GERUND = auto()  # A gerund such as "turning left", which requires a prefix such as "keep".
    GROUP = auto()  # A step enclosed in brackets.
    BLOCK_LINE = auto()  # One line of a block, which is treated as bracketed.
    TURN_THEN_DRIVE = auto()  # One phrase for a turn followed by a drive, such as "go north" or "walk left".

    @property
    def is_bracketed(self) -> bool:
        return self in (StepForm.GROUP, StepForm.BLOCK_LINE)


class StepHint(Enum):
    """How a step may be reinterpreted once the adjacent steps are known."""

    MAY_DRIVE = auto()  # A turn such as "go left", which becomes a turn and a drive if an "until" clause follows.
    AFTER_DRIVE = auto()  # A return such as "go back", which is valid only after a drive.
    ORDERED = auto()  # A reordered pair that cannot take a count: in "A after B twice", the count binds to B.
    AFTER_MOTION = (
        auto()
    )  # A return that is valid only after a motion; otherwise "go back to where you started" means "go home".
    UNDOES_TURN = auto()  # A turn such as "turn back", which inverts the preceding turn if there is one.
    OPPOSITE_SIDE = (
        auto()
    )  # A turn such as "100 degrees the other way", whose side is opposite to that of the preceding turn.
    OSCILLATION = auto()  # A back-and-forth motion, for which a duration applies to the entire motion.
    UNQUOTED = auto()  # Unquoted speech, whose text may continue past a connective, as in "say ready, steady, go".
    NO_UNIT = auto()  # A quantity with no unit, such as "turn left forty", which may be truncated.
    NO_VERB = auto()  # A verbless phrase such as "20 cm right", which may continue the previous step.
    PER_ITERATION = auto()  # A step such as "beep after each one", which is appended to the body of the preceding loop.
    WEAK_ASSIGNMENT = auto()  # A phrase such as "the box is 30 cm", which may be a remark and not an assignment.
    STARTS_WITH_TO = auto()  # A phrase such as "to back, ...", which may be the start of a definition.


@dataclass(frozen=True, slots=True)
class Step:
    action: Action
    form: StepForm = StepForm.FULL
    connective: str = ""  # The connective to the previous step: "comma", "and", "then" or "but".
    runs_first: bool = False  # True if the step executes before the preceding steps, as in "but turn left first".
    is_once_only: bool = False  # True if the step makes its rule one-shot, as in "beep just this once".
    hint: StepHint | None = None


@dataclass(frozen=True, slots=True)
class StepChain:
    steps: tuple[Step, ...]

    @property
    def action(self) -> Action:
        return group_round_trips(step.action for step in self.steps)


@dataclass(frozen=True, slots=True)
class StatementList:
    statements: tuple[Statement, ...]
    starts_verbless: bool = False
    # True if the phrase is only implicitly a question, and so must be the entire sentence.
    is_fragment: bool = False
    needs_confirmation: bool = False


@dataclass(frozen=True, slots=True)
class WeightedParse:
    """A builder result with an extra `cost`. The parse with the lowest total cost wins."""

    value: object
    cost: int


@dataclass(frozen=True, slots=True)
class AmbiguousParse:
    """Builder results of equal cost, which trigger a clarification request."""

    alternatives: tuple[object, ...]


@dataclass(frozen=True, slots=True)
class PreferredParse:
    """A builder result to execute, and a plausible `alternative` to suggest to the user."""

    value: object
    alternative: object


def _raise_unknown_builtin(name: str) -> Procedure:
    raise LookupError(name)


class ParserEnvironment(NamedTuple):
    """The state, other than the grammar, that the parse of a sentence depends on."""

    lexicon: Lexicon = ()
    get_builtin: Callable[[str], Procedure] = _raise_unknown_builtin
    top_speed_m_s: float | None = None
    has_buttons: bool = False
    has_coloured_lights: bool = False
    has_distance_sensor: bool = False
    header: DefinitionHeader | None = None


@dataclass(slots=True)
class BuildContext:
    children: tuple[object, ...]
    environment: ParserEnvironment
    sentence: Sentence
    span: slice  # word indices, including leading fillers
    discarded: tuple[object, ...] = ()

    @property
    def is_question(self) -> bool:
        return "?" in self.sentence.terminator

    @property
    def is_query(self) -> bool:
        """Whether the sentence asks for a result, as in "what is 10 - 3"."""
        return self.is_question or self.sentence.words[0].text in ("what", "calculate", "work", "how")

    @property
    def is_sentence_end(self) -> bool:
        end = self.span.stop
        return end == len(self.sentence.words) or self.sentence.is_block_line_end(end)

    @property
    def texts(self) -> list[str]:
        return [word.text for word in self.sentence.words[self.span] if word.text]

    @property
    def first_word(self) -> str:
        """The first word of the span that is not a filler."""
        return next((text for text in self.texts if "FILLER" not in get_token_types(text)), "")

    def get_all[T](self, child_type: type[T]) -> list[T]:
        return [child for child in self.children if isinstance(child, child_type)]

    def get_first[T](self, child_type: type[T]) -> T:
        return self.get_all(child_type)[0]

    def find_first[T](self, child_type: type[T]) -> T | None:
        return next(iter(self.get_all(child_type)), None)

    def get_values(self, token_type: str) -> list[str]:
        """Return the value of each child token of type `token_type`."""
        return [tag.value for tag in self.children if isinstance(tag, Tag) and tag.token_type == token_type]

    def get_value(self, token_type: str) -> str:
        return next(iter(self.get_values(token_type)), "")

    def has_token(self, token_type: str) -> bool:
        return bool(self.get_values(token_type))

    @property
    def quantities(self) -> list[Expression]:
        return [value for value in self.children if isinstance(value, Expression)]

    @property
    def quantity(self) -> Expression | None:
        return next(iter(self.quantities), None)

    @property
    def variable_names(self) -> set[str]:
        header = self.environment.header
        names = {variable.name for variable in get_variables(self.environment.lexicon)}
        return names.union(header.parameters if header else (), find_assigned_names(self.sentence.texts))

    @property
    def conditions(self) -> list[Condition]:
        return [value for value in self.children if isinstance(value, Condition)]

    def discard(self, *children: object) -> None:
        """Declare that `children` are rightly absent from the IR, which exempts them from `check_content_words`."""
        self.discarded += children

    def discard_tokens(self, token_type: str) -> None:
        self.discard(*(tag for tag in self.get_all(Tag) if tag.token_type == token_type))

    def make_step(self, action: Action, form: StepForm = StepForm.FULL) -> Step:
        first_tag = self.find_first(Tag)
        return Step(action, StepForm.GERUND if first_tag and first_tag.is_gerund else form)


Builder = Callable[[BuildContext], object]
BUILDERS: dict[str, Builder] = {}


def builder[B: Builder](function: B) -> B:
    BUILDERS[function.__name__.removeprefix("build_")] = function
    return function


def make_statements(*statements: Statement) -> StatementList:
    return StatementList(statements)


@builder
def build_passthrough(context: BuildContext) -> object:
    """Return the first child that is not a `Tag`."""
    return next(value for value in context.children if not isinstance(value, Tag))
