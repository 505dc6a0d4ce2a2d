"""Editor queries: completions, and detection of block headings and titles."""

from functools import partial

from nlrobot.language.block_headings import is_block_heading, is_title
from nlrobot.language.parser.completion import Completions, get_completions
from nlrobot.session.execution.state import SessionState
from nlrobot.session.scheduling.executor import Workers


class EditingService:
    def __init__(self, state: SessionState, workers: Workers) -> None:
        self._state, self._workers = state, workers

    def is_block_heading(self, line: str) -> bool:
        return is_block_heading(line, self._state.get_planning_state().context)

    def is_title(self, first_line: str) -> bool:
        return is_title([first_line], self._state.get_planning_state().context)

    def get_completions(self, text: str) -> Completions:
        context = self._state.get_planning_state().context
        return self._workers.run(partial(get_completions, text, context.lexicon, context.sentence_symbol), slow=True)
