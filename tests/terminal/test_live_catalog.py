"""Menus that follow the catalogue, and engines' notes."""

from noughts.protocol import MSGPACK
from tests.support.catalog import LONG_NOTE, Rewriter
from tests.support.playing import X_WINS, friends, play
from tests.support.relay import Relay
from tests.support.waiting import eventually
from tests.terminal.driver import terminal


async def wired(world, server):
    relay, wire = await Relay.start(world, server), Rewriter()
    relay.rewrite = lambda message: [wire(message)]

    async def send(**message):
        await relay.connections[-1].send(MSGPACK.encode(message))

    return relay, wire, send


async def test_open_menus_follow_the_catalogue_and_a_game_plays_on(world, shared):
    relay, wire, send = await wired(world, shared)
    async with terminal(relay) as t:
        await t.press("c", "right")
        await t.sees("Medium.")
        wire.add_class()
        for _ in range(30):
            await send(type="catalog_changed")
        await t.sees("Team 00", "Medium.", "3 of 3")
        assert wire.catalogs < 10, "two, unless the burst was slow to arrive"

        await t.press("end", "up", "up", "up")
        await t.sees("Team 26.", "bob: [b]My <i>bot")
        row = t.find("Team 26")
        wire.engines["team-03"] = None
        wire.variants["fresh"] = {"title": "Fresh"}
        await send(type="catalog_changed")
        await eventually(lambda: t.app.session.plugins.has("fresh"))
        await t.pilot.pause()
        assert t.find("Team 26") == row

        wire.engines["team-26"] = None
        await send(type="catalog_changed")
        await t.sees("Team 26 is no longer on this server.", "Medium.")
        await t.press("enter")
        await t.sees("Your turn.")
        wire.engines["medium"] = None
        wire.variants["classic"] = {"title": "Changed", "width": 5, "marks": ["A", "B"]}
        await send(type="catalog_changed")
        await eventually(lambda: not t.app.session.plugins.has("classic", "medium"))
        await t.play("5")
        await eventually(lambda: len(t.app.page.game.state.history) == 2)
        await t.sees("Classic · vs computer", "O Medium", "Your turn.")
        wire.refusal = "Medium cannot take moves back."
        await t.press("u")
        await t.sees(wire.refusal)
        wire.refusal = None
        await t.press("n")
        await t.sees("no longer on this server", "Changed.")

        await t.press("escape", "w", "g")
        await t.sees("Watch which game?", "2 Changed", "3 Misère")
        wire.variants["classic"] = None
        await send(type="catalog_changed")
        await t.sees("3 Misère", without="Changed")
        await t.press("3")
        await t.sees("Watch · Misère")


async def test_a_watcher_and_a_replay_show_notes_as_text_and_nothing_moves(world, shared):
    relay, wire, send = await wired(world, shared)
    sides = await friends(*[await world.client(shared, name=n, bot=True) for n in ("One", "Two")])
    wire.variants["classic"] = None
    async with terminal(relay, f"{shared.url}/game/{sides[0].id}") as t:
        await eventually(lambda: wire.catalogs == 2)  # The game names an unknown variant.
        wire.variants["classic"] = {"title": "Late", "width": 7}
        await relay.connections[-1].close()
        await t.sees("Late · Friendly", "One's turn.")

        place = t.find("'s turn.")
        said = [{"text": "saw\x1b[2J 12", "value": 0.3}, {"text": LONG_NOTE, "value": -1}]
        await send(type="noted", game=sides[0].id, seq=sides[0].state.seq, notes=said)
        await t.sees("bot +0.30", "saw\ufffd[2J 12", "bot -1.00", "<b>[red]xxx", "x…")
        assert t.find("'s turn.") == place
        await t.press("i")
        await t.sees("x" * 60, "+1 that it wins")
        await t.press("escape")

        wire.notes = dict(enumerate(said, start=1))
        await play(sides, X_WINS)
        await t.click("Replay")
        await t.sees("Replay · Late")
        await t.press("home", "right")
        await t.sees("One played top left.", "+0.30 saw")
        await t.press("right")
        await t.sees("-1.00", "<b>[red]xxx", without="+0.30")
