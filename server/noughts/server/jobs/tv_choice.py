"""Which game TV shows. Pure."""

from enum import IntEnum

from noughts.server.game.model import Game


class Appeal(IntEnum):
    """How good a game is to watch now. Games of equal appeal go by their rank in the lobby."""

    NONE = 0
    """It is over, its players have left, or they have all but stopped."""
    ENGINES = 1
    JUST_LEFT = 2
    """Its players are not connected, but moved a moment ago. Their server may be restarting."""
    BOTS = 3
    SLOW_PEOPLE = 4
    PEOPLE = 5
    """TV stays with it."""
    QUICK_PEOPLE = 6


def appeal(game: Game, attended: bool, now: int, patience: int) -> Appeal:
    """`attended` says that one of its players is connected."""
    if game.status != "playing" or game.quiet:
        return Appeal.NONE
    if not game.players:
        return Appeal.ENGINES
    idle = (now - game.moved_at) / patience
    if not attended:
        return Appeal.JUST_LEFT if idle <= 0.5 else Appeal.NONE
    if idle > 2:
        return Appeal.NONE
    if not any(seat and seat.kind == "human" for seat in game.seats):
        return Appeal.BOTS
    if idle > 1:
        return Appeal.SLOW_PEOPLE
    return Appeal.QUICK_PEOPLE if game.history and idle <= 0.5 else Appeal.PEOPLE


def best(games: list[tuple[Game, Appeal]], over: Appeal) -> list[Game]:
    """Those with more appeal than `over`, the most first."""
    return [game for game, worth in sorted(games, key=lambda pair: -pair[1]) if worth > over]


def following(games: list[tuple[Game, Appeal]], current: str) -> list[Game]:
    """Those worth watching, from the one after `current` round to the one before it."""
    ids = [game.id for game, _ in games]
    start = ids.index(current) + 1 if current in ids else 0
    return [game for game, worth in games[start:] + games[:start] if worth and game.id != current]
