"""How a bot begins: with an invite, with a tournament, or by looking for games."""

from contextlib import suppress

from noughts.bot import Bot, Thinker, take_part
from noughts.cli._bot_orders import Orders
from noughts.cli._drawing import say
from noughts.cli._mistake import Mistake
from noughts.protocol import Refused
from noughts.sdk import Client, Entry
from noughts.terminal import called


async def start(orders: Orders, client: Client, bot: Bot, thinker: Thinker) -> Entry | None:
    """Returns the bot's entry, if it was started for a tournament."""
    site, variants, entry = orders.venue.site, orders.plan.variants, None
    if orders.tournament:
        variants = [await _variant_of(orders.tournament, orders, client)]
    if not client.games:  # A game that is resumed has a clock running already.
        await thinker.prepare(variants)
    resumed, name = client.games, called(client.player)
    await bot.announce()
    if orders.tournament:
        entry = await client.join_tournament(orders.tournament)
        link = f"{site}/tournament/{orders.tournament}"
        say(f"{name} is in {entry.state.name}, playing {variants[0]}: {link}")
        bot.run_beside(take_part(bot, entry, say))
    elif orders.invite:
        await _join(orders.invite, orders, client, bot)
    else:
        doing = "seeking" if orders.plan.seeks else "waiting for challenges in"
        say(f"{name} is on {site}, {doing} {', '.join(variants)}.")
    for game in resumed:
        say(f"Resuming {site}/game/{game.id}")
    return entry


async def _variant_of(key: str, orders: Orders, client: Client) -> str:
    tournament = await client.watch_tournament(key)
    await tournament.unwatch()
    state = tournament.state
    if state.variant not in orders.plan.variants:
        raise _does_not_play(state.name, state.variant, orders)
    return state.variant


async def _join(invite: str, orders: Orders, client: Client, bot: Bot) -> None:
    game = await client.join(invite)  # An invite tells nothing of its game until it is accepted.
    if game.state.variant not in orders.plan.variants:
        with suppress(Refused):
            await (game.abort() if game.state.status == "waiting" else game.resign())
        raise _does_not_play("That game", game.state.variant, orders)
    bot.play_invited(game)
    say(f"{called(client.player)} has joined {orders.venue.site}/game/{game.id}")


def _does_not_play(what: str, variant: str, orders: Orders) -> Mistake:
    return Mistake(
        f"{what} is played in {variant}, and this bot plays only "
        f"{', '.join(orders.plan.variants)}. "
        "For a plugin variant, give its file with --variant."
    )
