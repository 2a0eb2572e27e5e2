"""Friends, and rated games."""

import asyncio
import re

import pytest

from noughts.protocol import events
from noughts.sdk import Refused
from noughts.terminal._page import Page
from tests.support.waiting import eventually
from tests.terminal.driver import terminal

IMAGE = "<img src=x onerror=a()>"


async def test_a_friend_joins_by_the_link_on_screen_and_they_play_a_rematch(world, shared):
    friend = await world.client(shared, name=IMAGE)
    async with terminal(shared, name="[bold]") as t:
        await t.start("Invite a friend")
        await t.sees("Waiting for a friend.", "/join/")
        link = re.search(r"http://\S+", t.text)[0]
        await t.press("c")
        assert t.app.clipboard == link
        game = await friend.join(link)
        await t.sees("X [bold]", f"O {IMAGE}", "Your turn.")
        for key, answer in (("7", (0, 1)), ("8", (1, 1))):
            await t.play(key)
            await game.until(lambda _: game.my_turn)
            await game.move(*answer)
        await t.play("9")
        await t.sees("You win!")

        offer = asyncio.create_task(game.rematch())
        await t.click("Decline")
        with pytest.raises(Refused, match="declined"):
            await offer
        await t.sees("You declined the rematch.")
        await t.press("a")
        await t.sees("Rematch offered")
        await game.decline_rematch()
        await t.sees("declined the rematch.", without="You declined")
        offer = asyncio.create_task(game.rematch())
        await t.sees("Accept rematch")
        await t.press("a")
        await t.sees("O [bold]", f"X {IMAGE}", "Resign")
        await (await offer).resign()
        await t.sees("You win!", "resigned.", "You 2")


async def test_joining_by_a_pasted_code_after_a_wrong_one(world, shared):
    game = await (await world.client(shared, name="[/]")).create()
    async with terminal(shared) as t:
        await t.click("Join a friend")
        await t.sees("Paste an invite")
        await t.paste("htp://[bold]")
        await t.sees("'htp://[bold' is not a server's address")
        await t.press("ctrl+u")
        await t.paste("no such code")
        await t.sees("That invite is unknown.")
        await t.press("ctrl+u")
        await t.paste(f" {game.invite.lower().replace('-', ' ')}\n")
        await t.sees("[/]'s turn.")
        await t.press("r")
        await t.click("y Resign")
        await t.sees("[/] wins.", "You resigned.")


async def test_a_pasted_link_leads_to_the_server_that_it_names(world, shared, home):
    elsewhere = await world.proxy(shared)
    game = await (await world.client(shared)).create(seat=1)
    async with terminal(shared) as t:
        await t.click("Join a friend")
        await t.sees("Paste an invite")
        await t.paste(f"Play me! <http://{elsewhere.address}/join/{game.invite}>")
        await t.sees("Your turn.")
        await t.play("5")
        await game.until(lambda state: state.history)
        assert len(elsewhere.wires) == 1
        await game.resign()
    assert len(list(home.glob("config/noughts/identities/*.json"))) == 2


async def test_an_invite_survives_a_restart_and_leaving_and_is_withdrawn_after_a_question(
    world, shared
):
    async with terminal(shared) as t:
        await t.start("Invite a friend")
        await t.sees("/join/")
        link = re.search(r"http://\S+", t.text)[0]
    async with terminal(shared) as t:
        await t.sees(link)
        await t.press("escape")
        await t.click("Resume Classic")
        await t.click("w Withdraw")
        await t.click("y Yes")
        await t.sees("Two players", without="Resume")
    with pytest.raises(Refused, match=r"withdrawn|unknown"):
        await (await world.client(shared)).join(link)


async def test_a_rated_game_has_clocks_an_absence_countdown_and_a_rating_change(world, shared):
    proxy = await world.proxy(shared)
    rival = await world.client(proxy, name="Bob")
    async with terminal(shared) as t:
        await t.start("Play online", "10:00")
        await t.sees("Looking for an opponent", "Waited 0:0")
        game = await rival.seek(clock=t.app.chosen["match", "Clock"])
        await t.sees("Classic · Rated", "you 1500?", "10:00", "You play ")
        await eventually(
            lambda: re.search(r"Move within \d+ s|has \d+ s for a", t.label("verdict"))
        )
        for _ in range(2):
            seq = game.state.seq
            await (game.move(0, 0) if game.my_turn else t.play("5"))
            await game.until(lambda state, seq=seq: state.seq > seq)
        face = re.compile(r"\d+:\d\d")
        await t.shows(*game.state.rows)
        before = face.findall(t.text)
        await eventually(lambda: face.findall(t.text) != before)

        proxy.refusing = True
        proxy.cut()
        await t.sees("Bob is away:")
        proxy.refusing = False
        await t.sees("Bob", without="away")
        await t.press("escape")
        await t.sees("Resign this game?")
        await t.press("y")
        await game.finished()
        await t.sees("Bob wins.", f"you 1500? {game.state.seats[1 - game.seat].change}")
        await t.click("New opponent")
        await t.sees("Looking for an opponent", "Classic · 10:00 + 5 s")


async def test_a_seek_is_cancelled_and_another_accepts_the_computer(shared):
    async with terminal(shared) as t:
        await t.start("Play online")
        await t.sees("Press c to accept a computer")
        await t.click("Cancel")
        await t.sees("Two players")
        await t.start("Play online")
        await t.click("Accept a computer")
        await t.sees("Classic · Rated", "computer", "Your turn.")
        await t.press("r")
        await t.click("y Resign")
        await t.sees("Game called off.", "It is not rated.")


async def test_an_event_that_arrives_while_quitting_is_not_drawn(shared, monkeypatch):
    heard, unmount = [], Page.on_unmount

    def late(page):
        """By now the page has lost its widgets."""
        if page.has_board:
            heard.append(events.Watchers(game=page.game.id, count=0))
            page.hear(heard[-1])
        unmount(page)

    monkeypatch.setattr(Page, "on_unmount", late)
    async with terminal(shared) as t:
        await t.start("Invite a friend")
        await t.sees("Waiting for a friend.")
    assert heard
