"""What `noughts admin` and `noughts export` do. It runs in the command's process, not a server's.

The modules that are named below are loaded only when a command asks for them.
"""

from noughts.server.store.direct import Direct
from noughts.server.store.orders import Outcome

__all__ = [
    "Direct",
    "Outcome",
    "actions",
    "backup",
    "export",
    "export_filters",
    "orders",
    "players",
    "realm",
    "restore",
]
