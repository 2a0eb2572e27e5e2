"""A challenge in words."""

from rich.text import Text

from noughts.protocol import events
from noughts.terminal._name_fitting import cut
from noughts.terminal._names import called
from noughts.terminal._words import clock_terms

_ENDINGS = {
    "declined": "{} declined your challenge.",
    "withdrawn": "You withdrew your challenge to {}.",
    "left": "Your challenge to {} ended, because one of you left.",
    "expired": "{} did not answer your challenge in time.",
}
_SHORTEST_NAME = 10


def terms(title: str, rated: bool, initial: float | None, increment: float | None) -> str:
    clock = "untimed" if initial is None else clock_terms(initial, increment or 0)
    return f"{title}, {'rated, ' if rated else ''}{clock}"


def offer(challenge: events.Challenge, title: str, room: int | None = None) -> str:
    """A challenge to you. Within `room`, the name gives way to the terms."""
    wanted = terms(title, challenge.rated, challenge.initial, challenge.increment)
    name, rest = Text(called(challenge.challenger)), f" challenges you: {wanted}"
    if room is not None and name.cell_len + Text(rest).cell_len > room:
        rest = f" asks: {wanted}"
        name = cut(name, max(_SHORTEST_NAME, room - Text(rest).cell_len))
    return name.plain + rest


def ending(name: str, challenge: events.Challenge | None) -> str:
    """Why your challenge came to nothing. No `challenge` tells of one that ended during a break."""
    sentence = _ENDINGS.get(
        challenge.status if challenge else "", "Your challenge to {} has ended."
    )
    reason = f" “{challenge.reason}”" if challenge and challenge.reason else ""
    return sentence.format(name) + reason
