"""A tournament in words."""

from time import localtime, strftime

from noughts.protocol import events, replies
from noughts.terminal._names import called
from noughts.terminal._words import clock_face, clock_terms, count

_FORMATS = {"arena": "Arena", "swiss": "Swiss", "round-robin": "Round robin"}
_ALLOWED = {"people": "people only", "bots": "bots only"}
_ENDINGS = {
    "organiser": "Ended by its organiser",
    "no_pairings": "Finished: no pairings were left",
    "deserted": "Ended: too few were playing",
    "limit": "Ended at the server's limit",
}
_PAIRING = "A pairing is two games, one in each seat. A win is 1 point and a draw ½."
_TIES = "Ties go to whoever scored against stronger entrants (Sonneborn-Berger)."
_SCORING = {
    "arena": (
        "You are paired again as soon as you are free. A win is 2 points and a draw 1. After two "
        "wins in a row, games count double until one is not won. Games that are unfinished at the "
        "end do not count."
    ),
    "swiss": (
        f"Each round pairs you with someone new, near your score. {_PAIRING} A bye is worth a "
        f"won pairing. {_TIES}"
    ),
    "round-robin": f"Everyone meets everyone. {_PAIRING} {_TIES}",
}
_ABSENCE = (
    "You are taken to each game and back. If you are absent or make no first move, you forfeit "
    "and are paused until you resume."
)
_HOUR = 3600


def format_title(tournament: events.TournamentSummary) -> str:
    return _FORMATS.get(tournament.format, tournament.format)


def terms(tournament: events.TournamentSummary, variant_title: str) -> str:
    length = f", {tournament.minutes:g} min" if tournament.minutes else ""
    parts = (
        format_title(tournament) + length,
        variant_title,
        clock_terms(tournament.initial, tournament.increment),
        "rated" if tournament.rated else "",
        "private" if tournament.private else "",
        _ALLOWED.get(tournament.allow, ""),
    )
    return " · ".join(filter(None, parts))


def scoring(tournament: events.TournamentSummary) -> str:
    return f"{_SCORING.get(tournament.format, '')}\n\n{_ABSENCE}".strip()


def progress(tournament: events.TournamentSummary | events.Entrant, age: float = 0) -> str:
    """How far it has come. `age` is the seconds since this state arrived."""
    seconds: float | None = getattr(tournament, "seconds", None)
    starts: float | None = getattr(tournament, "starts", None)
    if tournament.status == "over":
        return _ENDINGS.get(getattr(tournament, "ending", ""), "Finished")
    if tournament.status == "waiting":
        if seconds is not None:
            return f"Starts in {_duration(seconds - age)}"
        return strftime("Starts %d %b %H:%M", localtime(starts)) if starts else "Not started"
    if tournament.round:
        total = f" of {tournament.rounds}" if tournament.rounds else ""
        return f"Round {tournament.round}{total}"
    return "Running" if seconds is None else f"Ends in {_duration(seconds - age)}"


def place(entrant: events.Entrant) -> str:
    """Your rank and points, once there are any."""
    standing = entrant.standing
    if entrant.status == "waiting" or standing.state == "removed":
        return ""
    return f"{ordinal(standing.rank)} of {entrant.total} · {points(standing.points)}"


def entrant_name(standing: events.TournamentStanding) -> str:
    """Guests of one name are told apart by their tags, and engines of one title by a number."""
    is_numbered = standing.namesake > 1 and standing.player.kind == "engine"
    return called(standing.player) + (f" ({standing.namesake})" if is_numbered else "")


def ordinal(rank: int) -> str:
    ending = "th" if rank % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10)
    return f"{rank}{ending or 'th'}"


def score(value: float) -> str:
    whole, part = divmod(value, 1)
    return f"{f'{whole:.0f}' if whole else ''}½" if part == 0.5 else f"{value:g}"


def points(value: float) -> str:
    return f"{score(value)} point{'' if 0 < value <= 1 else 's'}"


def result(game: replies.TournamentGame, player: str) -> str:
    """One of an entrant's results, from their side."""
    seat = next((n for n, other in enumerate(game.players) if other.id == player), 0)
    others = [called(other) for n, other in enumerate(game.players) if n != seat]
    verb = {None: "Drew with", seat: "Beat"}.get(game.winner, "Lost to")
    what = f"{verb} {others[0]}" if others else "Bye"
    if others and game.winner is None and game.result != "draw":
        what = f"No result against {others[0]}"
    elif game.result == "forfeit":
        what += " by forfeit"
    prefix = f"Round {game.round}: " if game.round else ""
    return f"{prefix}{what} · {points(game.points[seat])}"


def _duration(seconds: float) -> str:
    if seconds < _HOUR:
        return clock_face(seconds)
    hours, minutes = divmod(int(seconds // 60), 60)
    return f"{hours} h {minutes} min" if hours < 48 else count(hours // 24, "day")
