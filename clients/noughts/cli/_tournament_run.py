"""The `noughts tournament` commands that act on a tournament that exists."""

import json
import sys
from pathlib import Path
from typing import Literal

from noughts.cli._drawing import printable, say
from noughts.cli._mistake import Mistake
from noughts.cli._plural import count
from noughts.cli._tournament_session import connected, run, watching
from noughts.cli._tournament_view import describe, headline, show_standings
from noughts.protocol import events
from noughts.sdk import Tournament, connect
from noughts.terminal import Session, called


def run_start(link: str, server: str | None, entrants: int) -> None:
    async def start() -> None:
        async with watching(link, server) as (session, tournament):
            _check_organiser(session, tournament)
            if entrants > (most := tournament.state.max_entrants):
                raise Mistake(f"--entrants cannot be {entrants}, as at most {most} may enter.")
            if tournament.state.total < entrants:
                say(f"Waiting for {count(entrants, 'entrant')}.")
            await tournament.until(lambda s: s.total >= entrants or s.status != "waiting")
            await tournament.start()
            say(headline(tournament.state))

    run(start())


def run_end(link: str, server: str | None) -> None:
    async def end() -> None:
        async with watching(link, server) as (session, tournament):
            _check_organiser(session, tournament)
            await tournament.end()
            say(headline(tournament.state))

    run(end())


def run_standings(link: str, server: str | None, *, wait: bool, as_json: bool) -> None:
    async def standings() -> None:
        async with watching(link, server, wait=wait) as (session, tournament):
            rows = await _every_row(tournament)
        if as_json:
            listed = {"standings": [row.model_dump(mode="json") for row in rows]}
            print(json.dumps(describe(tournament.state, session.shared_site) | listed))
        else:
            show_standings(tournament.state, rows)

    run(standings())


def run_export(
    link: str,
    server: str | None,
    what: Literal["standings", "games"],
    *,
    wait: bool,
    output: Path | None = None,
) -> None:
    async def export() -> None:
        async with (
            watching(link, server, wait=wait) as (session, tournament),
            # The session's own connection turns line ends into spaces.
            connect(session.venue.url, token=_token(session), anonymous=not session.me) as client,
        ):
            text = (await (await client.watch_tournament(tournament.invite)).export(what)).text
        if output is not None and output != Path("-"):
            try:
                output.write_bytes(text.encode())
            except OSError as error:
                raise Mistake(f"Cannot write {output}: {error.strerror}.") from None
        elif sys.stdout.isatty():
            print(*map(printable, text.splitlines()), sep="\n")
        else:
            sys.stdout.buffer.write(text.encode())

    run(export())


def run_transfer(server: str | None) -> None:
    async def transfer() -> None:
        async with connected(server) as session:
            await session.need_player()
            given = await session.client.transfer()
            say(
                f"To be {called(session.client.player)} in a browser, open "
                f'{session.shared_site}/settings and enter this code under "Sign in here". '
                f"It works once, within {given.seconds / 60:g} minutes. Keep it off the projector."
            )
            print(given.code)

    run(transfer())


def _token(session: Session) -> str | None:
    return session.client.token if session.me else None


def _check_organiser(session: Session, tournament: Tournament) -> None:
    organiser = tournament.state.organiser
    if session.signed_out:
        raise session.signed_out
    if organiser.id != session.me:
        raise Mistake(
            f"Only its organiser, {called(organiser)}, can do that. If that is you in a browser, "
            'get a code in its settings, and enter it under "You" in `noughts play`.'
        )


async def _every_row(tournament: Tournament) -> list[events.TournamentStanding]:
    """Ranks can change between two pages, so an entrant may be on both."""
    rows = {row.player.id: row for row in tournament.state.standings}
    for page in range(2, tournament.state.pages + 1):
        await tournament.turn_to(page)
        rows |= {row.player.id: row for row in tournament.state.standings}
    return sorted(rows.values(), key=lambda row: row.rank)
