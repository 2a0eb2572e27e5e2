"""`noughts bot` answers every offer of a rematch."""

import asyncio

import pytest

from noughts.sdk import Refused
from tests.bot.test_bot import CLASSIC, meet
from tests.support.waiting import eventually


async def test_it_accepts_while_free_and_declines_while_playing(world, bot, engines):
    server = await world.server(computer_wait=60, widen_time=0.1)
    process = await bot(f"{engines}:first", server, *CLASSIC, "--games", "4")
    game = await meet(world, server)
    await game.resign()
    await eventually(lambda: server.metric("noughts_seekers"))
    again = await game.rematch()
    await again.until(lambda _: again.my_turn)
    await again.move(*again.state.legal[-1])
    await again.until(lambda _: again.my_turn)
    # This offer is on its way before the bot has had time to seek.
    _, third = await asyncio.gather(again.resign(), again.rematch())
    await third.resign()

    last = await meet(world, server)
    with pytest.raises(Refused, match="declined"):
        await third.rematch()
    await last.resign()
    with pytest.raises(Refused, match=r"declined|left"):
        await last.rematch()
    assert await process.ended() == 0
    assert process.log.count("classic against Ada") == 4
