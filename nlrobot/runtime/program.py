"""The program (rules, definitions and variables) that the control loop executes, and its mutable store."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import Self

from nlrobot.ir.analysis.prohibitions import Prohibitions
from nlrobot.ir.definitions import Lexicon, NamedLocation, Variable, get_variables
from nlrobot.ir.expressions import Parameter, VariableRef, infer_dimension
from nlrobot.ir.quantities import Quantity
from nlrobot.runtime.rules.table import RuleTable, remove_entries
from nlrobot.runtime.trace import Cause
from nlrobot.world.geometry import Point

type VariableObserver = Callable[[VariableRef | Parameter, Cause], bool]


@dataclass(frozen=True)
class Program:
    table: RuleTable = ()
    lexicon: Lexicon = ()
    prohibitions: Prohibitions = ()

    def assign_variables(self, quantities: Mapping[str, Quantity]) -> Self:
        """Return a copy with each variable in `quantities` set to its new value."""
        lexicon = (
            Variable(definition.name, quantities[definition.name], infer_dimension(quantities[definition.name]))
            if isinstance(definition, Variable) and definition.name in quantities
            else definition
            for definition in self.lexicon
        )
        return replace(self, lexicon=tuple(lexicon))


class ProgramStore[P: Program]:
    """The mutable store of a program, shared by the control loop and the session.

    An assignment takes constant time, because the immutable program is rebuilt only by `get_snapshot`.
    """

    def __init__(self, program: P) -> None:
        self.variables: dict[str, Quantity] = {}  # Modify only through `assign`.
        self._assigned_names: set[str] = set()  # The variables assigned since the last snapshot.
        self._retired_keys: set[int] = set()
        self.observers: dict[int, VariableObserver] = {}  # by rule key
        self.locations: dict[str, Point] = {}  # User-defined locations, by name.
        self._program = program
        self.load(program)

    @property
    def table(self) -> RuleTable:
        return self._program.table

    @property
    def prohibitions(self) -> Prohibitions:
        return self._program.prohibitions

    def get_snapshot(self) -> P:
        """Return the program with its current values. The same object is returned until the program changes."""
        if self._assigned_names:
            self._program = self._program.assign_variables(
                {name: self.variables[name] for name in self._assigned_names}
            )
            self._assigned_names = set()
        return self._program

    def load(self, program: P, assigned_names: Collection[str] = ()) -> None:
        """Replace the program. Existing variables keep their values, unless they are in `assigned_names`."""
        loaded_variables = {variable.name: variable.quantity for variable in get_variables(program.lexicon)}
        self.variables = {
            name: quantity if name in assigned_names else self.variables.get(name, quantity)
            for name, quantity in loaded_variables.items()
        }
        self._assigned_names = {name for name, quantity in loaded_variables.items() if quantity != self.variables[name]}
        self._program = replace(program, table=remove_entries(program.table, self._retired_keys))
        enabled_keys = {entry.key for entry in self.table if not entry.paused}
        self.observers = {key: observer for key, observer in self.observers.items() if key in enabled_keys}
        self.locations = {
            definition.name: definition.position
            for definition in program.lexicon
            if isinstance(definition, NamedLocation) and definition.position
        }

    def assign(self, name: str, quantity: Quantity) -> None:
        self.variables[name] = quantity
        self._assigned_names.add(name)

    def has_unobserved_change(self, target: VariableRef | Parameter, cause: Cause) -> bool:
        """Return whether a rule other than `cause` would miss the present value of `target` if it were overwritten."""
        return any(observer(target, cause) for observer in self.observers.values())

    def retire_rule(self, key: int) -> None:
        """Remove the fired one-time rule `key` from this program and from any loaded later, such as by an undo."""
        self._retired_keys.add(key)
        self._program = replace(self._program, table=remove_entries(self.table, self._retired_keys))
