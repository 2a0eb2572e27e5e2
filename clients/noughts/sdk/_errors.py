"""The SDK's own errors."""

from noughts.protocol import NoughtsError, Refused


class ConnectionLost(NoughtsError):
    """The server cannot be reached, or the client is closed. A command may have taken effect."""


class SignedOut(Refused):
    """The server no longer takes this player's token, and the client has closed for good.

    `cause` is `"revoked"`, `"banned"` or `"deleted"`. A token works again when its ban is lifted.
    """

    def __init__(self, cause: str, message: str) -> None:
        super().__init__("forbidden" if cause == "banned" else "bad_token", message)
        self.cause = cause
        self.args = cause, message  # For copying and pickling.


class UnreadableReply(NoughtsError):
    """The answer to one call cannot be read. It may have taken effect. The client stays open."""
