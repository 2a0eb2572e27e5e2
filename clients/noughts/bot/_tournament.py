"""A bot's part in one tournament. Its games come like any others."""

from collections.abc import Callable

from noughts.bot._bot import Bot
from noughts.protocol import Refused, events
from noughts.sdk import Entry


async def take_part(bot: Bot, entry: Entry, say: Callable[[str], None]) -> None:
    """Tell of its progress and end each pause. When the entry is over, have the bot finish."""
    told = None
    async for state in entry.updates():
        if entry.over:
            break
        if state.standing.state == "paused":
            say("The server has paused this bot. Resuming.")
            await bot.idle()  # Another game may be why it was paused.
            try:
                await entry.resume()
            except Refused as refusal:  # Most likely it has just ended.
                say(refusal.message)
        elif state.waiting_for:
            own = state.standing
            news = state.waiting_for, state.round, own.wins, own.draws, own.losses, own.byes
            if news != told:
                told = news
                say(state.text if state.status == "waiting" else f"{_place(state)}. {state.text}")
    bot.finish()


def final_rank(state: events.Entrant) -> str:
    """Such as `Friday Cup is over. Rank 3 of 30 with 7.5 points: 7 won, 1 drawn, 2 lost.`"""
    own = state.standing
    score = f"{own.wins} won, {own.draws} drawn, {own.losses} lost"
    return f"{state.name} is over. {_place(state)}: {score}."


def _place(state: events.Entrant) -> str:
    points = state.standing.points
    unit = "point" if points == 1 else "points"
    return f"Rank {state.standing.rank} of {state.total} with {points:g} {unit}"
