"""The session state that the interpretation of an input line depends on."""

from typing import NamedTuple

from nlrobot.ir.actions import Action, Stop, Wait
from nlrobot.ir.definitions import Definition, Lexicon
from nlrobot.ir.games import PIECE_GAMES, ConfigureGame, is_pgn
from nlrobot.ir.quantities import Unit
from nlrobot.ir.statements import Command, Load, SetUnit, Statement
from nlrobot.language.builtin_procedures import load_builtin
from nlrobot.language.parser.builders.context import ParserEnvironment
from nlrobot.language.resolution.lexicon import add_definition
from nlrobot.language.resolution.type_checks import declare_variables


class LineContext(NamedTuple):
    lexicon: Lexicon = ()
    last_action: Action | None = None  # The previous command's action, which follow-ups such as "again" refer to.
    start_symbol: str = (
        "start"  # The grammar's start symbol: "in_game" during a board game, and "after_game" once it ends.
    )
    top_speed_m_s: float | None = (
        None  # Used to convert an absolute speed, such as "10 cm a second", to a fraction of full speed.
    )
    default_unit: Unit | None = None  # The unit applied to lengths that have none.
    in_list: bool = False  # if True, a leading number is a list marker
    checks_units: bool = True  # False when restoring saved definitions
    has_buttons: bool = False  # If True, "the left button" refers to a button on the robot, not to a keyboard key.
    has_coloured_lights: bool = False  # If True, "your colour" refers to the robot's lights, not to the pen.
    has_distance_sensor: bool = False  # if True, "too close" is a distance
    game_name: str = ""  # the most recent game

    @property
    def has_pieces(self) -> bool:
        return self.start_symbol != "start" and self.game_name in PIECE_GAMES

    @property
    def sentence_symbol(self) -> str:
        """The grammar's start symbol for a complete sentence."""
        return "with_pieces" if self.start_symbol == "in_game" and self.has_pieces else self.start_symbol

    @property
    def environment(self) -> ParserEnvironment:
        return ParserEnvironment(
            self.lexicon,
            load_builtin,
            self.top_speed_m_s,
            self.has_buttons,
            self.has_coloured_lights,
            self.has_distance_sensor,
        )

    def apply_statement(self, statement: Statement) -> LineContext:
        """Return the context that follows `statement`.

        Raise RejectionError if `statement` is an invalid definition.
        """
        lexicon = declare_variables(statement, self.lexicon)
        if isinstance(statement, Command) and statement.action not in (Stop(), Wait()):
            start_symbol = "start" if self.start_symbol == "after_game" else self.start_symbol
            return self._replace(lexicon=lexicon, last_action=statement.action, start_symbol=start_symbol)
        if isinstance(statement, ConfigureGame) and (statement.starts or statement.game):
            is_throw_game = statement.game == "rock-paper-scissors"
            game_name = statement.game or self.game_name
            return self._replace(start_symbol="start" if is_throw_game else "in_game", game_name=game_name)
        if isinstance(statement, Load) and is_pgn(statement.path):
            return self._replace(start_symbol="in_game", game_name="chess")
        if isinstance(statement, SetUnit):
            return self._replace(default_unit=statement.unit)
        if isinstance(statement, Definition):
            return self._replace(lexicon=add_definition(lexicon, statement))
        return self._replace(lexicon=lexicon)
