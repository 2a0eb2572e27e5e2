"""A program written for the first release's SDK, which `test_first_release.py` runs on that SDK.

Its arguments are a scenario, a server's address, and the folder that `noughts` must come from.
"""

import asyncio
import sys
from contextlib import aclosing
from pathlib import Path

from noughts.protocol import JSON, MSGPACK
from noughts.sdk import Connectivity, Refused, TimeControl, connect

X_WINS = [(0, 0), (0, 1), (1, 0), (1, 1), (2, 0)]
CLOCK = TimeControl(initial=600, increment=2)


async def friends(host, guest):
    mine = await host.create("classic")
    theirs = await guest.join(mine.invite)
    await mine.until(lambda state: state.status == "playing")
    return mine, theirs


async def play(sides, cells):
    for cell in cells:
        [mover] = [side for side in sides if side.my_turn]
        await mover.move(*cell)
        for side in sides:
            await side.until(lambda state, seq=mover.state.seq: state.seq >= seq)


async def refusal(call):
    try:
        await call
    except Refused as refused:
        assert refused.message
        return refused.code
    raise AssertionError("It was not refused.")


async def friends_and_a_rematch(ada, bob, eve, server):
    sides = await friends(ada, bob)
    await play(sides, X_WINS)
    assert sides[1].state.rows == ("XXX", "OO.", "...")
    outcome = await sides[1].finished()
    assert (outcome.winner, outcome.reason) == (0, "rules")
    assert outcome.lines == (((0, 0), (1, 0), (2, 0)),)

    again = await asyncio.gather(*(side.rematch() for side in sides))
    assert [side.seat for side in again] == [1, 0] and again[0].id == again[1].id != sides[0].id
    await again[0].resign()
    assert (await again[1].finished()).reason == "resigned"

    asking = asyncio.create_task(refusal(again[0].rematch()))
    await again[1].until(lambda state: any(state.rematch))
    await again[1].decline_rematch()
    assert await asking == "forbidden"


async def a_rated_game_and_lookups(ada, bob, eve, server):
    sides = await asyncio.gather(*(client.seek("classic", clock=CLOCK) for client in (ada, bob)))
    await play(sides, X_WINS[:2])
    state = sides[0].state
    assert (state.mode, state.rated, state.clock.running) == ("match", True, 0)
    assert (state.clock.initial, state.clock.increment) == (600, 2)
    await play(sides, X_WINS[2:])
    winner, loser = sides[0].state.seats
    assert winner.change > 0 > loser.change
    assert await ada.unseek() is None

    standings = (await eve.leaderboard("classic")).standings
    assert [standing.player.id for standing in standings] == [winner.id, loser.id]
    assert all(row.player.kind != "human" for row in (await eve.leaderboard(kind="ais")).standings)
    [rating] = (await eve.profile(winner.id)).ratings
    assert (rating.wins, rating.rating) == (1, winner.rating + winner.change)
    [summary] = (await ada.history()).games
    assert (summary.game, summary.moves, summary.outcome.winner) == (sides[0].id, 5, 0)
    analysis = await eve.analysis(summary.game)
    assert (analysis.solved, len(analysis.steps), analysis.losing_move) == (True, 6, 2)

    catalog = await eve.catalog()
    assert "ultimate" in [variant.name for variant in catalog.variants]
    assert "hard" in [engine.name for engine in catalog.engines]
    await ada.rename("Lovelace")
    async with connect(server, code=(await ada.transfer()).code) as other_device:
        assert (other_device.player.id, other_device.player.name) == (ada.player.id, "Lovelace")


async def the_computer_with_a_hint_and_undo(ada, bob, eve, server):
    game = await ada.create("classic", engine="hard")
    assert game.state.seats[1].kind == "engine"
    await game.move(0, 0)
    await game.until(lambda state: len(state.history) == 2)
    assert await game.undo() is game and game.state.history == ()
    async for state in game.turns():
        hint = await game.hint()
        assert hint.seq == state.seq and hint.move in state.legal and hint.text
        await game.move(*hint.move)
    assert game.state.outcome.winner is None

    unaided = await ada.create("classic", engine="easy")
    await unaided.move(1, 1)
    await unaided.resign()
    assert (await ada.scoreboard("classic", "easy")).losses == 1
    assert (await ada.scoreboard("classic", "easy", reset=True)).played == 0

    large = await ada.create("ultimate", "self")
    assert large.state.regions
    await large.abort()
    assert large.state.outcome.reason == "aborted"


