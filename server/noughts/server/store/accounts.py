"""Who a player is: their name, and the hashes of the secrets that sign them in."""

from noughts.protocol.events import Player
from noughts.server.store.batcher import Batcher


class AccountStore:
    def __init__(self, batcher: Batcher) -> None:
        self._call = batcher.call

    async def register(self, player: Player, token: str) -> None:
        await self._call("register", player.id, player.name, player.kind, token)

    async def identify(self, token: str, code: str | None) -> Player | None:
        """Whom a token stands for. With a transfer code, the token is given to its player."""
        if found := await self._call("identify", token, code):
            fields = zip(("id", "name", "kind"), map(bytes.decode, found), strict=True)
            return Player.model_validate(dict(fields))
        return None

    async def offer_transfer(self, player: str, code: str, lifetime_ms: int) -> None:
        await self._call("offer_transfer", player, code, lifetime_ms)

    async def rename(self, player: str, name: str) -> None:
        await self._call("rename", player, name)
