"""The site behind a path prefix, and what it offers to take elsewhere."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.support.playing import X_WINS
from tests.web.crowd import same_player
from tests.web.visitor import take_turns

pytestmark = pytest.mark.asyncio(loop_scope="session")

# Both parts are also the names of views.
PREFIX = "/tournament/join"
PUBLIC = f"https://school.example{PREFIX}"
LINKS = "[...document.querySelectorAll('a[href]')].map((link) => link.getAttribute('href'))"


async def stays_inside(visitor):
    links = await visitor.page.evaluate(LINKS)
    assert links
    assert [link for link in links if not link.startswith(f"{PREFIX}/")] == []


async def embedded(visitor):
    code = await visitor.page.get_by_label("Code for another site").input_value()
    return re.fullmatch(r'<iframe src="([^"]+)" title=.*></iframe>', code)[1]


async def test_every_address_has_the_prefix_and_an_older_visitor_keeps_their_player(visit, world):
    server = await world.server(public_url=PUBLIC)
    # Ada's token is where a site with no prefix keeps it. Bob has one of another site's there.
    ada, bob = await visit(on=server, name="Ada"), await visit(on=server)
    await bob.page.add_init_script("localStorage['noughts.token'] ??= 'of-another-site'")
    asked = []
    ada.page.on("request", lambda request: asked.append(request.url))
    ada.page.on("websocket", lambda socket: asked.append(socket.url.replace("ws:", "http:")))
    await ada.open(PREFIX)
    await ada.is_called("Ada")
    await stays_inside(ada)
    await ada.follow("Invite a friend")
    await ada.press("Create the invite")
    link = await ada.page.get_by_label("Invite link").input_value()
    assert link.startswith(f"{PUBLIC}/join/")

    await bob.open("/tournaments")
    await expect(bob.page.locator("#toast")).to_be_empty()
    await bob.page.get_by_label("Got a code or a link?").fill(link)
    await bob.press("Open")
    await take_turns(ada, bob, *X_WINS)
    await ada.reads("You win!")
    game = await ada.game()
    await bob.is_at(f"{PREFIX}/game/{game}")
    await expect(bob.page.locator("#news")).to_be_empty()
    assert await bob.token() == "of-another-site"
    await bob.page.reload()
    await expect(bob.plate(1)).to_contain_text("You")
    await stays_inside(ada)
    assert await embedded(ada) == f"{PUBLIC}/embed/game/{game}"

    await ada.follow("Your profile")
    async with ada.page.expect_download() as saving:
        await ada.link("Download public games").click()
    saved = (await (await saving.value).path()).read_text()
    assert [json.loads(line)["game"] for line in saved.splitlines()] == [game]
    await ada.follow("Bots")
    await expect(ada.page.locator(".command")).to_contain_text(f"--server {server.url}{PREFIX}")
    await ada.follow("Tournaments")
    await ada.follow("New tournament")
    await ada.press("Create the tournament")
    await ada.press("Join")
    await ada.page.locator("#standings a").click()
    await expect(ada.link("Profile").last).to_be_visible()
    await stays_inside(ada)
    (own,) = (await (await same_player(world, server, ada)).ok("tournaments"))["own"]
    assert await embedded(ada) == f"{PUBLIC}/embed/tournament/{own['tournament']}"
    await ada.follow("Noughts")
    await ada.follow("2 players")
    await expect(ada.page.locator(".embedding")).to_be_hidden()
    assert [url for url in asked if not url.startswith(f"{server.url}{PREFIX}")] == []