async def watching_the_lobby_and_tv(ada, bob, eve, server):
    sides = await friends(ada, bob)
    watched = await eve.watch(sides[0].id)
    await play(sides, X_WINS[:2])
    await watched.until(lambda _: watched.value and watched.value.seq == sides[0].state.seq)
    assert (watched.seat, watched.value.winner) == (None, 0)
    await sides[0].until(lambda _: sides[0].watchers == 1)
    await watched.unwatch()

    async with aclosing(eve.lobby()) as lobby:
        async for page in lobby:
            if listed := [summary for summary in page.games if summary.game == watched.id]:
                break
    assert [seat.name for seat in listed[0].seats] == ["Ada", "Bob"]
    async with aclosing(eve.tv()) as tv:
        shown = await anext(tv)
        assert shown.id == watched.id
        await play(sides, X_WINS[2:])
        assert (await shown.finished()).winner == 0
        exhibition = await anext(tv)
        assert exhibition.state.mode == "exhibition"
        await exhibition.until(lambda state: state.history)


async def refusals(ada, bob, eve, server):
    mine, theirs = await friends(ada, bob)
    await play([mine, theirs], [(1, 1)])
    assert await refusal(mine.move(0, 0)) == "not_your_turn"
    assert await refusal(theirs.move(1, 1)) == "illegal_move"
    assert await refusal(eve.join(mine.invite)) == "seat_taken"
    assert await refusal(eve.create("no-such-variant")) == "not_found"
    assert await refusal(connect(server, token="unknown").__aenter__()) == "bad_token"
    await play([mine, theirs], [(0, 0)])


async def a_restart(ada, bob, eve, server):
    sides = await friends(ada, bob)
    watched, feed = await eve.watch(sides[0].id), ada.events()
    await play(sides, X_WINS[:2])
    print("Restart the server.", flush=True)
    async for event in feed:
        if event == Connectivity(connected=True):
            break
    await play(sides, X_WINS[2:])
    assert (await watched.finished()).winner == 0
    assert [move[:2] for move in watched.state.history] == X_WINS


async def in_a_tournament_and_challenges(ada, bob, eve, server):
    """The test enters Ada from another device, and challenges her. Eve watches what it names."""
    async with aclosing(eve.lobby()) as lobby, aclosing(eve.tv()) as tv:
        print(ada.token, flush=True)
        while game_id := (await asyncio.to_thread(sys.stdin.readline)).strip():
            watched = await eve.watch(game_id)
            async for page in lobby:
                if game_id in [summary.game for summary in page.games]:
                    break
            async for shown in tv:
                if shown.id == game_id:
                    break
            print("Watching.", flush=True)
            own = await ada.watch(game_id)
            async for state in own.turns():
                await own.move(*state.legal[0])
            outcome = await watched.finished()
            assert outcome == own.state.outcome
            assert (await eve.history(ada.player.id)).games[0].game == game_id
            assert len((await eve.analysis(game_id)).steps) == len(own.state.history) + 1
            print(own.state.mode, own.state.rated, outcome.reason, flush=True)
    assert (await eve.leaderboard("classic")).standings


async def a_forfeit(ada, bob, eve, server):
    """The test enters Ada and Bob in a rated tournament, and neither moves."""
    feed = ada.events()
    async with aclosing(eve.lobby()) as lobby, aclosing(eve.tv()) as tv:
        await asyncio.gather(anext(lobby), anext(tv))
        print(ada.token, bob.token, flush=True)
        async for event in feed:
            if event.type == "game" and event.outcome:
                break
        watched = await eve.watch(event.game)
    assert (watched.state.history, watched.state.outcome.winner) == ((), 1)
    [summary] = (await eve.history(ada.player.id)).games
    assert (summary.moves, summary.outcome.reason) == (0, "timeout")
    assert len((await eve.analysis(watched.id)).steps) == 1


async def an_operator(ada, bob, eve, server):
    """An announcement stands from the start. The test registers Ada, and then bans Bob."""
    sides = await friends(ada, bob)
    await play(sides, X_WINS[:2])
    print(ada.token, bob.player.id, flush=True)
    assert (await sides[0].finished()).winner == 0
    assert await refusal(connect(server, token=bob.token).__aenter__()) == "forbidden"
    async with connect(server, token=ada.token, name="Ignored") as again:
        assert again.player.name == "Countess"
    print("Lift the ban.", flush=True)


async def main(scenario, server, folder):
    async with (
        connect(server, name="Ada", codec=MSGPACK) as ada,
        connect(server, name="Bob", codec=JSON) as bob,
        connect(server, name="Eve") as eve,
    ):
        await globals()[scenario](ada, bob, eve, server)
        for client in (ada, bob, eve):  # An event that it could not read would have closed it.
            assert (await client.profile()).player.id == client.player.id
    for name, module in sys.modules.items():
        if name.partition(".")[0] == "noughts":
            assert module.__file__ and Path(module.__file__).is_relative_to(folder), module
    print("Done.")


if __name__ == "__main__":
    asyncio.run(asyncio.wait_for(main(*sys.argv[1:]), 120))
