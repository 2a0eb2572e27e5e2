"""What each client address has used, over all nodes. An address is known by its hash."""

from collections.abc import Mapping

from noughts.server.quotas import MINUTE
from noughts.server.store.batcher import Batcher


class QuotaStore:
    def __init__(self, batcher: Batcher) -> None:
        self._call = batcher.call

    async def charge(self, charges: list[tuple[str, str, int, int]]) -> list[tuple[int, float]]:
        """Each is a rate, an address, a count and a limit. Returns totals and the seconds left."""
        totals = await self._call("charge", charges, MINUTE * 1000)
        return [(total, left / 1000) for total, left in totals]

    def tell_crowds(self, process: str, counts: Mapping[str, int]) -> None:
        self._call("crowds", process, " ".join(f"{key}={count}" for key, count in counts.items()))


def read_crowds(text: str) -> dict[str, int]:
    return {key: int(count) for key, count in (pair.split("=") for pair in text.split())}
