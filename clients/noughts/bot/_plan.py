"""Which games a bot wants."""

from dataclasses import dataclass

from noughts.sdk import TimeControl


@dataclass
class Plan:
    variants: list[str]
    clock: TimeControl | None = None
    """The one to seek."""
    seeks: bool = True
    concurrency: int = 1
    games: int | None = None
    """How many to play in all."""
    tournament_only: bool = False
