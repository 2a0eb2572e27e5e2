"""Challenges through the SDK."""

import asyncio

import pytest

from noughts.sdk import Refused, TimeControl
from tests.support.waiting import eventually


async def test_a_challenge_is_declined_withdrawn_accepted_and_turned_off(world, shared):
    ada, bot = await world.client(shared), await world.client(shared, name="Rob", bot=True)
    incoming = bot.incoming_challenges()

    async def ask(**terms):
        asking = asyncio.create_task(ada.challenge(bot.player.id, **terms))
        return asking, await anext(incoming)

    await bot.set_challenges(True, ["classic"])
    assert (bot.player, ("classic",)) in [(b.player, b.variants) for b in (await ada.bots()).bots]
    asking, challenge = await ask(variant="wild")
    assert (challenge.challenger, challenge.variant) == (ada.player, "wild")
    await bot.decline_challenge(challenge, "Not\nwild. " * 50)
    with pytest.raises(Refused, match=r"Rob declined the challenge\. Not wild\."):
        await asking

    asking, challenge = await ask()
    asking.cancel()
    await eventually(lambda: not bot.challenges and not ada.games)
    with pytest.raises(Refused):
        await bot.accept_challenge(challenge)

    seeking = asyncio.create_task(ada.seek("misere", clock=TimeControl(initial=777)))
    asking, challenge = await ask(rated=True)
    theirs, mine = await bot.accept_challenge(challenge), await asking
    assert (mine.id, mine.state.rated, theirs.seat) == (theirs.id, True, challenge.seat)
    computer = await ada.challenge("engine:easy", rated=True)
    await asyncio.gather(mine.resign(), computer.resign())
    assert not seeking.done(), "a rated challenge is not the seek's game"
    seeking.cancel()

    await bot.set_challenges(False)
    with pytest.raises(Refused):
        await ada.challenge(bot.player.id)
    assert bot.challenges == []
