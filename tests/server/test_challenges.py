"""Challenges to a chosen player, and the list of bots."""

from tests.support.entrants import autoplay, event
from tests.support.waiting import eventually


async def challenge(challenger, player, **fields):
    return await challenger.ok("create", **{"variant": "classic", "player": player.id} | fields)


async def test_a_rated_challenge_is_accepted_on_another_server_by_its_player_alone(world):
    _, one, other = await world.two_servers()
    ada, bob, eve = await world.raw(one), await world.raw(other), await world.raw(other)
    made = await challenge(ada, bob, rated=True)
    assert (await challenge(ada, bob, rated=True))["game"] == made["game"]
    changed = await ada.ask("create", variant="wild", player=bob.id)
    assert (changed["code"], changed["game"]) == ("forbidden", made["game"])
    told = await event(bob, "challenge", game=made["game"], status="open")
    assert (told["challenger"]["id"], told["rated"], told["initial"]) == (ada.id, True, 60)

    phone = await world.raw(one, hello=False)
    assert (await phone.hello(token=bob.token))["games"] == []
    await event(phone, "challenge", status="open")
    assert bob.games == phone.games == {}
    assert await eve.code("join", invite=told["invite"]) == "forbidden"
    assert await eve.code("decline", game=told["game"]) == "forbidden"
    autoplay(world, ada, bob)
    for _ in range(2):
        await bob.ok("join", invite=told["invite"])
    await event(ada, "challenge", status="accepted")
    over = await ada.state(made["game"], status="over")
    assert over["seats"][told["seat"]]["id"] == over["challenged"]["id"] == bob.id
    assert over["seats"][0]["change"] > 0 > over["seats"][1]["change"]
    assert [each["status"] for each in ada.all("challenge")] == ["open", "accepted"]

    # Whoever had the second seat has the first next, whatever is asked for.
    again = await challenge(ada, bob, rated=True, seat=1 - told["seat"])
    assert (await event(bob, "challenge", game=again["game"]))["seat"] == 1 - told["seat"]
    rows = (await ada.ok("leaderboard", variant="classic"))["standings"]
    assert [row["available"] for row in rows] == [True, True]


async def test_each_way_in_which_a_challenge_ends_is_told_to_both(world):
    server = await world.server(challenge_time=600)
    ada, bob, cy, dee = [await world.raw(server) for _ in range(4)]
    declined = await challenge(ada, bob, private=True)
    for _ in range(2):
        await bob.ok("decline", game=declined["game"], reason="People cannot write to each other")
    withdrawn = await challenge(ada, bob)
    await ada.ok("abort", game=withdrawn["game"])
    for made, status in ((declined, "declined"), (withdrawn, "withdrawn")):
        for client in (ada, bob):
            await event(client, "challenge", game=made["game"], status=status, reason=None)
        assert status in (await bob.ask("join", invite=made["invite"]))["message"]

    to_leaver, from_leaver = await challenge(ada, cy), await challenge(cy, bob)
    kept = await challenge(ada, dee)
    dee.cut()
    reloaded = await world.raw(server, token=dee.token)
    cy.cut()
    await event(ada, "challenge", game=to_leaver["game"], status="left")
    await event(bob, "challenge", game=from_leaver["game"], status="left")
    assert "not online" in (await ada.ask("create", variant="classic", player=cy.id))["message"]
    await reloaded.ok("join", invite=kept["invite"])
    assert bob.games == {}


async def test_challenges_are_limited_and_can_be_turned_off(world):
    server = await world.server(no_rate_limits=False, challenge_time=600)
    ada, bob, *others = [await world.raw(server) for _ in range(10)]

    async def refusal(player, **fields):
        return (await ada.ask("create", variant="classic", player=player, **fields))["message"]

    assert "yourself" in await refusal(ada.id)
    assert "no such player" in await refusal("nobody")
    assert "is public" in await refusal(bob.id, rated=True, private=True)
    await bob.ok("set_challenges", accept=False)
    assert "turned challenges off" in await refusal(f"https://example.org/player/{bob.id}")
    profile = await ada.ok("profile", player=bob.id)
    assert (profile["online"], profile["challenges"]) == (True, False)
    await bob.ok("set_challenges", accept=True)

    for _ in range(4):  # Those that are accepted do not count.
        await bob.ok("join", invite=(await challenge(ada, bob))["invite"])
    for _ in range(3):
        await bob.ok("decline", game=(await challenge(ada, bob))["game"])
    assert "your last 3 challenges" in await refusal(bob.id)
    for other in others[:7]:
        await challenge(ada, other)
    assert "10 challenges a minute" in await refusal(others[7].id)


async def test_a_bot_is_listed_while_online_plays_many_rated_games_and_gives_reasons(world):
    server = await world.server()
    ada, bob, bot = (
        await world.raw(server),
        await world.raw(server),
        await world.raw(server, hello=False),
    )
    await bot.hello(bot=True, name="Deep")
    await ada.ok("set_challenges", accept=True, variants=["classic"])
    await bot.ok("set_challenges", accept=True, variants=["Misère", "classic"])
    [listed] = (await ada.ok("bots"))["bots"]
    assert (listed["player"]["name"], listed["variants"]) == ("Deep", ["misere", "classic"])

    await bot.ok("decline", game=(await challenge(ada, bot))["game"], reason="Too\x1b\nbusy")
    await event(ada, "challenge", status="declined", reason="Too busy")
    made = [await challenge(client, bot, rated=True) for client in (ada, bob)]
    for each in made:
        await bot.ok("join", invite=each["invite"])
    await ada.ok("resign", game=made[0]["game"])
    await ada.ok("rematch", game=made[0]["game"])
    await bot.ok("rematch", game=made[0]["game"], accept=False, reason="Not now")
    await ada.state(
        made[0]["game"],
        offer_ended={"seat": seat_of(bot, made[0]), "reason": "declined", "text": "Not now"},
    )

    engine = await ada.ok("create", variant="classic", player="engine:hard", rated=True)
    game = await ada.state(engine["game"], status="playing")
    assert (game["rated"], game["challenged"]["name"]) == (True, "Hard")
    assert await ada.code("hint", game=engine["game"]) == "forbidden"

    async def total():
        return (await ada.ok("bots"))["total"]

    async def is_empty():
        return await total() == 0

    bot.cut()
    await eventually(is_empty)
    await world.raw(server, token=bot.token)
    assert await total() == 1


def seat_of(client, made):
    return [seat["id"] for seat in client.games[made["game"]]["seats"]].index(client.id)
