"""Visitors with no player, and accounts: their forms, their tabs and their other devices."""

import json

import pytest
from playwright.async_api import expect

from tests.support.playing import X_WINS
from tests.web.crowd import named, rated_game, same_player
from tests.web.test_every_view import PHONE, inspect

pytestmark = pytest.mark.asyncio(loop_scope="session")

PASSWORD, NEXT_PASSWORD = "plum tree gate", "pear tree gate"
FIELDS = """() => [...document.querySelectorAll('form[method=post] input')]
  .map((input) => [input.type, input.autocomplete, input.hidden ? input.value : input.name])"""


def field(visitor, label):
    return visitor.page.get_by_label(label, exact=True)


async def submit(visitor, **values):
    for label, value in values.items():
        last = field(visitor, label.replace("_", " "))
        await last.fill(value)
    await last.press("Enter")


async def refuses(visitor, label, words):
    await expect(
        visitor.page.get_by_role("main").get_by_role("alert").filter(has_text=words)
    ).to_be_visible()
    await expect(field(visitor, label)).to_have_attribute("aria-invalid", "true")
    await expect(field(visitor, label)).to_be_focused()


def commands_of(visitor):
    """The types of all that the visitor's page will send."""
    sent = []
    visitor.page.on(
        "websocket", lambda ws: ws.on("framesent", lambda f: sent.append(json.loads(f)["type"]))
    )
    return sent


async def test_looking_makes_no_player_and_the_first_game_makes_one_for_every_tab(
    visit, world, common_server
):
    ada, bob = [await named(world, common_server, name) for name in ("Hard", "Bob")]
    game = await rated_game(ada, bob, "wild")
    eve = await visit()
    sent = commands_of(eve)
    await eve.open(f"/replay/{game}")
    await expect(eve.page.locator(".plate", has_text="Hard")).to_contain_text(f"guest {ada.id[:4]}")
    await eve.follow("Hard")
    await expect(eve.page.locator("h1")).to_have_text(f"Hard guest {ada.id[:4]}")
    for link in ("Wild", "Watch", "Tournaments", "Bots", "Settings", "Sign in", "Noughts"):
        await eve.follow(link)
    assert "hello" not in sent
    assert not await eve.token()

    other_tab = await visit("/settings", beside=eve)
    await eve.follow("2 players")
    await eve.reads("X's turn.")
    await other_tab.is_called(await eve.page.locator("#account bdi").inner_text())
    assert sent.count("hello") == 1


async def test_a_guest_registers_changes_the_password_and_signs_out(visit, world, common_server):
    owner = await named(world, common_server, "Taken")
    await owner.ok("register", name="Taken", password=PASSWORD)
    ada = await visit(name="Ada", viewport=PHONE)
    sent = commands_of(ada)
    await ada.open("/local")
    await ada.play(*X_WINS)
    await ada.reads("X wins.")
    await ada.follow("Your profile")
    await expect(ada.page.locator(".register-hint")).to_be_visible()
    await ada.follow("Register")
    assert await ada.page.evaluate(FIELDS) == [
        ["text", "username", "username"],
        ["password", "new-password", "new-password"],
    ]
    await submit(ada, Password="short")
    await refuses(ada, "Password", "8 to 128 characters; this has 5.")
    await ada.press("Show password")
    await expect(field(ada, "Password")).to_have_attribute("type", "text")
    await submit(ada, Name="taken", Password=PASSWORD)
    await expect(field(ada, "Name")).to_have_attribute("aria-invalid", "true")
    await expect(field(ada, "Password")).to_have_attribute("type", "password")
    await inspect(ada)
    await field(ada, "Name").fill(" Ada Byron ")
    await ada.button("Register").dblclick()
    await expect(ada.page.locator("h1")).to_have_text("Ada Byron")
    await expect(ada.page.locator(".history li")).to_have_count(1)
    assert sent.count("register") == 2

    phone = await visit("/rules")
    await phone.follow("Sign in")
    await submit(phone, Name="ada byron", Password=NEXT_PASSWORD)
    await refuses(phone, "Password", "password")
    await submit(phone, Password=PASSWORD)
    await phone.is_called("Ada Byron")
    await phone.is_at("/rules")

    await ada.follow("Account")
    await ada.follow("Change password")
    assert await ada.page.evaluate(FIELDS) == [
        ["text", "username", "Ada Byron"],
        ["password", "current-password", "current-password"],
        ["password", "new-password", "new-password"],
    ]
    await submit(ada, Current_password=NEXT_PASSWORD, New_password=NEXT_PASSWORD)
    await refuses(ada, "Current password", "password")
    await submit(ada, Current_password=PASSWORD)
    await ada.is_at("/account")
    await expect(phone.page.locator("#identity")).to_contain_text("has been signed out")
    await expect(phone.page.locator("#identity").get_by_role("link")).to_have_text("Sign in")
    assert not await phone.token()

    token, id = await ada.token(), (await same_player(world, common_server, ada)).id
    other_tab = await visit("/player", beside=ada)
    await ada.press("Sign out")
    await expect(ada.page.locator("#toast")).to_have_text("You are signed out.")
    for tab in (ada, other_tab):
        await expect(tab.page.locator("#sign-in")).to_be_visible()
        await expect(tab.page.locator("#account")).to_be_hidden()
    stored = await ada.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert not any(trace in stored for trace in (token, id, "Ada"))
    thief = await world.raw(common_server, hello=False)
    assert (await thief.ask("hello", token=token))["code"] == "bad_token"


async def test_a_guest_who_is_left_behind_comes_back_when_the_account_is_deleted(
    visit, world, common_server
):
    owner = await named(world, common_server, "Grace")
    await owner.ok("register", name="Grace", password=PASSWORD)
    bob = await visit("/local", name="Bob")
    await bob.play((1, 1))
    await bob.reads("O's turn.")
    other_tab = await visit("/rules", beside=bob)
    await bob.follow("Noughts")
    await bob.follow("Sign in")
    await submit(bob, Name="Grace", Password=PASSWORD)
    await expect(bob.page.get_by_role("alertdialog")).to_contain_text("has 1 unfinished game.")
    await bob.press("Sign in anyway")
    for tab in (bob, other_tab):
        await tab.is_called("Grace")

    await bob.open("/account")
    await expect(bob.page.get_by_role("main")).to_contain_text("then goes back to Bob #")
    await bob.press("Sign other devices out")
    assert (await owner.expect("signed_out"))["cause"] == "revoked"
    await inspect(bob)
    await bob.follow("Delete…")
    await submit(bob, Password=NEXT_PASSWORD)
    await bob.press("Yes, delete")
    await refuses(bob, "Password", "password")
    await other_tab.open("/account/delete")
    await submit(bob, Password=PASSWORD)
    await bob.press("Yes, delete")
    for tab in (bob, other_tab):
        await tab.is_called("Bob")
        await tab.is_at("/")
    await expect(bob.page.locator(".tile")).to_have_count(1)


async def test_an_account_that_was_signed_out_while_away_is_asked_to_sign_in(visit):
    ada = await visit()
    await ada.page.add_init_script(
        "localStorage['noughts.token'] ??= 'ended'; localStorage['noughts.account'] ??= 'yes'"
    )
    await ada.open("/account")
    await ada.is_at("/login")
    await expect(ada.page.locator("#identity")).to_contain_text("has been signed out")
    await expect(ada.page.locator("#toast")).to_be_empty()
    await ada.press("Dismiss")
    await expect(ada.page.locator("#identity")).to_be_empty()
