"""A stored tournament opens with the same standings. This log is never written anew."""

import msgpack

from tests.support.entrants import table

ADA, BOB, CY = ([name.lower(), name, "human", None, False, None] for name in ("Ada", "Bob", "Cy"))
TERMS = ["Cup", "swiss", "classic", ADA, True, False, "anyone", 60_000, 2000, 1000, None, 2, 2000]
LOG = [
    ["created", 1, "7d2hq4w1zc", "7d2hq4w1", *TERMS, 1_800_000_000, None],
    *(["joined", 2, seat] for seat in (ADA, BOB, CY)),
    ["renamed", 3, "cy", "Zoë"],
    ["started", 4, "an item from a later release"],
    ["round", 5, [["ada", "bob"]], "cy"],
    ["began", 6, "g1", ["ada", "bob"]],
    ["finished", 7, "g1", 0, False, False],
    ["began", 8, "g2", ["bob", "ada"]],
    ["finished", 9, "g2", None, False, False],
    ["round", 10, [["cy", "ada"]], "bob"],
    ["missing", 11, "cy", "absent"],
    ["stopped", 12, "cy", "paused", "absent"],
    ["forfeited", 13, ["cy", "ada"], [False, True]],
    ["forfeited", 13, ["ada", "cy"], [True, False]],
    ["ended", 14, "finished", 1_800_000_060],
]


async def test_a_log_opens_and_one_that_cannot_be_read_harms_no_other(world):
    redis = await world.redis()
    await redis.call("RPUSH", "{noughts}:log:7d2hq4w1zc", *map(msgpack.packb, LOG))
    unknown = LOG[0], ["from a later release", 2]
    await redis.call("RPUSH", "{noughts}:log:1111111111", *map(msgpack.packb, unknown))
    server = await world.server(redis=redis)
    viewer = await world.raw(server)

    world.expects_tracebacks = True
    for _ in range(2):
        refusal = await viewer.ask("watch_tournament", tournament="1111111111")
        assert "cannot read" in refusal["message"]
    assert server.log.count("cannot be read") == 1

    await viewer.ok("watch_tournament", tournament="7d2hq4w1zc")
    page = await viewer.expect("tournament")
    assert table(page) == {"Ada": (3.5, 3, 1, 0), "Bob": (2.5, 0, 1, 1), "Zoë": (2, 0, 0, 2)}
    assert [row["tiebreak"] for row in page["podium"]] == [7.75, 1.75, 0]
    assert (page["name"], page["initial"], page["ended"]) == ("Cup", 60, 1_800_000_060)
