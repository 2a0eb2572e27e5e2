"""Games that many tests play."""

import asyncio
import random

X_WINS = [(0, 0), (0, 1), (1, 0), (1, 1), (2, 0)]
"""
XXX
OO.
...
"""
DRAW = [(0, 0), (1, 1), (2, 2), (1, 0), (1, 2), (0, 2), (2, 0), (2, 1), (0, 1)]
"""
XOX
XOO
OXX
"""


async def friends(first, second, variant="classic", **options):
    """A game between two SDK clients, as each of them holds it."""
    mine = await first.create(variant, **options)
    theirs = await second.join(mine.invite)
    await mine.until(lambda state: state.status == "playing")
    return mine, theirs


async def matched(first, second, *variants, **options):
    """A rated game between two SDK clients, as seat 0 and as seat 1 hold it."""
    games = await asyncio.gather(*(c.seek(*variants, **options) for c in (first, second)))
    return sorted(games, key=lambda game: game.seat)


async def play(sides, cells):
    """Play `cells` in turn, each from the side that is to move, until every side has seen them."""
    for cell in cells:
        [mover] = [side for side in sides if side.my_turn]
        await mover.move(*cell)
        seq = mover.state.seq
        for side in sides:
            await side.until(lambda state, seq=seq: state.seq >= seq)


async def play_at_random(game):
    async for state in game.turns():
        await game.move(*random.choice(state.legal))
    return game.state.outcome


async def raw_friends(first, second, **fields):
    """The id of a game between two raw clients."""
    created = await first.ok("create", **{"variant": "classic", "opponent": "friend"} | fields)
    await second.ok("join", invite=created["invite"])
    await first.state(created["game"], status="playing")
    return created["game"]
