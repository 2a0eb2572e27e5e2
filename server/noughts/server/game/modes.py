"""What each kind of game allows. Other code reads this table and never compares a mode's name."""

from msgspec import Struct

from noughts.protocol.events import Mode


class Traits(Struct, frozen=True, kw_only=True):
    rated: bool = False
    """It changes its players' ratings."""
    competitive: bool = False
    """Each first move has a time limit, and nobody is shown the best move while a person plays."""
    practice: bool = False
    """Nobody else is waiting, so its player may undo, ask for hints and abort. It has a score."""
    one_screen: bool = False
    """One person plays both seats. It is always private, and their absence does not count."""
    matchmade: bool = False
    """A player has one at a time, and its start ends their seek."""
    exhibition: bool = False
    """Engines play it for TV, one game at a time and slowly. Only the latest few are kept."""
    limited: bool = False
    """It is refused to a player who has too many unfinished games."""
    swaps_seats: bool = False
    """In its rematch the other player moves first."""
    idle_loses: bool = False
    """If it has no clock and expires after both have moved, the one to move loses."""
    forfeits: bool = False
    """Someone who never moves loses it, where a rated game would be aborted. It has no rematch."""


TRAITS: dict[Mode, Traits] = {
    "friend": Traits(limited=True, swaps_seats=True, idle_loses=True),
    "engine": Traits(limited=True, practice=True),
    "self": Traits(limited=True, practice=True, one_screen=True),
    # The first seat is worth rating points, so it changes hands even with an engine.
    "match": Traits(rated=True, competitive=True, matchmade=True, swaps_seats=True),
    "exhibition": Traits(rated=True, competitive=True, exhibition=True),
}

# Released clients know no other modes. So the games below have the mode "match" if they are rated
# and "friend" if not, and other fields tell them apart.
DIRECT = Traits(rated=True, competitive=True, limited=True, swaps_seats=True)
"""A rated game against a chosen opponent. A bot may play many at once."""
IN_TOURNAMENT: dict[Mode, Traits] = {
    "match": Traits(rated=True, competitive=True, matchmade=True, forfeits=True),
    "friend": Traits(competitive=True, matchmade=True, forfeits=True),
}
