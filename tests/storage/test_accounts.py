"""Accounts as format 2 stores them, and what becomes of the players of format 1."""

from noughts.server.admin import orders
from tests.support.operator import PASSWORD, everything_in, guest, order
from tests.support.samples import store_sample

HASH = (
    "$argon2id$v=19$m=19456,t=2,p=1$blvgBpUH2bQkPo2+UrFndA$L"
    "qju6lpslkR/Ewcy/URaG1Hkfr4QaOi799jUCyhVWUo"
)


async def test_a_stored_account_signs_in_and_the_first_releases_players_can_be_looked_after(world):
    redis = await world.redis()
    sample = await store_sample(redis, "format-1.json")
    await redis.call("HSET", "{noughts}:realm", "format", 2)
    await redis.call(
        "HSET", "{noughts}:player:e", "name", "Émile 1", "kind", "human", "password", HASH
    )
    for key in ["=emile1", "~ernllel"]:
        await redis.call("SET", f"{{noughts}}:name:{key}", "e")
    server = await world.server(redis=redis)
    for typed in ("emile1", "Ernile I"):
        assert (await guest(world, server, typed, password="crème brûlée")).id == "e"

    ada, zoe = [await world.raw(server, token=token) for token in sample["tokens"]]
    await ada.ok("register", name="Ada", password=PASSWORD)
    assert "Zo\\xc3\\xab" in await everything_in(redis)
    await order(server, orders.erase, about="zoe")
    assert "Zo\\xc3\\xab" not in await everything_in(redis)
    again = await guest(world, server, "Ada", password=PASSWORD)
    [rated] = [game for game in (await again.ok("history"))["games"] if game["rated"]]
    seats = {seat["id"]: (seat["name"], abs(seat["change"])) for seat in rated["seats"]}
    assert seats == {ada.id: ("Ada", 162), zoe.id: ("Deleted player", 162)}
    assert await again.code("hello", token=zoe.token) == "bad_token"
