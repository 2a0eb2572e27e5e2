"""A server that only stood still has not lost Redis, and keeps its clients."""

import asyncio
import time

from noughts.server.net.isolation import Isolation
from noughts.server.settings import Settings
from tests.support.waiting import eventually


async def test_the_time_for_which_a_process_stood_still_is_no_time_without_redis():
    polls, sent_away_after = [], []

    def count_nodes(then):
        polls.append(then)
        if len(polls) == 1:
            then(2)
            time.sleep(2)

    def send_away():
        sent_away_after.append(len(polls))
        return 0

    running = asyncio.create_task(Isolation(Settings(node_timeout=2), count_nodes, send_away).run())
    await eventually(lambda: sent_away_after)
    running.cancel()
    assert sent_away_after[0] == 4
