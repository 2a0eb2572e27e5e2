"""What every variant must keep to. It runs in a worker."""

from noughts.plugins._running._variant_check._games import examine

__all__ = ["examine"]
