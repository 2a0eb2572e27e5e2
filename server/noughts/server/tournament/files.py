"""A tournament's standings as a file, and any game as a line of a game file."""

import csv
import io
import re
from itertools import pairwise

from msgspec import Struct

from noughts.plugins._for_server import (
    SavedGame,
    SavedNote,
    SavedOutcome,
    SavedSeat,
    encode_game,
    not_a_formula,
    saved_movers,
)
from noughts.server.game import notes
from noughts.server.game.model import ENGINE_PREFIX, Clock, Game, Seat
from noughts.server.tournament.state import Tournament

_COLUMNS = "rank name kind points wins draws losses byes tiebreak state player"


class _Seat(SavedSeat, omit_defaults=True):
    rating: int | None = None
    provisional: bool = False
    change: int | None = None


class _Clock(Struct):
    initial: float
    increment: float


class _Game(SavedGame, kw_only=True, omit_defaults=True):
    """With what only a server knows. `noughts replay` ignores that, whatever its shape."""

    started: int
    mode: str
    rated: bool
    clock: _Clock | None
    tournament: str | None


def filename(tournament: Tournament, ending: str) -> str:
    return f"{file_stem(tournament.terms.name) or 'tournament'}-{ending}"


def file_stem(name: str) -> str:
    """The words of a name, joined by dashes. It is empty if there are none."""
    return "-".join(re.findall(r"[^\W_]+", name.lower()))


def standings_csv(tournament: Tournament) -> str:
    """With a byte order mark, without which Excel misreads accents."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_COLUMNS.split())
    for row in tournament.standings.rows:
        entrant, seat = row.entrant, row.entrant.seat
        writer.writerow(
            [
                *(row.rank, not_a_formula(seat.name), seat.kind, _plain(entrant.points)),
                *(entrant.wins, entrant.draws, entrant.losses, entrant.byes),
                *(_plain(row.tiebreak), entrant.state, seat.id),
            ]
        )
    return "\N{BYTE ORDER MARK}" + text.getvalue()


def game_line(game: Game) -> str:
    """A game with both seats taken, as a line of a game file. It need not be over."""
    first, second = (_saved_seat(seat) for seat in game.seats if seat)
    said = notes.of_moves(game) if game.notes else []
    end = game.end
    saved = _Game(
        game.id,
        game.variant,
        (first, second),
        list(game.history),
        SavedOutcome(end.winner, end.lines, end.reason, end.draw) if end else None,
        notes=[SavedNote(note.text, note.value) if note else None for note in said],
        times=[
            None if before is None or after is None else (after - before) / 1000
            for before, after in pairwise((0, *game.times))
        ],
        movers=saved_movers(game.movers),
        started=game.started,
        mode=game.mode,
        rated=game.traits.rated,
        clock=_saved_clock(game.clock) if game.clock else None,
        tournament=game.tournament,
    )
    return encode_game(saved).decode()


def _saved_clock(clock: Clock) -> _Clock:
    return _Clock(_plain(clock.initial / 1000), _plain(clock.increment / 1000))


def _saved_seat(seat: Seat) -> SavedSeat:
    is_engine = seat.kind == "engine"
    return _Seat(
        seat.name,
        seat.kind,
        engine=seat.id.removeprefix(ENGINE_PREFIX) if is_engine else None,
        id=seat.id,
        registered=None if is_engine else seat.registered,
        rating=seat.rating,
        provisional=seat.provisional,
        change=seat.change,
    )


def _plain(number: float) -> float:
    """Written without `.0` if it is whole."""
    return int(number) if number == int(number) else number
