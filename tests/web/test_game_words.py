"""What the game's screen tells its players: waiting, countdowns, results, scores and phrases."""

import random
import re

import pytest
from playwright.async_api import expect

from noughts.variants import Ultimate
from tests.web.duel import connect, duel
from tests.web.test_every_view import inspect
from tests.web.test_recovery import tapped

pytestmark = pytest.mark.asyncio(loop_scope="session")

SLOW = {"initial": 600, "increment": 0}


async def test_a_waiting_game_explains_itself_to_all_who_come(visit, world, common_server):
    bob = await connect(world, common_server, "Bob")
    made = await bob.ok("create", variant="classic", opponent="friend", clock=SLOW)
    hidden = await bob.ok("create", variant="classic", opponent="friend", private=True)
    await bob.socket.close()
    eve = await visit(f"/game/{hidden['game']}")
    await expect(eve.page.get_by_role("main")).to_contain_text("ask for the invite link")
    await eve.open(f"/game/{made['game']}")
    await expect(eve.detail).to_contain_text("To play, ask Bob for the invite link")

    ada = await visit(f"/join/{made['invite']}")
    await ada.reads(
        "Waiting for Bob.", "Bob is not here yet. No clock runs until you are both here."
    )
    await expect(eve.detail).to_contain_text("Both seats are taken.")
    await ada.press("Call off the game")
    await expect(ada.page.get_by_role("alertdialog")).to_be_visible()
    # What the board is as the question goes: a press meant for an answer must play no move.
    await ada.page.get_by_role("alertdialog").evaluate(
        """(dialog) => new MutationObserver(() => {
          if (!dialog.isConnected) window.deaf ??= document.querySelector('.board').inert;
        }).observe(document.body, {childList: true})"""
    )
    host = await world.raw(common_server, token=bob.token)
    await ada.reads("Bob's turn.")
    await expect(ada.page.get_by_role("alertdialog")).to_have_count(0)
    assert await ada.page.evaluate("window.deaf")
    await host.state(made["game"], status="playing")
    await host.play(made["game"], 0, 0)
    await ada.play((1, 1))
    await eve.sees("X../.O./...")


async def test_an_invite_is_shared_and_scanned_at_the_servers_own_address(visit, world):
    server = await world.server(public_url="http://noughts.test:8000")
    ada = await visit(on=server)
    await ada.page.add_init_script("navigator.share = async ({url}) => { window.shared = url }")
    link = await ada.invite()
    assert link.startswith("http://noughts.test:8000/join/")
    await expect(ada.detail).to_contain_text("not this page's address")
    await ada.press("Share")
    assert await ada.page.evaluate("window.shared") == link

    code = ada.page.get_by_role("img", name="QR code")
    drawn = await code.locator("path").evaluate(
        """(path) => {
          const places = [...Array(path.parentNode.viewBox.baseVal.width).keys()];
          const dark = (x, y) => path.isPointInFill(new DOMPoint(x + 0.5, y + 0.5));
          return places.map((y) => places.map((x) => (dark(x, y) ? '#' : '.')).join(''));
        }"""
    )
    rows = (await (await world.raw(server)).ok("qr_code", text=link))["rows"]
    border = ["." * (len(rows) + 8)] * 4
    assert drawn == [*border, *(f"....{row}...." for row in rows), *border]
    assert (await code.bounding_box())["height"] >= 240
    await inspect(ada)


async def test_a_rated_game_says_who_you_are_and_why_it_was_called_off(visit, world):
    server = await world.server(first_move_time=20)
    ada, bob = await visit(on=server, name="Ada"), await connect(world, server, "Bob")
    await ada.seek("classic", "4+0")
    await ada.page.evaluate("localStorage.setItem('noughts.search', 'misere,classic')")
    await bob.ok("seek", variants=["classic"], clock={"initial": 4})
    game = (await bob.expect("seek_ended"))["game"]
    bob_first = (await bob.state(game))["seats"][0]["id"] == bob.id
    # The log keeps what the line under the headline shows for only a few seconds.
    await expect(ada.heard).to_contain_text(
        re.compile(
            r"You are O\. Bob has [0-4] s to make a first move"
            if bob_first
            else r"You are X\. Make your first move within [0-4] s"
        )
    )
    await expect(ada.plate(int(bob_first))).to_contain_text("You")
    late = "Bob" if bob_first else "You"
    await ada.reads("Game called off.", f"{late} made no first move in time, so it is not rated.")
    await expect(ada.link("New opponent")).to_have_attribute(
        "href", re.compile("seek=misere%2Cclassic")
    )


