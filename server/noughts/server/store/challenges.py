"""Who takes challenges."""

from noughts.server.store.batcher import Batcher


class ChallengeStore:
    def __init__(self, batcher: Batcher) -> None:
        self._call = batcher.call

    async def set(self, player: str, accept: bool, variants: list[str] | None) -> None:
        """Without `variants`, those that were named before stay."""
        await self._call(
            "set_challenges", player, accept, variants is not None and " ".join(variants)
        )

    async def bots(self) -> list[str]:
        """Those that are online and take challenges."""
        return [bot.decode() for bot in await self._call("bots")]
