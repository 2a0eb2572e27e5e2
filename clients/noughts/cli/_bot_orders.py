"""What `noughts bot` was asked to do, and whether it makes sense."""

from typing import NamedTuple

from noughts.bot import Plan
from noughts.cli._clock_text import read_clock
from noughts.cli._mistake import Mistake
from noughts.cli._pasted import Pasted, choose_venue
from noughts.terminal import Venue


class Flags(NamedTuple):
    engine: str
    server: str | None
    variants: list[str]
    name: str | None
    games: int | None
    clock: str | None
    seconds: float
    memory: int
    seek: bool
    concurrency: int
    join: str | None
    tournament: str | None


class Orders(NamedTuple):
    """`plan` has no variants until the server's are known. `invite` is a game's."""

    flags: Flags
    venue: Venue
    plan: Plan
    invite: str | None
    tournament: str | None


def read_orders(flags: Flags) -> Orders:
    if flags.join is not None and flags.tournament is not None:
        raise Mistake("Give --join for one game or --tournament for a tournament, not both.")
    text = flags.join if flags.tournament is None else flags.tournament
    pasted = None if text is None else Pasted.read(text)
    invite = tournament = None
    if pasted and (pasted.is_tournament or flags.tournament is not None):
        tournament = pasted.code
    elif pasted:
        invite = pasted.code
    if tournament and flags.games:
        raise Mistake("A bot plays a tournament to its end. Leave out --games.")
    plan = Plan(
        variants=[],
        clock=read_clock(flags.clock) if flags.clock else None,
        seeks=flags.seek and not pasted,
        concurrency=flags.concurrency,
        games=flags.games or (1 if invite else None),
        tournament_only=tournament is not None,
    )
    venue = choose_venue(flags.server, pasted.venue if pasted else None)
    return Orders(flags, venue, plan, invite, tournament)
