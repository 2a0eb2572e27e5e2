"""How long the next round waits for entrants who are paused.

If a room loses its network or takes a break, the remaining rounds must not run out without it. But
nobody should wait long for those who never came.
"""

from noughts.server.tournament.state import Tournament

# Multiples of the wait for an absent player.
_FOR_NO_SHOWS, _FOR_MOST, _FOR_ANY_GAME = 3, 12, 60
_FEW = 2


def held_until(tournament: Tournament, can_play: bool, wait: int) -> int:
    """`can_play` says that the round would have a game in it."""
    active, paused = tournament.among("active"), tournament.among("paused")
    dropped = [entrant for entrant in paused if entrant.trouble]
    # While a crowd is coming back one by one, the first of them do not start without the rest.
    until = tournament.returned_at + wait if len(dropped) > _FEW else 0
    awaited = dropped if can_play else paused
    if not awaited or (can_play and len(dropped) <= len(active)):
        return until
    is_anyone_waiting = any(entrant.seat.kind != "engine" for entrant in active)
    if is_anyone_waiting and not any(entrant.has_taken_part for entrant in awaited):
        times = _FOR_NO_SHOWS
    else:
        times = _FOR_MOST if can_play else _FOR_ANY_GAME
    return max(until, tournament.paused_at + times * wait)
