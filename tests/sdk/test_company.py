"""Finding other players, talking to them, and choosing what to watch."""

import asyncio
from contextlib import aclosing

from noughts.protocol import events
from noughts.sdk import TimeControl
from tests.support.playing import X_WINS, friends, play
from tests.support.waiting import eventually


async def first(stream, condition):
    async for item in stream:
        if condition(item):
            return item
    raise AssertionError("a stream ends only by raising")


async def test_a_waiting_player_is_found_played_and_thanked(world, shared):
    ada, bob = await world.client(shared), await world.client(shared)
    seeking = asyncio.create_task(ada.seek("wild", "classic", clock=TimeControl(initial=500)))
    async with aclosing(bob.activity()) as activity:
        [seeker] = (await first(activity, lambda now: now.seekers)).seekers
    theirs, mine = await bob.accept_seek(seeker, "classic"), await seeking
    assert (mine.id, mine.state.clock.initial) == (theirs.id, 500)
    await play([mine, theirs], X_WINS)
    feed, phrase = ada.events(), (await bob.catalog()).phrases[0]
    await theirs.say(phrase.name)
    assert (await first(feed, lambda event: isinstance(event, events.Said))).text == phrase.text
    [point] = (await bob.rating_history(ada.player.id)).points
    assert point.change == mine.state.seats[mine.seat].change

    await (await world.client(shared, token=ada.token)).rename("Ada L.")
    await eventually(lambda: ada.player.name == "Ada L.")


async def test_the_lobby_and_tv_keep_to_a_variant_and_tv_moves_on_when_asked(world, shared):
    ada, bob, eve = [await world.client(shared) for _ in range(3)]
    games = [await friends(ada, bob, variant) for variant in ("misere", "misere", "gomoku")]
    for sides in games:
        await play(sides, X_WINS[:2])
    wanted = {sides[0].id for sides in games[:2]}
    async with aclosing(eve.lobby(variant="Misère", kind="people")) as lobby:
        page = await first(lobby, lambda page: page.total >= 2)
    assert {game.game for game in page.games} == wanted
    async with aclosing(eve.tv("misere")) as tv:
        shown = await first(tv, lambda game: game.id in wanted)
        assert await eve.next_tv(shown)
        assert {shown.id, (await anext(tv)).id} == wanted
    for sides in games:
        await sides[0].resign()
