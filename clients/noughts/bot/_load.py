"""Whether a bot has room for another game, and what it says if it has none."""

from time import monotonic

from noughts.bot._offers import Offer
from noughts.bot._plan import Plan
from noughts.bot._playing import Playing
from noughts.sdk import Client

HOLDING_TIME = 10.0
"""A bot that seeks is nearly always playing the computer, so a challenge waits for that game."""
_QUIET_KEPT = 4


class Load:
    def __init__(self, client: Client, plan: Plan) -> None:
        self._client, self._plan = client, plan
        self.games: dict[str, Playing] = {}
        """Oldest first."""
        self.reported = 0

    @property
    def is_in_a_running_tournament(self) -> bool:
        """Also one that an earlier run of the bot entered."""
        states = (entry.state for entry in self._client.entries)
        return any(s.status == "playing" and s.standing.state == "active" for s in states)

    @property
    def has_room(self) -> bool:
        """A game keeps its place until it is reported, because the bot may stop at that point."""
        is_free = not self._plan.tournament_only and not self.is_in_a_running_tournament
        return is_free and self.taken < self._plan.concurrency and not self._has_enough

    @property
    def taken(self) -> int:
        return sum(not playing.is_quiet for playing in self.games.values())

    @property
    def is_done(self) -> bool:
        return self._has_enough and not self.taken

    def objection(self, offer: Offer, *, may_wait: bool) -> str | None:
        """Why to decline it now, or `None` if it is to stand until the bot can accept it."""
        if self._plan.tournament_only or self.is_in_a_running_tournament:
            return "I am in a tournament."
        if offer.variant not in self._plan.variants:
            played = ", ".join(sorted(self._plan.variants)) or "nothing that this server has"
            return f"I do not play {offer.variant}. I play {played}."
        if self._has_enough:
            return "I am about to stop."
        active = [playing for playing in self.games.values() if playing.is_active]
        if may_wait and monotonic() - offer.since < HOLDING_TIME:
            active = [playing for playing in active if not playing.is_against_the_computer]
        if len(active) >= self._plan.concurrency:
            return "I am busy with another game. Try again soon."
        return None

    def in_the_way(self) -> list[Playing]:
        """The untimed games to resign: all during a tournament, and else the oldest quiet ones."""
        going = [playing for playing in self.games.values() if playing.game.state.status != "over"]
        if self.is_in_a_running_tournament:
            return [playing for playing in going if playing.game.state.clock is None]
        return [playing for playing in going if playing.is_quiet][:-_QUIET_KEPT]

    @property
    def _has_enough(self) -> bool:
        return self._plan.games is not None and self.reported + self.taken >= self._plan.games
