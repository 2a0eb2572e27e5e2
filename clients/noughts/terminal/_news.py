"""What has happened in your tournaments and your games against others, in a sentence each."""

from typing import NamedTuple

from noughts.protocol import events
from noughts.terminal._names import called
from noughts.terminal._tournament_words import place
from noughts.terminal._words import drawn_because, forfeit

ANNOUNCEMENT = "announcement"
"""In place of a game's id, for the operator's message."""
_AGAINST_NOBODY = ("engine", "self")


class News(NamedTuple):
    text: str
    game: str
    """The id of the game that it is about, or of the tournament."""
    rings: bool = True
    is_tournament: bool = False


def is_practice(game: events.Game | events.Summary) -> bool:
    return game.mode in _AGAINST_NOBODY


def change(before: events.Game | None, game: events.Game, me: int, title: str) -> News | None:
    """What the player in seat `me` should be told of a new state of their game, if anything."""
    if is_practice(game) or not (other := game.seats[1 - me]):
        return None
    my_turn = game.turn == me
    if game.status == "playing" and (not before or before.status == "waiting"):
        if game.tournament:
            began = f"Your tournament game against {called(other)} has begun."
        elif not before:
            began = f"Your game of {title} against {called(other)} has begun."
        elif all(before.seats):
            began = f"{called(other)} is here, and your game of {title} has begun."
        else:
            what = "challenge" if game.challenged else "invite"
            began = f"{called(other)} accepted your {what} to {title}."
        return News(f"{began} Your turn." if my_turn else began, game.game)
    if game.status == "playing" and my_turn and before and _was_passed_to(me, before, game):
        return News(
            f"Your turn against {called(other)} in {title}.", game.game, other.kind == "human"
        )
    if game.outcome and before and not before.outcome:
        return News(result(game, me, title), game.game, not _is_own_doing(before, game, me))
    if game.rematch[1 - me] and not game.next and not (before and before.rematch[1 - me]):
        return News(f"{called(other)} wants a rematch in {title}.", game.game)
    return None


def result(game: events.Game | events.Summary, me: int, title: str) -> str:
    """A finished game of your own, for someone who is not looking at it."""
    own, other, outcome = game.seats[me], game.seats[1 - me], game.outcome
    if not other:
        return f"Your invite to {title} has ended."
    if not outcome or outcome.reason == "aborted":
        return f"Your game of {title} against {called(other)} was called off."
    verb = {None: "drew", me: "won", 1 - me: "lost"}[outcome.winner]
    rating = f" ({own.change:+})" if own and own.change is not None else ""
    cause = forfeit(called(other) if outcome.winner == me else "You", game) or drawn_because(game)
    return f"You {verb} {title} against {called(other)}{rating}. {cause}".strip()


def entry_change(before: events.Entrant | None, entrant: events.Entrant) -> News | None:
    """An entrant is told of the end, and of whatever keeps them from their next game."""
    if not before:
        return None
    state, text = entrant.standing.state, f"{entrant.name}: {entrant.text}"
    if entrant.status == "over" and (rank := place(entrant)):
        text += f" You are {rank}."
    is_new = state != before.standing.state
    is_awaited = entrant.waiting_for == "you" != before.waiting_for
    if (
        is_awaited
        or (entrant.status == "over" and state != "left")
        or (is_new and state == "removed")
    ):
        return News(text, entrant.tournament, is_tournament=True)
    if is_new and state == "paused":
        return News(text, entrant.tournament, rings=False, is_tournament=True)
    return None


def _was_passed_to(me: int, before: events.Game, game: events.Game) -> bool:
    """Whether the position is new, and the player's own moves alone did not lead to it."""
    movers = {game.mover(index) for index in range(len(before.history), len(game.history))}
    return before.seq != game.seq and movers != {me}


def _is_own_doing(before: events.Game, game: events.Game, me: int) -> bool:
    """Whether the player's own move or resignation ended the game."""
    outcome = game.outcome
    if outcome and outcome.reason == "resigned":
        return outcome.winner != me
    return before.turn == me and len(game.history) == len(before.history) + 1
