"""Replaces a player's name in every game and tournament that has it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import get_args

from msgspec import MsgspecError
from msgspec.structs import replace

from noughts.protocol import Refused
from noughts.server.game.change import Change
from noughts.server.game.model import Game, Seat
from noughts.server.game.moderation import named, renamed
from noughts.server.live.commit import Commits
from noughts.server.live.tournaments import Tournaments
from noughts.server.store.moderation import EndedList, ModerationStore
from noughts.server.store.tournaments import PART, TournamentStore
from noughts.server.tournament import entries

Rewrite = Callable[[Game, Seat], Game | None]
"""Returns the very same game if there is nothing to change, and `None` to delete it."""

_PASSES = 10


class OldNames:
    def __init__(
        self,
        store: ModerationStore,
        logs: TournamentStore,
        tournaments: Tournaments,
        commits: Commits,
    ) -> None:
        self._store = store
        self._logs = logs
        self._tournaments = tournaments
        self._commits = commits

    async def in_tournaments(self, who: Seat) -> int:
        """Returns how many were changed. Call it first: their next games take names from them."""
        ids = await self._store.tournaments_of(who.id)
        return sum([await self.rewrite_log(id, partial(_with_name, who)) for id in ids])

    async def in_games(self, who: Seat, rewrite: Rewrite) -> int:
        """Returns how many were changed.

        A game may end meanwhile, or pass the old name to its rematch. So the open games, and those
        that have ended since, are gone through until there is nothing to change.
        """
        cursors: dict[EndedList, int] = dict.fromkeys(get_args(EndedList), 0)
        changed: set[str] = set()
        for _ in range(_PASSES):
            before = len(changed)
            for game in await self._store.open_games(who.id):
                if renamed(game, who) is not game:
                    changed.add(game.id)
                    await self._commits.change_async(
                        game.id, lambda state, _: Change(renamed(state.game, who))
                    )
            for which, after in cursors.items():
                cursors[which] = await self._rewrite_ended(who, rewrite, which, after, changed)
            if len(changed) == before:
                break
        return len(changed)

    async def rewrite_log(self, id: str, rewrite: Callable[[entries.Entry], entries.Entry]) -> bool:
        """Returns whether anything was changed."""
        changes: dict[int, entries.Entry] = {}
        start = 0
        with suppress(MsgspecError):  # No server shows a log that cannot be read.
            while part := await self._logs.read(id, start):
                changes |= {
                    index: new
                    for index, entry in enumerate(part, start)
                    if (new := rewrite(entry)) != entry
                }
                start += len(part)
                if len(part) < PART:
                    break
        if changes:
            await self._store.rewrite_log(id, changes)
            self._tournaments.forget(id)
        try:  # Even with no change: the server that made it may have died before this.
            await self._logs.set_summary(await self._tournaments.read(id))
        except Refused as refusal:
            if refusal.code != "not_found":
                raise
        return bool(changes)

    async def _rewrite_ended(
        self, who: Seat, rewrite: Rewrite, which: EndedList, after: int, changed: set[str]
    ) -> int:
        """Returns the cursor past the last game."""
        while True:
            records, cursor = await self._store.ended_games(who.id, which, after)
            if cursor is None:
                return after
            rewritten = ((each, rewrite(each.game, who)) for each in records)
            changes = [(old, new) for old, new in rewritten if new is not old.game]
            changed.update(old.game.id for old, _ in changes)
            if await self._store.rewrite_games(changes):
                after = cursor


def _with_name(who: Seat, entry: entries.Entry) -> entries.Entry:
    match entry:
        case entries.Created():
            return replace(entry, organiser=named(entry.organiser, who))
        case entries.Joined():
            return replace(entry, player=named(entry.player, who))
        case entries.Renamed() if entry.player == who.id:
            return replace(entry, name=who.name, registered=who.registered)
    return entry
