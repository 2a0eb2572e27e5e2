"""The SDK's own errors."""

from noughts.protocol import NoughtsError


class ConnectionLost(NoughtsError):
    """The server cannot be reached, or the client is closed. A command may have taken effect."""


class UnreadableReply(NoughtsError):
    """The answer to one call cannot be read. It may have taken effect. The client stays open."""
