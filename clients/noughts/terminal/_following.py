"""Finding the game or the tournament that a link or a code stands for."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from noughts.protocol import Refused
from noughts.sdk import Client, Game
from noughts.terminal._address import Link

_TOURNAMENT_INVITE_LENGTH = 8
"""A game's invite has 12 characters, and an id of either has 10."""
_ID_LENGTH = 10


class Reached(NamedTuple):
    """A tournament. `refusal` says why it could not be joined."""

    tournament: str
    invite: str
    refusal: str = ""


_Way = Callable[[Client, str], Awaitable[Game | Reached]]


async def follow(client: Client, link: Link, watching: bool) -> Game | Reached:
    """Take the seat or the place that is offered, unless only `watching`, or else open it."""
    code = link.code[:512]
    first, *others = _ways(link, watching)
    try:
        return await first(client, code)
    except Refused as refusal:
        for way in others if refusal.code == "not_found" else ():
            with suppress(Refused):
                return await way(client, code)
        raise


def _ways(link: Link, watching: bool) -> list[_Way]:
    """What to try, in order."""
    tournament = _watch_tournament if watching else _join_tournament
    length = sum(map(str.isalnum, link.code))
    if link.view == "tournament" or (link.view == "code" and length == _TOURNAMENT_INVITE_LENGTH):
        return [tournament]
    if link.view != "code":
        return [Client.watch if link.view == "game" else _join_game]
    games: list[_Way] = [Client.watch] if watching else [_join_game, Client.watch]
    return [*games, tournament] if length == _ID_LENGTH else games


async def _join_game(client: Client, code: str) -> Game:
    try:
        return await client.join(code)
    except Refused as refusal:
        if refusal.code == "seat_taken" and refusal.game:
            return await client.watch(refusal.game)
        raise


async def _watch_tournament(client: Client, code: str) -> Reached:
    tournament = await client.watch_tournament(code)
    return Reached(tournament.id, tournament.invite)


async def _join_tournament(client: Client, code: str) -> Reached:
    reached = await _watch_tournament(client, code)
    try:
        await client.join_tournament(code)
    except Refused as refusal:
        return reached._replace(refusal=str(refusal))
    return reached
