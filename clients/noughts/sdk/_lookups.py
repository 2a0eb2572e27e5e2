"""The commands that only ask and are answered."""

from abc import ABC, abstractmethod
from typing import Any, Literal

from noughts.protocol import commands, replies
from noughts.sdk._reading import read_reply


class Lookups(ABC):
    @abstractmethod
    async def request(self, command: commands.Command) -> dict[str, Any]: ...

    async def catalog(self) -> replies.Catalog:
        """The server's variants and engines, as they are now. Ask again after `CatalogChanged`."""
        return read_reply(replies.Catalog, await self.request(commands.Catalog()))

    async def transfer(self) -> replies.Transfer:
        """A one-time code with which another device can `connect` as you."""
        return read_reply(replies.Transfer, await self.request(commands.Transfer()))

    async def scoreboard(
        self, variant: str = "classic", engine: str | None = None, *, reset: bool = False
    ) -> replies.Scoreboard:
        """Your score against `engine`, or without one, on one screen."""
        command = commands.Scoreboard(variant=variant, engine=engine, reset=reset)
        return read_reply(replies.Scoreboard, await self.request(command))

    async def leaderboard(
        self, variant: str = "classic", kind: Literal["people", "ais"] = "people", *, page: int = 1
    ) -> replies.Leaderboard:
        """A page of the ranking of people, or of engines and bots."""
        command = commands.Leaderboard(variant=variant, kind=kind, page=page)
        return read_reply(replies.Leaderboard, await self.request(command))

    async def profile(self, player: str | None = None) -> replies.Profile:
        """A player's ratings; your own by default."""
        return read_reply(replies.Profile, await self.request(commands.Profile(player=player)))

    async def history(
        self, player: str | None = None, *, before: int | None = None
    ) -> replies.History:
        """Finished games, newest first. Pass a page's `next` as `before` for the following one."""
        command = commands.History(player=player, before=before)
        return read_reply(replies.History, await self.request(command))

    async def rating_history(self, player: str | None = None) -> replies.RatingHistory:
        """A player's rating after each recent rated game, oldest first; your own by default."""
        command = commands.RatingHistory(player=player)
        return read_reply(replies.RatingHistory, await self.request(command))

    async def analysis(self, game: str, *, verdicts: bool = True) -> replies.Analysis:
        """Every position of a finished game, with its value and a verdict on each move.

        That can take seconds. With `verdicts=False` the positions alone come at once.
        """
        command = commands.Analysis(game=game, verdicts=verdicts)
        return read_reply(replies.Analysis, await self.request(command))

    async def tournaments(self) -> replies.Tournaments:
        """The public tournaments, and those that you have organised or entered."""
        return read_reply(replies.Tournaments, await self.request(commands.Tournaments()))

    async def bots(self) -> replies.Bots:
        """The bots that are online and take challenges, with what each plays."""
        return read_reply(replies.Bots, await self.request(commands.Bots()))
