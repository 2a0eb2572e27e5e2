"""The terminal client, given values that it does not know."""

from tests.support.relay import NEW_VALUES, PAUSED, Relay
from tests.terminal.driver import terminal


async def test_a_game_with_unknown_values_is_shown_and_played(world, shared):
    relay = await Relay.start(world, shared, NEW_VALUES | PAUSED)
    theirs = await (await world.client(shared, name="Ada")).create()
    async with terminal(relay, theirs.invite) as t:
        await t.sees("Classic · Unrated", "team", "Status: paused.", "Resign", without="Rematch")
        relay.replace(NEW_VALUES)
        await theirs.move(1, 1)
        await t.sees("Your turn.")
        await t.play("7")
        await t.shows("O..", ".X.", "...")
        await theirs.resign()
        await t.sees("You win!", "Rematch", without="resigned")
