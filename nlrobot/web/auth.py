"""Authentication: the teacher's token, the join code, and pupils' credentials."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Callable

from nlrobot import limits
from nlrobot.session.persistence.user_repository import UserRecord, UserRepository
from nlrobot.web.credentials import (
    find_user_by_secret,
    hash_secret,
    hash_token,
    normalise_text,
    validate_name,
    validate_secret,
)
from nlrobot.web.protocol.errors import ProtocolError
from nlrobot.web.rate_limit import TokenBucket

TEACHER = UserRecord("teacher", "Teacher")  # also the user in single-user mode
_CODE_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # excludes ambiguous characters
_MAX_TOKENS_PER_USER = 20
_REMOVED_MESSAGE = "The teacher has taken you out of this class."


class Authenticator:
    """The issuer and validator of tokens. Use it only on the event loop."""

    def __init__(self, user_store: UserRepository) -> None:
        self.teacher_token = secrets.token_urlsafe(24)
        self.join_code = "".join(secrets.choice(_CODE_ALPHABET) for _ in range(6))
        self._user_store = user_store
        user_store.upsert_user(TEACHER)
        self.users = user_store.load_users()
        self._user_ids_by_token_hash = user_store.load_recent_sign_ins()
        self._revocation_reasons: dict[str, str] = {}  # by user ID, for revocations by the teacher
        self._lock = asyncio.Lock()
        self._code_failure_buckets: dict[str, TokenBucket] = defaultdict(lambda: TokenBucket(5, 0.2))
        # The burst is large because a whole class may share one IP address.
        self._join_buckets: dict[str, TokenBucket] = defaultdict(lambda: TokenBucket(limits.MAX_JOIN_BURST, 0.2))
        self._secret_failure_buckets: dict[str, TokenBucket] = defaultdict(lambda: TokenBucket(5, 1 / 60))

    @property
    def pupils(self) -> list[UserRecord]:
        return [user for user in self.users.values() if user != TEACHER]

    def authenticate_token(self, token: str) -> UserRecord | None:
        if secrets.compare_digest(token.encode(errors="replace"), self.teacher_token.encode()):
            return TEACHER
        user = self.users.get(self._user_ids_by_token_hash.get(hash_token(token), ""))
        return None if not user or user.is_removed else user

    def make_revocation_check(self, token: str) -> Callable[[], str]:
        """Return a callable that gives the revocation reason for `token`, or "" while valid."""
        token_hash = hash_token(token)
        user_id = self._user_ids_by_token_hash.get(token_hash)

        def get_revocation_reason() -> str:
            is_valid = not user_id or token_hash in self._user_ids_by_token_hash
            return "" if is_valid else self._revocation_reasons.get(user_id or "", "You are signed out.")

        return get_revocation_reason

    def get_pupil(self, user_id: str) -> UserRecord:
        if (user := self.users.get(user_id)) in (None, TEACHER):
            raise ProtocolError(404, "There is no such pupil.")
        assert user
        return user

    async def join_class(self, code: str, name: str, secret: str, is_new: bool, client_address: str) -> str:
        """Verify `code`, authenticate or create the pupil `name`, and return a token."""
        self._code_failure_buckets[client_address].check_available("That is too many wrong codes.")
        self._join_buckets[client_address].check_available("Too many people have joined from this computer.")
        normalised_code = "".join(code.upper().replace("-", " ").split())
        if not secrets.compare_digest(normalised_code.encode(errors="replace"), self.join_code.encode()):
            self._code_failure_buckets[client_address].consume()
            raise ProtocolError(403, "That is not the join code. Ask the teacher for it.")
        name, secret = validate_name(name), validate_secret(secret)
        self._join_buckets[client_address].consume()
        async with self._lock:
            self.users = await asyncio.to_thread(self._user_store.load_users)
            user = await self._authenticate_pupil(name, secret, is_new)
            if user and is_new:
                raise ProtocolError(
                    409,
                    f'If you are the {name} who has been here, press "I have been here". '
                    "If not, choose another secret.",
                )
            if user and user.is_removed:
                raise ProtocolError(403, _REMOVED_MESSAGE)
            return await self.sign_in(user or await self._create_pupil(name, secret))

    async def sign_in(self, user: UserRecord) -> str:
        token = secrets.token_urlsafe(24)
        await asyncio.to_thread(self._user_store.sign_in, hash_token(token), user.id)
        self._user_ids_by_token_hash[hash_token(token)] = user.id
        self._revocation_reasons.pop(user.id, None)
        for token_hash in self._get_token_hashes(user)[:-_MAX_TOKENS_PER_USER]:
            await self._revoke_token(token_hash)
        return token

    async def sign_out(self, token: str) -> None:
        await self._revoke_token(hash_token(token))

    async def rename_pupil(self, user_id: str, name: str) -> UserRecord:
        async with self._lock:
            user, name = self.get_pupil(user_id), validate_name(name)
            is_same_name = normalise_text(name) == normalise_text(user.name)
            suffix = user.name_ordinal if is_same_name else self._get_next_suffix(name)
            return await self._save_user(user._replace(name=name, name_ordinal=suffix))

    async def reset_secret(self, user_id: str, secret: str) -> None:
        """Set the `secret` of `user_id`, and revoke all of that pupil's tokens."""
        secret, name = validate_secret(secret), normalise_text(self.get_pupil(user_id).name)
        same_name_users = [pupil for pupil in self.pupils if normalise_text(pupil.name) == name and pupil.id != user_id]
        if conflicting_user := await asyncio.to_thread(find_user_by_secret, secret, same_name_users):
            raise ProtocolError(409, f"That is the secret of {conflicting_user.label}. Choose another.")
        secret_hash = await asyncio.to_thread(hash_secret, secret)
        async with self._lock:
            user = await self._save_user(self.get_pupil(user_id)._replace(secret_hash=secret_hash))
            self._secret_failure_buckets.pop(normalise_text(user.name), None)
            await self._revoke_all_tokens(user, "The teacher has given you a new secret.")

    async def set_removed(self, user_id: str, removed: bool) -> None:
        async with self._lock:
            user = await self._save_user(self.get_pupil(user_id)._replace(is_removed=removed))
            if removed:
                await self._revoke_all_tokens(user, _REMOVED_MESSAGE)

    async def erase_pupil(self, user_id: str) -> None:
        async with self._lock:
            await asyncio.to_thread(self._user_store.delete_user, self.get_pupil(user_id).id)
            del self.users[user_id]

    def prune_rate_limits(self) -> None:
        for buckets in self._code_failure_buckets, self._join_buckets, self._secret_failure_buckets:
            for key in [key for key, bucket in buckets.items() if bucket.is_full]:
                del buckets[key]

    async def _authenticate_pupil(self, name: str, secret: str, is_new: bool) -> UserRecord | None:
        same_name_users = [
            pupil
            for pupil in self.pupils
            if normalise_text(name) in (normalise_text(pupil.name), normalise_text(pupil.label))
        ]
        if not same_name_users:
            if is_new:
                return None
            raise ProtocolError(404, f'Nobody here is called {name}. Check it, or press "I am new".')
        # Registration also tests the secret, so it counts towards the rate limit.
        key = normalise_text(same_name_users[0].name)
        self._secret_failure_buckets[key].check_available(
            "That is too many wrong secrets. The teacher can give you a new one."
        )
        if user := await asyncio.to_thread(find_user_by_secret, secret, same_name_users):
            return user
        self._secret_failure_buckets[key].consume()
        if is_new:
            return None
        raise ProtocolError(
            403,
            f"That is not {name}'s secret. Ask the teacher for your name, or for a new secret. "
            f'If you are another {name}, press "I am new".',
        )

    async def _create_pupil(self, name: str, secret: str) -> UserRecord:
        if len(self.users) > limits.MAX_USERS:
            raise ProtocolError(429, "This class is full. The teacher can erase old pupils.")
        secret_hash = await asyncio.to_thread(hash_secret, secret)
        return await self._save_user(
            UserRecord(secrets.token_urlsafe(9), name, self._get_next_suffix(name), secret_hash)
        )

    def _get_next_suffix(self, name: str) -> int:
        used_labels = {normalise_text(user.label) for user in self.users.values()}
        suffixes = range(1, len(used_labels) + 2)
        return next(n for n in suffixes if normalise_text(UserRecord("", name, n).label) not in used_labels)

    async def _save_user(self, user: UserRecord) -> UserRecord:
        await asyncio.to_thread(self._user_store.upsert_user, user)
        self.users[user.id] = user
        return user

    def _get_token_hashes(self, user: UserRecord) -> list[str]:
        return [token_hash for token_hash, user_id in self._user_ids_by_token_hash.items() if user_id == user.id]

    async def _revoke_all_tokens(self, user: UserRecord, reason: str) -> None:
        self._revocation_reasons[user.id] = reason
        for token_hash in self._get_token_hashes(user):
            await self._revoke_token(token_hash)

    async def _revoke_token(self, token_hash: str) -> None:
        self._user_ids_by_token_hash.pop(token_hash, None)
        await asyncio.to_thread(self._user_store.sign_out, token_hash)
