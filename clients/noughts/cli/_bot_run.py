"""Running a bot from the command line: its output, and how it stops."""

import asyncio
import signal
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, aclosing, suppress
from functools import partial

import typer

from noughts.bot import Bot, Played, Thinker, Thinkers, final_rank, report
from noughts.cli._bot_orders import Flags, Orders, read_orders
from noughts.cli._bot_sign_in import sign_in
from noughts.cli._bot_start import start
from noughts.cli._drawing import console, say, show_engine_log
from noughts.cli._mistake import Mistake
from noughts.cli._piped import print_any_text
from noughts.cli._plugins import plugin_mistakes
from noughts.cli._venue import mistakes
from noughts.plugins import EngineFailed, EnginePlugin, Registry
from noughts.plugins._for_cli import CannotResume
from noughts.protocol import NoughtsError
from noughts.sdk import Client, Connectivity, Entry, SignedOut
from noughts.terminal import Venue, called

_FAILURES_IN_A_ROW = 3
_PARTING_TIME = 3


def run_bot(flags: Flags) -> None:
    # Until the event loop takes both over, SIGTERM is as good as Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    print_any_text()
    with mistakes(), plugin_mistakes(), suppress(KeyboardInterrupt):
        orders = read_orders(flags)
        registry, (typed, *narrowed) = Registry.for_command([flags.engine, *flags.variants])
        engine = registry.engine(typed)
        wanted = [registry.variant(text).name for text in narrowed]
        if refused := [variant for variant in wanted if not engine.plays(variant)]:
            raise Mistake(f"The engine {engine._label!r} does not play {', '.join(refused)}.")
        with show_engine_log(console(stderr=True)), suppress(asyncio.CancelledError):
            asyncio.run(_run(orders, wanted, registry, engine))


async def _run(orders: Orders, wanted: list[str], registry: Registry, engine: EnginePlugin) -> None:
    task = asyncio.current_task()
    assert task is not None
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    orders = orders._replace(venue=await orders.venue.located())
    flags, venue, plan = orders.flags, orders.venue, orders.plan
    async with AsyncExitStack() as stack:
        session = await sign_in(stack, venue, engine, flags, copies=plan.tournament_only)
        make = partial(Thinker, registry, engine, seconds=flags.seconds, memory_mb=flags.memory)
        thinkers = await stack.enter_async_context(aclosing(Thinkers(make)))
        client, thinker = session.client, thinkers.next
        shared = thinker.shared(session.catalog)
        if not shared or not set(shared).issuperset(wanted):
            lacking = [name for name in wanted if name not in shared]
            raise Mistake(
                f"{venue.site} does not have {', '.join(lacking) or 'any variant of this engine'}. "
                f"Both sides have: {', '.join(shared) or 'none'}."
            )
        plan.variants = wanted or shared
        bot = Bot(client, thinkers, plan)

        def follow_catalog() -> None:
            shared = thinker.shared(session.catalog)
            now = [name for name in wanted or shared if name in shared]
            if now != plan.variants:
                bot.play_in(now)
                what = ", ".join(now) or "nothing until one of the bot's own is back"
                doing = "Seeking" if plan.seeks else "Playing"
                say(f"The server's variants have changed. {doing} {what}.")

        for work in (_report_news(client), session.plugins.follow(follow_catalog)):
            stack.callback(asyncio.create_task(work).cancel)
        try:
            await _play(bot, venue, await start(orders, client, bot, thinker))
        except asyncio.CancelledError:
            await _stop(client, engine)
        except SignedOut as error:
            raise Mistake(f"{called(client.player)} has stopped. {error}") from None


async def _play(bot: Bot, venue: Venue, entry: Entry | None) -> None:
    try:
        async with aclosing(bot.games()) as games:
            last_was_a_fault = await _report_games(games, venue)
    except Mistake:
        if entry:  # So that its next opponent need not wait for it.
            with suppress(NoughtsError, TimeoutError):
                async with asyncio.timeout(_PARTING_TIME):
                    await entry.pause()
        raise
    if entry is None:
        raise typer.Exit(1 if last_was_a_fault else 0)
    if entry.state.standing.state == "removed":
        raise Mistake(f"The organiser has removed this bot from {entry.state.name}.")
    is_over = entry.state.status == "over"
    print(final_rank(entry.state) if is_over else entry.state.text, flush=True)


async def _stop(client: Client, engine: EnginePlugin) -> None:
    if client.games and not engine._resumes:
        say("Stopped. This engine cannot resume a game, so the bot resigns it.")
        with suppress(NoughtsError, TimeoutError):
            async with asyncio.timeout(_PARTING_TIME):
                await asyncio.gather(*(game.resign() for game in client.games))
    elif client.games:
        say("Stopped. Start it again soon to resume its game.")
    elif client.entries:
        say("Stopped. Start it again to go on in its tournament.")
    else:
        say("Stopped.")


async def _report_games(games: AsyncIterator[Played], venue: Venue) -> bool:
    """Returns whether the engine failed in the last one."""
    failures, is_fault = 0, False
    async for played in games:
        failure = played.failure
        is_fault = failure is not None and not isinstance(failure, CannotResume)
        failures = failures + is_fault if failure else 0
        if failure:
            say(f"Resigned. {failure}")
        if isinstance(failure, EngineFailed) and failure.ask:
            say(f"To repeat it: {failure.ask}")
        print(report(played, venue.site), flush=True)
        if failures == _FAILURES_IN_A_ROW:
            raise Mistake(
                f"The engine failed {failures} games in a row. Try `noughts plugins check` on it."
            )
    return is_fault


async def _report_news(client: Client) -> None:
    """Breaks in the connection, the operator's announcements, and a new name."""
    feed, announced, name = client.events(), None, called(client.player)
    with suppress(NoughtsError):
        while True:
            if (standing := client.announcement) and standing.announcement != announced:
                announced = standing.announcement
                say(f"Announcement: {standing.text}")
            if name != (name := called(client.player)):
                say(f"This bot is now called {name}.")
            if isinstance(event := await anext(feed), Connectivity):
                say("Reconnected." if event.connected else "The connection is lost. Reconnecting.")
