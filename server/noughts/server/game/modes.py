"""What each kind of game allows. Other code reads this table and never compares a mode's name."""

from msgspec import Struct

from noughts.protocol.events import Mode


class Traits(Struct, frozen=True, kw_only=True):
    rated: bool = False
    """It changes its players' ratings."""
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


TRAITS: dict[Mode, Traits] = {
    "friend": Traits(limited=True, swaps_seats=True, idle_loses=True),
    "engine": Traits(limited=True, practice=True),
    "self": Traits(limited=True, practice=True, one_screen=True),
    # The first seat is worth rating points, so it changes hands even with an engine.
    "match": Traits(rated=True, matchmade=True, swaps_seats=True),
    "exhibition": Traits(rated=True, exhibition=True),
}
