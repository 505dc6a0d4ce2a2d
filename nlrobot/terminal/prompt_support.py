"""Persistent input history and tab completion."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import History

from nlrobot import limits
from nlrobot.files import FileError, sanitize_text
from nlrobot.session import Session
from nlrobot.session.persistence.database import Database


class SavedHistory(History):
    """Input history backed by `store`. Storage errors are ignored."""

    def __init__(self, store: Database) -> None:
        super().__init__()
        self._store = store
        self._writer = ThreadPoolExecutor(1)

    def load_history_strings(self) -> Iterable[str]:
        try:
            return map(sanitize_text, self._store.load_history())
        except FileError:
            return []

    def store_string(self, string: str) -> None:
        if len(string) <= limits.MAX_LINE_LENGTH:
            lines = list(filter(None, sanitize_text(string).split("\n")))
            # Write on another thread, so that slow disk I/O cannot delay a "stop".
            self._writer.submit(self._store.append_history, lines)


class GrammarCompleter(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        completions = self._session.editing.get_completions(document.text_before_cursor)
        for word in completions.words:
            yield Completion(f"{word} ", -completions.replaces, display=word)
