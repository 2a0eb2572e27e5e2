"""Connecting for `noughts tournament`, as the same player as `noughts play` if there is one."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import typer

from noughts.cli._drawing import say
from noughts.cli._pasted import Pasted, choose_venue
from noughts.cli._piped import print_any_text
from noughts.cli._venue import advising, answers, mistakes
from noughts.sdk import Tournament
from noughts.terminal import Identity, Session, Venue


def run(command: Coroutine[Any, Any, None]) -> None:
    print_any_text()
    with mistakes():
        try:
            asyncio.run(command)
        except KeyboardInterrupt:
            raise typer.Abort from None


@asynccontextmanager
async def connected(
    server: str | None, linked: Venue | None = None, name: str | None = None
) -> AsyncIterator[Session]:
    """As the saved player. If there is none, no guest is made until the session `need_player`s."""
    venue = choose_venue(server, linked)
    session = await _at_home(venue) if linked and not server else None
    session = session or await _open(await venue.located(), name)
    try:
        if session.kept_name:
            say(session.kept_name)
        with advising(session.venue):
            yield session
    finally:
        await session.close()


@asynccontextmanager
async def watching(
    link: str, server: str | None, *, wait: bool = False
) -> AsyncIterator[tuple[Session, Tournament]]:
    """With `wait`, not before the tournament is over."""
    pasted = Pasted.read(link)
    async with connected(server, pasted.venue) as session:
        watch = partial(session.client.watch_tournament, pasted.code)
        tournament = await session.with_player(watch)  # An older server needs one.
        if wait:
            await tournament.finished()
        yield session, tournament


async def _open(venue: Venue, name: str | None = None) -> Session:
    return await Session.open(venue, Identity(venue.key), needs_player=False, name=name)


async def _at_home(linked: Venue) -> Session | None:
    """The session with this computer's own server, if `linked` is its address for others.

    An identity is saved for each address, so the organiser would be a stranger at the shared one.
    """
    if linked.is_local and Identity(linked.key).tokens():
        return None
    port = urlsplit(linked.key).port
    for venue in dict.fromkeys([choose_venue(None), Venue.at(f"127.0.0.1:{port}")]):
        if venue.is_local and Identity(venue.key).tokens() and await answers(venue):
            session = await _open(venue)
            if Venue.at(f"{session.shared_site}/ws").is_same(linked):
                return session
            await session.close()
    return None