async def test_an_absence_is_counted_within_the_clock_and_outlasts_advice(
    visit, world, common_server
):
    ada, bob = await visit(), await connect(world, common_server, "Bob")
    game = await duel(ada, bob, {"initial": 90, "increment": 0})
    await ada.play((0, 0))
    await bob.state(game, turn=1)
    await bob.play(game, 1, 1)
    await ada.play((0, 1))
    bob.cut()
    countdown = re.compile(r"Bob has left, and has \d\d s to come back.")  # Not the server's 600.
    await expect(ada.detail).to_have_text(countdown)
    await ada.cell(2, 2).click()
    await expect(ada.heard).to_contain_text("It is not your turn yet.")
    await expect(ada.detail).to_have_text(countdown)


async def test_a_move_that_is_not_confirmed_does_not_look_certain(visit):
    ada, wire = await tapped(visit, "/local")
    await ada.play((0, 0))
    await expect(ada.detail).to_contain_text("Sending your move")
    await expect(ada.marks).to_have_css("opacity", "0.4")
    wire.release()
    await ada.reads("O's turn.", "Three in a row wins.")
    await expect(ada.marks).to_have_css("opacity", "1")


def ultimate_game(winner):
    """The moves of a random game with this result."""
    chance = random.Random(1)
    while True:
        board, moves = Ultimate().start(), []
        while not board.outcome:
            moves.append(chance.choice(board.moves))
            board = board.play(moves[-1])
        if board.outcome.winner == winner:
            return moves


async def test_a_result_says_how_the_rules_decided_it(visit, world, common_server):
    ada = await visit("/local?variant=misere")
    await ada.page.keyboard.type("74859")
    await ada.reads("O wins.", "X completed a line, which loses.")
    token = await ada.page.evaluate("localStorage.getItem('noughts.token')")
    await ada.page.goto("about:blank")  # Drawing every move would be slow.
    raw, games = await world.raw(common_server, token=token), []
    for winner in (0, None):
        games.append((await raw.ok("create", variant="ultimate", opponent="self"))["game"])
        for x, y, _ in ultimate_game(winner):
            await raw.play(games[-1], x, y)
    await ada.open(f"/game/{games[0]}")
    await ada.reads("X wins.", "X completed a line of 3 small boards.")
    await ada.open(f"/game/{games[1]}")
    await ada.reads(
        "It's a draw.", "Every small board is won or full, and nobody has a line of them."
    )


async def test_two_players_keep_score_and_send_phrases(visit, world):
    server = await world.server(no_rate_limits=None)
    ada, bob = await visit(on=server, name="Ada"), await connect(world, server, "Bob")
    game = await duel(ada, bob)
    first, second = (await bob.ok("catalog"))["phrases"][:2]
    board = await ada.page.locator(".board").bounding_box()
    await bob.ok("say", game=game, phrase=first["name"])
    await expect(ada.page.locator(".bubble[data-seat='1']")).to_have_text(first["text"])
    await expect(ada.heard).to_contain_text(f"Bob said: {first['text']}")
    assert await ada.page.locator(".board").bounding_box() == board

    await ada.press("Say something")
    await ada.page.get_by_label("Mute my opponents").check()
    await ada.page.reload()
    await ada.reads("Your turn.")
    await bob.ok("say", game=game, phrase=second["name"])
    await bob.ok("resign", game=game)
    await ada.reads("You win!")
    await expect(ada.heard).not_to_contain_text("Bob said")

    await ada.press("Say something")
    await ada.button(first["text"]).evaluate(
        """async (phrase) => {
          while (!phrase.closest('.phrases').querySelector('p').textContent) {
            phrase.closest('.phrases').togglePopover(true);
            phrase.click();
            while (phrase.ariaBusy) await new Promise((resolve) => setTimeout(resolve, 5));
          }
        }"""
    )
    await expect(ada.page.get_by_text("too many at once")).to_be_visible()
    await bob.expect(lambda message: message["type"] == "said" and message["seat"] == 0)
    await inspect(ada)
    await ada.page.keyboard.press("Escape")

    await bob.ok("rematch", game=game)
    await ada.press("Accept rematch")
    await ada.reads("Bob's turn.")
    await expect(ada.page.locator("#score")).to_have_text("0 – 1")
    await expect(ada.page.locator("#score")).to_have_accessible_name("Score: Bob 0, Ada 1")


async def test_an_offer_ends_when_either_player_leaves(visit, world, common_server):
    ada, bob = await visit(), await connect(world, common_server, "Bob")
    game = await duel(ada, bob)
    await bob.ok("resign", game=game)
    await ada.press("Rematch")
    await bob.state(game, rematch=[True, False])
    await ada.follow("Rules")
    await bob.state(game, offer_ended={"seat": 0, "reason": "withdrawn", "text": None})

    await ada.page.go_back()
    await ada.reads("You win!", "Bob resigned.")
    await bob.ok("rematch", game=game)
    await ada.reads("You win!", "Bob offers a rematch.")
    await bob.socket.close()
    await ada.reads("You win!", "Bob has left, so there is no rematch.")
