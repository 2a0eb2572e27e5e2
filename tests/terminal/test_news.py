"""The player is told what happened, on any screen, and who else is there."""

import asyncio
import re

import segno

from noughts.sdk import TimeControl, connect
from tests.support.playing import X_WINS, friends, play
from tests.support.waiting import eventually
from tests.terminal.driver import terminal

LONG = TimeControl(initial=600)


async def test_news_comes_on_any_screen_and_the_bell_can_be_turned_off(world, shared):
    ada = await world.client(shared, name="Ada")
    async with terminal(shared) as t:
        mine = await t.client.create(seat=1)
        await t.press("y")
        theirs = await ada.join(mine.invite)
        await t.sees("Bell: on", "Ada accepted your invite to Classic.")
        await theirs.move(0, 0)
        await t.sees("Your turn against Ada in Classic.", without="accepted")
        assert t.title == "Your turn against Ada in Classic. · Noughts"
        assert t.app.bell.call_count == 2
        await t.press("b", "ctrl+o")
        await t.sees("Your turn.", "Resign", without="against Ada")
        assert t.title == "Your turn · Noughts"
        others, _ = await friends(ada, t.client, clock=LONG)
    await others.until(lambda state: state.seats[1].away)
    await theirs.resign()
    await others.resign()
    async with terminal(shared) as t:
        await t.sees("While you were away: You won Classic against Ada. Ada")
        await t.press("ctrl+l")
        await friends(ada, t.client)
        await t.sees("has begun.", without="While you were away")
        assert t.app.bell.call_count == 0


async def test_phrases_go_both_ways_until_muted_and_a_losing_line_is_explained(world, shared):
    ada = await world.client(shared, name="Ada")
    theirs, phrases = await ada.create("misere"), (await ada.catalog()).phrases
    async with terminal(shared, theirs.invite) as t:
        await t.sees("/ Say")
        await t.press("/", "1")
        await t.sees(f"You: “{phrases[0].text}")
        await theirs.say(phrases[1].name)
        await t.sees(f"Ada: “{phrases[1].text}")
        await t.press("/", "m")
        await theirs.say(phrases[2].name)
        await play([theirs, t.app.page.game], X_WINS)
        await t.sees("You win!", "Score", without="“")
        assert "Ada completed a line, which loses." in t.label("verdict")


async def test_a_timed_invite_waits_and_a_countdown_keeps_within_the_clock(world, shared):
    async with connect(shared.url, name="Ada") as host:
        invite = (await host.create(clock=TimeControl(initial=300))).invite
    ada_proxy, proxy = await world.proxy(shared), await world.proxy(shared)
    async with terminal(proxy, invite) as t:
        await t.sees("Waiting for Ada to come back.", "w Call off", without="Copy link")
        await world.client(ada_proxy, token=host.token)
        await t.sees("Ada's turn.")
        ada_proxy.refusing = True
        ada_proxy.cut()
        await t.sees("Ada is away:")
        await t.press("5")
        await t.sees("It is not your turn yet.", "Ada is away:")
        assert int(re.search(r"away: (\d+)", t.text)[1]) <= 300, "the server allows 600"
        proxy.refusing = True
        proxy.cut()
        await t.sees("Reconnecting…", "Your connection is lost.", without="away")


async def test_a_waiting_player_keeps_their_key_which_takes_their_game(world, shared):
    ada, bob = await world.client(shared, name="Ada"), await world.client(shared, name="Bob")
    async with terminal(shared) as t:
        leaving = asyncio.create_task(ada.seek("wild", clock=TimeControl(initial=501)))
        await t.sees("1 Ada 1500", "Wild 8:21 + 0 s", "1 waiting")
        staying = asyncio.create_task(bob.seek("misere", "wild", clock=TimeControl(initial=502)))
        await t.sees("2 Bob 1500", "Misère")
        leaving.cancel()
        await t.sees("2 Bob", without="Ada")
        await t.start("Play online", "Wild")
        await t.sees("Looking for an opponent", "1 Bob 1500 Wild 8:22", "2 waiting")
        await t.press("1")
        await t.sees("Wild · Rated", "Bob")
        await (await staying).resign()


async def test_an_invite_has_the_shared_address_and_its_qr_code_and_lists_are_filtered(world):
    server = await world.server(public_url="http://192.0.2.105:8000", exhibition_pause=60)
    ada, bob = await world.client(server, name="Ada"), await world.client(server, name="Bob")
    async with terminal(server) as t:
        await t.start("Invite a friend")
        await t.sees("http://192.0.2.105:8000/join/", "█", without="this computer only")
        drawn = [line for line in t.lines if re.search("[▀▄█]", line)]
        left = drawn[0].index("█")
        squares = [[int(c in dark) for c in line[left:]] for line in drawn for dark in ("▀█", "▄█")]
        matrix = segno.make_qr(re.search(r"http://\S+", t.text)[0]).matrix
        assert [row[: len(matrix)] for row in squares[:-1]] == [list(row) for row in matrix]

        for variant in ("classic", "misere"):
            await play(await friends(ada, bob, variant), X_WINS[:2])
        await t.press("escape", "w")
        await t.sees("Classic · Friendly", "Misère · Friendly")
        await t.press("g")
        await t.click("Misère")
        await t.sees("Watch · Misère", "Misère · Friendly", without="Classic · Friendly")
        await t.press("t")
        await t.sees("TV · ", "Friendly")
        first = t.app.page.game
        await t.press("n")
        await eventually(lambda: t.app.page.game is not first)
        await t.press("g")
        await t.click("Wild")
        await t.sees("TV: Wild only · Wild · Exhibition")
