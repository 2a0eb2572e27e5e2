"""A tournament as clients see it. None of these grows with the field."""

from typing import Any

from noughts.protocol import events, replies
from noughts.server.game.views import page_count, shown_player
from noughts.server.tournament.entrant import Entrant, Result
from noughts.server.tournament.situations import Situation
from noughts.server.tournament.standings import PAGE, Row
from noughts.server.tournament.state import Tournament

_PODIUM = 3
_GAMES_PAGE = 50
_BOARDS = 12


def summary(tournament: Tournament) -> events.TournamentSummary:
    terms = tournament.terms
    return events.TournamentSummary(
        tournament=terms.id,
        name=terms.name,
        format=terms.format,
        variant=terms.variant,
        status=tournament.status,
        organiser=shown_player(terms.organiser),
        rated=terms.rated,
        private=terms.private,
        allow=terms.allow,
        initial=terms.initial / 1000,
        increment=terms.increment / 1000,
        rest=terms.rest / 1000,
        minutes=terms.length and terms.length / 60_000,
        round=tournament.round,
        rounds=tournament.rounds,
        total=len(tournament.field),
        max_entrants=terms.max_entrants,
        created=terms.created,
        starts=terms.starts,
        ended=tournament.end.ended if tournament.end else None,
        **_winners(tournament.standings.rows if tournament.end else []),
    )


def final_summary(tournament: Tournament, ended: int) -> events.TournamentSummary:
    """As it will be if the tournament ends now."""
    over = {"status": "over", "ended": ended, **_winners(tournament.standings.rows)}
    return summary(tournament).model_copy(update=over)


def page(tournament: Tournament, number: int, invite: str) -> events.Tournament:
    """Without `seconds`, so that two can be compared."""
    podium = _up_to(_PODIUM, tournament.standings.page(1)) if tournament.end else []
    return events.Tournament(
        **dict(summary(tournament)),
        invite=invite,
        page=number,
        pages=page_count(len(tournament.field), PAGE),
        standings=tuple(_standing(tournament, row) for row in tournament.standings.page(number)),
        podium=tuple(_standing(tournament, row) for row in podium),
        games=len(tournament.results),
        seconds=None,
        ending=tournament.end.ending if tournament.end else None,
    )


def seconds_left(tournament: Tournament, now: int, unix: float) -> float | None:
    """To a set start, or to an arena's end."""
    if tournament.status == "waiting" and tournament.terms.starts is not None:
        return round(max(0, tournament.terms.starts - unix), 3)
    if tournament.status == "playing" and tournament.ends_at:
        return max(0, tournament.ends_at - now) / 1000
    return None


def row_of(tournament: Tournament, entrant: Entrant) -> Row:
    """Someone who is no longer in the standings comes after all who are."""
    count = len(tournament.field)
    return tournament.standings.row_of.get(entrant) or Row(count, count + 1, entrant, 0, 1)


def entrant_event(
    tournament: Tournament, row: Row, situation: Situation, seconds: float | None
) -> events.Entrant:
    terms, total = tournament.terms, len(tournament.field)
    return events.Entrant(
        tournament=terms.id,
        name=terms.name,
        format=terms.format,
        variant=terms.variant,
        status=tournament.status,
        round=tournament.round,
        rounds=tournament.rounds,
        total=total,
        page=page_count(min(total, row.place + 1), PAGE),
        standing=_standing(tournament, row),
        waiting_for=situation.waiting_for,
        opponent=_player(situation.opponent) if situation.opponent else None,
        text=situation.text,
        seconds=seconds,
    )


def top_games(tournament: Tournament) -> list[str]:
    """The games in progress of those who stand highest."""
    games: dict[str, None] = {}
    for row in tournament.standings.rows:
        if len(games) == min(_BOARDS, len(tournament.playing)):
            break
        if row.entrant.game:
            games[row.entrant.game] = None
    return list(games)


def crosstable(tournament: Tournament, number: int) -> replies.Crosstable:
    entrants = [row.entrant for row in tournament.standings.page(number)]
    return replies.Crosstable(
        page=number,
        pages=page_count(len(tournament.field), PAGE),
        players=tuple(map(_player, entrants)),
        points=tuple(tuple(map(entrant.against.get, entrants)) for entrant in entrants),
    )


def games(results: list[Result], number: int) -> replies.TournamentGames:
    end = max(0, len(results) - (number - 1) * _GAMES_PAGE)
    return replies.TournamentGames(
        page=number,
        pages=page_count(len(results), _GAMES_PAGE),
        total=len(results),
        games=tuple(map(_game, reversed(results[max(0, end - _GAMES_PAGE) : end]))),
    )


def _game(result: Result) -> replies.TournamentGame:
    return replies.TournamentGame(
        game=result.game,
        round=result.round,
        players=tuple(map(_player, result.players)),
        points=result.points,
        winner=result.winner,
        result=result.kind,
    )


def _up_to(rank: int, rows: list[Row]) -> list[Row]:
    """Nobody wins a tournament in which nobody scored."""
    return [row for row in rows if row.rank <= rank] if rows and rows[0].entrant.points else []


def _winners(rows: list[Row]) -> dict[str, Any]:
    first = _up_to(1, rows)
    named = tuple(_player(row.entrant) for row in first[:_PODIUM])
    return {"winners": named, "winner_count": len(first)}


def _standing(tournament: Tournament, row: Row) -> events.TournamentStanding:
    entrant = row.entrant
    return events.TournamentStanding(
        rank=row.rank,
        player=_player(entrant),
        points=entrant.points,
        wins=entrant.wins,
        draws=entrant.draws,
        losses=entrant.losses,
        byes=entrant.byes,
        tiebreak=row.tiebreak,
        recent=entrant.recent,
        double=tournament.is_arena and entrant.is_on_a_run and not tournament.end,
        state=entrant.state,
        game=entrant.game,
        namesake=row.namesake,
    )


def _player(entrant: Entrant) -> events.Player:
    return shown_player(entrant.seat)
