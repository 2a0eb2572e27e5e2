"""`noughts account`, and a bot that is registered."""

import asyncio
import json
import re

import pytest
from hypothesis import strategies as st
from typer.testing import CliRunner

from noughts.cli._app import app
from noughts.cli._mistake import Mistake
from noughts.server.admin import orders
from tests.support.operator import PASSWORD, order
from tests.support.properties import for_all


@pytest.fixture
def noughts(tmp_path, server):
    """Runs a command in this process, which saves its imports. Returns all that it says."""

    async def run(*words, typed="", config="config", password=None, fails=False, at=server.url):
        environment = {"XDG_CONFIG_HOME": str(tmp_path / config), "NOUGHTS_PASSWORD": password}
        invoke, words = CliRunner().invoke, [*words[:2], "--server", at, *words[2:]]
        result = await asyncio.to_thread(invoke, app, words, typed, environment)
        if result.exception and not isinstance(result.exception, Mistake):
            raise result.exception
        said = result.output + str(result.exception or "")
        assert fails in (None, bool(result.exception)), said
        return said

    return run


def saved(folder):
    return "".join(file.read_text() for file in folder.rglob("identities/*.json"))


async def test_an_organiser_registers_moves_to_another_computer_and_leaves(noughts, tmp_path):
    assert "Nobody is signed in" in await noughts("account", "show", fails=True)
    made = await noughts("tournament", "create", "Cup", "--organiser", "Ms T", "--json")
    link, tag = json.loads(made)["link"], json.loads(made)["organiser"]["id"][:4]
    assert (await noughts("account", "show")).startswith(f"Ms T  guest {tag}  http://")
    assert "is a guest" in await noughts("account", "logout", fails=True)
    assert "8 to 128" in await noughts("account", "register", typed="short\n", fails=True)
    assert "is missing" in await noughts("account", "register", fails=True)
    for said in (f"all that Ms T #{tag} had", "registered already"):
        assert said in await noughts("account", "register", typed=f"\ufeff{PASSWORD}\r\n")

    laptop = {"config": "laptop"}
    assert "Not started" in await noughts("tournament", "standings", link, **laptop)
    assert "rank" in (await noughts("tournament", "standings", link, "--csv", **laptop)).lower()
    assert "Only its organiser" in await noughts("tournament", "end", link, fails=True, **laptop)
    assert not saved(tmp_path / "laptop"), "a guest was made"
    await noughts("tournament", "transfer", **laptop)
    guest = await noughts("account", "show", **laptop)
    await noughts("account", "login", "ms t", typed="a wrong one", fails=True, **laptop)
    assert "as Ms T." in await noughts("account", "login", "ms t", password=PASSWORD, **laptop)
    assert "Over after" in await noughts("tournament", "end", link, **laptop)

    await noughts("account", "password", typed=f"{PASSWORD}\nsecond password\n")
    for words in (("account", "show"), ("tournament", "create", "Another")):
        said = await noughts(*words, fails=True, **laptop)
        assert "signed out of the account Ms T. Sign in with `noughts account login" in said
    await noughts("account", "login", typed="second password", **laptop)
    await noughts("account", "sign-out-others", **laptop)
    await noughts("account", "show", fails=True)
    assert "Ms T is signed out" in await noughts("account", "logout")
    assert "No account is signed in" in await noughts("account", "logout")

    assert "Add --yes" in await noughts("account", "delete", fails=True, **laptop)
    await noughts("account", "delete", "--yes", typed=PASSWORD, fails=True, **laptop)
    assert "password" not in saved(tmp_path) and PASSWORD not in saved(tmp_path)
    await noughts("account", "delete", "--yes", typed="second password", **laptop)
    assert await noughts("account", "show", **laptop) == guest


async def test_any_name_and_password_get_an_answer_and_no_traceback(noughts):
    async def check(example):
        verb, name, password = example
        assert await noughts("account", verb, "--", name, typed=password, fails=None)

    names = st.text(st.characters(), max_size=30) | st.just("x" * 5000) | st.just("\udcff")
    passwords = st.binary(max_size=40) | st.just(b"p" * 5000) | st.just(PASSWORD)
    await for_all(st.tuples(st.sampled_from(["register", "login"]), names, passwords), check, 20)


async def test_a_bot_keeps_its_rating_runs_elsewhere_and_stops_when_told(
    world, server, bot, engines, noughts, tmp_path
):
    engine = f"{engines}:first"
    first = await bot(engine, server, "--variant", "classic", "--games", "1")
    assert await first.ended() == 0
    rating = re.search(r"1500 -> (\d+)", first.log)[1]
    said = await noughts("account", "register", "Tin Man", "--bot", engine, password=PASSWORD)
    assert "with all that First #" in said
    assert "Tin Man  registered, bot" in await noughts("account", f"--bot={engine}", "show")
    await (await world.client(server)).register("A Person", PASSWORD)
    words = ("account", "login", "A Person", "--bot", "Other")
    assert "is a person's account" in await noughts(*words, password=PASSWORD, fails=True)

    await order(server, orders.announce, "Closing at five", 600)
    elsewhere = {"XDG_CONFIG_HOME": str(tmp_path / "elsewhere")}
    flags = ("--name", "tin man", "--no-seek")
    second = await bot(engine, server, *flags, **elsewhere, NOUGHTS_PASSWORD=PASSWORD)
    await second.says("Tin Man is on")
    await order(server, orders.announce, "", 600)
    assert "The name Tin Man is registered, so it stays." in second.log
    assert second.log.count("Announcement: Closing at five\n") == 1
    bots = (await (await world.client(server, anonymous=True)).bots()).bots
    [listed] = [listed for listed in bots if listed.player.name == "Tin Man"]
    assert [str(own.rating) for own in listed.ratings] == [rating]

    await noughts("account", "sign-out-others", "--bot", engine)
    assert await second.ended() == 1 and "noughts: Tin Man has stopped. " in second.log
    again = await bot(engine, server, *flags, **elsewhere)
    assert await again.ended() == 1 and "signed out of the account Tin Man" in again.log

    third = await bot(engine, server, "--no-seek")
    await third.says("Tin Man is on")
    await order(server, orders.ban, "Too strong", about="Tin Man")
    assert await third.ended() == 1 and "banned" in third.log
    assert "banned" in await noughts("account", "show", "--bot", engine, fails=True)
