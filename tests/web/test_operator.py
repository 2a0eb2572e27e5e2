"""What a browser shows of an operator's work."""

import pytest
from playwright.async_api import expect

from noughts.server.admin import orders
from tests.support.entrants import create
from tests.support.operator import admin, order
from tests.web.crowd import named, same_player
from tests.web.tabs import hide, observed
from tests.web.test_every_view import PHONE, inspect

pytestmark = pytest.mark.asyncio(loop_scope="session")

LONGEST = "<b>The server restarts at noon.</b> " + "Please finish your games. " * 10


async def test_a_rename_an_announcement_and_a_ban_reach_a_player_in_a_game(visit, world):
    server = await world.server()
    rude = await named(world, server, "Rude")
    invite = (await rude.ok("create", variant="classic", opponent="friend", seat=1))["invite"]
    ada = await observed(await visit(on=server, name="Ada", viewport=PHONE), f"/join/{invite}")
    await ada.reads("Your turn.")
    await order(server, orders.rename, "Polite", None, about=rude.id)
    await expect(ada.plate(1)).to_contain_text(f"Politeguest {rude.id[:4]}")

    board, banner = ada.page.locator(".board"), ada.page.locator("#announcement")
    before = await board.bounding_box()
    await order(server, orders.announce, LONGEST, 600)
    await expect(banner).to_contain_text(LONGEST.strip())
    assert await board.bounding_box() == before
    assert (await banner.bounding_box())["y"] > before["y"] + before["height"]
    await inspect(ada)
    await banner.get_by_role("button", name="Dismiss").click()
    await ada.page.reload()
    await ada.reads("Your turn.")
    await expect(banner).to_be_empty()
    await order(server, orders.announce, "Lunch!", 600)
    await expect(banner).to_contain_text("Lunch!")
    await order(server, orders.announce, "", 600)
    await expect(banner).to_be_empty()

    token = await ada.token()
    who = (await same_player(world, server, ada)).id
    await order(server, orders.ban, "Too loud", about=who)
    notice = ada.page.locator("#identity")
    await expect(notice).to_contain_text("Too loud")
    sockets = []
    ada.page.on("websocket", lambda socket: sockets.append(socket))
    await ada.follow("Noughts")
    await ada.follow("2 players")
    await expect(ada.page.get_by_role("main")).to_contain_text("has banned you")
    await ada.follow("Leaders")
    await expect(ada.page.locator("h1")).to_have_text("Leaderboard")
    await inspect(ada)
    await order(server, orders.unban, about=who)
    await hide(ada, False)
    await expect(notice).to_be_empty()
    await ada.is_called("Ada")
    assert (await ada.token(), sockets) == (token, [])


async def test_open_pages_follow_a_restore_an_erasure_and_a_tournaments_new_name(
    visit, world, tmp_path
):
    server, file = await world.server(), str(tmp_path / "backup")
    bob = await named(world, server, "Bob")

    async def against_bob(visitor):
        made = await bob.ok("create", variant="classic", opponent="friend", seat=1)
        await visitor.open(f"/join/{made['invite']}")
        await visitor.reads("Your turn.")

    ada = await visit(on=server, name="Ada")
    await against_bob(ada)
    assert (await admin(server, "backup", file))[0] == 0
    late = await visit(on=server, name="Late")
    await against_bob(late)
    watcher = await visit(f"/game/{await late.game()}", on=server)
    await order(server, orders.ban, "", about="Ada")
    await ada.reads("Bob wins.")

    assert (await admin(server, "restore", file, "--force"))[0] == 0
    await expect(watcher.page.locator("h1")).to_have_text("Not found")
    await expect(ada.button("Resign")).to_be_enabled()
    await ada.play((1, 1))

    await order(server, orders.erase, about="Bob")
    await expect(ada.plate(1)).to_contain_text("Deleted player")
    await expect(ada.button("Rematch")).to_be_disabled()
    await expect(ada.page.get_by_role("button", name="Challenge")).to_have_count(0)

    cup = await create(await named(world, server, "Rude"), name="Rude Cup")
    await watcher.open(f"/tournament/{cup}/projector")
    await expect(watcher.page.locator("h1")).to_have_text("Rude Cup")
    await order(server, orders.end_tournament, cup, "Class Cup")
    await expect(watcher.page.locator("h1")).to_have_text("Class Cup")
    assert "Class Cup" in await watcher.page.title()
