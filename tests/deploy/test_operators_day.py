"""An operator's day: two servers behind the shipped nginx configuration, under a prefix."""

import asyncio
import json
import subprocess

import pytest
from playwright.async_api import async_playwright, expect

from loadtest.rig import free_port
from loadtest.rig.server import NOUGHTS
from noughts.protocol import Refused
from noughts.sdk import TimeControl, connect
from tests.deploy.nginx import nginx_before
from tests.support.fetching import fetch
from tests.support.operator import PASSWORD
from tests.support.playing import friends, play
from tests.support.waiting import PATIENCE, eventually
from tests.web.host import frame_in_host, iframe
from tests.web.visitor import Visitor
from tools.screenshot import launch_chromium

PREFIX = "/games/noughts"
SLOW = TimeControl(initial=600, increment=0)

expect.set_options(timeout=PATIENCE * 1000)


class School:
    """The site, as its operator and its visitors reach it."""

    def __init__(self, world):
        self.world, self.port, self.complaints = world, free_port(), []
        self.url = f"http://127.0.0.1:{self.port}{PREFIX}"

    async def open(self, folder):
        self.redis, *self.servers = await self.world.two_servers(
            public_url=self.url, trusted_proxies="127.0.0.1", no_rate_limits=None
        )
        self.nginx = await nginx_before(self.world, folder, self.servers, port=self.port)
        enter = self.world.stack.enter_async_context
        self._browser = await enter(
            await launch_chromium(await enter(async_playwright()), "chromium-headless-shell")
        )

    async def noughts(self, *words, status=0):
        command = [NOUGHTS, *map(str, words), "--redis", self.redis.url]
        done = await asyncio.to_thread(
            subprocess.run, command, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        assert done.returncode == status, done.stderr
        return done.stderr if status else done.stdout

    async def admin(self, *words):
        return json.loads(await self.noughts("admin", *words, "--json"))

    async def api(self, path):
        return await fetch(self, f"{PREFIX}/api/{path}")

    async def ranking(self):
        board = (await self.api("leaderboard/classic")).json
        return [row["player"]["name"] for row in board["standings"]]

    async def client(self, **options):
        return await self.world.stack.enter_async_context(connect(self.url, **options))

    async def browser(self):
        def overhear(response):
            is_ours = response.url.startswith(f"http://127.0.0.1:{self.port}/")
            if is_ours and (response.status == 404 or not response.url.startswith(self.url)):
                self.complaints.append(response.url)

        page = await self._browser.new_page(reduced_motion="reduce")
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", self.complaints.append)
        page.on("response", overhear)
        return Visitor(page)


async def test_a_day_of_work(world, tmp_path):
    school = School(world)
    await school.open(tmp_path / "nginx")
    for path in (
        "/metrics",
        f"{PREFIX}/metrics?a",
        f"{PREFIX}//%6Detrics",
        f"{PREFIX}/a/../metrics",
    ):
        assert (await fetch(school, path)).status == 404

    # Ada registers in a browser, and signs in from a program too.
    ada = await (await school.browser()).open(school.url)
    await ada.open(f"{school.url}/register")
    await ada.page.get_by_label("Name", exact=True).fill("Ada")
    await ada.page.get_by_label("Password", exact=True).fill(PASSWORD)
    await ada.press("Register")
    await expect(ada.page.locator("#toast")).to_contain_text("registered as Ada")
    program = await school.client(name="ada", password=PASSWORD)
    rude = await school.client(name="Rude name")

    # She wins a rated game in the browser, while the school's own site shows it in a frame.
    _, theirs = await asyncio.gather(*(c.seek("classic", clock=SLOW) for c in (program, rude)))
    won = theirs.state.game
    await ada.open(f"{school.url}/game/{won}")
    framing = (await school.browser()).page
    [embed] = await frame_in_host(world, framing, iframe(f"{school.url}/embed/game/{won}"))

    async def lose():
        cells = iter([(0, 1), (1, 1), (0, 2)])
        async for _ in theirs.turns():
            await theirs.move(*next(cells))

    await asyncio.gather(lose(), ada.play((0, 0), (1, 0), (2, 0)))
    await expect(embed.marks).to_have_count(len(theirs.state.history))
    assert await school.ranking() == ["Ada", "Rude name"]
    for server in school.servers:
        await eventually(lambda server=server: server.metric("noughts_connections"))

    # The operator finds the rude name, replaces it, and bans its owner in the middle of a game.
    assert {each["name"] for each in await school.admin("who")} == {"Ada", "Rude name"}
    [found] = await school.admin("find", "RUDE")
    await school.admin("rename", found["id"], "Pupil 7", "--lock")
    await expect(embed.page.locator("body")).to_contain_text("Pupil 7")
    assert (await school.api(f"games/{won}")).json["seats"][theirs.seat]["name"] == "Pupil 7"
    forfeited, _ = await friends(program, rude, seat=0)
    await school.admin("ban", "pupil 7", "--reason", "Be kind.")
    assert (await forfeited.until(lambda state: state.outcome)).outcome.winner == 0
    assert await school.ranking() == ["Ada"]
    with pytest.raises(Refused, match="Be kind"):
        await school.client(token=rude.token)
    await school.admin("unban", "pupil 7")
    pupil = await school.client(token=rude.token)
    assert await school.ranking() == ["Ada", "Pupil 7"]

    # The lesson ends with a game unfinished, and Ada has forgotten her password.
    await school.admin("announce", "Five minutes left")
    await expect(ada.page.locator("#announcement")).to_contain_text("Five minutes left")
    unfinished, _ = await friends(program, pupil)
    await school.admin("end-game", f"{school.url}/game/{unfinished.state.game}")
    assert (await unfinished.until(lambda state: state.outcome)).outcome.reason == "aborted"
    password = (await school.admin("reset-password", "Ada"))["password"]
    with pytest.raises(Refused, match="password"):
        await school.client(name="Ada", password=PASSWORD)
    program = await school.client(name="Ada", password=password)

    # The games are taken out in three ways, and the private one is in none of them.
    private = await friends(program, pupil, private=True)
    await play(private, [(1, 1)])
    await private[1].resign()
    public = [won, forfeited.state.game]
    assert [
        json.loads(line)["game"] for line in (await school.noughts("export")).splitlines()
    ] == public
    file = await school.api("players/ada/games")
    assert [line["game"] for line in file.lines] == public[::-1]
    await ada.open(f"{school.url}/player/{program.player.id}")
    async with ada.page.expect_download() as download:
        await ada.link("Download public games").click()
    assert (await (await download.value).path()).read_bytes() == file.body

    # After the evening's backup the wrong pupil is erased, and the backup brings them back.
    backup = tmp_path / "evening.backup"
    await school.admin("backup", backup)
    await school.admin("erase", "Pupil 7")
    assert b"Pupil 7" not in (await school.api("players/ada/games")).body
    assert await school.ranking() == ["Ada"]
    assert "--force" in await school.noughts("admin", "restore", backup, status=1)
    await school.admin("restore", backup, "--force")
    for server in school.servers:

        async def has_it(server=server):
            return (await fetch(server, "/api/players/ada/games")).body == file.body

        await eventually(has_it)
    assert (await school.client(token=rude.token)).player.name == "Pupil 7"
    assert await school.ranking() == ["Ada", "Pupil 7"]

    done = [each["action"] for each in await school.admin("log")]
    assert done[:6] == ["rename", "ban", "unban", "announce", "end-game", "reset-password"]
    assert done[-1] == "restore"
    assert school.complaints == []
