"""The commands that decline challenges, turn them off, and list the bots that take them."""

from noughts.protocol import commands, replies
from noughts.server.catalog import Catalog
from noughts.server.game import challenges
from noughts.server.game.notes import reason_from
from noughts.server.handlers.stats import shown_profile
from noughts.server.live.commit import Commits
from noughts.server.session import Session
from noughts.server.store.challenges import ChallengeStore
from noughts.server.store.stats import StatsStore

_MOST_BOTS = 100


class ChallengeCommands:
    def __init__(
        self, store: ChallengeStore, stats: StatsStore, commits: Commits, catalog: Catalog
    ) -> None:
        self._store = store
        self._stats = stats
        self._commits = commits
        self._catalog = catalog

    async def decline(self, session: Session, command: commands.Decline) -> None:
        player, reason = session.player.id, reason_from(session.player.kind, command.reason)
        await self._commits.change_async(
            command.game, lambda state, now: challenges.decline(state.game, player, reason, now)
        )

    async def set_challenges(self, session: Session, command: commands.SetChallenges) -> None:
        player, variants = session.player, None
        if command.variants is not None and player.kind == "bot":
            variants = list(dict.fromkeys(map(self._catalog.variant, command.variants)))
        await self._store.set(player.id, command.accept, variants)

    async def bots(self, session: Session, command: commands.Bots) -> replies.Bots:
        ids = await self._store.bots()
        profiles = await self._stats.profiles(ids[:_MOST_BOTS])
        shown = (shown_profile(each.player, each, True) for each in profiles if each.player)
        return replies.Bots(total=len(ids), bots=tuple(shown))
