"""The fixed phrases that two players may send each other. There is no free text."""

from noughts.protocol import Refused
from noughts.server.game.checks import seat_of
from noughts.server.game.model import Game

PHRASES = {
    "hello": "Hello",
    "good_luck": "Good luck",
    "nice_move": "Nice move",
    "oops": "Oops",
    "good_game": "Good game",
    "thanks": "Thanks",
    "bye": "Bye",
}
"""Each phrase's text, by its name, in menu order."""


def phrase_named(typed: str) -> str:
    """The name of the phrase that a client means, by its name or its text, in any case."""
    name = "_".join(typed.casefold().split())
    if name not in PHRASES:
        raise Refused("not_found", f"There is no such phrase. Choose from {', '.join(PHRASES)}.")
    return name


def require_listener(game: Game, player: str) -> None:
    """Refuse unless the player is in the game, and so is someone who can hear them."""
    seat_of(game, player)
    if len(game.players) != 2:
        raise Refused("forbidden", "There is nobody in this game to say it to.")
