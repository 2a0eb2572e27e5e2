"""A tournament from its form to its podium, and what an entrant's browser does meanwhile."""

import asyncio
import csv
import json

import pytest
from playwright.async_api import expect

from tests.support.playing import play_at_random
from tests.support.waiting import eventually
from tests.web.crowd import SLOW, named, same_player, tagged
from tests.web.tabs import hide, observed
from tests.web.test_every_view import HOSTILE, PHONE, inspect

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def play_to_the_podium(visitor):
    """Touches nothing but the board, and gives the games that were put in front of them."""
    page, games = visitor.page, set()
    cell = page.locator("main:not([aria-busy]) .playable").first
    podium = page.locator("#podium:visible")
    while True:
        await expect(cell.or_(podium)).to_be_visible()
        if await podium.count():
            return games
        games.add(await visitor.game())
        await cell.click()


async def download(visitor, name):
    async with visitor.page.expect_download() as started:
        await visitor.press(name)
    return (await (await started.value).path()).read_bytes()


async def test_two_browsers_a_remote_bot_and_an_engine_play_to_the_podium(visit, world):
    server = await world.server(tournament_wait=600)
    ada = await visit("/tournaments/new", on=server, name="Ada")
    await ada.page.get_by_label("Name", exact=True).fill("Class cup")
    await ada.choose("Swiss")
    await ada.select("Rounds", "1 round")
    await ada.select("Clock", "10 min + 5 s")
    await ada.select("Rest between games", "0 seconds")
    await ada.page.get_by_role("checkbox", name="Easy").check()
    await ada.button("Create the tournament").dblclick()
    code = await ada.page.locator("#tournament-code").inner_text()
    await ada.press("Join")

    bob = await visit(f"/join/{code.lower().replace('-', '')}", on=server, viewport=PHONE)
    await bob.page.get_by_label("Your name").fill("Bob")
    await bob.button("Join").dblclick()
    await expect(bob.page.get_by_text("You are in", exact=True)).to_be_visible()
    await bob.follow("Noughts")
    await expect(bob.page.locator(".tournaments li")).to_contain_text(["Class cup"])
    await expect(bob.page.locator("#dock")).to_contain_text("Class cup")

    bot = await world.client(server, name="Robo", bot=True)
    entry = await bot.join_tournament(ada.page.url)
    names = ada.page.locator("#standings .name")
    await expect(names).to_have_count(4)
    assert set(await names.all_inner_texts()) == {"Ada", "Bob", "Robo", "Easy"}

    async def play_as_the_bot():
        async for game in entry.games():
            await play_at_random(game)

    await ada.press("Start now")
    *played, _ = await asyncio.gather(*map(play_to_the_podium, (ada, bob)), play_as_the_bot())
    assert [len(games) for games in played] == [2, 2]

    rows = (await bot.watch_tournament(code)).state.standings
    assert sum(row.points for row in rows) == 4
    for visitor in (ada, bob):
        names = visitor.page.locator("#standings .name")
        await expect(names).to_have_text([row.player.name for row in rows])
        for row in rows[:2]:
            step = visitor.page.locator(f"#podium [data-rank='{row.rank}']")
            await expect(step).to_contain_text(row.player.name)
    await expect(bob.page.locator("#standings .you")).to_contain_text("Bob")

    sheet = await download(ada, "Standings (CSV)")
    assert sheet.startswith("\ufeff".encode())
    lines = list(csv.reader(sheet.decode("utf-8-sig").splitlines()))[1:]
    assert all(row.player.name in line for row, line in zip(rows, lines, strict=True))
    games = [json.loads(line)["game"] for line in (await download(ada, "Game file")).splitlines()]
    assert len(games) == 4
    assert played[0] | played[1] <= set(games)

    await bob.choose("Cross-table")
    await expect(bob.page.locator("#crosstable .you td:not(:empty)")).to_have_count(1)
    await inspect(bob)
    await ada.page.locator("#standings").get_by_role("link", name="Bob").click()
    replays = ada.page.locator("#results a")
    await expect(replays).to_have_count(2)
    await replays.first.click()
    assert await ada.game() in played[1]
    await ada.page.get_by_role("link", name="Tournament", exact=True).click()
    await expect(ada.page.locator("#podium")).to_be_visible()


