"""Phrases on their way to the other nodes. Only their rate is stored."""

from msgspec.structs import astuple

from noughts.server.store.batcher import Batcher
from noughts.server.store.events import PhraseSaid


class PhraseStore:
    def __init__(self, batcher: Batcher) -> None:
        self._call = batcher.call

    async def post(self, said: PhraseSaid, most: int, window_ms: int) -> bool:
        """Returns False, and posts nothing, if the speaker has sent `most` in this window."""
        return bool(await self._call("say", astuple(said), most, window_ms))
