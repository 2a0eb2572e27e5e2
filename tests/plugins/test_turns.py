import asyncio

from noughts.plugins._running._turns import Turns


async def order_of(turns, jobs):
    order = []

    async def job(owner, rank):
        await turns.take(owner, rank)
        order.append(f"{owner}{rank}")
        await asyncio.sleep(0)
        turns.give_back(owner)

    await asyncio.gather(*(job(*each) for each in jobs))
    return " ".join(order)


async def test_owners_take_turns_however_long_one_queue_is():
    assert await order_of(Turns(1), [("a", 0)] * 4 + [("b", 0)] * 2) == "a0 a0 b0 a0 b0 a0"


async def test_a_lower_rank_goes_first_whoever_owns_it():
    jobs = [("a", 9), ("a", 5), ("b", 4), ("a", 1), ("b", 7)]
    assert await order_of(Turns(1), jobs) == "a9 a1 b4 a5 b7"


async def test_an_owner_without_a_place_goes_before_one_that_has_some():
    turns = Turns(3)
    for owner in "aab":
        await turns.take(owner)
    early, late = asyncio.create_task(turns.take("a", 1)), asyncio.create_task(turns.take("c", 2))
    await asyncio.sleep(0)
    turns.give_back("a")
    await late
    assert not early.done()
    early.cancel()


async def test_a_place_given_to_a_request_as_it_is_cancelled_is_passed_on():
    turns = Turns(1)
    await turns.take("a")
    second, third = (asyncio.create_task(turns.take(owner)) for owner in "bc")
    await asyncio.sleep(0)
    turns.give_back("a")
    second.cancel()
    await third
    assert second.cancelled()