async def test_an_entrant_is_taken_to_each_game_and_told_where_they_stand(visit, world):
    server = await world.server(tournament_wait=600)
    host = await named(world, server, HOSTILE)
    terms = {"name": HOSTILE, "format": "arena", "variant": "classic", "clock": SLOW, "rest": 0}
    made = await host.ok("create_tournament", private=True, **terms)
    ours = {"tournament": made["tournament"]}
    await host.ok("join_tournament", **ours)

    ada = await observed(await visit(on=server, name="Ada"), "/tournaments")
    await ada.page.get_by_label("Got a code or a link?").fill("AAAA-AAAA")
    await ada.press("Open")
    await expect(ada.page.locator("#code-answer")).to_contain_text("tournament")
    await ada.page.get_by_label("Got a code or a link?").fill(f" {made['invite'].lower()} ")
    await ada.press("Open")
    await ada.press("Join")
    await ada.press("Pause")
    await ada.open("/local")
    await ada.play((1, 1))
    dock, outlook = ada.page.locator("#dock"), ada.page.locator("#outlook")
    await expect(dock).to_contain_text(HOSTILE)
    other_tab = await visit("/rules", beside=ada)
    await hide(other_tab)

    # She is taken from her practice game, in the tab that she is looking at.
    practice = await ada.game()
    await host.ok("start_tournament", **ours)
    await ada.press("Resume")
    first = await ada.leaves(practice)
    await expect(other_tab.page.locator("#dock").get_by_text("Play", exact=True)).to_be_visible()
    await other_tab.is_at("/rules")
    await expect(ada.page.locator(".eyebrow")).to_contain_text("Classic · Tournament")
    await expect(ada.button("Rematch")).to_have_count(0)

    # The next game finds her with the screen locked.
    await hide(ada)
    await host.state(first, status="playing")
    await host.ok("resign", game=first)
    await eventually(lambda: len(host.games) == 2)
    await ada.reads("You win!")
    await hide(ada, False)
    second = await ada.leaves(first)
    await expect(outlook).to_contain_text(f"Last game: you beat {tagged(HOSTILE, host)}.")
    await expect(ada.link("1st of 2 · 2 points")).to_be_visible()

    # A spectator of a private tournament finds the way back to it.
    eve = await visit(f"/tournament/{made['invite']}", on=server)
    await eve.page.locator(f"#boards a[href$='{second}']").click()
    await eve.follow("Go to the tournament")
    await expect(eve.page.locator("#standings .name")).to_have_text(["Ada", HOSTILE])

    await host.ok("end_tournament", **ours)
    await expect(outlook).to_contain_text("this game earns no points")
    await expect(eve.page.locator("#podium [data-rank='1']")).to_contain_text("Ada")
    await expect(other_tab.page.locator("#dock")).to_contain_text("1st of 2")
    assert await ada.game() == second


async def test_an_entrant_who_never_moves_forfeits_and_can_resume_until_removed(visit, world):
    server = await world.server(tournament_wait=600, first_move_time=0.5)
    ada = await visit("/rules", on=server, name="Ada")
    phone = await same_player(world, server, ada)
    terms = {"name": "Cup", "format": "arena", "variant": "classic", "rest": 600}
    made = await phone.ok("create_tournament", engines=["easy"], **terms)
    for command in ("join_tournament", "start_tournament"):
        await phone.ok(command, tournament=made["invite"])
    game = await phone.expect(lambda event: event["type"] == "game" and event["status"] == "over")
    await ada.open(f"/game/{game['game']}")
    await ada.reads("Easy wins.", "You made no first move in time, and forfeited the game.")
    await expect(ada.page.locator("#outlook")).to_contain_text("did not move in time")
    await ada.press("Resume")
    await expect(ada.page.locator("#outlook")).to_contain_text("Waiting for an opponent")

    await ada.follow("2nd of 2")
    await ada.press(tagged("Remove Ada", phone))
    await ada.press("Yes, remove")
    await expect(ada.page.locator("#entry-text")).to_contain_text("removed you")
    await expect(ada.page.locator("#standings .name")).to_have_text(["Easy"])
    await expect(ada.button("Join")).to_have_count(0)
    await ada.press("End")
    await ada.press("Yes, end it")
    await expect(ada.page.locator("#stage")).to_have_text("Ended by the organiser")
