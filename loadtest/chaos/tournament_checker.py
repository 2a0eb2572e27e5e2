"""Recounts each tournament from its games, and compares. It imports nothing of the server."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import astuple, fields
from itertools import combinations
from math import inf

from loadtest.chaos.ledger import Ledger, TournamentLog
from loadtest.chaos.scoring import Result, Row, recount
from noughts.protocol import events, replies

_LETTERS = {0: "WL", 1: "LW", None: "DD"}


def violations(ledger: Ledger) -> Iterator[str]:
    for player, games in ledger.seatings.items():
        if len(set(games)) < len(games):
            yield f"player {player} was in two tournament games at once"
    for log in ledger.tournaments:
        for found in _in_tournament(log, ledger):
            yield f"{log.shown.format} {log.shown.tournament}: {found}"


def _in_tournament(log: TournamentLog, ledger: Ledger) -> Iterator[str]:
    if log.shown.status != "over" or log.final is None:
        yield "it never ended"
        return
    if _rows(log.shown) != _rows(log.final):
        yield "its standings changed after its end"
    yield from _in_counting(log, ledger)
    yield from _in_standings(log, log.final)
    if log.shown.format != "arena":
        yield from _in_pairings(log)
        yield from _in_byes(log.results)


def _in_counting(log: TournamentLog, ledger: Ledger) -> Iterator[str]:
    """Each game counts once, as it ended and in the order played, unless it ended too late."""
    counts = Counter(result.game for result in log.results if result.game)
    for name, count in counts.items():
        if count > 1:
            yield f"game {name} counts {count} times"
    for result in log.results:
        game = log.games.get(result.game or "")
        if result.game and not (game and game.tournament == log.shown.tournament):
            yield f"game {result.game} counts, but is not a game of it"
        elif game and _listed(result) != _played(game):
            yield f"game {game.game} counts with another result than it had"
    for name in log.games.keys() - counts.keys():
        if log.earliest_end == inf or ledger.seen_over.get(name, inf) < log.earliest_end:
            yield f"game {name} ended in time, and does not count"
    places = {name: place for place, name in enumerate(counts)}
    for player, games in ledger.seatings.items():
        order = [places.get(name, inf) for name in games if name in log.games]
        if order != sorted(order) or order.count(inf) > 1:
            yield f"the games of {player} do not count in the order in which they were played"


def _in_standings(log: TournamentLog, final: events.Tournament) -> Iterator[str]:
    shown = _rows(final)
    for player in log.joined - shown.keys():
        yield f"entrant {player} is missing from the standings"
    for player in log.removed & shown.keys():
        yield f"entrant {player} was removed, and is in the standings"
    if (ranks := [row.rank for row in shown.values()]) != sorted(ranks):
        yield "its standings are out of order"
    # Only a bye, or a forfeit with no game, is taken on the server's word.
    results = [
        _played(log.games[result.game]) if result.game in log.games else _listed(result)
        for result in log.results
    ]
    for player, row in recount(results, shown, final.format == "arena").items():
        for figure, ours, theirs in zip(
            fields(Row), astuple(row), astuple(shown[player]), strict=True
        ):
            if ours != theirs:
                yield f"{player} has {figure.name} {theirs:g}, and the games give {ours:g}"


def _in_pairings(log: TournamentLog) -> Iterator[str]:
    pairings: defaultdict[tuple[str, ...], list[replies.TournamentGame]] = defaultdict(list)
    for result in log.results:
        if result.result != "bye":
            pairings[tuple(sorted(_listed(result).players))].append(result)
    places = Counter((r.round, r.players[0].id) for r in log.results if r.result == "bye")
    last = max((result.round for result in log.results), default=0)
    for pair, results in pairings.items():
        rounds, names = {result.round for result in results}, " and ".join(pair)
        places.update((round, player) for round in rounds for player in pair)
        if len(results) > 2 or len(rounds) > 1:
            yield f"{names} were paired twice"
        elif len({result.players[0].id for result in results}) < 2:
            is_cut_short = len(results) == 1 and log.earliest_end < inf and rounds == {last}
            if not is_cut_short:
                yield f"{names} did not have one game in each seat"
    for (round, player), count in places.items():
        if count > 1:
            yield f"{player} was paired twice in round {round}"
    if log.shown.format == "round-robin" and log.earliest_end == inf:
        for pair in set(combinations(sorted(log.joined), 2)).difference(pairings):
            yield f"{' and '.join(pair)} never met"


def _in_byes(results: list[replies.TournamentGame]) -> Iterator[str]:
    """Nobody gets a second bye in a round in which someone with none is paired."""
    had: set[str] = set()
    for round in sorted({result.round for result in results}):
        these = [result for result in results if result.round == round]
        byes = {result.players[0].id for result in these if result.result == "bye"}
        paired = {player.id for result in these for player in result.players} - byes
        for player in byes & had if paired - had else ():
            yield f"{player} had another bye in round {round}, while {min(paired - had)} had none"
        had |= byes


def _played(game: events.Game) -> Result:
    players = tuple(seat.id for seat in game.seats if seat)
    if game.outcome is None or game.outcome.reason == "aborted":
        return Result(players, "")
    return Result(players, _LETTERS[game.outcome.winner])


def _listed(result: replies.TournamentGame) -> Result:
    players = tuple(player.id for player in result.players)
    if result.result == "forfeit" and result.winner is None:
        return Result(players, "LL")
    return Result(players, {"bye": "B", "void": ""}.get(result.result, _LETTERS[result.winner]))


def _rows(tournament: events.Tournament) -> dict[str, Row]:
    return {
        row.player.id: Row(*(getattr(row, figure.name) for figure in fields(Row)))
        for row in tournament.standings
    }
