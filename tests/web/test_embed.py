"""Games, TV and tournaments in the frames of another site."""

import json
import re

import pytest
from playwright.async_api import expect

from noughts import web
from tests.support.operator import admin
from tests.support.playing import X_WINS, raw_friends
from tests.support.waiting import eventually
from tests.web.crowd import SLOW, named
from tests.web.host import frame_in_host, iframe
from tests.web.test_every_view import HOSTILE
from tests.web.test_news import inspect_in_place

pytestmark = pytest.mark.asyncio(loop_scope="session")

PREFIX = "/games/noughts"
LONG = "W" * 24
SIZES = [(200, 200), (300, 150), (200, 600), (400, 520), (1200, 200), (1920, 1080)]
NO_STORAGE = """
  for (const name of ['localStorage', 'sessionStorage', 'indexedDB'])
    Object.defineProperty(window, name, {get: () => console.error(`${name} was used`)});
"""
WATCH_SOCKETS_AND_SIGHT = """() => {
  Object.assign(window, {sockets: [], inSight: null});
  window.WebSocket = class extends WebSocket {
    constructor(...given) { super(...given); sockets.push(this); }
  };
  new IntersectionObserver((entries) => { inSight = entries.at(-1).isIntersecting; })
    .observe(document.documentElement);
}"""
OUT_OF_PLACE = """() => {
  const box = (part) => part.getBoundingClientRect();
  const parts = [...document.querySelectorAll(
    'h1, .board, .seat .name, .guest, .tag, .clock, .scored, .words p, .button, .full-page'
  )].filter((part) => box(part).width > 1);
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const off = ({left, top, right, bottom}) =>
    left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  const {width, height} = box(document.querySelector('.board'));
  if (Math.max(width, height) < 0.55 * Math.min(innerWidth, innerHeight)) return ['small board'];
  if (parts.filter((part) => part.matches('.name, .guest')).length < 4) return ['no name'];
  return parts.filter((part) => off(box(part))
    || parts.some((other) => other !== part && overlap(box(part), box(other)))
  ).map((part) => part.outerHTML);
}"""


async def play(first, second, game, cells):
    for cell in cells:
        state = first.games[game]
        await (first, second)[state["turn"]].ok(
            "move", game=game, seq=state["seq"], x=cell[0], y=cell[1]
        )
        await first.state(game, seq=state["seq"] + 1)


async def tournament(organiser, entrants, **terms):
    """One that has begun, and the game of its first entrant."""
    start = len(entrants[0].received)
    terms |= {"name": HOSTILE, "variant": "classic", "clock": SLOW, "rest": 600}
    made = await organiser.ok("create_tournament", **terms)
    for entrant in entrants:
        await entrant.ok("join_tournament", tournament=made["invite"])
    await organiser.ok("start_tournament", tournament=made["invite"])
    return made, (await entrants[0].expect("game", start))["game"]


async def resize(embed, width, height):
    element = await embed.page.frame_element()
    await element.evaluate(
        "(frame, size) => { [frame.width, frame.height] = size }", [width, height]
    )
    await element.scroll_into_view_if_needed()
    await embed.until(f"() => innerWidth === {width} && innerHeight === {height}")


