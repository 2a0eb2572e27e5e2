"""What `play` and `watch` share: find a server, sign in, and run the terminal client."""

import asyncio
import signal
import sys
from contextlib import AsyncExitStack

import typer

from noughts.cli._mistake import Mistake
from noughts.cli._private_server import private_server
from noughts.cli._venue import advising, answers, default_venue, mistakes, private_folder
from noughts.sdk import ConnectionLost, SignedOut
from noughts.terminal import Identity, Link, Noughts, Session, Venue


def run_terminal(
    pasted: str,
    server: str | None,
    *,
    watching: bool = False,
    name: str | None = None,
    guest: bool = False,
) -> None:
    with mistakes():
        link = Link.read(pasted)
        given = Venue.at(server) if server and not link.venue else None
        if watching and link.view == "join":
            raise Mistake("That is an invite. Accept it with `noughts play`, or give a game.")
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise Mistake("This command needs a terminal. Run it without a pipe or a redirection.")
        try:
            asyncio.run(_run(link, given, name, guest, watching))
        except KeyboardInterrupt:
            raise typer.Abort from None


async def _open(
    venue: Venue, identity: Identity | None, name: str | None, watching: bool
) -> Session:
    try:
        return await Session.open(venue, identity, needs_player=not watching, name=name)
    except SignedOut as error:
        if error.cause == "banned":
            raise
    return await Session.open(venue, identity, needs_player=False)  # It opens on the sign-in form.


async def _run(
    link: Link, given: Venue | None, name: str | None, guest: bool, watching: bool
) -> None:
    async with AsyncExitStack() as stack:
        link = await link.located()
        link = link._replace(view=link.view or ("tv" if watching else ""))
        named = link.venue or (given and await given.located())
        venue = named or default_venue()
        if not named and not await answers(venue):
            venue = await stack.enter_async_context(private_server(private_folder()))
        identity = None if guest else Identity(venue.key)
        session = await _open(venue, identity, name, watching)
        stack.push_async_callback(session.close)
        stack.enter_context(advising(venue))
        app = Noughts(session, await session.follow(link, watching=watching))
        stack.push_async_callback(lambda: app.session.close())
        # Without this the terminal would be left in the application's mode.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, app.exit)
        if failure := await app.run_async():
            raise ConnectionLost(failure)
    raise typer.Exit(app.return_code or 0)
