"""Play one game against the computer. Usage: python examples/play.py [SERVER]"""

import asyncio
import random
import sys

from noughts.sdk import connect


async def main(server: str = "127.0.0.1:8000") -> None:
    async with connect(server, name="Ada") as client:
        game = await client.create("classic", engine="medium")
        async for state in game.turns():
            await game.move(*random.choice(state.legal))
        print(*game.state.rows, game.state.outcome, sep="\n")


asyncio.run(main(*sys.argv[1:]))
