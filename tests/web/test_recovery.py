"""Lost connections, refused moves, and servers that die."""

import json

import pytest
from playwright.async_api import expect

from tests.support.playing import X_WINS
from tests.support.waiting import eventually
from tests.web.test_every_view import inspect
from tests.web.visitor import befriend, take_turns

pytestmark = pytest.mark.asyncio(loop_scope="session")


class Wire:
    """Stands between a page and the real server, to hold its moves back or cut it off."""

    def __init__(self):
        self.holding = True
        self.held = []

    def connect(self, page_end):
        self.page_end, self.server_end = page_end, page_end.connect_to_server()
        page_end.on_message(self.forward)

    def forward(self, frame):
        if self.holding and json.loads(frame)["type"] == "move":
            self.held.append(frame)
        else:
            self.server_end.send(frame)

    def release(self):
        self.holding = False
        for frame in self.held:
            self.server_end.send(frame)

    async def cut(self):
        self.holding = False
        await self.server_end.close()
        await self.page_end.close()


async def tapped(visit, address):
    ada, wire = await visit(), Wire()
    await ada.page.route_web_socket("**/ws", wire.connect)
    return await ada.open(address), wire


async def test_a_mark_shows_at_once_and_is_taken_back_with_the_reason(visit):
    ada, wire = await tapped(visit, "/local")
    await ada.play((0, 0))
    await ada.sees("X../.../...")
    other_tab = await visit(ada.page.url, beside=ada)
    await other_tab.sees(".../.../...")
    await other_tab.play((1, 1))
    await other_tab.reads("O's turn.")
    wire.release()
    await ada.sees(".../.X./...")
    await expect(ada.detail).to_contain_text("Your move was taken back. The game has moved on")


async def test_a_move_that_was_lost_with_the_connection_is_sent_again(visit):
    ada, wire = await tapped(visit, "/computer?level=reader")
    await ada.play((1, 1))
    await ada.sees(".../.X./...")
    await wire.cut()
    await ada.sees("O../.X./...")


async def test_players_and_a_watcher_carry_on_through_a_restart_and_a_kill(visit, own_server):
    ada, bob = await visit(on=own_server, name="Ada"), await visit(on=own_server)
    await befriend(ada, bob)
    eve = await visit(ada.page.url, on=own_server)
    notice = ada.page.get_by_text("Reconnecting…")

    await ada.play(X_WINS[0])
    await bob.reads("Your turn.")
    await own_server.stop()
    await expect(notice).to_be_visible()
    await inspect(ada)
    await own_server.start()
    await bob.play(X_WINS[1])
    await ada.reads("Your turn.")
    await expect(notice).to_be_hidden()

    own_server.kill()
    await ada.play(X_WINS[2])
    await ada.sees("XX./O../...")
    await own_server.start()
    await take_turns(bob, ada, *X_WINS[3:])
    await ada.reads("You win!")
    await bob.reads("Ada wins.")
    await eve.sees("XXX/OO./...")


async def test_a_game_whose_level_was_uninstalled_says_so_and_can_be_left(visit, own_server):
    ada = await visit("/computer?level=reader", on=own_server)
    await ada.reads("Your turn.")
    await own_server.stop()
    own_server.env = {}
    await own_server.start()
    await ada.page.reload()
    await expect(ada.detail).to_contain_text("no longer installed")
    await ada.press("New game")
    await expect(ada.plate(1)).to_contain_text("Medium")


async def test_the_computer_moves_after_a_kill_on_its_turn(visit, own_server, gate):
    ada = await visit("/computer?level=patient", on=own_server)
    await ada.play((0, 2))
    await ada.reads("The computer's turn.")
    own_server.kill()
    gate.touch()
    await own_server.start()
    await ada.play((1, 2), (2, 2))
    await ada.reads("You win!")
    await ada.scores(1, 0, 0, 1, 1)


async def test_a_move_is_sent_again_while_the_server_has_no_redis(visit, world):
    redis = await world.redis()
    ada = await visit(on=await world.server(redis=redis, redis_timeout=3))
    sent = []
    ada.page.on(
        "websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame))
    )
    await ada.open("/local")
    await ada.scores(0, 0, 0, 0)
    redis.freeze()
    await ada.play((1, 1))
    await eventually(lambda: [json.loads(frame)["type"] for frame in sent].count("move") > 1)
    await ada.sees(".../.X./...")
    redis.thaw()
    await ada.reads("O's turn.")


async def test_a_link_that_goes_silent_is_replaced(visit):
    ada, wire = await visit(), Wire()
    await ada.page.clock.install()
    await ada.page.route_web_socket("**/ws", wire.connect)
    await ada.open("/local")
    await ada.scores(0, 0, 0, 0)
    wire.page_end.on_message(lambda frame: None)
    wire.holding = False
    await ada.play((1, 1))
    await ada.page.clock.run_for(15_000)
    await ada.reads("O's turn.")


async def test_a_token_that_the_server_does_not_know_makes_a_new_guest(visit):
    ada = await visit("/")
    await ada.page.evaluate("localStorage.setItem('noughts.token', 'from-a-wiped-server')")
    await ada.open("/local")
    await expect(ada.page.get_by_role("alert")).to_contain_text("you will play as a new one")
    await ada.reads("X's turn.")
    await inspect(ada)


async def test_a_browser_that_blocks_storage_can_still_play(visit):
    ada = await visit()
    await ada.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})"
    )
    await ada.open("/computer?level=reader")
    await ada.play((1, 1))
    await ada.sees("O../.X./...")
