"""What happens in your games reaches you on other pages, in background tabs, and on your return."""

import re

import pytest
from playwright.async_api import expect

from tests.support.waiting import eventually
from tests.web.crowd import tagged
from tests.web.tabs import hide, notes, notifications, observed, stop_time
from tests.web.test_every_view import AXE, VIOLATIONS, inspect

pytestmark = pytest.mark.asyncio(loop_scope="session")

PHONE = {"width": 360, "height": 640}
PLACES = """() => [...document.querySelectorAll('.board, main :is(a, button, select)')]
  .map((part) => part.getBoundingClientRect()).filter(({height}) => height)
  .map(({top}) => Math.round(top))"""


@pytest.fixture
def bob(world, common_server):
    """Has Bob, who has no browser, take up an invite."""

    async def join(invite):
        raw = await world.raw(common_server, hello=False)
        await raw.hello(name="Bob")
        game = (await raw.ok("join", invite=invite))["game"]
        await raw.state(game, status="playing")
        return raw, game

    return join


def news(visitor):
    return visitor.page.locator("#news")


async def test_a_game_from_invite_to_rematch_is_told_on_another_page(visit, bob):
    ada = await visit()
    invite = await ada.invite()
    await ada.follow("Rules")
    raw, game = await bob(invite)
    await expect(news(ada)).to_have_text(tagged("Invite accepted Classic with Bob", raw))
    await ada.follow("Invite accepted")
    await ada.play((0, 0))
    await ada.reads("Bob's turn.")
    await ada.follow("Rules")
    await expect(news(ada)).to_be_empty()

    await raw.state(game, turn=1)
    await raw.play(game, 1, 1)
    await expect(news(ada)).to_contain_text("Your turn")
    await raw.ok("resign", game=game)
    await expect(news(ada)).to_have_text(f"You beat {tagged('Bob', raw)} Bob resigned.")
    await inspect(ada)
    await ada.follow("You beat Bob")
    await ada.follow("Replay this game")

    for answer in (None, "Decline", "Accept"):
        await raw.ok("rematch", game=game)
        await expect(news(ada)).to_contain_text("Rematch offer")
        if answer:
            await news(ada).get_by_role("button", name=answer).dblclick()
            await ada.page.mouse.move(0, 300)
        else:
            await inspect(ada)
            await raw.ok("rematch", game=game, accept=False)
        await expect(news(ada)).not_to_contain_text("Rematch offer")
    await ada.reads("Bob's turn.")
    assert await ada.game() != game
    await raw.state(game, offer_ended={"seat": 0, "reason": "declined", "text": None})


async def test_a_notice_neither_moves_nor_covers_a_game_on_a_phone(visit, bob):
    ada = await visit(viewport=PHONE)
    invites = [await ada.invite() for _ in range(2)]
    await ada.open("/computer?level=reader")
    await ada.follow("Rules")
    # A practice game that was left on your turn is no news.
    await expect(news(ada)).to_be_empty()
    await ada.page.go_back()
    await ada.scores(0, 0, 0, 0, 0)
    before = await ada.page.evaluate(PLACES)
    for invite in invites:
        await bob(invite)
    await expect(news(ada)).to_contain_text("+1")
    assert await ada.page.evaluate(PLACES) == before
    box = await news(ada).bounding_box()
    assert box["y"] + box["height"] <= min(before)
    # The masthead, which it does cover, is a scroll away.
    await ada.follow("Leaders")
    for _ in invites:
        await ada.press("Dismiss")
    await expect(news(ada)).to_be_empty()


async def test_a_notice_keeps_its_controls_under_the_pointer(visit, bob):
    ada = await visit()
    invite = await ada.invite()
    await ada.follow("Rules")
    raw, game = await bob(invite)
    await raw.ok("resign", game=game)
    await raw.ok("rematch", game=game)
    await ada.button("Decline").hover()
    place = await ada.button("Decline").bounding_box()
    await raw.ok("rematch", game=game, accept=False)
    await expect(ada.button("Decline")).to_be_disabled()
    assert await ada.button("Decline").bounding_box() == place
    await inspect_in_place(ada)
    await ada.page.mouse.move(0, 300)
    await expect(news(ada)).to_have_text(f"You beat {tagged('Bob', raw)} Bob resigned.")


async def inspect_in_place(visitor):
    await visitor.page.evaluate(AXE.read_text())
    assert await visitor.page.evaluate(VIOLATIONS) == []


