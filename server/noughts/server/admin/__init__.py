"""What `noughts admin` and `noughts export` do. It runs in the command's process, not a server's.

The modules here are all that those commands may use of the server.
"""

from noughts.server.store.direct import Direct
from noughts.server.store.orders import Outcome

__all__ = ["Direct", "Outcome"]
