"""MENACE persistence. Every access uses the database, so open chats share learners."""

import json
import uuid
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future
from pathlib import Path
from random import Random

from nlrobot.files import FileError, write_atomically
from nlrobot.games.game import Board
from nlrobot.games.players.menace import Learner
from nlrobot.session.persistence.database import Database
from nlrobot.session.persistence.learner_codec import decode_learner, encode_learner

Episode = tuple[Sequence[Board], int, int]  # (boards, learner's seat, result) of one game


class LearnerRepository:
    """Stored learners. Unsaved episodes still apply and are retried on the next save."""

    def __init__(self, database: Database, executor: Executor, warn: Callable[[str], None]) -> None:
        self._database, self._executor, self._warn = database, executor, warn
        self._unsaved_episodes: list[tuple[str, Episode]] = []
        self._pending_save: Future[None] | None = None
        self.version = 0  # incremented when a change is requested

    def to_json(self) -> dict[str, str]:
        self.wait_for_save()
        with self._database.open_learners(writable=False) as stored_learners:
            return stored_learners

    def restore_learners(self, data: dict[str, str]) -> None:
        with self._database.open_learners(writable=True) as stored_learners:
            stored_learners |= {name: encode_learner(decode_learner(name, text)) for name, text in data.items()}

    def load_learner(self, name: str, seed: int = 0) -> Learner:
        """Return a copy of the learner `name`, seeded with `seed`."""
        self.wait_for_save()
        try:
            with self._database.open_learners(writable=False) as stored_learners:
                learner = self._build_learner(name, stored_learners)
            if import_error := self._database.import_errors.pop("menace.json", ""):
                self._warn(f"{import_error} I am leaving it as it is, and playing without it.")
        except FileError as error:
            self._warn(f"{error} I can't use what I learnt before.")
            learner = self._build_learner(name, {})
        learner.random = Random(seed)
        return learner

    def queue_training(self, name: str, *episodes: Episode) -> None:
        self._pending_save = self._executor.submit(self._save_episodes, [(name, episode) for episode in episodes])
        self.version += 1

    def train_learner(self, name: str, episodes: Sequence[Episode]) -> None:
        self.queue_training(name, *episodes)
        self.wait_for_save()

    def wait_for_save(self) -> None:
        if self._pending_save:
            self._pending_save.result()

    def reset_learners(self) -> Path | None:
        """Delete all learners; return the backup path, if any. Raises `FileError`."""
        self.wait_for_save()
        backup_path = None
        with self._database.open_learners(writable=True) as stored_learners:
            if stored_learners and self._database.path:
                backup_path = self._database.path.with_name(f"menace-forgotten-{uuid.uuid4().hex[:8]}.json")
                backup = {name: json.loads(text) for name, text in stored_learners.items()}
                # Written in version 1 format, so renaming it to menace.json restores it.
                write_atomically(backup_path, json.dumps({"format": 1, "learners": backup}).encode())
            stored_learners.clear()
        self._unsaved_episodes, self.version = [], self.version + 1
        return backup_path

    def _save_episodes(self, episodes: list[tuple[str, Episode]]) -> None:
        self._unsaved_episodes += episodes
        try:
            with self._database.open_learners(writable=True) as stored_learners:
                for name in {name for name, _ in self._unsaved_episodes}:
                    stored_learners[name] = encode_learner(self._build_learner(name, stored_learners))
            self._unsaved_episodes = []
        except FileError as error:
            self._warn(f"{error} What I learn now may not be kept.")

    def _build_learner(self, name: str, stored_learners: dict[str, str]) -> Learner:
        learner = decode_learner(name, stored_learners.get(name))
        for episode in (episode for learner_name, episode in self._unsaved_episodes if learner_name == name):
            learner.learn_episode(*episode)
        return learner
