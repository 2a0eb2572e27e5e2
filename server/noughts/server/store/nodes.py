"""The nodes of the realm."""

from collections.abc import Callable

from noughts.server.store.batcher import Batcher


class NodeStore:
    def __init__(self, batcher: Batcher) -> None:
        self._call = batcher.call

    def count(self, then: Callable[[int], None]) -> None:
        """`then` is not called if Redis gives no answer."""
        self._call("count_nodes", then=then)
