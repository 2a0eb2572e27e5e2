"""Guests, names and tokens."""

import pytest

from noughts.protocol import Refused
from noughts.server.names import clean_name


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("  Ada   Lovelace \n", "Ada Lovelace"),
        ("Zoe\u0308", "Zoë"),
        ("李\u3000雷", "李 雷"),
        ("می\u200cخواهم", "می\u200cخواهم"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("<img src=x onerror=a()>", "<img src=x onerror=a()>"),
        ("é" * 24, "é" * 24),
    ],
)
def test_a_name_is_tidied_and_otherwise_kept(typed, stored):
    assert clean_name(typed, 24) == stored


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "visible"),
        (" \u200b\u3164 ", "visible"),
        ("a" * 25, "at most 24"),
        ("two\nlines", "U\\+000A"),
        ("\x1b[31mred", "U\\+001B"),
        ("abc\u202e", "U\\+202E"),
    ],
)
def test_a_bad_name_is_refused_with_the_cause(typed, cause):
    with pytest.raises(Refused, match=cause):
        clean_name(typed, 24)


async def test_an_identity_moves_to_another_device_once(world):
    _, one, two = await world.two_servers()
    phone = await world.client(one, name="Ada")
    game = await phone.create("classic", "self")
    code = (await phone.transfer()).code

    laptop = await world.client(two, code=f" {code.lower().replace('-', ' ')} ")
    assert (laptop.player, [found.id for found in laptop.games]) == (phone.player, [game.id])
    with pytest.raises(Refused, match="used or expired"):
        await world.client(two, code=code)

    await laptop.rename("{noughts}:a:b*")
    assert (await phone.profile()).player.name == "{noughts}:a:b*"
    assert (await phone.create()).state.seats[0].name == "{noughts}:a:b*"


async def test_tokens_are_never_stored_logged_or_sent_to_others(world):
    redis = await world.redis()
    server = await world.server(redis=redis, log_level="debug")
    ada, bob = await world.raw(server), await world.raw(server)
    created = await ada.ok("create", variant="classic", opponent="friend")
    await bob.ok("join", invite=created["invite"])
    await bob.ok("profile", player=ada.id)

    stored = b"".join(path.read_bytes() for path in redis.folder.rglob("*.aof"))
    assert ada.id.encode() in stored
    assert ada.token not in stored.decode("latin-1") + server.log + str(bob.received)


async def test_a_second_hello_changes_who_the_connection_is(world, server):
    raw, other = await world.raw(server), await world.raw(server)
    game = (await raw.ok("create", variant="classic", opponent="self"))["game"]
    token = raw.token
    assert (await raw.hello(token=other.token))["games"] == []
    assert await raw.code("resign", game=game) == "forbidden"
    assert (await raw.hello(token=token))["games"] == [game]
