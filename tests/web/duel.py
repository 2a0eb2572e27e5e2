"""A game between a person at a browser and an opponent who speaks the protocol directly."""


async def connect(world, server, name):
    raw = await world.raw(server, hello=False)
    await raw.hello(name=name)
    return raw


async def duel(ada, bob, clock=None):
    """Starts a game in which the visitor `ada` moves first, and gives its id."""
    made = await bob.ok("create", variant="classic", opponent="friend", seat=1, clock=clock)
    await ada.open(f"/join/{made['invite']}")
    await ada.reads("Your turn.")
    await bob.state(made["game"], status="playing")
    return made["game"]
