"""Which games an export holds."""

from math import inf
from typing import NamedTuple

from msgspec import MsgspecError, msgpack

from noughts.plugins import Registry
from noughts.plugins._for_server import loose
from noughts.server.admin.players import Ambiguous, identify
from noughts.server.codes import read_code, unlink
from noughts.server.errors import AdminError
from noughts.server.game.model import ENGINE_PREFIX, Game
from noughts.server.store.direct import Direct
from noughts.server.tournament.entries import Created


class Filters(NamedTuple):
    """Names are as they were typed. A game passes if `since <= started < until`."""

    player: str | None = None
    variant: str | None = None
    tournament: str | None = None
    since: float = -inf
    until: float = inf
    rated: bool | None = None


class Selection:
    def __init__(self, filters: Filters) -> None:
        """The player and the tournament of `filters` are ids."""
        self._filters = filters
        self._variants: dict[str, bool] = {}
        """Those of the finished public games, each with whether it is wanted."""

    def has(self, game: Game) -> bool:
        if game.private or game.end is None or game.end.reason == "aborted":
            return False
        player, variant, tournament, since, until, rated = self._filters
        if game.variant not in self._variants:
            self._variants[game.variant] = variant is None or loose(variant) == loose(game.variant)
        return (
            self._variants[game.variant]
            and since <= game.started < until
            and tournament in (None, game.tournament)
            and rated in (None, game.traits.rated)
            and (player is None or any(seat and seat.id == player for seat in game.seats))
        )

    def advice(self) -> str | None:
        """Once all games have been seen. A variant's games may outlast its plugin."""
        if not self._variants or any(self._variants.values()):
            return None
        names = ", ".join(sorted(self._variants))
        return f"No game is of the variant {self._filters.variant!r}. There are games of {names}."


async def select(realm: Direct, filters: Filters) -> Selection:
    if filters.player is not None:
        filters = filters._replace(player=await _player_id(realm, filters.player))
    if filters.tournament is not None:
        filters = filters._replace(tournament=await _tournament_id(realm, filters.tournament))
    return Selection(filters)


async def _player_id(realm: Direct, typed: str) -> str:
    """An engine's plain name will do, unless a player has it too."""
    code = unlink(typed)
    engine = ENGINE_PREFIX + code.removeprefix(ENGINE_PREFIX)
    if code == engine:
        return engine
    try:
        return (await identify(realm, typed, accounts_first=True)).id
    except Ambiguous:
        raise
    except AdminError:
        if code in Registry.load().engines:
            return engine
        raise


async def _tournament_id(realm: Direct, typed: str) -> str:
    _, entry = await realm.run("export", "tournament", read_code(typed))
    if not entry:
        raise AdminError(f"There is no tournament {typed!r}. Give its id, its code or its link.")
    try:
        terms = msgpack.decode(entry, type=Created)
    except (MsgspecError, ValueError):
        raise AdminError(f"The tournament {typed!r} cannot be read.") from None
    if terms.private:
        raise AdminError("That tournament is private. Its games can be had from its own page.")
    return terms.id
