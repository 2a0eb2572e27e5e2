"""A part that fails stops no other."""

import asyncio

from noughts.server.bus import Bus
from noughts.server.tasks import keep_running


async def test_a_job_that_fails_is_logged_and_started_again(caplog):
    runs, settled = [], asyncio.Event()

    async def job():
        runs.append(len(runs))
        if len(runs) < 3:
            raise ValueError("not yet")
        settled.set()
        await asyncio.Future()

    task = asyncio.create_task(keep_running(job, pause=0))
    await settled.wait()
    task.cancel()
    await asyncio.wait([task])
    assert (runs, task.cancelled()) == ([0, 1, 2], True)
    assert caplog.text.count("ValueError: not yet") == 2


def test_a_subscriber_that_fails_keeps_an_event_from_nobody_else(caplog):
    bus, heard = Bus(), []
    bus.subscribe(int, lambda event: 1 / event)
    bus.subscribe(int, heard.append)
    bus.subscribe(str, lambda event: heard.append("not an int"))
    bus.publish(0)
    assert heard == [0]
    assert "ZeroDivisionError" in caplog.text
