"""Replays, the watcher's value, hints on large boards, and the busy computer."""

import asyncio
import json
import re

import pytest
from playwright.async_api import expect

from tests.support.playing import X_WINS, friends, play
from tests.web.test_every_view import PHONE, inspect

pytestmark = pytest.mark.asyncio(loop_scope="session")

IGNORED_COLUMN = [(0, 5), (3, 5), (0, 4), (3, 4), (6, 5), (3, 3), (6, 4), (3, 2)]
"""
...O...
...O...
X..O..X
X..O..X
"""
PLACES = """() => [...document.querySelectorAll('.board, .panel > *, .plot')]
  .map((part) => part.getBoundingClientRect())
  .map(({x, y, width, height}) => [x, y + scrollY, width, height].map(Math.round))"""


async def played(world, server, variant, cells):
    """Ada's and Bob's sides of a game with these moves."""
    ada, bob = await world.client(server, name="Ada"), await world.client(server, name="Bob")
    sides = await friends(ada, bob, variant)
    await play(sides, cells)
    return sides


class Delay:
    """Holds a page's slow commands on their way to the server, until the test answers them."""

    def __init__(self):
        self._held = asyncio.Queue()

    @classmethod
    async def on(cls, visitor):
        delay = cls()
        await visitor.page.route_web_socket("**/ws", delay._route)
        return delay

    def _route(self, page):
        server = page.connect_to_server()

        def sent(text):
            command = json.loads(text)
            if command["type"] in ("hint", "analysis") and command.get("verdicts", True):
                self._held.put_nowait((page, server, command))
            else:
                server.send(text)

        page.on_message(sent)

    async def release(self):
        _, server, command = await self._held.get()
        server.send(json.dumps(command))

    async def refuse(self):
        page, _, command = await self._held.get()
        error = {"type": "error", "code": "unavailable", "message": "Too busy."}
        page.send(json.dumps(error | {"id": command["id"]}))

    async def disconnect(self):
        page, _, _ = await self._held.get()
        await page.close()


async def test_a_replay_opens_on_the_losing_move_and_steps_through_the_game(visit):
    ada = await visit("/local")
    comment = ada.page.locator("#comment")
    await ada.play(*X_WINS)
    await ada.follow("Replay this game")
    await ada.sees("X../O../...")
    await ada.reads("X wins.", "X completed a line.")
    await expect(comment).to_have_text(
        "Move 2 of 5. O played middle left. This lost the game. Better: O at centre."
    )
    await expect(ada.page.locator("#value")).to_have_text("X wins in 5 moves")
    await expect(ada.page.locator(".moves [aria-current]")).to_contain_text("Losing move")
    await expect(ada.page.locator(".board .mistake")).to_have_count(1)
    await expect(ada.page.locator(".board .hint")).to_have_attribute("data-cell", "1,1")
    await expect(ada.page.get_by_role("slider")).to_have_accessible_description(
        "From the start, a proved draw. From move 2, a proved win for X. Move 2: losing move."
    )

    await ada.page.keyboard.press("ArrowLeft")
    await expect(ada.page.locator("#value")).to_have_text("A draw")
    await ada.press("Last move")
    await expect(ada.strikes).to_have_count(1)
    await ada.press("Previous move")
    await ada.is_at(r"/replay/\w+\?move=4")
    await ada.page.reload()
    await ada.sees("XX./OO./...")
    await expect(ada.page.locator("#value")).to_have_text("X wins in 1 move")
    await ada.page.go_back()
    await expect(ada.button("Play again")).to_be_visible()


async def test_a_resignation_in_a_won_position_is_told_as_one(visit, world, common_server):
    sides = await played(world, common_server, "classic", [(0, 0), (1, 0)])
    eve = await visit(f"/game/{sides[0].id}")
    await sides[0].resign()
    await eve.reads("Bob wins.", "Ada resigned.")
    await expect(eve.page.locator("#value")).to_have_text("Ada wins within 5 moves")
    await eve.follow("Replay this game")
    await eve.reads("Bob wins.", "Ada resigned, in a position that Ada would have won.")
    await expect(eve.page.locator("#comment")).to_contain_text("Bob played top middle. A mistake.")
    await expect(eve.page.get_by_role("main")).not_to_contain_text(re.compile("[Ll]osing|lost"))


async def test_a_large_game_shows_its_moves_first_and_then_its_verdicts(
    visit, world, common_server
):
    sides = await played(world, common_server, "four-in-a-row", IGNORED_COLUMN)
    eve = await visit(viewport=PHONE, has_touch=True)
    delay = await Delay.on(eve)
    comment, value = eve.page.locator("#comment"), eve.page.locator("#value")
    await eve.open(f"/replay/{sides[0].id}")
    await expect(comment).to_contain_text("Move 8 of 8. Bob played column 4.")
    await expect(value).to_have_text("Working out the verdicts…")
    before = await eve.page.evaluate(PLACES)
    await delay.refuse()
    await eve.button("Try again").dblclick()
    await delay.disconnect()
    await delay.release()
    await expect(comment).to_have_text(re.compile(r"Move 7 of 8\..* lost .*X in column 4"))
    await expect(eve.page.locator(".board .hint")).to_have_attribute("data-cell", "3,2")
    assert await eve.page.evaluate(PLACES) == before

    graph = eve.page.get_by_role("slider")
    await graph.tap(position={"x": (await graph.bounding_box())["width"] / 2, "y": 20})
    await expect(graph).to_have_attribute("aria-valuetext", re.compile("^Move 4 of 8"))
    await inspect(eve)

    await eve.open(f"/replay/{sides[0].id}")
    await eve.press("First position")
    await delay.release()
    await expect(eve.page.locator(".moves")).to_contain_text("osing move")
    await expect(comment).to_have_text("The starting position.")


async def test_estimates_are_shown_as_estimates_to_a_player_and_a_watcher(visit, world):
    server = await world.server(engine_time=0.2)  # A hint takes as long as a move may.
    sides = await played(world, server, "gomoku", [])
    ada = await visit(on=server)
    delay, value = await Delay.on(ada), ada.page.locator(".value")
    await ada.open(f"/game/{sides[0].id}")
    await expect(value).to_have_text(re.compile("^Estimate.*[Pp]robably"))
    await play(sides, [(7, 7), (0, 0), (6, 7), (2, 0), (8, 7), (4, 0), (9, 7)])
    await expect(value).to_have_text(re.compile("^With best play.*Ada wins within"))

    await ada.open("/local?variant=gomoku")
    await ada.play((7, 7))
    await ada.press("Hint")
    await expect(ada.detail).to_have_text("Working out a hint…")
    await delay.release()
    await expect(ada.detail).to_have_text(re.compile("^Estimate: "))


async def test_a_queued_computer_is_said_to_be_busy(visit, world, plugins, gate):
    server = await world.server(env=plugins | {"ORCHARD_GATE": str(gate)}, engine_workers=1)
    ada = await visit("/computer?level=patient", on=server)
    for _ in range(2):
        await (await world.client(server)).create(engine="patient", seat=1)
    await ada.play((1, 1))
    await ada.reads("The computer's turn.", "The computer is busy. 1 game is ahead of yours.")
    await expect(ada.heard).to_contain_text("The computer is busy.")
    gate.touch()
    await ada.reads("Your turn.")
    await expect(ada.detail).not_to_contain_text("busy")