async def test_a_missed_result_is_shown_once(visit, bob):
    ada = await observed(await visit(), "/")
    invites = [await ada.invite() for _ in range(2)]
    await hide(ada)
    (one, hidden_game), (other, closed_game) = [await bob(invite) for invite in invites]
    await one.ok("resign", game=hidden_game)
    await expect(news(ada)).to_contain_text("You beat Bob")
    await ada.page.goto("about:blank")
    await other.ok("resign", game=closed_game)

    await ada.open("/rules")
    await expect(news(ada)).to_contain_text("+1")
    links = set()
    for _ in invites:
        links.add(await ada.link("You beat Bob").get_attribute("href"))
        await ada.press("Dismiss")
    assert links == {f"/game/{hidden_game}", f"/game/{closed_game}"}
    # The results would be fetched before this page has its data.
    await ada.open("/player")
    await expect(ada.page.locator(".history li")).to_have_count(2)
    await expect(news(ada)).to_be_empty()


async def test_a_browser_that_never_saw_the_game_is_told_its_result(visit, world):
    server = await world.server()
    ada, bob = await world.raw(server), await world.raw(server)
    created = await ada.ok("create", variant="classic", opponent="friend")
    await bob.ok("join", invite=created["invite"])
    code = (await ada.ok("transfer"))["code"]
    phone = await visit("/settings", on=server)
    await bob.ok("watch_activity")
    ada.cut()
    await bob.expect(lambda m: m["type"] == "activity" and m["online"] == 1)
    await bob.ok("resign", game=created["game"])
    await phone.page.get_by_label("Code from your other device").fill(code)
    await phone.press("Sign in")
    await expect(news(phone)).to_contain_text("You beat")


@pytest.mark.full_chromium
async def test_background_tabs_tell_by_title_and_by_one_sound_and_notification(visit, bob):
    ada = await observed(await visit(permissions=["notifications"]), "/")
    # The tabs settle among themselves who tells, in a moment that a busy machine could overrun.
    clock = ada.page.clock
    await clock.install()
    invite = await ada.invite()
    await ada.follow("Rules")
    other = await visit("/settings", beside=ada)
    await other.follow("Rules")
    for tab in (ada, other):
        await hide(tab)
    await stop_time(ada)
    raw, game = await bob(invite)
    for tab in (ada, other):
        await expect(tab.page).to_have_title("● Invite accepted · Noughts")
    await clock.run_for(500)
    await eventually(lambda: notes(ada, other))
    teller, quiet = (ada, other) if await notifications(ada) else (other, ada)

    await teller.page.evaluate("told.notifications[0].dispatchEvent(new Event('click'))")
    await hide(teller, False)
    await teller.play((0, 0))
    await expect(quiet.page).to_have_title("How to play · Noughts")
    await raw.state(game, turn=1)
    # This move is seen in the one tab, so the other has nothing to tell.
    await raw.play(game, 1, 1)
    await teller.reads("Your turn.")
    await clock.run_for(2000)
    await teller.follow("Settings")
    await teller.page.get_by_role("radiogroup", name="Sound").get_by_label("Off").check()
    await eventually(lambda: quiet.page.evaluate("localStorage['noughts.sound'] === 'off'"))
    await hide(teller)
    await raw.ok("resign", game=game)
    for tab in (ada, other):
        await expect(tab.page).to_have_title(f"● You beat {tagged('Bob', raw)} · Noughts")
    await clock.run_for(500)
    assert sorted(await notifications(ada, other)) == [
        "Invite accepted",
        tagged("You beat Bob", raw),
    ]
    assert await notes(ada, other) == 3  # The one tune for a game's start.


async def test_an_opponent_found_in_one_tab_is_told_in_another(visit, world, common_server):
    ada = await visit("/rules")
    seeking = await observed(await visit("/", beside=ada), "/online?seek=classic&clock=601+0")
    await hide(seeking)
    raw = await world.raw(common_server)
    await raw.ok("seek", variants=["classic"], clock={"initial": 601, "increment": 0})
    await expect(seeking.page).to_have_title(re.compile("● Opponent found"))
    await expect(ada.link("Opponent found")).to_contain_text("On the clock")
    await raw.ok("resign", game=(await raw.expect("game"))["game"])
    await expect(news(ada)).to_contain_text("Called off")
