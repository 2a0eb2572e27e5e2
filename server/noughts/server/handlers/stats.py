"""The commands that read what players have done: scoreboards, leaderboards, profiles, history."""

import asyncio

from noughts.protocol import Refused, commands, replies
from noughts.protocol.events import Player
from noughts.server.catalog import Catalog
from noughts.server.game import views
from noughts.server.game.model import ENGINE_PREFIX
from noughts.server.game.positions import Positions
from noughts.server.session import Session
from noughts.server.store.presence import PresenceStore
from noughts.server.store.stats import Profile, StatsStore

_PAGE = 20
_GRAPH_PAGES, _GRAPH_PAGE = 5, 100
"""A rating's history is read from this many games, in pages so that no move waits for all."""


class StatsCommands:
    def __init__(
        self, store: StatsStore, presence: PresenceStore, catalog: Catalog, positions: Positions
    ) -> None:
        self._store = store
        self._presence = presence
        self._catalog = catalog
        self._positions = positions

    async def scoreboard(
        self, session: Session, command: commands.Scoreboard
    ) -> replies.Scoreboard:
        variant = self._catalog.variant(command.variant)
        engine = command.engine and self._catalog.engine(command.engine, variant)
        score = await self._store.scoreboard(session.player.id, variant, engine, command.reset)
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
        profiles, online = await asyncio.gather(self._store.profiles(ids), self._online(ids))
        found = zip(ids, profiles, strict=True)
        standings = tuple(
            replies.Standing(
                rank=rank,
                player=self._player(id, profile),
                available=online[id] and profile.takes_challenges,
                **profile.rating(variant).public(variant).model_dump(),
            )
            for rank, (id, profile) in enumerate(found, start + 1)
        )
        pages = views.page_count(total, _PAGE)
        return replies.Leaderboard(
            page=command.page, pages=pages, total=total, standings=standings, variant=variant
        )

    async def profile(self, session: Session, command: commands.Profile) -> replies.Profile:
        player, profile = await self._find(session, command.player)
        if player.kind == "engine":
            variants = self._catalog.variants_of(player.id.removeprefix(ENGINE_PREFIX))
            profile = profile._replace(variants=variants)
        return shown_profile(player, profile, (await self._online([player.id]))[player.id])

    async def history(self, session: Session, command: commands.History) -> replies.History:
        player, _ = await self._find(session, command.player)
        own = player.id == session.player_id
        games, cursor = await self._store.history(player.id, own, command.before, _PAGE)
        summaries = tuple(views.summary(game, self._positions) for game in games)
        return replies.History(games=summaries, next=cursor)

    async def rating_history(
        self, session: Session, command: commands.RatingHistory
    ) -> replies.RatingHistory:
        player = (await self._find(session, command.player))[0]
        points: list[replies.RatingPoint] = []
        before, own = None, player.id == session.player_id
        for _ in range(_GRAPH_PAGES):
            games, before = await self._store.history(player.id, own, before, _GRAPH_PAGE)
            points += filter(None, (views.rating_point(game, player.id) for game in games))
            if before is None:
                break
        return replies.RatingHistory(points=tuple(reversed(points)))

    async def _find(self, session: Session, typed: str | None) -> tuple[Player, Profile]:
        id = session.player.id if typed is None else self._catalog.player_id(typed)
        [profile] = await self._store.profiles([id])
        is_engine = self._catalog.has_engine(id.removeprefix(ENGINE_PREFIX))
        if not (profile.player or profile.ratings or is_engine):
            raise Refused("not_found", "There is no such player.")
        return self._player(id, profile), profile

    async def _online(self, ids: list[str]) -> dict[str, bool]:
        """An engine is online while it is installed."""
        present, has_engine = await self._presence.present(ids), self._catalog.has_engine
        return {id: present[id] or has_engine(id.removeprefix(ENGINE_PREFIX)) for id in ids}

    def _player(self, id: str, profile: Profile) -> Player:
        if profile.player:
            return profile.player
        return views.shown_player(self._catalog.engine_seat(id.removeprefix(ENGINE_PREFIX)))


def shown_profile(player: Player, profile: Profile, online: bool) -> replies.Profile:
    ratings = [rating.public(variant) for variant, rating in profile.ratings.items()]
    ratings.sort(key=lambda rating: (-rating.wins - rating.losses - rating.draws, rating.variant))
    return replies.Profile(
        player=player,
        ratings=tuple(ratings),
        online=online,
        challenges=profile.takes_challenges,
        variants=profile.variants,
    )
