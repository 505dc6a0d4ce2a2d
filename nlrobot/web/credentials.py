"""Validation and hashing of names, secrets and tokens."""

import hashlib
import secrets
import unicodedata

from nlrobot import limits
from nlrobot.files import sanitize_text
from nlrobot.session.persistence.user_repository import UserRecord
from nlrobot.web.protocol.errors import ProtocolError


def normalise_text(text: str) -> str:
    """Normalise `text` for comparison, ignoring case and whitespace."""
    return "".join(unicodedata.normalize("NFKC", sanitize_text(text)).casefold().split()).replace("’", "'")


def validate_name(name: str) -> str:
    visible_name = "".join(char for char in sanitize_text(name) if unicodedata.category(char) != "Cf")
    if not any(map(str.isalnum, visible_name)):
        raise ProtocolError(422, "A name needs a letter in it.")
    return " ".join(visible_name.split())


def validate_secret(secret: str) -> str:
    if len(normalise_text(secret)) < (min_length := limits.SECRET_LENGTH_RANGE[0]):
        raise ProtocolError(422, f"A secret needs at least {min_length} letters or numbers.")
    return normalise_text(secret)


def find_user_by_secret(secret: str, users: list[UserRecord]) -> UserRecord | None:
    for user in users:
        if secrets.compare_digest(hash_secret(secret, user.secret_hash.partition(":")[0]), user.secret_hash):
            return user
    return None


def hash_secret(secret: str, salt: str = "") -> str:
    salt = salt or secrets.token_hex(8)
    return f"{salt}:{hashlib.scrypt(secret.encode(), salt=salt.encode(), n=2**14, r=8, p=1).hex()}"


def hash_token(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
