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
from noughts.cli._bot_identity import identity_key
from noughts.cli._drawing import console, printable, show_engine_log
from noughts.cli._mistake import Mistake
from noughts.cli._plugins import plugin_mistakes
from noughts.cli._venue import default_venue, mistakes
from noughts.plugins import EngineFailed, EnginePlugin, Registry
from noughts.plugins._for_cli import CannotResume
from noughts.protocol import NoughtsError
from noughts.sdk import Client, Connectivity, TimeControl
from noughts.terminal import Identity, Session, Venue

_FAILURES_IN_A_ROW = 3
_LONGEST_NAME = 24
_RESIGNING_TIME = 3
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
            raise Mistake(f"The engine {engine._label!r} does not play {', '.join(refused)}.")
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
        bot = Bot(client, thinker, variants, clock)

        def follow_catalog() -> None:
            nonlocal variants
            shared = thinker.shared(session.catalog)
            now = [name for name in orders.variants or shared if name in shared]
            if now != variants:
                variants = now
                bot.seek_in(now)
                what = ", ".join(now) or "nothing until one of the bot's own is back"
                _say(f"The server's variants have changed. Seeking {what}.")

        for work in (_report_breaks(client), session.plugins.follow(follow_catalog)):
            stack.callback(asyncio.create_task(work).cancel)
        try:
            if not client.games:  # A game that is resumed has a clock running already.
                await thinker.prepare(variants)
            _say(f"{client.player.name} is on {venue.site}, seeking {', '.join(variants)}.")
            for game in client.games:
                _say(f"Resuming {venue.site}/game/{game.id}")
            async with aclosing(bot.games()) as games:
                await _report_games(games, venue, orders.games)
        except asyncio.CancelledError:
            await _stop(client, engine)


async def _stop(client: Client, engine: EnginePlugin) -> None:
    if not client.games:
        _say("Stopped.")
    elif engine._resumes:
        _say("Stopped. Start it again soon to resume its game.")
    else:
        _say("Stopped. This engine cannot resume a game, so the bot resigns it.")
        with suppress(NoughtsError, TimeoutError):
            async with asyncio.timeout(_RESIGNING_TIME):
                await asyncio.gather(*(game.resign() for game in client.games))


async def _sign_in(orders: Orders, venue: Venue, engine: EnginePlugin) -> Session:
    name = printable(engine.title)[:_LONGEST_NAME] if orders.name is None else orders.name
    identity = Identity(venue.key, identity_key(engine, orders.name))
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
        count, failure = count + 1, played.failure
        is_fault = failure is not None and not isinstance(failure, CannotResume)
        failures = failures + is_fault if failure else 0
        if failure:
            _say(f"Resigned. {failure}")
        if isinstance(failure, EngineFailed) and failure.ask:
            _say(f"To repeat it: {failure.ask}")
        print(report(played, venue.site), flush=True)
        if failures == _FAILURES_IN_A_ROW:
            raise Mistake(
                f"The engine failed {failures} games in a row. Try `noughts plugins check` on it."
            )
        if count == limit:
            raise typer.Exit(1 if is_fault else 0)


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
    print(printable(line), file=sys.stderr, flush=True)
