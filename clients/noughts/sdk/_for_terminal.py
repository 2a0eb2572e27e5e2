"""What the terminal client needs in order to tell one site from another. It is not public."""

from noughts.sdk._dialing import locate

__all__ = ["locate"]