async def test_twelve_embeds_on_one_page_only_watch_and_outlast_a_restart(visit, world):
    redis = await world.redis()
    address = f"http://school.example{PREFIX}"
    server = await world.server(redis=redis, public_url=address, tournament_wait=600, tv_linger=0.2)
    names = ["Ada", HOSTILE, "Cy", "Di", "Ed", "Flo"]
    ada, bob, *others = [await named(world, server, name) for name in names]
    bot = await named(world, server, LONG, bot=True)
    classic = await raw_friends(ada, bob, clock=SLOW)
    ultimate = await raw_friends(ada, bot, variant="ultimate", clock=SLOW)
    gomoku = await raw_friends(ada, bot, variant="gomoku", clock=SLOW)
    hidden = await raw_friends(ada, bob, private=True)
    public, public_game = await tournament(ada, others[:2], format="swiss", rounds=3)
    secret, secret_game = await tournament(ada, others[2:], format="arena", private=True)
    refused = {
        f"game/{hidden}": "This game is private",
        f"game/{secret_game}": "This game is private",
        f"tournament/{secret['invite']}": "This tournament is private",
        f"tournament/{secret['tournament']}": "This tournament is private",
        "game/0000000000": "There is no such game. It may have expired.",
        f"game/%E0{'z' * 5000}": "This game was not found",
        "tv?variant=chess": "There is no variant 'chess'.",
    }
    site = f"{server.url}{PREFIX}/embed"

    page = (await visit(on=server, viewport={"width": 2000, "height": 1200})).page
    await page.context.add_init_script(NO_STORAGE)
    sockets, sent = [], set()

    def overhear(socket):
        sockets.append(socket)
        socket.on("framesent", lambda frame: sent.add(json.loads(frame)["type"]))

    page.on("websocket", overhear)
    game, small_boards, large_board, tv, standings, *refusals = await frame_in_host(
        world,
        page,
        iframe(f"{site}/game/{classic.upper()}/"),
        iframe(f"{site}/game/{ultimate}?theme=Dark", sandbox=None),
        iframe(f"{site}/game/{gomoku}", sandbox=None),
        iframe(f"{site}/tv?variant=Gomoku", sandbox=None),
        iframe(f"{site}/tournament/{public['invite']}"),
        *(iframe(f"{site}/{path}", 200, 200, sandbox=None) for path in refused),
    )

    # What cannot be shown says why, and gives its connection back.
    for embed, text in zip(refusals, refused.values(), strict=True):
        await expect(embed.page.locator("main")).to_contain_text(text)
        assert not re.search("Ada|Ed|Flo|img", await embed.page.locator("main").inner_text())
    await eventually(lambda: sum(socket.is_closed() for socket in sockets) == len(refused))

    # A live game, while the reader types in the page around it.
    await game.reads("Ada's turn.")
    await page.get_by_role("textbox").focus()
    await play(ada, bob, classic, X_WINS[:2])
    await game.sees("X../O../...")
    await game.reads("Ada's turn.", f"{HOSTILE} played middle left.")
    seat = game.page.locator(".seat").first
    await expect(seat).to_contain_text(f"Ada guest {ada.id[:4]}")
    await expect(seat.get_by_role("timer")).to_have_text(re.compile(r"^(10|9):\d\d$"))
    await expect(seat.get_by_role("timer")).not_to_have_text(
        await seat.get_by_role("timer").inner_text()
    )
    await expect(game.page.locator(".board")).to_have_accessible_name(
        "Board, 3 by 3. X: top left. O: middle left."
    )
    await expect(game.page.get_by_role("button")).to_have_count(0)
    await play(ada, bob, classic, X_WINS[2:])
    await game.reads("Ada wins.", "Ada completed a line.")
    await page.keyboard.type("hi")
    await page.keyboard.press("ArrowLeft")
    await page.keyboard.type("-")
    await expect(page.get_by_role("textbox")).to_have_value("h-i")
    await expect(game.page.locator(".words")).to_have_attribute("aria-live", "off")

    # Once it is over, it can be stepped through.
    await game.button("Previous move").dblclick()
    await game.sees("XX./O../...")
    await game.reads("Move 3 of 5.", "Ada played top middle.")
    await expect(game.page.locator(".words")).to_have_attribute("aria-live", "polite")
    await page.keyboard.press("ArrowRight")
    await game.sees("XX./OO./...")
    link = game.link("Open this game")
    await expect(link).to_have_attribute("href", f"{PREFIX}/replay/{classic}?move=4")
    await expect(link).to_have_attribute("target", "_blank")

    await expect(tv.page.locator(".game")).to_have_attribute("data-game", gomoku)
    await expect(tv.link("Open TV")).to_have_attribute("href", f"{PREFIX}/tv?variant=Gomoku")
    paper = "getComputedStyle(document.documentElement).backgroundColor"
    dark = await small_boards.page.evaluate(paper)
    assert await tv.page.evaluate(paper) != dark
    await page.emulate_media(color_scheme="dark")
    await tv.until(f"() => {paper} === '{dark}'")
    assert await tv.page.evaluate(paper) == dark

    rows = standings.page.locator("#standings li")
    await expect(standings.page.locator("#stage")).to_have_text(re.compile(r"Round 1 of \d"))
    await others[0].ok("resign", game=public_game)
    await expect(rows.first).to_have_text(f"1 Di guest {others[1].id[:4]} 1")
    assert public["invite"] not in await standings.page.content()

    server.kill()
    await expect(game.page.locator("#connection")).to_have_text("Reconnecting…")
    await server.start()
    ada, bot = [await world.raw(server, token=player.token) for player in (ada, bot)]
    await ada.state(gomoku)
    await play(ada, bot, gomoku, [(7, 7), (8, 8)])
    await ada.ok("end_tournament", tournament=public["tournament"])
    await expect(tv.marks).to_have_count(2)
    await expect(standings.page.locator("#podium")).to_contain_text("Di guest")
    await expect(game.page.locator("#connection")).to_be_hidden()
    for player, name in ((ada, "Grace"), (others[1], "Dinah")):
        assert (await admin(server, "rename", player.id, name))[0] == 0
    await expect(seat).to_contain_text("Grace")
    await game.reads("Move 4 of 5.")
    await expect(standings.page.locator("#podium")).to_contain_text("Dinah")
    await tv.reads("Grace's turn.")

    # TV goes on to the next game, and the frame of the one that ended stays with it.
    following = await raw_friends(bot, ada, variant="gomoku")
    await ada.ok("resign", game=gomoku)
    await large_board.reads(f"{LONG} wins.", "Grace resigned.")
    await expect(tv.page.locator(".game")).to_have_attribute("data-game", following)
    watching = {"ping", "catalog", "watch", "watch_tv", "watch_tournament", "analysis"}
    assert sent == watching

    for embed in (game, standings):
        await inspect_in_place(embed)
    for embed in (small_boards, large_board):
        for size in SIZES:
            await resize(embed, *size)
            assert await embed.page.evaluate(OUT_OF_PLACE) == [], size


