"""Undo, hints and scoreboards: games against the computer and on one screen."""

from tests.support.playing import DRAW, X_WINS, play, play_at_random

FIRST_CELL = '''
def first(board, ctx):
    """Takes the first free cell."""
    return board.moves[0]
'''


async def test_undo_takes_back_the_reply_too_even_if_it_overtook_the_undo(world, server):
    raw = await world.raw(server)
    game = (await raw.ok("create", variant="classic", opponent="engine", engine="hard"))["game"]
    assert await raw.code("undo", game=game, seq=0) == "forbidden"
    await raw.play(game, 1, 1)
    await raw.state(game, seq=2)

    assert (await raw.ok("undo", game=game, seq=1))["game"] == game
    assert (raw.games[game]["seq"], raw.games[game]["history"]) == (3, [])
    assert await raw.code("undo", game=game, seq=1) == "stale"
    assert await raw.code("move", game=game, seq=0, x=1, y=1) == "stale"


async def test_undo_while_the_computer_thinks_discards_its_answer(world):
    server = await world.server(engine_pause=1)
    game = await (await world.client(server)).create(engine="medium")
    await game.move(0, 0)
    await game.undo()
    await game.move(1, 1)
    state = await game.until(lambda state: len(state.history) == 2)
    assert (state.history[0], state.rows[1]) == ((1, 1, "X"), ".X.")


async def test_a_counted_game_stays_counted_and_is_not_counted_again(world, server):
    client = await world.client(server)
    game = await client.create("classic", "self")
    await play([game], X_WINS)
    fork = await game.undo()
    assert (fork.id != game.id, fork.state.rows) == (True, ("XX.", "OO.", "..."))
    assert await game.undo() is fork
    assert game.state.status == "over"
    await play([fork], [(2, 2), (2, 1)])
    assert fork.state.outcome.winner == 1
    fresh = await game.undo()
    assert (fresh.id != fork.id, fresh.state.rows) == (True, ("XX.", "OO.", "..."))
    assert (game.state.counted, fresh.state.counted) == (True, False)
    await play([await fork.rematch()], DRAW)
    await (await client.create("classic", "self")).abort()

    score = await client.scoreboard("classic")
    assert (score.wins, score.losses, score.draws, score.played) == (1, 0, 1, 2)


async def test_the_scoreboard_keeps_runs_and_resets_one_level(world, tmp_path):
    (tmp_path / "first.py").write_text(FIRST_CELL)
    server = await world.server("--plugin", f"{tmp_path}/first.py:first")
    client = await world.client(server)

    async def against_first(seat, cells):
        game = await client.create(engine="first", seat=seat)
        moves = iter(cells)
        async for _ in game.turns():
            await game.move(*next(moves))
        return game.state.outcome.winner

    assert await against_first(0, [(0, 2), (1, 2), (2, 2)]) == 0
    assert await against_first(0, [(1, 1), (1, 0), (1, 2)]) == 0
    assert await against_first(1, [(1, 0), (1, 1), (1, 2)]) == 1
    assert await against_first(1, [(0, 2), (1, 2)]) == 0
    assert await against_first(0, [(1, 0), (1, 1), (1, 2)]) == 0
    await (await client.create(engine="hard")).resign()
    await play_at_random(await client.create("misere", engine="first"))

    score = await client.scoreboard("classic", "first")
    assert (score.wins, score.losses, score.run, score.best_run) == (4, 1, 1, 3)
    assert (await client.scoreboard("classic", "first", reset=True)).played == 0
    assert (await client.scoreboard("classic", "hard")).losses == 1
    assert (await client.scoreboard("misere", "first")).played == 1


async def test_a_draw_keeps_the_unbeaten_run_going(world, server):
    client = await world.client(server)
    for _ in range(2):
        game = await client.create(engine="hard")
        async for _ in game.turns():
            await game.move(*(await game.hint()).move)
    score = await client.scoreboard("classic", "hard")
    assert (score.draws, score.run, score.best_run) == (2, 2, 2)


async def test_a_hint_is_for_whoever_is_to_move(world, server):
    game = await (await world.client(server)).create("classic", "self")
    await play([game], [(0, 0), (1, 1), (1, 0)])
    hint = await game.hint()
    assert (hint.move, hint.reason, hint.seq) == ((2, 0, "O"), "block", 3)


async def test_the_analysis_points_at_the_move_that_lost(world, server):
    client = await world.client(server)
    game = await client.create("classic", "self")
    await play([game], X_WINS)
    analysis = await client.analysis(f"{server.url}/replay/{game.id.upper()}")

    assert (analysis.solved, analysis.losing_move) == (True, 2)
    assert [step.value.winner for step in analysis.steps] == [None, None, 0, 0, 0, 0]
    blunder = analysis.steps[2]
    assert blunder.rows == ("X..", "O..", "...")
    assert (blunder.move, blunder.verdict, blunder.best) == ((0, 1, "O"), "mistake", ((1, 1, "O"),))


async def test_an_unsolved_game_is_replayed_without_verdicts(world, server):
    client = await world.client(server)
    game = await client.create("gomoku", "self")
    await game.move(7, 7)
    await game.resign()
    analysis = await client.analysis(game.id)
    assert (analysis.solved, analysis.losing_move) == (False, None)
    assert [step.rows[7][7] for step in analysis.steps] == [".", "X"]
