"""Raw clients in tournaments."""

import asyncio


async def create(organiser, format="round-robin", **fields):
    """The id of a new tournament, which its organiser watches."""
    fields = {"name": "Cup", "variant": "classic", "rest": 0, "clock": {"initial": 600}} | fields
    id = (await organiser.ok("create_tournament", format=format, **fields))["tournament"]
    await organiser.ok("watch_tournament", tournament=id)
    return id


async def enter(world, servers, tournament, *names):
    """A client for each name, joined in that order, on each of the servers in turn."""
    clients = []
    for index, name in enumerate(names):
        client = await world.raw(servers[index % len(servers)], hello=False)
        await client.hello(name=name)
        await client.ok("join_tournament", tournament=tournament)
        clients.append(client)
    return clients


def autoplay(world, *clients):
    """Have them take the first free cell in every game, so that the first seat wins in classic."""

    async def play(client):
        seen = 0
        while True:
            message = await client.expect(lambda _: True, seen)
            seen += 1
            is_playing = message["type"] == "game" and message["status"] == "playing"
            if is_playing and message["seats"][message["turn"]]["id"] == client.id:
                x, y, _ = message["legal"][0]
                await client.send("move", game=message["game"], seq=message["seq"], x=x, y=y)

    for client in clients:
        world.stack.callback(asyncio.create_task(play(client)).cancel)


async def event(client, type, start=0, **fields):
    """The first event of a type, past or future, with these values in it or in its `standing`."""

    def is_wanted(message):
        found = message | message.get("standing", {})
        return all(found.get(name) == value for name, value in ({"type": type} | fields).items())

    return await client.expect(is_wanted, start)


def table(page):
    """By name: points, wins, draws and losses."""
    return {
        row["player"]["name"]: (row["points"], row["wins"], row["draws"], row["losses"])
        for row in page["standings"]
    }