async def test_a_frame_out_of_sight_hangs_up_and_catches_up_later(visit, world, common_server):
    ada, bob = [await named(world, common_server, name) for name in ("Ada", "Bob")]
    game = await raw_friends(ada, bob)
    page = (await visit()).page
    await page.clock.install()
    frame = iframe(f"{common_server.url}/embed/game/{game}", sandbox=None)
    [embed] = await frame_in_host(world, page, f'{frame}<div style="height:5000px"></div>')
    await embed.reads("Ada's turn.")
    await ada.expect(lambda message: message["type"] == "watchers" and message["count"] == 1)
    await page.evaluate("scrollTo(0, 4000)")

    async def has_left():
        await page.clock.fast_forward(31_000)
        return ada.all("watchers")[-1]["count"] == 0

    await eventually(has_left)
    await expect(embed.page.locator("#connection")).to_be_empty()
    await play(ada, bob, game, X_WINS)
    await page.evaluate("scrollTo(0, 0)")
    await embed.reads("Ada wins.")


async def test_a_frame_told_to_wait_tries_again_only_while_in_sight(visit, world, common_server):
    ada, bob = [await named(world, common_server, name) for name in ("Ada", "Bob")]
    game = await raw_friends(ada, bob)
    page = (await visit()).page
    busy = True

    def relay(socket):
        server = socket.connect_to_server()

        def from_page(frame):
            command = json.loads(frame)
            if busy and command["type"] == "watch":
                refusal = {"type": "error", "code": "rate_limited", "message": "Too fast."}
                socket.send(json.dumps(refusal | {"id": command["id"]}))
            else:
                server.send(frame)

        socket.on_message(from_page)

    await page.route_web_socket("**/ws?embed", relay)
    await page.clock.install()
    frame = iframe(f"{common_server.url}/embed/game/{game}", sandbox=None)
    [embed] = await frame_in_host(world, page, f'{frame}<div style="height:5000px"></div>')
    await expect(embed.page.locator("main")).to_contain_text("Too fast.")
    await embed.page.evaluate(WATCH_SOCKETS_AND_SIGHT)
    await page.evaluate("scrollTo(0, 4000)")
    await embed.until("() => inSight === false")
    await page.clock.fast_forward(21_000)  # A try so late that the next falls after the grace.
    await embed.until("() => sockets.every((socket) => socket.readyState === WebSocket.CLOSED)")
    tries = await embed.page.evaluate("sockets.length")
    await page.clock.fast_forward(31_000)
    assert await embed.page.evaluate("sockets.length") == tries

    busy = False
    await page.evaluate("scrollTo(0, 0)")
    await embed.reads("Ada's turn.")


async def test_every_other_page_refuses_to_be_framed(visit, world, common_server, complaints):
    page = (await visit()).page
    paths = ["", *web.VIEWS, "game/embed/tv", "tv?/embed/tv", "static/index.html"]
    urls = {f"{common_server.url}/{path}" for path in paths}
    failures = {}
    page.on("requestfailed", lambda request: failures.update({request.url: request.failure}))
    await frame_in_host(world, page, *(iframe(url, 50, 50, sandbox=None) for url in urls))
    await eventually(lambda: len(failures) == len(complaints) == len(urls))
    assert failures == dict.fromkeys(urls, "net::ERR_BLOCKED_BY_RESPONSE")
    assert all("frame-ancestors" in complaint for complaint in complaints)
    complaints.clear()
