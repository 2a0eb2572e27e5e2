"""Tournaments' logs, their lists, and the leases on their steps."""

import logging
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import MsgspecError, msgpack
from pydantic import ValidationError

from noughts.protocol import Refused, events, replies
from noughts.server.game.clocks import ms
from noughts.server.game.model import Game
from noughts.server.quotas import address_hash
from noughts.server.settings import Settings
from noughts.server.store.batcher import Batcher
from noughts.server.store.index_updates import LEASE_MS
from noughts.server.store.reader import Reader
from noughts.server.store.records import pack_entry
from noughts.server.store.script_args import Effects, NewTournament
from noughts.server.tournament import entries, views
from noughts.server.tournament.state import Tournament

log = logging.getLogger("noughts.store")

PART = 2000
"""The most entries that one read returns."""

_MOST_LISTED = 100
_DAY_MS = 86_400_000
_decode_entry = msgpack.Decoder(entries.Entry).decode


class Lease(NamedTuple):
    tournament: str
    number: int


class TournamentStore:
    def __init__(self, batcher: Batcher, reader: Reader, settings: Settings) -> None:
        self._call = batcher.call
        self._reader = reader
        self._settings = settings
        self._keep = ms(settings.finished_expiry)
        # A tournament may wait a month for its start, and then for its entrants and its end.
        self._keep_lists = self._keep + 30 * _DAY_MS + 2 * ms(settings.idle_expiry)

    async def create(
        self, tournament: Tournament, joined: list[entries.Joined], address: str
    ) -> None:
        """`joined` are the entries that have been applied to it. `address` is its organiser's."""
        terms, settings = tournament.terms, self._settings
        hashed = address_hash(address)
        limits = [
            ("player", terms.organiser.id, settings.max_tournaments),
            ("address", hashed, settings.max_tournaments_per_address),
        ]
        new: NewTournament = {
            "invite": terms.invite,
            "organiser": terms.organiser.id,
            "address": hashed,
            "public": not terms.private,
            "summary": _pack_summary(tournament),
            "keep": self._keep_lists,
            "most": settings.max_tournaments_in_all,
            "limits": [] if settings.no_rate_limits else limits,
        }
        packed = [pack_entry(terms), *map(pack_entry, joined)]
        result = await self._call("create_tournament", terms.id, packed, new)
        if result is not True:
            raise self._refusal(result.decode())

    def entering_from(self, id: str, player: str, address: str) -> None:
        """Their games in it count against that address."""
        self._call("entering_from", id, player, address_hash(address))

    async def append(
        self, tournament: Tournament, added: Sequence[entries.Entry], lease: Lease | None = None
    ) -> None:
        """Nothing is appended if the tournament is over, or if `lease` is no longer the latest."""
        effects: Effects = {"lease": lease.number} if lease else {}
        for entry in added:
            effects |= self._effects(tournament, entry, is_step=lease is not None)
        packed = [pack_entry(entry) for entry in added]
        result = await self._call("append", tournament.terms.id, packed, effects)
        if result in (b"entered", b"gone"):
            raise self._refusal(result.decode())

    async def read(self, id: str, start: int) -> list[entries.Entry]:
        """Raises `MsgspecError` for an entry that is damaged, or from a later release."""
        return [_decode_entry(data) for data in await self._call("read_log", id, start, PART)]

    async def set_summary(self, tournament: Tournament) -> None:
        id = tournament.terms.id
        await self._call("set_summary", id, tournament.length, _pack_summary(tournament))

    async def id_of(self, invite: str) -> str | None:
        id: bytes | None = await self._call("tournament_invite", invite)
        return id.decode() if id else None

    async def lists(self, player: str) -> replies.Tournaments:
        open, finished, own = map(_summaries, await self._call("tournaments", player, _MOST_LISTED))
        return replies.Tournaments(open=open, finished=finished, own=own)

    async def take_steps(self) -> tuple[list[Lease], int | None]:
        """The tournaments that are due for a step, and when the next one is."""
        taken, soonest = await self._call("take_steps", LEASE_MS)
        return [Lease(id.decode(), number) for id, number in taken], soonest or None

    async def end_step(self, lease: Lease, due: int) -> None:
        await self._call("end_step", *lease, due)

    async def drop_if_gone(self, id: str) -> None:
        await self._call("drop_tournament", id)

    async def whereabouts(self, players: list[str]) -> dict[str, list[Game] | None]:
        """Each player's unfinished games, or `None` if they are not connected."""
        found: list[Any] = await self._call("whereabouts", players)
        return {
            player: None if games is False else [each.game for each in self._reader.games(games)]
            for player, games in zip(players, found, strict=True)
        }

    async def lost_games(self, games: list[str]) -> list[str]:
        return [game.decode() for game in await self._call("lost_games", games)]

    def _effects(self, tournament: Tournament, entry: entries.Entry, is_step: bool) -> Effects:
        terms = tournament.terms
        match entry:
            case entries.Joined() if not is_step:
                return {"enters": (entry.player.id, self._settings.max_entered, self._keep_lists)}
            case entries.Stopped(state="paused") if not is_step:
                return {"stops": entry.player}
            case entries.Stopped() if not is_step:
                return {"stops": entry.player, "leaves": entry.player}
            case entries.Ended():
                # It is made again once the entry is read back, in case a result got in before it.
                summary = msgpack.encode(views.final_summary(tournament, entry.ended).model_dump())
                was_played = bool(tournament.results)
                keep = self._keep if was_played else min(self._keep, _DAY_MS)
                return {"closes": (summary, terms.invite, keep, was_played and not terms.private)}
        return {}

    def _refusal(self, why: str) -> Refused:
        settings = self._settings
        if why == "older":
            return Refused("unavailable", "Tournaments begin once all servers have been upgraded.")
        if why == "gone":
            return Refused("forbidden", "You can no longer play on this site.")
        if why == "invite":
            return Refused("unavailable", "The tournament could not be stored. Try again.")
        text = {
            "site": f"This site has {settings.max_tournaments_in_all}",
            "player": f"You organise {settings.max_tournaments}",
            "address": f"Your address has made {settings.max_tournaments_per_address}",
            "entered": f"You have entered {settings.max_entered}",
        }[why]
        advice = {"player": "End one first.", "entered": "Leave one first."}.get(why, "Try later.")
        return Refused(
            "rate_limited", f"{text} unfinished tournaments, which is the limit. {advice}"
        )


def _pack_summary(tournament: Tournament) -> bytes:
    return msgpack.encode(views.summary(tournament).model_dump())


def _summaries(found: list[bytes]) -> tuple[events.TournamentSummary, ...]:
    summaries = []
    for data in found:
        try:
            summaries.append(events.TournamentSummary.model_validate(msgpack.decode(data)))
        except (MsgspecError, ValidationError):
            log.warning("A tournament's summary cannot be read, and is left out of a list")
    return tuple(summaries)
