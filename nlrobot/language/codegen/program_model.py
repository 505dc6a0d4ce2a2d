"""The code generator's input: the sentences of a script or chat, in execution order."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from nlrobot.ir.actions import Action
from nlrobot.ir.definitions import ConditionDefinition, Procedure
from nlrobot.ir.statements import AskAbout, AskValue, AskWhether, Rule, UseRecording


class UntranslatableError(Exception):
    """A construct with no Python translation.

    `reason` completes "Python can't ...". Callers set `sentence` as the exception propagates.
    """

    def __init__(self, reason: str, sentence: str = "") -> None:
        super().__init__(reason, sentence)
        self.reason, self.sentence = reason, sentence


@dataclass(frozen=True)
class SwitchRule:
    number: int
    is_enabled: bool


@dataclass(frozen=True)
class CodeComment:
    text: str


CHAT_ONLY_COMMENT = CodeComment("Left out: only the chat can do that.")


@dataclass(frozen=True)
class SaveLocation:
    name: str
    position: tuple[float, float] | None  # None means the robot's position at run time


@dataclass(frozen=True)
class SaveRecording:
    path: str


ProgramPart = (
    Action | SwitchRule | CodeComment | SaveLocation | SaveRecording | AskWhether | AskValue | AskAbout | UseRecording
)


class ProgramSentence(NamedTuple):
    text: str
    parts: tuple[ProgramPart, ...]  # each Action is a separate command


class NumberedRule(NamedTuple):
    number: int
    rule: Rule
    text: str
    is_toggled: bool  # If False, the rule is enabled for the whole program.


@dataclass(frozen=True)
class ProgramModel:
    sentences: tuple[ProgramSentence, ...]
    rules: tuple[NumberedRule, ...]  # highest priority first
    definitions: tuple[Procedure | ConditionDefinition, ...]
    definition_texts: Mapping[tuple[str, object], str]  # source text, keyed by (name, body)
    builtin_texts: Mapping[str, str]
    start_pose: tuple[float, float, float]  # x and y in metres, heading in degrees
    full_speed_m_s: float
    full_spin_deg_s: float

    def iter_commands(self) -> Iterator[Action]:
        return (part for sentence in self.sentences for part in sentence.parts if isinstance(part, Action))

    def iter_actions(self) -> Iterator[Action]:
        yield from self.iter_commands()
        yield from (numbered_rule.rule.action for numbered_rule in self.rules)
        yield from (definition.action for definition in self.definitions if isinstance(definition, Procedure))
