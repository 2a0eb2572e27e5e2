"""A game and an outage in Firefox. They are one test, since Firefox is slow to start."""

import pytest

from noughts.protocol import commands
from tests.support.playing import X_WINS
from tests.support.waiting import eventually
from tests.web.firefox import firefox_in

pytestmark = pytest.mark.asyncio(loop_scope="session")

WATCH = """
  window.seen = {errors: [], sockets: 0, probes: 0};
  addEventListener('error', ({message}) => seen.errors.push(message));
  addEventListener('unhandledrejection', ({reason}) => seen.errors.push(`${reason}`));
  window.WebSocket = class extends WebSocket {
    constructor(...given) { super(...given); seen.sockets += 1 }
  };
  const get = fetch;
  window.fetch = (...given) => { seen.probes += 1; return get(...given) };
"""


async def test_a_timed_game_is_played_through_an_outage_and_told_in_a_hidden_tab(world, tmp_path):
    server = await world.server()
    bob = await world.client(server, name="Bob")
    theirs = await bob.create(clock=commands.TimeControl(initial=600, increment=0), seat=1)

    async def exchange(mine, reply):
        await firefox.play(*mine)
        await theirs.until(lambda state: state.turn == 1)
        await theirs.move(*reply)

    async with firefox_in(tmp_path) as firefox:
        await firefox.open(f"{server.url}/join/{theirs.invite}")
        await firefox.reads("#status", "Your turn.")
        await firefox.run(WATCH)
        await exchange(*X_WINS[:2])
        await firefox.sees("X../O../...")

        server.kill()
        await firefox.reads("#connection", "Reconnecting…")
        await eventually(lambda: firefox.run("return seen.probes >= 3"))
        # Each socket that failed would make Firefox hold the next one back for longer.
        assert await firefox.run("return seen.sockets") == 0
        await server.start()
        await firefox.reads("#connection", "")
        await exchange(*X_WINS[2:4])
        await firefox.play(*X_WINS[4])
        await firefox.sees("XXX/OO./...")
        await firefox.reads("#status", "You win!")

        # Unlike Playwright's, this tab is really hidden when another opens.
        await firefox.run("open()")
        await eventually(lambda: firefox.run("return document.hidden"))
        await bob.request(commands.Rematch(game=theirs.id))
        await firefox.reads("title", "● Rematch offer · Noughts")
        assert await firefox.run("return seen.errors") == []
