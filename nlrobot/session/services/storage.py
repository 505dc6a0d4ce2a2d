"""Snapshots a session as versioned parts, and restores a new session from them."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from nlrobot.errors import Diagnostic, UserFacingError
from nlrobot.files import FileError
from nlrobot.ir.statements import Restore
from nlrobot.language.errors import RejectionError
from nlrobot.session.codecs import match_codec, rulebook_codec, workspace_codec
from nlrobot.session.codecs.workspace_codec import PortableUserData
from nlrobot.session.dispatch.request_dispatcher import RequestDispatcher
from nlrobot.session.events import Event
from nlrobot.session.execution.effect_executor import EffectExecutor
from nlrobot.session.execution.state import SessionState
from nlrobot.session.input.dialogue_state import DialogueState
from nlrobot.session.persistence.parts import ChangeTracker, Part, PartStore, Payloads, save_changes
from nlrobot.session.persistence.terminal_repositories import LAST_RULES
from nlrobot.session.planning.effects import ClearUndoHistory, ResetUser, RestoreInk, SetImages, SetRecording
from nlrobot.session.planning.handlers.help import format_resume_message
from nlrobot.session.planning.requests import RestoreGames, SetChallengeProgress
from nlrobot.session.recording.table import Recording
from nlrobot.session.rulebook import serialization
from nlrobot.session.rulebook.rules import Rulebook
from nlrobot.session.services.workspace import WorkspaceService
from nlrobot.session.settings import SessionSettings

_CHAT_OWNER = "terminal"


class StorageService:
    def __init__(
        self,
        state: SessionState,
        settings: SessionSettings,
        executor: EffectExecutor,
        requests: RequestDispatcher,
        dialogue_state: DialogueState,
        workspace: WorkspaceService,
        chat_store: PartStore,
    ) -> None:
        self.database, self.tracker = settings.database, ChangeTracker()
        self._state, self._workers, self._executor, self._requests = state, settings.workers, executor, requests
        self._dialogue_state, self._workspace = dialogue_state, workspace
        self._unsupported_rules = ""  # saved rules and definitions that this robot can't run
        self._chat_store, self._is_chat = chat_store, False

    def load_saved_rulebook(self) -> None:
        """Load the saved definitions, prompt to restore the last chat's rules, and save after each reply."""
        try:
            payloads = self._chat_store.load_parts(_CHAT_OWNER)
        except FileError as error:
            self._state.warn_once(f"{error} I am starting with no taught words.")
            payloads = {LAST_RULES: "[]"}
        for message in self.restore_parts(payloads).values():
            self._state.warn_once(message)
        self._is_chat = True
        self._state.events.listeners.append(self._save_after_reply)

    def save_rulebook(self) -> None:
        """Save the rulebook's changes, if `load_saved_rulebook` has been called."""
        if self._is_chat:
            parts = rulebook_codec.split_rulebook(self._workspace.get_user_data().rulebook, self.tracker)
            try:
                save_changes(self._chat_store, {_CHAT_OWNER: self.tracker.collect_changes(parts)})
            except FileError as error:
                self._state.warn_once(f"{error} I'll keep trying to save my words and rules for next time.")

    def _save_after_reply(self, event: Event) -> None:
        if event["event"] == "reply" and not self._state.is_closed:
            self._state.save_executor.submit(self.save_rulebook)

    def get_parts(self, user_data: PortableUserData) -> dict[str, Part]:
        """Return the parts to store: `user_data`, which may be from another robot, and this session's world."""
        state = self._state
        with state.lock:
            return workspace_codec.split_workspace(user_data, state.worlds, state.robot.get_scene()) | {
                "set aside": Part.from_value(self._unsupported_rules),
                "course": Part.from_value(state.challenge_progress),
            }

    def restore_parts(self, payloads: Payloads) -> dict[str, str]:
        """Restore `payloads`, mark them as saved, and return an error message for each part that failed."""
        apply_effects, errors = self._executor.apply_host_effects, dict[str, str]()
        restorers: dict[str, Callable[[Any], None]] = {
            LAST_RULES: lambda _: self._restore_chat(payloads),
            "course": lambda data: apply_effects(SetChallengeProgress(data)),
            "world": partial(self._restore_world, pose_json=payloads.get("pose", "null")),
            "ink": lambda data: apply_effects(
                RestoreInk(workspace_codec.decode_ink(data, self._state.robot.get_scene()))
            ),
            "rules": self._restore_rules,
            "set aside": self._retry_unsupported_rules,
            "menace": self._state.own_learners.restore_learners,
            "games": lambda data: self._workspace.restore_games(RestoreGames(*match_codec.decode_games(data))),
            "recording": lambda data: apply_effects(SetRecording(Recording.from_json(data))),
        }
        restorers |= {name: self._restore_picture for name in payloads if name.startswith("picture ")}
        for name in (name for name in restorers if name in payloads):
            try:
                restorers[name](json.loads(payloads[name]))
            except (UserFacingError, *workspace_codec.DECODE_ERRORS) as error:
                errors[name] = error.text if isinstance(error, RejectionError) else str(error)
        if payloads:
            self._state.log.replay.add_comment("This starts where you came back, but with no ink, recording or MENACE.")
        apply_effects(ClearUndoHistory())
        has_moved_rules = payloads.get("set aside", '""') != '""' or "rules" in errors  # to or from "set aside"
        saved_names = payloads.keys() - ({"set aside", "rules"} if has_moved_rules else {"set aside"})
        parts = self.get_parts(self._workspace.get_user_data())
        self.tracker.mark_saved({name: part for name, part in parts.items() if name in saved_names})
        return errors

    def _restore_chat(self, payloads: Payloads) -> None:
        """Restore the definitions in `payloads`, and offer to restore its rules."""
        rulebook, last_rules, warnings = rulebook_codec.decode_rulebook(payloads)
        self.tracker.mark_saved(rulebook_codec.split_rulebook(rulebook, self.tracker))
        with self._state.lock:
            self._executor.apply_host_effects(ResetUser(rulebook))
            for warning in warnings:
                self._state.warn_once(warning)
            if text := format_resume_message(rulebook.lexicon, last_rules):
                self._state.events.add("report", text=text)
            self._dialogue_state.previous_rules = "\n".join(last_rules)
            self._dialogue_state.pending_prompt = Restore() if last_rules else None

    def _restore_world(self, data: dict[str, Any], pose_json: str) -> None:
        pose_data = json.loads(pose_json)
        request = self._workers.run(partial(workspace_codec.decode_worlds, data, pose_data), slow=True)
        with self._state.lock:
            self._requests.submit(request)
            self._state.log.replay.add_directive("world", lambda: data | {"pose": pose_data})

    def _restore_picture(self, data: list[Any]) -> None:
        number, png = workspace_codec.decode_picture(data)
        self._executor.apply_host_effects(SetImages(self._state.image_store.images | {number: png}))

    def _restore_rules(self, text: str) -> None:
        if errors := self._add_supported_rules(serialization.upgrade_script(text)):
            raise RejectionError(
                f"Line {errors[0].line}: {errors[0].message} "
                "I'll try what I couldn't use again, each time that you come back."
            )

    def _retry_unsupported_rules(self, text: str) -> None:
        lexicon = self._workspace.get_user_data().rulebook.lexicon
        if text:
            self._add_supported_rules(f"{serialization.HEADER}\n{text}")
        if not {*lexicon} <= {*self._workspace.get_user_data().rulebook.lexicon}:  # a newer definition takes precedence
            self._workspace.add_rules(serialization.serialise_rulebook(Rulebook(lexicon=lexicon)))

    def _add_supported_rules(self, text: str) -> tuple[Diagnostic, ...]:
        script = self._workspace.parse_rules(text)
        if errors := script.errors:
            unsupported_text, supported_text = serialization.partition_lines(text, {error.line for error in errors})
            script = self._workspace.parse_rules(supported_text)
            self._unsupported_rules += unsupported_text
        self._workspace.replace_rulebook(script.rulebook, may_move=False)
        return errors
