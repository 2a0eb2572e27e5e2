"""What the API reads. Whatever is private is answered as if it did not exist."""

import time
from collections.abc import AsyncIterator
from typing import NamedTuple, TypeVar

from pydantic import ValidationError

from noughts.protocol import Refused, commands
from noughts.protocol.events import Player
from noughts.server.api import responses
from noughts.server.api.game_files import PART, GameFiles, public_line
from noughts.server.codes import read_code, spell_out
from noughts.server.game.model import Game
from noughts.server.handlers.stats import StatsCommands
from noughts.server.live.tournaments import Tournaments, no_such_tournament
from noughts.server.names import NameRules
from noughts.server.net.messages import Response
from noughts.server.session import Message, Session
from noughts.server.store.accounts import AccountStore
from noughts.server.store.clock import RealmClock
from noughts.server.store.live_games import LiveGameStore
from noughts.server.store.stats import StatsStore
from noughts.server.tournament import files, views
from noughts.server.tournament.state import Tournament

_Command = TypeVar("_Command", bound=commands.Command)


class Asked(NamedTuple):
    name: str
    """The part of the path that names the thing, as it was typed."""
    options: dict[str, object]
    address: str


class _Nobody(Session):
    """A client with no player, for the handlers that the API shares with the WebSocket."""

    def send(self, message: Message) -> None:
        """It subscribes to nothing."""

    def close(self, code: int, reason: str) -> None:
        """It has no socket."""


class Resources:
    def __init__(
        self,
        games: LiveGameStore,
        stats: StatsStore,
        accounts: AccountStore,
        tournaments: Tournaments,
        handlers: StatsCommands,
        names: NameRules,
        clock: RealmClock,
    ) -> None:
        self._games = games
        self._stats = stats
        self._tournaments = tournaments
        self._handlers = handlers
        self._accounts = accounts
        self._names = names
        self._clock = clock
        self._files = GameFiles()

    async def game(self, asked: Asked) -> Response:
        for record, _ in await self._games.records([read_code(asked.name)]):
            if line := public_line(record.game):
                return responses.found(line)
        raise Refused(
            "not_found", "There is no such game. It may be private, not begun or expired."
        )

    async def player_games(self, asked: Asked) -> Response:
        player = await self._player(asked.name)
        name = f"{files.file_stem(player.name) or 'player'}-games.jsonl"
        return await self._files.download(name, self._history(player.id), asked.address)

    async def leaderboard(self, asked: Asked) -> Response:
        command = _checked(commands.Leaderboard, variant=asked.name, **asked.options)
        board = await self._handlers.leaderboard(_Nobody(), command)
        return responses.found(responses.line(board.model_dump()))

    async def tournament(self, asked: Asked) -> Response:
        number = _checked(commands.WatchTournament, tournament=asked.name, **asked.options).page
        tournament = await self._public(asked.name)
        page = views.page(tournament, number, spell_out(tournament.terms.invite))
        seconds = views.seconds_left(tournament, self._clock.now(), time.time())
        return responses.found(responses.line(page.model_dump() | {"seconds": seconds}))

    async def tournament_games(self, asked: Asked) -> Response:
        tournament = await self._public(asked.name)
        name = files.filename(tournament, "games.jsonl")
        return await self._files.download(name, self._played(tournament), asked.address)

    async def standings(self, asked: Asked) -> Response:
        tournament = await self._public(asked.name)
        name, text = files.filename(tournament, "standings.csv"), files.standings_csv(tournament)
        return responses.download(name, "text/csv; charset=utf-8", text.encode())

    async def _player(self, typed: str) -> Player:
        """By id or engine's name, or failing that by registered name."""
        try:
            return await self._player_with(typed)
        except Refused as refusal:
            if refusal.code != "not_found":
                raise
            if id := await self._accounts.account(await self._names.keys(typed)):
                return await self._player_with(id)
            raise

    async def _player_with(self, id: str) -> Player:
        command = _checked(commands.Profile, player=id)
        return (await self._handlers.profile(_Nobody(), command)).player

    async def _public(self, typed: str) -> Tournament:
        tournament = await self._tournaments.read_by_code(read_code(typed))
        if tournament.terms.private:
            raise no_such_tournament()
        return tournament

    async def _history(self, player: str) -> AsyncIterator[list[Game]]:
        before = None
        while True:
            games, before = await self._stats.history(player, False, before, PART)
            yield games
            if before is None:
                return

    async def _played(self, tournament: Tournament) -> AsyncIterator[list[Game]]:
        """Those that had ended when it was asked for, and have not expired."""
        for start in range(0, count := len(tournament.results), PART):
            results = tournament.results[start : min(count, start + PART)]
            found = await self._games.records([result.game for result in results if result.game])
            yield [record.game for record, _ in found]


def _checked(command: type[_Command], **fields: object) -> _Command:
    """The WebSocket's command, so that both have the same limits."""
    try:
        return command.model_validate(fields)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        raise Refused("bad_message", f"`{error['loc'][0]}`: {error['msg']}.") from None
