"""The error for an invalid world."""

from nlrobot.errors import UserFacingError


class WorldError(UserFacingError, ValueError):
    """An invalid world or world edit. The message gives the location and the reason."""
