import asyncio
import random
import sys

from noughts.sdk import connect


async def main(link: str) -> None:
    async with connect(link, name="Dice", bot=True) as client:
        entry = await client.join_tournament(link)
        async for game in entry.games():
            async for state in game.turns():
                await game.move(*random.choice(state.legal))
        print(entry.state.text)


asyncio.run(main(sys.argv[1]))
