import asyncio

from noughts.plugins._turns import Turns


async def test_owners_and_their_lanes_take_turns_however_long_one_queue_is():
    turns, order = Turns(1), []

    async def job(owner, lane):
        await turns.take(owner, lane)
        order.append(owner + lane)
        await asyncio.sleep(0)
        turns.give_back(owner)

    await asyncio.gather(*(job("a", "1") for _ in range(4)), job("a", "2"), job("b", "1"))
    assert order == ["a1", "a1", "a2", "b1", "a1", "a1"]


async def test_a_place_given_to_a_request_as_it_is_cancelled_is_passed_on():
    turns = Turns(1)
    await turns.take("a", "")
    second, third = (asyncio.create_task(turns.take(owner, "")) for owner in "bc")
    await asyncio.sleep(0)
    turns.give_back("a")
    second.cancel()
    await third
    assert second.cancelled()
