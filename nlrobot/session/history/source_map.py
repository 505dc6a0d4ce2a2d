"""Maps commands, rules and procedures to their script lines, for error messages."""

from collections.abc import Hashable
from pathlib import Path

from nlrobot import limits
from nlrobot.ir.conditions import Condition
from nlrobot.ir.definitions import Procedure
from nlrobot.ir.statements import Command, Rule
from nlrobot.language.rendering.actions import format_action
from nlrobot.language.rendering.conditions import format_condition
from nlrobot.language.rendering.errors import format_evaluation_error
from nlrobot.runtime.events import EvaluationFailed
from nlrobot.session.planning.requests import Request, SavedRule

_MAX_ENTRIES = 2 * (limits.MAX_RULES + limits.MAX_DEFINITIONS + limits.MAX_CONCURRENT_TASKS)


class SourceMap:
    def __init__(self) -> None:
        self._definitions: dict[Hashable, tuple[Path, int]] = {}  # locations of rules and procedures
        self._commands: dict[Hashable, tuple[Path, int]] = {}

    def add_requests(self, requests: tuple[Request, ...], location: tuple[Path, int] | None) -> None:
        """Record `location` as the source of `requests`. None means that they were typed."""
        for request in requests:
            request = request.rule if isinstance(request, SavedRule) else request
            if isinstance(request, Command | Rule | Procedure):
                locations = self._commands if isinstance(request, Command) else self._definitions
                key = request.action if isinstance(request, Command) else getattr(request, "name", request)
                locations.pop(key, None)
                locations |= {key: location} if location else {}
                if len(locations) > _MAX_ENTRIES:
                    del locations[next(iter(locations))]

    def format_error(self, event: EvaluationFailed) -> str:
        failed_node = event.node
        step_text = format_condition(failed_node) if isinstance(failed_node, Condition) else format_action(failed_node)
        step_text = step_text if len(step_text) <= 80 else f"{step_text[:77]}..."
        text = f'I stopped at "{step_text}"' + (f' in "{event.procedure_name}"' if event.procedure_name else "")
        text = f"{text}. {format_evaluation_error(event.error)}"
        location = self.get_location(event)
        return f"{location[0]}, line {location[1]}: {text}" if location else text

    def get_location(self, event: EvaluationFailed) -> tuple[Path, int] | None:
        location, row = self._definitions.get(event.procedure_name), event.error.row
        if not location:
            location = self._definitions.get(event.cause) or self._commands.get(event.cause)
            row *= not event.procedure_name
        return location and (location[0], location[1] + row)
