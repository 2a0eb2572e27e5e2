"""Tournaments, from a code to the podium."""

import pytest

from noughts.rules import Move
from noughts.sdk import TimeControl
from noughts.terminal import _tournament_game
from noughts.terminal._tournament_words import ordinal, points
from noughts.terminal._words import forfeit
from tests.support.playing import X_WINS, friends, play
from tests.support.waiting import eventually
from tests.terminal.driver import terminal

LONG = TimeControl(initial=600)


@pytest.fixture(autouse=True)
def results_stay(monkeypatch):
    monkeypatch.setattr(_tournament_game, "_RESULT_TIME", 600)


async def next_game(client):
    return await eventually(lambda: next((g for g in client.games if g.state.tournament), None))


async def test_an_entrant_is_taken_to_each_game_through_a_restart_to_the_podium(
    world, shared, monkeypatch
):
    ada, proxy = await world.client(shared, name="Ada"), await world.proxy(shared)
    cup = await ada.create_tournament("[b]Cup", "round-robin", clock=LONG, rest=0, private=True)
    async with terminal(proxy, name="Me") as t:
        await t.press("u", "c")
        await t.paste(cup.invite.lower().replace("-", " "))
        await t.sees("[b]Cup", "Round robin · Classic", cup.invite, "Me you", "p Pause")
        await t.press("p")
        await t.sees("paused", "p Resume")
        proxy.cut()
        await cup.join()
        await t.sees("2 entrants", "Ada")
        await t.press("p")
        await t.sees("p Pause", without="paused")
        await t.press("escape", "y")
        await cup.start()
        await t.sees("Classic · Tournament", "1st of 2 · 0 points", "Round 1 of 1")
        await (await next_game(ada)).resign()
        await t.sees("1st of 2 · 1 point", "r Resign", "You won Classic against Ada.")
    monkeypatch.setattr(_tournament_game, "_RESULT_TIME", 0.01)
    async with terminal(proxy) as t:
        await t.sees("Classic · Tournament", "1st of 2 · 1 point")
        await (await next_game(ada)).resign()
        await t.sees("Finished", "1st · 2 points", "2nd · 0 points", "You are 1st of 2")
        await t.press("enter")
        await t.sees("Games of Me", "Round 1: Beat Ada · 1 point")
        await t.press("1")
        await t.sees("Me wins.", "Ada resigned.", without="Rematch")


async def test_a_game_against_somebody_holds_back_a_tournament_game(world, shared):
    ada, bob = await world.client(shared, name="Ada"), await world.client(shared, name="Bob")
    cup = await ada.create_tournament("Open", "swiss", clock=LONG, rounds=3, rest=0)
    await cup.join()
    async with terminal(shared, "/tournaments") as t:
        await t.sees("Open Swiss · Classic Not started", "organised by Ada")
        await t.press("j")
        await t.sees("2 entrants", "l Leave")
        theirs, _ = await friends(bob, t.client)
        await t.sees("has begun")
        await t.press("ctrl+o")
        await t.sees("Classic · Friendly")
        await cup.start()
        await t.sees("Open: ", "Classic · Friendly")
        await theirs.resign()
        await t.sees("Classic · Tournament", "You won Classic against Bob.")
        await cup.end()
        await t.sees("The tournament is over")
        game = await next_game(ada)
        await game.resign()
        await t.sees("You win!", "c Challenge", "esc Standings", without="Rematch")

    def cause(loser, moves):
        outcome = game.state.outcome.model_copy(update={"reason": "timeout", "winner": 1 - loser})
        history = [Move(x, 0, "XO"[x]) for x in range(moves)]
        return forfeit(
            "You", game.state.model_copy(update={"outcome": outcome, "history": history})
        )

    assert cause(0, 0) == cause(1, 1) == "You made no first move in time, and forfeited."
    assert cause(0, 2) == "You ran out of time."


async def test_a_watcher_opens_a_game_and_a_refused_entrant_is_told_why(world, shared):
    ada, bob = await world.client(shared, name="Ada"), await world.client(shared, name="Bob")
    cup = await ada.create_tournament("Cup", clock=LONG, max_entrants=2, private=True)
    await cup.join()
    await bob.join_tournament(cup.invite)
    await cup.start()
    games = sorted([await next_game(ada), await next_game(bob)], key=lambda game: game.seat)
    async with terminal(shared, f"/tournament/{cup.invite}", watching=True) as t:
        await t.sees("Arena, 10 min", "Ends in", "have not entered", "plays", "enter Watch")
        await t.press("j")
        await t.sees("full")
        await t.press("enter")
        await t.sees("Classic · Tournament", "Ada", "Bob")
        await play(games, X_WINS)
        await t.press("escape")
        await cup.end()
        await t.sees("Ended by its organiser", "1st · 2 points", without="Join")


async def test_a_restart_between_games_opens_the_running_tournament(world, shared):
    cup = await (await world.client(shared)).create_tournament("Cup", private=True)
    await cup.start()
    async with terminal(shared, cup.invite) as t:
        await t.sees("l Leave")
    async with terminal(shared) as t:
        await t.sees("Waiting for an opponent", "l Leave")
        await t.press("l", "y")
        await t.sees("You have left", "j Join")


def test_ranks_and_points_are_spelt_as_people_say_them():
    assert " ".join(map(ordinal, (1, 2, 3, 4, 11, 22, 113))) == "1st 2nd 3rd 4th 11th 22nd 113th"
    assert [*map(points, (0, 0.5, 1, 2.5))] == ["0 points", "½ point", "1 point", "2½ points"]
