"""What players have done: their ratings, scoreboards, ranks and finished games."""

from typing import NamedTuple

from noughts.protocol.events import Player
from noughts.server.game.model import ENGINE_PREFIX, Game
from noughts.server.game.ratings import Rating
from noughts.server.store.batcher import Batcher
from noughts.server.store.index_updates import scoreboard
from noughts.server.store.reader import Reader


class Profile(NamedTuple):
    player: Player | None
    """`None` for an engine, whose name is its plugin's, and for an id that is nobody's."""
    ratings: dict[str, Rating]
    """By variant."""
    leads: dict[str, int]
    """By variant, their rated games in the first seat less those in the second."""
    takes_challenges: bool
    variants: tuple[str, ...] | None
    """Those that a bot has said that it plays."""

    def rating(self, variant: str) -> Rating:
        return self.ratings.get(variant, Rating())


class StatsStore:
    def __init__(self, batcher: Batcher, reader: Reader) -> None:
        self._call = batcher.call
        self._reader = reader

    async def profiles(self, players: list[str]) -> list[Profile]:
        found = await self._call("players", players)
        return [self._profile(*each) for each in zip(players, found, strict=True)]

    async def scoreboard(
        self, player: str, variant: str, engine: str | None, reset: bool
    ) -> list[int]:
        """Wins, losses, draws, the unbeaten run and the best run."""
        return list(await self._call("scoreboard", player, scoreboard(variant, engine), reset))

    async def ranks(self, variant: str, board: str, start: int, size: int) -> tuple[int, list[str]]:
        """How many are on a leaderboard, and the players on one part of it."""
        total, players = await self._call("ranks", variant, board, start, size)
        return total, [player.decode() for player in players]

    async def history(
        self, player: str, private: bool, before: int | None, size: int
    ) -> tuple[list[Game], int | None]:
        """A page of finished games, and the `before` of the next page."""
        found, cursor = await self._call("history", player, private, before, size)
        return [record.game for record in self._reader.games(found)], int(cursor) or None

    def _profile(self, id: str, flat: list[bytes]) -> Profile:
        fields = dict(zip(map(bytes.decode, flat[::2]), flat[1::2], strict=True))
        is_gone = "erased" in fields or not ("name" in fields or id.startswith(ENGINE_PREFIX))
        if is_gone:
            fields = {}
        ratings, leads, player = {}, {}, None
        for name, value in fields.items():
            what, _, variant = name.partition(":")
            if what == "rating":
                ratings[variant] = self._reader.rating(id, variant, value)
            elif what == "lead" and value.removeprefix(b"-").isdigit():
                leads[variant] = int(value)
        if "name" in fields:
            text = {key: fields.get(key, b"").decode(errors="replace") for key in ("name", "kind")}
            player = Player.model_validate({"id": id, "registered": "password" in fields, **text})
        plays = (
            tuple(fields["plays"].decode(errors="replace").split()) if "plays" in fields else None
        )
        return Profile(player, ratings, leads, fields.get("challenges") != b"0", plays)
