"""The commands that read what players have done: scoreboards, leaderboards, profiles, history."""

from noughts.protocol import Refused, commands, replies
from noughts.protocol.events import Player
from noughts.server.catalog import Catalog
from noughts.server.codes import read_code, unlink
from noughts.server.games import effects, views
from noughts.server.games.game import ENGINE_PREFIX, unpack
from noughts.server.games.positions import Positions
from noughts.server.players.ratings import Rating
from noughts.server.session import Session
from noughts.server.store.store import Fields, Store

_PAGE = 20


def page_count(total: int, size: int) -> int:
    return max(1, -(-total // size))


class Records:
    def __init__(self, store: Store, catalog: Catalog, positions: Positions) -> None:
        self._store = store
        self._catalog = catalog
        self._positions = positions

    async def scoreboard(
        self, session: Session, command: commands.Scoreboard
    ) -> replies.Scoreboard:
        variant = self._catalog.variant(command.variant)
        engine = command.engine and self._catalog.engine(command.engine, variant)
        board = effects.scoreboard(variant, engine)
        score = await self._store.scoreboard(session.player.id, board, command.reset)
        wins, losses, draws, run, best = score
        return replies.Scoreboard(
            wins=wins, losses=losses, draws=draws, played=sum(score[:3]), run=run, best_run=best
        )

    async def leaderboard(
        self, session: Session, command: commands.Leaderboard
    ) -> replies.Leaderboard:
        variant = self._catalog.variant(command.variant)
        start = (command.page - 1) * _PAGE
        total, ids = await self._store.ranks(variant, command.kind, start, _PAGE)
        found = zip(ids, await self._store.players(ids), strict=True)
        standings = tuple(
            replies.Standing(
                rank=rank,
                player=self._player(player, fields),
                **Rating.read(fields, variant).public(variant).model_dump(),
            )
            for rank, (player, fields) in enumerate(found, start + 1)
        )
        pages = page_count(total, _PAGE)
        return replies.Leaderboard(page=command.page, pages=pages, total=total, standings=standings)

    async def profile(self, session: Session, command: commands.Profile) -> replies.Profile:
        player, fields = await self._find(session, command.player)
        variants = (name.removeprefix("rating:") for name in fields if name.startswith("rating:"))
        ratings = [Rating.read(fields, variant).public(variant) for variant in variants]
        ratings.sort(
            key=lambda rating: (-rating.wins - rating.losses - rating.draws, rating.variant)
        )
        return replies.Profile(player=player, ratings=tuple(ratings))

    async def history(self, session: Session, command: commands.History) -> replies.History:
        player, _ = await self._find(session, command.player)
        own = player.id == session.player.id
        records, cursor = await self._store.history(player.id, own, command.before, _PAGE)
        games = tuple(views.summary(unpack(record), self._positions) for record in records)
        return replies.History(games=games, next=cursor)

    async def _find(self, session: Session, typed: str | None) -> tuple[Player, Fields]:
        player = session.player.id if typed is None else unlink(typed)
        if not player.startswith(ENGINE_PREFIX):
            player = read_code(player)
        [fields] = await self._store.players([player])
        if not fields and not self._catalog.has_engine(player.removeprefix(ENGINE_PREFIX)):
            raise Refused("not_found", "There is no such player.")
        return self._player(player, fields), fields

    def _player(self, player: str, fields: Fields) -> Player:
        if "name" not in fields:
            seat = self._catalog.engine_seat(player.removeprefix(ENGINE_PREFIX))
            return Player(id=seat.id, name=seat.name, kind=seat.kind)
        name, kind = fields["name"].decode(), fields["kind"].decode()
        return Player.model_validate({"id": player, "name": name, "kind": kind})
