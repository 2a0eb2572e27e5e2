"""Which game TV shows. Pure."""

from enum import IntEnum

from noughts.server.game.model import Game


class Appeal(IntEnum):
    """How good a game is to watch now. Games of equal appeal go by their rank in the lobby."""

    NONE = 0
    """It is over, its players have left, or they have all but stopped."""
    ENGINES = 1
    BOTS = 2
    SLOW_PEOPLE = 3
    PEOPLE = 4


def appeal(game: Game, attended: bool, now: int, patience: int) -> Appeal:
    """`attended` says that one of its players is connected."""
    if game.status != "playing" or game.quiet:
        return Appeal.NONE
    if not game.players:
        return Appeal.ENGINES
    idle = now - game.moved_at
    if not attended or idle > 2 * patience:
        return Appeal.NONE
    if any(seat and seat.kind == "human" for seat in game.seats):
        return Appeal.PEOPLE if idle <= patience else Appeal.SLOW_PEOPLE
    return Appeal.BOTS


def best(games: list[tuple[Game, Appeal]], over: Appeal) -> Game | None:
    """The first of those with the most appeal, if that is more than `over`."""
    game, most = max(games, key=lambda pair: pair[1], default=(None, over))
    return game if most > over else None


def following(games: list[tuple[Game, Appeal]], current: str) -> Game | None:
    """The next one after `current` that is worth watching, going round to the first."""
    ids = [game.id for game, _ in games]
    start = ids.index(current) + 1 if current in ids else 0
    order = games[start:] + games[:start]
    return next((game for game, worth in order if worth and game.id != current), None)
