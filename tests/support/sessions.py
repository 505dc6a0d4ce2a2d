"""A scripted session for tests."""

from nlrobot import Session


class ScriptedSession(Session):
    """A `Session` with convenience methods for tests."""

    def do(self, *lines):
        """Submit `lines`, assert that each is accepted, and return the last reply, or None if no line is a string.

        A number in `lines` waits that many seconds; None waits until the session is idle.
        """
        reply = None
        for line in lines:
            if isinstance(line, str):
                reply = self.tell(line)
                assert reply.status in ("ok", "answer"), reply.text
            else:
                self.wait(line)
        return reply

    def __getitem__(self, key):
        return self.state()[key]

    @property
    def lexicon(self):
        return self.workspace.get_user_data().rulebook.lexicon

    @property
    def rulebook_state(self):
        """The rules and definitions, in a form that can be compared for equality."""
        table = self.workspace.get_user_data().rulebook.table
        return [(entry.rule, entry.paused, entry.priority) for entry in table], {*self.lexicon}

    def get_events(self, event_type):
        return [event for event in self.events if event["event"] == event_type]
