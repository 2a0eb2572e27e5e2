"""The SDK's own error."""

from noughts.protocol import NoughtsError


class ConnectionLost(NoughtsError):
    """The server cannot be reached, or the client is closed. A command may have taken effect."""
