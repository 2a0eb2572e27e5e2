"""The analyses of finished games."""

from msgspec import MsgspecError, Struct, msgpack

from noughts.rules import Move
from noughts.server.store.batcher import Batcher
from noughts.server.store.index_updates import LEASE_MS


class Judged(Struct, frozen=True, array_like=True):
    """One position, and the verdict on the move that led to it."""

    value: tuple[int | None, int] | None
    """The winner and the moves to go, if they are proved."""
    estimate: float | None
    verdict: str | None
    best: tuple[Move, ...]
    """The best moves that there were in place of that one."""


class Analysis(Struct, frozen=True, array_like=True):
    solved: bool
    steps: tuple[Judged, ...]
    losing_move: int | None
    """Counted from 1."""


class AnalysisStore:
    def __init__(self, batcher: Batcher) -> None:
        self._call = batcher.call

    async def claim(self, game: str) -> Analysis | bool:
        """The stored analysis, or else whether this node is to make it. Call again to renew."""
        found = await self._call("claim_analysis", game, LEASE_MS)
        try:
            return found if isinstance(found, bool) else msgpack.decode(found, type=Analysis)
        except (MsgspecError, ValueError):
            return True

    def save(self, game: str, analysis: Analysis) -> None:
        self._call("store_analysis", game, msgpack.encode(analysis))
