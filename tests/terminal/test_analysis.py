"""Replays, estimates, and the busy computer."""

import asyncio

from tests.support.playing import X_WINS, friends, play
from tests.support.waiting import eventually
from tests.terminal.driver import terminal

PATIENT = """
import pathlib, time

def patient(board, ctx):
    while not pathlib.Path(__file__).with_name("gate").exists():
        time.sleep(0.02)
    return board.moves[0]
"""


def delay_slow_commands(client):
    """Keep hints and verdicts from being asked for until the returned event is set."""
    allowed, request = asyncio.Event(), client.request

    async def delayed(command):
        if command.type == "hint" or getattr(command, "verdicts", False):
            await allowed.wait()
        return await request(command)

    client.request = delayed
    return allowed


async def test_a_replay_shows_its_moves_first_and_then_opens_on_the_losing_move(shared):
    async with terminal(shared) as t:
        allowed = delay_slow_commands(t.client)
        await t.start("Two players", "Four in a row")
        await t.sees("X's turn.")
        await t.play("14147474")
        await t.sees("O wins.")
        await t.press("v", "v")
        await t.sees("Move 8 of 8", "Working out the verdicts…")
        await t.press("escape")
        await t.sees("Play again")
        await t.press("v")
        await t.sees("Working out the verdicts…")
        allowed.set()
        await t.sees("Move 7 of 8", "X played column 7.", "O wins in 1 move.", "?")
        assert t.app.page.board.scene.hint == (3, 2, "X")
        assert t.app.page.board.scene.mistake
        await t.pilot.click("Graph", offset=(12, 1))
        await t.sees("Move 1 of 8")
        await t.press("end")
        await t.sees("O has won.")
        assert t.struck() == {(3, 2), (3, 3), (3, 4), (3, 5)}


async def test_a_watcher_replays_a_resignation_in_a_won_position(world, shared):
    ada, bob = await world.client(shared, name="Ada"), await world.client(shared, name="Bob")
    sides = await friends(ada, bob)
    await play(sides, [(0, 0), (1, 0)])
    await sides[0].resign()
    async with terminal(shared, f"{shared.url}/game/{sides[0].id}") as t:
        await t.click("Replay")
        await t.sees("Ada wins in 5 moves.")
        assert t.label("ending") == "Bob wins. Ada resigned, in a position that Ada would have won."
        assert t.label("comment") == (
            "Move 2 of 2 Bob played top middle. A mistake. Better: O at centre."
        )


async def test_a_rematch_that_begins_ends_the_replay(world, shared):
    host = await (await world.client(shared)).create()
    async with terminal(shared, host.invite) as t:
        await t.sees("Resign")
        await host.until(lambda state: state.status == "playing")
        await play([host, t.app.page.game], X_WINS)
        await t.click("Rematch")
        await t.sees("Rematch offered…")
        await t.press("v")
        await t.sees("Move 2 of 5")
        await host.rematch()
        await t.sees("Your turn.", "Resign")


async def test_estimates_are_shown_as_estimates_to_a_player_and_a_watcher(world):
    server = await world.server(engine_time=0.2)  # A hint takes as long as a move may.
    sides = await friends(await world.client(server), await world.client(server), "gomoku")
    async with terminal(server, f"{server.url}/game/{sides[0].id}") as t:
        await t.sees("Estimate", "robably")
        await t.press("escape")
        allowed = delay_slow_commands(t.client)
        await t.start("Two players", "Gomoku")
        await t.click("Hint")
        await t.sees("Working out a hint…")
        allowed.set()
        await t.sees("Hint (an estimate):")


async def test_a_queued_computer_is_said_to_be_busy(world, tmp_path):
    (tmp_path / "slow.py").write_text(PATIENT)
    server = await world.server(plugins=f"{tmp_path}/slow.py:patient", engine_workers=1)
    async with terminal(server) as t:
        await t.start("Play the computer", "Patient")
        await t.sees("Your turn.")
        for _ in range(2):
            await (await world.client(server)).create(engine="patient", seat=1)
        await t.play("5")
        busy = "The computer is busy. 1 game is ahead of yours."
        await eventually(lambda: busy in t.label("verdict"))
        assert t.app.page.game.busy.ahead == 1
        await t.press("h")
        await t.sees("Ask for a hint on your turn.", without="Hint:")
        (tmp_path / "gate").touch()
        await t.sees("Your turn.", without="busy")
        await t.sees("Your turn.", without="Ask for a hint")
