"""The question before quitting, where that would cost a game or a place in a tournament."""

from collections.abc import Callable

from noughts.terminal._dialogs import Confirm
from noughts.terminal._keys import Key
from noughts.terminal._news import is_practice
from noughts.terminal._practice import is_begun
from noughts.terminal._session import Session, is_on_the_clock
from noughts.terminal._words import count


class Quitting(Confirm):
    def __init__(self, costs: str, leave: Callable[[], object]) -> None:
        super().__init__("Quit now?", costs, "Quit", leave)

    def keys(self) -> list[Key]:
        return [*super().keys(), Key("q", "", lambda: None)]  # One q too many is no answer.


def quitting_costs(session: Session) -> str:
    """What would be lost, or nothing if every game can be resumed."""
    games = session.client.games
    begun = [game for game in games if not is_practice(game.state) or is_begun(game)]
    is_lost = not session.identity and not session.is_account
    if begun and is_lost:
        lost = count(len(begun), "unfinished game")
        return f"You are a guest and nothing is saved, so you cannot come back to your {lost}."
    if any(map(is_on_the_clock, games)):
        return "You are in a timed game. Its clock keeps running, and you lose unless you return."
    entries = session.client.entries
    if entries and is_lost:
        name = entries[0].state.name
        return f"You are a guest and nothing is saved, so you lose your place in {name}."
    for state in (entry.state for entry in entries):
        if state.status == "playing" and state.standing.state == "active":
            return (
                f"You are in {state.name}. Unless you return soon, you miss games and are paused."
            )
    return ""
