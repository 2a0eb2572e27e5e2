"""Your own part in a tournament."""

from collections.abc import AsyncIterator
from typing import Any, Protocol

from noughts.protocol import Refused, commands, events
from noughts.sdk._game import Game
from noughts.sdk._live import Live


class Owner(Protocol):
    """What an entry needs from the `Client` that it belongs to."""

    @property
    def games(self) -> list[Game]: ...

    async def request(self, command: commands.Command) -> dict[str, Any]: ...

    async def join_tournament(self, tournament: str) -> "Entry": ...

    async def _catch_up(self, entry: "Entry") -> None: ...


class Entry(Live[events.Entrant]):
    """Kept up to date by its `Client`, across reconnections. `state` is an `entrant` event."""

    def __init__(self, client: Owner, state: events.Entrant) -> None:
        super().__init__(state)
        self._client = client
        self._key = state.tournament
        """Its invite, once that is known: a private tournament's id is only for its entrants."""
        self._wants_pause = False

    @property
    def id(self) -> str:
        """The tournament's id."""
        return self.state.tournament

    @property
    def over(self) -> bool:
        """Whether the tournament has ended, or you have left it or been removed."""
        return self._is_last(self.state)

    async def games(self, *, resume: bool = True) -> AsyncIterator[Game]:
        """Each of your games as it starts, beginning with one under way, until `over`.

        With `resume`, asking for the next game ends any pause that is not from `pause()`.
        """
        given = set[str]()

        def new_game() -> Game | None:
            own = (game for game in self._client.games if game.state.tournament == self.id)
            return next((game for game in own if game.id not in given), None)

        def must_resume() -> bool:
            return resume and self.state.standing.state == "paused" and not self._wants_pause

        while True:
            await self.until(lambda _: new_game() or self.over or must_resume())
            if game := new_game():
                given.add(game.id)
                yield game
            elif self.over:
                return
            else:
                await self._resume_unless_over()

    async def pause(self) -> None:
        """Finish your game, and get no more until `resume()`."""
        self._wants_pause = True
        await self._client.request(commands.PauseTournament(tournament=self._key))
        await self.until(lambda state: self.over or state.standing.state != "active")

    async def resume(self) -> None:
        """Go on after a pause, whether you asked for it or were absent."""
        await self._client.join_tournament(self._key)

    async def leave(self) -> None:
        """Withdraw. Your results stand, and a game that you are playing in it is resigned."""
        await self._client.request(commands.LeaveTournament(tournament=self._key))
        await self.finished()

    async def _resume_unless_over(self) -> None:
        try:
            await self.resume()
        except Refused:
            await self._client._catch_up(self)
            if not self.over:
                raise

    def _is_last(self, state: events.Entrant) -> bool:
        return state.status == "over" or state.standing.state in ("left", "removed")
