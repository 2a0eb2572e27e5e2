"""Estimates and analysis through the SDK."""

from tests.support.playing import friends, play


async def test_a_watcher_holds_an_estimate_and_analysis_can_leave_out_its_verdicts(world, server):
    ada, bob, eve = [await world.client(server) for _ in range(3)]
    sides = await friends(ada, bob, "gomoku")
    await play(sides, [(7, 7)])
    watched = await eve.watch(sides[0].id)
    await watched.until(lambda state: watched.estimate and watched.estimate.seq == state.seq)
    assert watched.value is None

    await sides[0].resign()
    moves, judged = await eve.analysis(watched.id, verdicts=False), await eve.analysis(watched.id)
    assert [step.rows for step in moves.steps] == [step.rows for step in judged.steps]
    assert (moves.steps[1].verdict, moves.steps[1].estimate) == (None, None)
    assert None not in (judged.steps[1].verdict, judged.steps[1].estimate)
