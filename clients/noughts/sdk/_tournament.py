"""One tournament, as its organiser or a watcher holds it."""

from typing import Any, Literal, Protocol

from noughts.protocol import commands, events, replies
from noughts.sdk._entry import Entry
from noughts.sdk._live import Live
from noughts.sdk._reading import read_reply


class Owner(Protocol):
    """What a tournament needs from the `Client` that it belongs to."""

    async def request(self, command: commands.Command) -> dict[str, Any]: ...

    async def join_tournament(self, tournament: str) -> Entry: ...

    async def watch_tournament(self, tournament: str, *, page: int = 1) -> "Tournament": ...

    async def _unwatch_tournament(self, tournament: "Tournament") -> None: ...


class Tournament(Live[events.Tournament]):
    """Kept up to date by its `Client`, across reconnections. `state` is a `tournament` event."""

    def __init__(self, client: Owner, state: events.Tournament) -> None:
        super().__init__(state)
        self._client = client
        self.boards: events.TournamentBoards | None = None
        """The latest word on the games in progress."""

    @property
    def id(self) -> str:
        return self.state.tournament

    @property
    def invite(self) -> str:
        """The code with which others join. Its link is `/tournament/INVITE`."""
        return self.state.invite

    async def join(self) -> Entry:
        """Enter it yourself."""
        return await self._client.join_tournament(self.invite)

    async def start(self) -> None:
        """For its organiser."""
        await self._client.request(commands.StartTournament(tournament=self.invite))
        await self.until(lambda state: state.status != "waiting")

    async def end(self) -> None:
        """For its organiser: end it with the standings as they are."""
        await self._client.request(commands.EndTournament(tournament=self.invite))
        await self.finished()

    async def remove(self, player: str) -> None:
        """For its organiser: take out the entrant with this id, for good."""
        await self._client.request(commands.RemoveEntrant(tournament=self.invite, player=player))

    async def turn_to(self, page: int) -> None:
        """Have `state` follow another page of the standings."""
        await self._client.watch_tournament(self.invite, page=page)

    async def crosstable(self, page: int = 1) -> replies.Crosstable:
        """What the entrants on one page of the standings have scored against each other."""
        command = commands.Crosstable(tournament=self.invite, page=page)
        return read_reply(replies.Crosstable, await self._client.request(command))

    async def games(self, player: str | None = None, *, page: int = 1) -> replies.TournamentGames:
        """A page of everyone's results, or of one entrant's, newest first."""
        command = commands.TournamentGames(tournament=self.invite, player=player, page=page)
        return read_reply(replies.TournamentGames, await self._client.request(command))

    async def export(self, what: Literal["standings", "games"]) -> replies.Export:
        """The whole of the standings as CSV, or of the games as a game file. Save it as UTF-8."""
        texts: list[str] = []
        start: int | None = 0
        while start is not None:
            command = commands.ExportTournament(tournament=self.invite, what=what, start=start)
            part = read_reply(replies.Export, await self._client.request(command))
            texts.append(part.text)
            start = part.next
        return part.model_copy(update={"text": "".join(texts)})

    async def unwatch(self) -> None:
        """Stop the updates."""
        await self._client._unwatch_tournament(self)

    def _is_last(self, state: events.Tournament) -> bool:
        return state.status == "over"
