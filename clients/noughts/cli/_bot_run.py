"""Running a bot from the command line: its identity, its output, and how it stops."""

import asyncio
import re
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, aclosing, suppress
from typing import NamedTuple

import typer

from noughts.bot import Bot, Played, Thinker, report
from noughts.cli._drawing import console, show_engine_log
from noughts.cli._mistake import Mistake
from noughts.cli._plugins import plugin_mistakes
from noughts.cli._venue import default_venue, mistakes
from noughts.plugins import EnginePlugin, Registry
from noughts.plugins._for_cli import is_file_spec, parse_file_spec
from noughts.protocol import NoughtsError
from noughts.sdk import Client, Connectivity, TimeControl
from noughts.terminal import Identity, Session, Venue

_FAILURES_IN_A_ROW = 3
_LONGEST_NAME = 24
_PATIENCE = 365 * 86_400
"""A bot outwaits any outage."""


class Orders(NamedTuple):
    engine: str
    server: str | None
    variants: list[str]
    name: str | None
    games: int | None
    clock: str | None
    seconds: float
    memory: int


def run_bot(orders: Orders) -> None:
    # Until the event loop takes both over, SIGTERM is as good as Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with mistakes(), plugin_mistakes(), suppress(KeyboardInterrupt):
        venue = Venue.at(orders.server) if orders.server else default_venue()
        clock = _read_clock(orders.clock) if orders.clock else None
        registry, (typed, *narrowed) = Registry.for_command([orders.engine, *orders.variants])
        engine = registry.engine(typed)
        wanted = [registry.variant(text).name for text in narrowed]
        if refused := [variant for variant in wanted if not engine.plays(variant)]:
            raise Mistake(f"The engine {engine.name!r} does not play {', '.join(refused)}.")
        with show_engine_log(console(stderr=True)), suppress(asyncio.CancelledError):
            asyncio.run(_run(orders._replace(variants=wanted), venue, clock, registry, engine))


async def _run(
    orders: Orders,
    venue: Venue,
    clock: TimeControl | None,
    registry: Registry,
    engine: EnginePlugin,
) -> None:
    task = asyncio.current_task()
    assert task is not None
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    async with AsyncExitStack() as stack:
        session = await _sign_in(orders, venue, engine)
        stack.push_async_callback(session.close)
        thinker = Thinker(registry, engine, seconds=orders.seconds, memory_mb=orders.memory)
        await stack.enter_async_context(thinker)
        client, shared = session.client, thinker.shared(session.catalog)
        if not shared or not set(shared).issuperset(orders.variants):
            lacking = [name for name in orders.variants if name not in shared]
            raise Mistake(
                f"{venue.site} does not have {', '.join(lacking) or 'any variant of this engine'}. "
                f"Both sides have: {', '.join(shared) or 'none'}."
            )
        variants = orders.variants or shared
        _say(f"{client.player.name} is on {venue.site}, seeking {', '.join(variants)}.")
        for game in client.games:
            _say(f"Resuming {venue.site}/game/{game.id}")
        stack.callback(asyncio.create_task(_report_breaks(client)).cancel)
        try:
            if not client.games:  # A game that is resumed has a clock running already.
                await thinker.prepare(variants)
            async with aclosing(Bot(client, thinker, variants, clock).games()) as games:
                await _report_games(games, venue, orders.games)
        except asyncio.CancelledError:
            _say("Stopped. Start it again soon to resume its game." if client.games else "Stopped.")


async def _sign_in(orders: Orders, venue: Venue, engine: EnginePlugin) -> Session:
    key = engine.name
    if orders.name is not None:
        key = f"name:{orders.name.strip()}"
    elif is_file_spec(orders.engine):
        key = ":".join(parse_file_spec(orders.engine))
    name = engine.title[:_LONGEST_NAME] if orders.name is None else orders.name
    identity = Identity(venue.key, key)
    session = await Session.open(venue, identity, bot=True, name=name, patience=_PATIENCE)
    if not session.alone:
        await session.close()
        raise Mistake(f"This bot is already running on {venue.site}. Give a second one a --name.")
    if session.forgotten:
        _say("The server did not know this bot's saved identity, so it has a new one.")
    return session


async def _report_games(games: AsyncIterator[Played], venue: Venue, limit: int | None) -> None:
    count = failures = 0
    async for played in games:
        count, failures = count + 1, failures + 1 if played.failure else 0
        if played.failure:
            _say(f"Resigned. {played.failure}")
        print(report(played, venue.site), flush=True)
        if failures == _FAILURES_IN_A_ROW:
            raise Mistake(
                f"The engine failed {failures} games in a row. Try `noughts plugins check` on it."
            )
        if count == limit:
            raise typer.Exit(1 if played.failure else 0)


async def _report_breaks(client: Client) -> None:
    with suppress(NoughtsError):
        async for event in client.events():
            if isinstance(event, Connectivity):
                _say("Reconnected." if event.connected else "The connection is lost. Reconnecting.")


def _read_clock(text: str) -> TimeControl:
    with suppress(ValueError):
        if found := re.fullmatch(r"([\d.]+)s?(?:\+([\d.]+)s?)?", text.replace(" ", "")):
            return TimeControl(initial=float(found[1]), increment=float(found[2] or 0))
    raise Mistake(
        f"--clock cannot be {text!r}. Give 1 to 86400 seconds and an increment of up to 3600, "
        "such as 60+2."
    )


def _say(line: str) -> None:
    """Standard output is kept for the games."""
    print(line, file=sys.stderr, flush=True)
