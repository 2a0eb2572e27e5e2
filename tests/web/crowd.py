"""Other players, who need no browser."""

from tests.support.raw import Raw

SLOW = {"initial": 600, "increment": 5}


def tagged(name, raw):
    """A guest's name, as plain text has it."""
    return f"{name} #{raw.id[:4]}"


async def named(world, server, name, **fields):
    raw = await Raw.open(server.port)
    world.stack.callback(raw.cut)
    await raw.hello(name=name, **fields)
    return raw


async def same_player(world, server, visitor):
    """Another device of the player at a browser."""
    token = await visitor.token()
    assert token, "This visitor has no player yet."
    return await world.raw(server, token=token)


async def seeker(world, server, name, *variants, initial=600):
    """A player who waits. Those with different clocks are not paired with each other."""
    raw = await named(world, server, name)
    await raw.ok("seek", variants=variants or ["classic"], clock=SLOW | {"initial": initial})
    return raw


async def matched(one, other, variant="classic"):
    """The id of a rated game that has just begun."""
    start = len(one.received)
    for player in (one, other):
        await player.ok("seek", variants=[variant], clock=SLOW)
    return (await one.expect("seek_ended", start))["game"]


async def rated_game(winner, loser, variant="classic"):
    """Each moves once, so that the game is rated, and then `loser` resigns."""
    game = await matched(winner, loser, variant)
    state = await winner.state(game, status="playing")
    movers = (winner, loser) if state["seats"][0]["id"] == winner.id else (loser, winner)
    for mover in movers:
        x, y, mark = state["legal"][0]
        await mover.ok("move", game=game, seq=state["seq"], x=x, y=y, mark=mark)
        state = await winner.state(game, seq=state["seq"] + 1)
    await loser.ok("resign", game=game)
    return game
