"""Marks that move, on running servers. tests/server/game has the clocks, undo and the draws."""

import json

import psutil

from noughts.rules._progress import Progress
from noughts.sdk import TimeControl
from noughts.variants import Morris
from tests.support.entrants import autoplay, create, enter, event
from tests.support.moving import MORRIS_PLACED, MORRIS_REPEATS
from tests.support.playing import friends, play
from tests.support.waiting import eventually


async def test_a_lifted_mark_and_the_earlier_positions_outlast_the_server(world):
    _, *servers = await world.two_servers()
    ada, bob = await world.client(*servers), await world.client(*servers[::-1])
    sides = await friends(ada, bob, "morris", clock=TimeControl(initial=600))
    lifts = len(MORRIS_PLACED) + 9  # The second time round.
    await play(sides, MORRIS_REPEATS[:lifts])
    for server in servers:
        server.kill()
    await servers[0].start()

    watched = await (await world.client(servers[0])).watch(sides[0].id)
    assert (watched.state.turn, watched.state.faint) == (0, ((1, 2),))
    assert watched.state.effect.action == "lift"
    await play(sides, MORRIS_REPEATS[lifts:])
    outcome = await watched.finished()
    assert (outcome.winner, outcome.reason, outcome.draw) == (None, "rules", "repetition")
    [listed] = (await ada.history()).games
    assert (listed.rows, listed.outcome) == (watched.state.rows, outcome)


async def test_a_tournament_of_morris_scores_and_saves_each_game_by_its_movers(world):
    server = await world.server()
    teacher = await world.raw(server)
    id = await create(teacher, variant="morris", engines=["hard"], rated=True)
    autoplay(world, *await enter(world, [server], id, "Ada", "Bob"))
    await teacher.ok("start_tournament", tournament=id)
    over = await event(teacher, "tournament", status="over")

    saved = await teacher.ok("export_tournament", tournament=id, what="games")
    points, slides = dict.fromkeys(["Hard", "Ada", "Bob"], 0), 0
    for game in map(json.loads, saved["text"].splitlines()):
        end = Progress.of(Morris(), map(tuple, game["history"]))
        movers = [step.mover for step in end.steps()[1:]]
        assert game.get("movers", [number % 2 for number in range(end.count)]) == movers
        assert game["outcome"]["winner"] == end.outcome.winner
        slides += sum(bool(step.effect) for step in end.steps())
        for index, seat in enumerate(game["seats"]):
            points[seat["name"]] += {index: 1, None: 0.5}.get(end.outcome.winner, 0)
    assert {row["player"]["name"]: row["points"] for row in over["standings"]} == points
    assert (over["games"], slides > 0) == (6, True)


async def test_hard_beats_a_player_who_follows_hints_and_the_analysis_knows_who_moved(world):
    server = await world.server(solve_at_start=True)
    await eventually(lambda: psutil.Process(server.pid).children()[1:])  # A worker, beside Redis.
    ada = await world.client(server)
    for variant, moves in ("infinite", 13), ("morris", 12):
        game = await ada.create(variant, engine="hard", seat=1)
        async for _ in game.turns():
            await game.move(*(await game.hint()).move)
        state, analysis = game.state, await ada.analysis(game.id)
        assert (state.outcome.winner, len(state.history)) == (0, moves)
        assert tuple(step.mover for step in analysis.steps[1:]) == state.movers
        assert {step.verdict for step in analysis.steps[1:]} == {"best"}
        assert [step.value.moves for step in analysis.steps] == list(range(moves, -1, -1))
