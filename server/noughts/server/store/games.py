"""Reading and writing games."""

from collections.abc import Callable
from typing import Literal

from noughts.protocol import Code, Refused
from noughts.server.game.model import Game
from noughts.server.store.batcher import Batcher, Done
from noughts.server.store.index_updates import MOST_CHALLENGES, MOST_TO_ONE
from noughts.server.store.reader import Reader
from noughts.server.store.records import Record
from noughts.server.store.script_args import Updates, Write

_OF_CHALLENGES: dict[str, tuple[Code, str]] = {
    "repeat": ("forbidden", "You have challenged {} already. Withdraw that challenge first."),
    "offline": ("forbidden", "{} is not online."),
    "challenges": (
        "rate_limited",
        f"You may send {MOST_CHALLENGES} challenges a minute that are not accepted. Wait a minute.",
    ),
    "pestering": (
        "rate_limited",
        f"{{}} has not accepted your last {MOST_TO_ONE} challenges. Wait a minute.",
    ),
    "swamped": ("rate_limited", "{} has too many challenges waiting. Try again in a moment."),
}


def write_of(old: Record | None, new: Record, updates: Updates) -> Write:
    game = new.game
    first, second = game.seats
    if game.challenge:  # The challenged player's nodes are told too.
        first, second = first or game.challenge.player, second or game.challenge.player
    return (
        game.id,
        old.data if old else False,
        new.data,
        first.id if first else False,
        second.id if second else False,
        # A finished game has an expiry, which only a write with updates keeps.
        updates if updates or game.end else False,
    )


def refusal_for(rejection: list[bytes], game: Game, max_games: int) -> Refused:
    """What to tell a client whose write of `game` met a rejection from `lua/games.lua`."""
    why, *player = (part.decode() for part in rejection)
    name = next((seat.name for seat in game.seats if seat and seat.id in player), "")
    if why == "older":
        return Refused("unavailable", "That can be done once all servers have been upgraded.")
    if game.challenge and game.challenge.player.id in player and why in _OF_CHALLENGES:
        code, text = _OF_CHALLENGES[why]
        return Refused(code, text.format(game.challenge.player.name), *player[1:])
    if why == "busy":
        return Refused("forbidden", f"{name} is already in another rated or tournament game.")
    if why == "contest":
        return Refused("forbidden", f"{name} is playing a tournament's game. Try again after it.")
    if why == "gone":
        return Refused("forbidden", f"{name} can no longer play on this site.")
    if why == "absent":
        return Refused("forbidden", f"{name} has left.")
    if why == "full":
        text = f"{name} has {max_games} unfinished games, which is the limit. End one first."
        return Refused("rate_limited", text)
    if why == "unmet":
        return Refused("stale", "What this change depended on is no longer so.")
    if why == "conflict":
        return Refused("unavailable", "This game is changing too quickly. Try again.")
    return Refused("unavailable", "The game could not be stored. The fault is logged.")


class GameStore:
    def __init__(self, batcher: Batcher, reader: Reader) -> None:
        self._batcher = batcher
        self._reader = reader

    def save(self, write: Write, done: Done) -> None:
        """`done` gets `True` once the write is applied, or a rejection from `lua/games.lua`."""
        self._batcher.save(write, done)

    def load(self, game: str, done: Callable[[Record | Refused], None]) -> None:
        def loaded(data: bytes | Refused | Literal[False]) -> None:
            if isinstance(data, Refused):
                done(data)
            elif data is False:
                self._reader.lost(game)
                done(Refused("not_found", "There is no such game. It may have expired."))
            else:
                text = "This game is stored in a form that this server cannot read."
                done(self._reader.game(game, data) or Refused("not_found", text))

        self._batcher.submit(("load", game), loaded)


class InviteStore:
    def __init__(self, batcher: Batcher) -> None:
        self._call = batcher.call

    async def game_of(self, invite: str) -> str | None:
        game: bytes | None = await self._call("invite", invite)
        return game.decode() if game else None
