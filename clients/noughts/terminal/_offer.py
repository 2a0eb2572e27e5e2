"""An offer of a rematch, in words."""

from math import ceil

from rich.text import Text

from noughts.protocol import events
from noughts.terminal import _palette as palette
from noughts.terminal import _panel as panel
from noughts.terminal._names import called

_ENDINGS = {
    "declined": ("You declined the rematch.", "{} declined the rematch."),
    "withdrawn": ("You withdrew your offer.", "{} withdrew the offer of a rematch."),
    "left": ("The offer of a rematch ended while you were away.", "{} has left."),
}
"""By reason: where that was your doing, and where it was the opponent's."""


def describe_offer(game: events.Game, me: int, age: float) -> Text | None:
    """The offer that stands, or why the last one ended."""
    other, ended = game.seats[1 - me], game.offer_ended
    if not other or game.next:
        return None
    if game.rematch[me] and other.away is not None:
        left = ceil(max(0, other.away - age))
        return Text(f"Rematch offered, but {called(other)} is away: {left} s.", palette.STRIKE)
    if game.rematch[me]:
        return panel.muted("Rematch offered…")
    if game.rematch[1 - me]:
        return Text(f"{called(other)} wants a rematch.", palette.GOOD)
    if ended and (sentences := _ENDINGS.get(ended.reason)):
        reason = f" “{ended.text}”" if ended.text else ""
        return panel.muted(sentences[ended.seat != me].format(called(other)) + reason)
    return panel.muted("The offer of a rematch has ended.") if ended else None
