"""Game files: JSON Lines, a game to a line. docs/arena.md describes the fields."""

from collections.abc import Sequence

from msgspec import Struct, json

from noughts.rules import Line, Move


class SavedSeat(Struct, omit_defaults=True):
    name: str
    kind: str
    engine: str | None = None
    """What names the engine on the command line."""
    id: str | None = None
    """The player's id, in a game from a server."""
    registered: bool | None = None
    """Whether a server's player has an account. Without one, they may have chosen any name."""


class SavedOutcome(Struct, omit_defaults=True):
    winner: int | None
    lines: tuple[Line, ...]
    reason: str
    draw: str | None = None
    """Why it was drawn although there were moves left."""


class SavedNote(Struct):
    text: str = ""
    value: float | None = None


class SavedFailure(Struct):
    """Why the seat to move, after the whole history, gave no move."""

    message: str
    ask: str | None = None
    seed: str | None = None


class SavedGame(Struct, omit_defaults=True):
    """`notes`, `times` and `seeds` are empty, or have an item for each move of `history`."""

    game: str
    variant: str
    seats: tuple[SavedSeat, SavedSeat]
    history: list[Move]
    outcome: SavedOutcome | None
    notes: list[SavedNote | None] = []
    times: list[float | None] = []
    """The seconds that each move took."""
    seeds: list[str | None] = []
    """Each move's seed for `ctx.rng`, as digits: JavaScript would round a number."""
    opening: int = 0
    """How many of the first moves were given, and not chosen by the engines."""
    failure: SavedFailure | None = None
    rules: str | None = None
    """What names the variant on the command line, if it is not installed."""
    engine_time: float | None = None
    planned: int | None = None
    """How many games its run of the arena set out to play. A file with fewer is partial."""
    movers: list[int] = []
    """The seat that made each move. It is empty if the seats took turns."""


def saved_movers(movers: Sequence[int]) -> list[int]:
    return [] if all(seat == index % 2 for index, seat in enumerate(movers)) else list(movers)


def encode_game(game: SavedGame) -> bytes:
    return json.encode(game) + b"\n"
