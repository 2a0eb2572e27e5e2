"""What each of an operator's orders does."""

import time
from functools import partial

from msgspec.structs import replace

from noughts.protocol import Refused
from noughts.server.game import moderation
from noughts.server.game.change import Change
from noughts.server.game.endings import call_off
from noughts.server.game.model import Seat
from noughts.server.game.starts import seat_for
from noughts.server.jobs.old_names import OldNames
from noughts.server.live.cache import State
from noughts.server.live.commit import Commits
from noughts.server.live.presence import Presence
from noughts.server.live.tournaments import Tournaments
from noughts.server.names import ERASED, NameRules, clean_name
from noughts.server.store import orders
from noughts.server.store.clock import RealmClock
from noughts.server.store.moderation import ModerationStore
from noughts.server.store.orders import Outcome
from noughts.server.store.ratings import place_on_leaderboard
from noughts.server.store.stats import Profile, StatsStore
from noughts.server.store.tournaments import TournamentStore
from noughts.server.tournament import entries
from noughts.server.tournament.terms import LONGEST_NAME

_LONGEST_REASON = 200


class Moderation:
    def __init__(
        self,
        store: ModerationStore,
        stats: StatsStore,
        logs: TournamentStore,
        tournaments: Tournaments,
        commits: Commits,
        presence: Presence,
        names: NameRules,
        clock: RealmClock,
    ) -> None:
        self._store = store
        self._stats = stats
        self._tournaments = tournaments
        self._commits = commits
        self._presence = presence
        self._names = names
        self._now = clock.now
        self._old_names = OldNames(store, logs, tournaments, commits)

    async def rename(self, order: orders.Rename) -> Outcome:
        """The banned words are for players: an operator may allow a real name that has one."""
        name, who = self._names.clean(order.name), (await self._find(order.player))[0]
        keys = await (self._names.keys_to_claim if who.registered else self._names.keys)(name)
        await self._store.rename(who.id, name, keys, order.locked)
        who = replace(who, name=name)
        self._presence.rename(who.id, name, who.registered)
        tournaments = await self._old_names.in_tournaments(who)
        return Outcome(await self._old_names.in_games(who, moderation.renamed), tournaments)

    async def ban(self, order: orders.Ban) -> Outcome:
        reason = order.reason and clean_name(order.reason, _LONGEST_REASON, "A reason")
        await self._store.ban(order.player, reason)
        return await self._withdraw(order.player, "removed")

    async def unban(self, order: orders.Unban) -> Outcome:
        who, profile = await self._find(order.player)
        ranks = [(key, *place_on_leaderboard(each, who)) for key, each in profile.ratings.items()]
        await self._store.unban(who.id, ranks)
        return Outcome()

    async def erase(self, order: orders.Erase) -> Outcome:
        """They leave their tournaments, and are not removed, so that the standings stay whole."""
        who = Seat(order.player, ERASED, "human")
        await self._store.begin_erasing(who.id)
        await self._withdraw(who.id, "left")
        tournaments = await self._old_names.in_tournaments(who)
        games = await self._old_names.in_games(who, moderation.without)
        await self._store.finish_erasing(who.id)
        return Outcome(games, tournaments)

    async def reset_password(self, order: orders.ResetPassword) -> Outcome:
        await self._store.reset_password(order.player, order.hashed)
        return Outcome()

    async def end_game(self, order: orders.EndGame) -> Outcome:
        was_over = (await self._commits.load(order.game)).game.end is not None
        await self._commits.change_async(order.game, lambda state, now: call_off(state.game, now))
        return Outcome(games=int(not was_over))

    async def end_tournament(self, order: orders.EndTournament) -> Outcome:
        name = order.name and clean_name(order.name, LONGEST_NAME)
        tournament = await self._tournaments.read_by_code(order.tournament)
        id = tournament.terms.id
        if is_running := tournament.end is None:
            await self._tournaments.append(tournament, [self._ending()])
        if name:
            await self._old_names.rewrite_log(
                id, lambda e: replace(e, name=name) if isinstance(e, entries.Created) else e
            )
        return Outcome(tournaments=int(is_running))

    async def _withdraw(self, player: str, state: entries.Stop) -> Outcome:
        """Games first: one that a removal ends is unrated, and would cost its opponent a win."""
        games = await self._store.open_games(player)
        for game in games:
            await self._commits.change_async(game.id, partial(_forfeit, player))
        ids = await self._store.tournaments_of(player, only_unfinished=True)
        return Outcome(len(games), sum([await self._leave(id, player, state) for id in ids]))

    async def _leave(self, id: str, player: str, state: entries.Stop) -> bool:
        try:
            tournament = await self._tournaments.read(id)
        except Refused as refusal:
            if refusal.code != "not_found":
                raise
            return False
        terms, entrant = tournament.terms, tournament.entrants.get(player)
        added: list[entries.Entry] = []
        if entrant and entrant.state not in (state, "removed"):
            added.append(entries.Stopped(self._now(), player, state))
        if terms.organiser.id == player and tournament.status == "waiting" and not terms.starts:
            added.append(self._ending())  # Nobody else could start it.
        if added:
            await self._tournaments.append(tournament, added)
        return bool(added)

    def _ending(self) -> entries.Ended:
        return entries.Ended(self._now(), "organiser", int(time.time()))

    async def _find(self, player: str) -> tuple[Seat, Profile]:
        [profile] = await self._stats.profiles([player])
        if profile.player is None:
            raise Refused("not_found", "There is no such player.")
        return seat_for(profile.player), profile


def _forfeit(player: str, state: State, now: int) -> Change:
    return moderation.forfeit(state.game, player, now)
