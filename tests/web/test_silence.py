"""Links that go silent without closing, through a proxy that swallows all that it is sent."""

import pytest
from playwright.async_api import expect

from tests.support.waiting import eventually
from tests.web.tabs import stop_time

pytestmark = pytest.mark.asyncio(loop_scope="session")


class Link:
    """A way to the server that can be silenced. A wire that has been silent stays so."""

    def __init__(self, proxy):
        self.port, self.url = proxy.port, f"http://{proxy.address}"
        self.silent = False
        self._proxy = proxy
        proxy.to_server = self._pass

    def _pass(self, wire, data):
        wire.stalled |= self.silent
        return data

    def silence(self):
        self.silent = True
        for wire in self._proxy.wires:
            wire.stalled = True


async def test_a_silent_link_is_shown_to_both_sides_of_a_timed_game_which_then_goes_on(
    visit, world
):
    server = await world.server(silence_time=1)
    link = Link(await world.proxy(server))
    ada, bob = await visit(on=link, name="Ada"), await visit(on=server)
    await ada.page.clock.install()
    await bob.open((await ada.invite("?clock=600+0")).removeprefix(link.url))
    await ada.reads("Your turn.")
    await ada.follow("Rules")
    notice = ada.page.get_by_text("Reconnecting…")

    await stop_time(ada)
    link.silence()
    await expect(bob.detail).to_contain_text("to come back")
    await ada.page.clock.run_for(5000)
    await expect(notice).to_be_visible()

    link.silent = False
    await ada.page.clock.resume()
    await ada.follow("On the clock")
    await expect(notice).to_be_hidden()
    await ada.play((1, 1))
    await bob.reads("Your turn.")
    await expect(bob.detail).not_to_contain_text("to come back")


async def test_a_game_that_ended_during_a_silence_is_told_and_leaves_your_games(visit, world):
    server = await world.server()
    link = Link(await world.proxy(server))
    ada, bob = await visit(on=link), await world.raw(server)
    await ada.page.clock.install()
    invite = await ada.invite()
    await ada.follow("Noughts")
    await stop_time(ada)
    game = (await bob.ok("join", invite=invite))["game"]
    card = ada.page.get_by_role("main").locator(f"[href='/game/{game}']", has_text="Your turn")
    await expect(card).to_be_visible()
    requests = []
    ada.page.on("request", lambda request: requests.append(request.url))
    ada.page.on("websocket", lambda socket: requests.append(socket.url))

    link.silence()
    await bob.ok("resign", game=game)
    # With no clock running, the slow pulse is kept.
    await ada.page.clock.run_for(9000)
    await expect(ada.page.get_by_text("Reconnecting…")).to_be_hidden()
    link.silent = False
    await ada.page.clock.run_for(6000)
    await ada.page.clock.resume()
    await expect(ada.link("You beat")).to_be_visible()
    await expect(card).to_be_hidden()
    asked = [url.rpartition("/")[2] for url in requests if not url.endswith(".svg")]
    assert (asked[0], asked[-1]) == ("readyz", "ws")


async def test_a_tab_whose_timers_are_throttled_keeps_a_live_link(visit, world, common_server):
    ada, bob = await visit(), await world.raw(common_server)
    await ada.page.clock.install()
    sockets = []
    ada.page.on("websocket", lambda socket: sockets.append(socket))
    invite = await ada.invite("?clock=600+0")
    await stop_time(ada)
    await bob.ok("join", invite=invite)
    await ada.reads("Your turn.")
    opened = len(sockets)
    pings, answers = [], []
    sockets[-1].on("framesent", lambda frame: '"ping"' in frame and pings.append(frame))
    sockets[-1].on("framereceived", lambda frame: '"id":-1' in frame and answers.append(frame))
    # Each timer fires once a minute, as in a tab that has long been hidden.
    while not answers:
        assert not sockets[-1].is_closed()
        await ada.page.clock.fast_forward(60_000)
        if len(pings) > len(answers):
            await eventually(lambda: answers)
    await ada.page.clock.fast_forward(60_000)
    await ada.page.clock.resume()
    await ada.play((1, 1))
    await bob.expect(lambda message: message["type"] == "game" and message["history"])
    assert len(sockets) == opened
