"""The live list, a watcher's view, and TV."""

import asyncio

from tests.support.playing import X_WINS, friends, play
from tests.support.waiting import eventually
from tests.terminal.driver import terminal


async def test_a_game_is_watched_from_the_live_list_with_its_value(world):
    server = await world.server(exhibition_pause=60)
    ada, bob = await world.client(server, name="[red]Ada"), await world.client(server, name="Bob")
    sides = await friends(ada, bob)
    async with terminal(server) as t:
        await t.click("Watch")
        await t.click(f"[red]Ada #{ada.player.tag} vs Bob #{bob.player.tag}")
        await t.sees("[red]Ada's turn.", "With best play", "A draw.", "1 watching")
        await t.press("5")
        await play(sides, X_WINS[:2])
        await t.sees("[red]Ada wins within 5")
        await play(sides, X_WINS[2:])
        await t.sees("[red]Ada wins.")
        assert t.struck() == {(0, 0), (1, 0), (2, 0)}
        await asyncio.gather(*(side.rematch() for side in sides))
        await t.click("Watch the rematch")
        await t.sees("Bob's turn.")
        await t.press("escape")
        await t.sees("The best live game")


async def test_a_used_invite_and_a_games_link_both_open_it_to_watch(world, shared):
    sides = await friends(await world.client(shared, name="Ada"), await world.client(shared))
    for link in (f"{shared.url}/game/{sides[0].id}", sides[0].invite, sides[0].id.upper()):
        async with terminal(shared, link) as t:
            await t.sees("Ada's turn.", "With best play", without="Resign")
    await sides[0].resign()


async def test_tv_moves_on_to_the_next_game_and_stops_when_left(world):
    server = await world.server(exhibition_pause=0.05, tv_linger=0.1, engine_time=5)
    async with terminal(server, f"{server.url}/tv") as t:
        await t.sees("TV ·", "Exhibition", "computer")
        first = t.app.page.game
        await first.finished()
        await eventually(lambda: t.app.page.game is not first)
        await t.press("escape")
        await t.sees("The best live game")
        await t.press("escape")
        await t.sees("Two players")
        await eventually(lambda: list(t.client._subscriptions) == ["watch_activity"])
