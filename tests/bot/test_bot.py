"""`noughts bot`, as a real process on real servers."""

import asyncio
import re
import signal

from noughts.protocol import MSGPACK
from noughts.sdk import TimeControl
from tests.support.waiting import eventually

SLOW = TimeControl(initial=600, increment=5)
CLASSIC = ("--variant", "classic", "--clock", "600+5")


async def meet(world, server):
    """A game against the bot, as another bot."""
    game = await (await world.client(server, name="Ada", bot=True)).seek(clock=SLOW)
    await game.until(lambda _: game.my_turn)
    return game


async def last_cell(game):
    """Play the last free cell, and wait for the answer."""
    await game.move(*game.state.legal[-1])
    await game.until(lambda state: game.my_turn or state.outcome)


async def test_a_bot_meets_the_servers_engines_and_keeps_its_rating(world, server, bot):
    line = r"(?:Won|Drew|Lost) misere against \w+ \(computer, \d+\): (\d+) -> (\d+) \([+-]\d+\)"
    ratings = []
    for games in (2, 1):
        process = await bot("Medium", server, "-v", "Misère", "--games", str(games))
        assert await process.ended() == 0
        ratings += re.findall(line, process.log)
    assert [before for before, _ in ratings] == ["1500", ratings[0][1], ratings[1][1]]
    board = await (await world.client(server)).leaderboard("misere", "ais")
    [standing] = [s for s in board.standings if s.player.kind == "bot"]
    assert (standing.player.name, str(standing.rating)) == ("Medium", ratings[2][1])


async def test_two_bots_on_two_servers_meet_and_outlast_the_rate_limit(world, bot, engines):
    limits = {"no_rate_limits": None, "command_rate": 8, "command_burst": 3}
    _, one, two = await world.two_servers(computer_wait=60, **limits)
    both = [
        await bot(f"{engines}:narrow", server, "--name", name, "-n", "2", "--clock", "600")
        for server, name in ((one, "[One]"), (two, "Two"))
    ]
    assert [await process.ended() for process in both] == [0, 0]
    assert "seeking wild." in both[0].log
    assert len(re.findall(r"wild against \[One\] #\w{4} \(bot", both[1].log)) == 2


async def test_a_bot_cut_off_just_before_and_just_after_its_opponents_move_moves_once(
    world, bot, engines
):
    redis = await world.redis()
    one, two = await asyncio.gather(*(world.server(redis=redis, computer_wait=w) for w in (60, 0)))
    proxy = await world.proxy(one)
    process = await bot(f"{engines}:first", proxy, "-v", "four-in-a-row", "--clock=600+5", "-n1")
    person = await world.client(two)

    async def is_seeking():
        return any(key.startswith("pool") for key in await redis.keys())

    await eventually(is_seeking)
    game = await person.seek("four-in-a-row", clock=SLOW, computer=True)
    assert game.state.seats[1 - game.seat].kind == "bot"
    await game.until(lambda _: game.my_turn)

    def cut_when(condition):
        def sieve(wire, data):
            if not condition(data):
                return data
            proxy.to_client = lambda wire, data: data
            proxy.target_port = one.port + two.port - proxy.target_port
            wire.cut()
            return b""

        proxy.to_client = sieve

    def position(seq):
        return lambda data: MSGPACK.encode("seq") + MSGPACK.encode(seq) in data

    async def exchange(column):
        moves = len(game.state.history)
        await game.move(*game.state.legal[column])
        proxy.refusing = False
        await game.until(lambda state: len(state.history) == moves + 2)

    # Before the opponent moves.
    proxy.refusing = True
    proxy.cut()
    await exchange(0)
    # After it: first the news is lost, and then the reply to the bot's own answer.
    for ahead in (1, 2):
        await eventually(lambda ahead=ahead: process.log.count("Reconnected.") == ahead)
        cut_when(position(game.state.seq + ahead))
        await exchange(-1 if ahead == 1 else 0)
    await eventually(lambda: process.log.count("Reconnected.") == 3)

    await game.resign()
    assert await process.ended() == 0
    assert "(person, 1500) by resignation: 1500 -> " in process.log
    own_moves = game.state.history[1 - game.seat :: 2]
    assert len(own_moves) == len(engines.with_name("thoughts").read_text().split())
    assert "Resigned" not in process.log


async def test_a_stopped_bot_resumes_its_game_and_outlasts_a_server_restart(world, bot, engines):
    server = await world.server(computer_wait=60, widen_time=0.1)
    process = await bot(f"{engines}:first", server, *CLASSIC)
    game = await meet(world, server)
    twin = await bot(f"{engines}:first", server, *CLASSIC)
    assert await twin.ended() == 1
    assert "already running" in twin.log
    assert await process.stop() == 0
    assert "Stopped. Start it again" in process.log

    await game.move(*game.state.legal[-1])
    process = await bot(f"{engines}:first", server, *CLASSIC)
    await game.until(lambda _: game.my_turn)
    assert f"Resuming {server.url}/game/{game.id}" in process.log
    await server.stop()
    await server.start()
    while not game.state.outcome:
        await last_cell(game)
    ada = game.state.seats[game.seat]
    await process.says(f" classic against Ada #{ada.tag} (bot, 1500): 1500 -> ")

    again = await meet(world, server)
    assert again.state.seats[1 - again.seat].id == game.state.seats[1 - game.seat].id
    await again.resign()
    await process.says("Aborted classic")
    process.signal(signal.SIGINT)
    assert await process.ended() == 0
    assert process.log.endswith("Stopped.\n")


async def test_a_failing_engine_resigns_and_the_bot_gives_up_after_three(server, bot, engines):
    process = await bot(f"{engines}:broken", server, *CLASSIC)
    assert await process.ended() == 1
    assert process.log.count("Resigned. The engine 'broken' raised ValueError: no idea") == 3
    assert process.log.count(f"\nTo repeat it: noughts ask {engines}:broken -v classic") == 3
    assert "noughts: The engine failed 3 games in a row." in process.log


async def test_mistakes_get_one_line(server, bot, engines):
    cases = {
        "There is no engine called 'hrad'": bot("hrad", server),
        "nothing is listening there": bot("hard", None),
        "--clock cannot be '0+1'": bot("hard", server, "--clock", "0+1"),
        "does not play classic": bot(f"{engines}:narrow", server, "-v", "classic"),
        "does not have tiny. Both sides have: classic": bot(
            "hard", server, "-v", f"{engines}:Tiny"
        ),
    }
    for words, process in zip(cases, await asyncio.gather(*cases.values()), strict=True):
        assert await process.ended() == 1
        [line] = process.log.splitlines()
        assert line.startswith("noughts: ") and words in line
