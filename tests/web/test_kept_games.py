"""Nothing that a person has begun is destroyed without a question."""

import pytest
from playwright.async_api import expect

from tests.web.test_computer import READER, beat_reader
from tests.web.test_every_view import inspect

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_begun_game_is_kept_when_another_starts_until_it_is_discarded(visit):
    ada = await visit("/local")
    await ada.play((0, 0))
    await ada.reads("O's turn.")
    shared = await ada.game()
    await ada.open(READER)
    await ada.play((1, 1))
    await ada.sees("O../.X./...")
    first = await ada.game()

    await ada.select("Level", "Hard")
    await expect(ada.detail).to_contain_text("Your other game is kept")
    await ada.page.go_back()
    await ada.sees("O../.X./...")
    await ada.press("New game")
    await ada.leaves(first)
    await ada.choose("2 players")
    await ada.sees("X../.../...")
    await ada.open(READER)
    await ada.is_at(f"/game/{first}")

    await ada.press("Discard this game")
    await ada.press("Keep it")
    await ada.reads("Your turn.")
    await ada.press("Discard this game")
    await ada.press("Discard it")
    await ada.reads(
        "Game called off.", "It was discarded or could not go on, so it does not count."
    )
    await ada.open("/local")
    await ada.is_at(f"/game/{shared}")


async def test_at_the_limit_the_oldest_game_goes_only_by_consent(visit, world):
    server = await world.server(no_rate_limits=None, max_games=2)
    ada = await visit(on=server)
    question = ada.page.get_by_role("alertdialog")

    async def begin(variant):
        await ada.open(f"/local?variant={variant}")
        await ada.play((0, 0))
        await ada.reads("O's turn.")

    await begin("classic")
    await ada.open("/local?variant=notakto")
    await begin("misere")  # The untouched game makes room with no question.
    await ada.press("New game")
    await expect(question).to_contain_text("The oldest is Classic for 2 players, after 1 move.")
    await expect(ada.button("Keep it")).to_be_focused()
    await inspect(ada)
    await ada.page.keyboard.press("Escape")
    await expect(ada.page.get_by_role("alert")).to_contain_text("Finish or discard one first.")

    host = await world.raw(server)
    invite = (await host.ok("create", variant="classic", opponent="friend"))["invite"]
    await ada.page.goto(f"/join/{invite}")
    await ada.press("Discard it")
    await expect(ada.page.get_by_role("heading", level=1)).to_contain_text("Friendly")
    await ada.open("/friend")
    await ada.press("Create the invite")
    await expect(question).to_contain_text("The oldest is Misère")
    await ada.press("Discard it")
    await ada.reads("Waiting for a friend.")


async def test_keys_do_what_they_say_wherever_the_focus_is(visit):
    ada = await visit(READER)
    keys, game = ada.page.keyboard, await ada.game()
    await ada.play((1, 0), (0, 1), (1, 1))
    await ada.sees("OXO/XXO/...")
    await ada.page.get_by_label("Level").focus()
    await keys.press("h")
    await expect(ada.page.locator(".board .hint")).to_have_count(1)
    await ada.page.get_by_label("Game", exact=True).focus()
    await keys.type("uuuu")
    await ada.sees(".../.../...")
    assert await ada.game() == game

    await beat_reader(ada)
    await ada.button("Play again").press("Enter")
    await expect(ada.page.locator("[role=gridcell]:focus")).to_have_count(1)
    await ada.sees(".../.../...")


async def test_a_game_that_goes_on_after_its_end_says_that_it_is_not_counted(visit):
    ada = await visit(READER)
    uncounted = "This game is not counted, because it went on after its end."
    await beat_reader(ada)
    first = await ada.game()
    await ada.press("Undo")
    await ada.reads("Your turn.", uncounted)
    await ada.play((1, 1))
    await ada.reads("The computer wins.", f"The computer completed a line. {uncounted}")
    await ada.open(f"/game/{first}")
    await ada.press("Undo")
    await ada.sees("OO./.../XX.")


async def test_a_careless_address_still_gives_a_board(visit):
    ada = await visit("/computer?variant=MIS%C3%88RE&level=Reader&side=O")
    title = ada.page.get_by_role("heading", level=1)
    await expect(title).to_contain_text("Misère")
    await expect(ada.plate(0)).to_contain_text("Reader")
    await ada.open("/computer?variant=&level=&side=")
    await expect(title).to_contain_text("Misère")
    await expect(ada.plate(1)).to_contain_text("You")
    await ada.open(f"/computer?variant={'x' * 300}&level=nonesuch&side=9")
    await expect(ada.page.get_by_role("alert")).to_contain_text(
        f"There is no game “{'x' * 30}…” here, so this is Misère. "
        "No level “nonesuch” plays this, so you have Reader."
    )
    for view, words in (("game", "There is no game"), ("join", "That is not an invite")):
        await ada.open(f"/{view}/{'x' * 600}")
        await expect(ada.page.get_by_role("main")).to_contain_text(words)
