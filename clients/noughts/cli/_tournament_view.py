"""A tournament in words, as a table and as JSON."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from noughts.cli._drawing import console, table
from noughts.cli._plural import count
from noughts.protocol import events
from noughts.terminal import guest_label

_FORMATS = {"swiss": "Swiss", "round-robin": "round robin"}


def describe(state: events.Tournament, site: str) -> dict[str, Any]:
    """The `tournament` event without its page of standings, and with the link to share."""
    paged = {"type", "page", "pages", "standings"}
    link = f"{site}/tournament/{state.invite}"
    return state.model_dump(mode="json", exclude=paged) | {"link": link}


def headline(state: events.Tournament) -> str:
    """Such as `Friday Cup: Swiss, classic, 60+2, 30 entrants. Round 2 of 5.`"""
    terms = [_FORMATS.get(state.format, state.format), state.variant]
    terms.append(f"{state.initial:g}+{state.increment:g}")
    if state.minutes:
        terms.append(f"{state.minutes:g} min")
    terms += ["rated"] * state.rated + ["private"] * state.private
    return f"{state.name}: {', '.join(terms)}, {count(state.total, 'entrant')}. {_progress(state)}"


def show_standings(state: events.Tournament, rows: Sequence[events.TournamentStanding]) -> None:
    print(headline(state))
    if not rows:
        return
    columns = {"Points": "points", "Won": "wins", "Drawn": "draws", "Lost": "losses"}
    if any(row.byes for row in rows):
        columns["Byes"] = "byes"
    columns["Tiebreak"] = "tiebreak"
    shown = table("Rank", "Name", "", numbers=tuple(columns))
    for row in rows:
        is_numbered = row.namesake > 1 and row.player.kind == "engine"  # Guests have tags.
        name = row.player.name + (f" ({row.namesake})" if is_numbered else "")
        kind = {"human": "", "engine": "computer"}.get(row.player.kind, row.player.kind)
        state_name = "" if row.state == "active" else row.state
        remarks = ", ".join(filter(None, (guest_label(row.player), kind, state_name)))
        figures = (getattr(row, field) for field in columns.values())
        shown.add_row(str(row.rank), name, remarks, *(f"{figure:.10g}" for figure in figures))
    console().print(shown)


def _progress(state: events.Tournament) -> str:
    if state.status == "over":
        return f"Over after {count(state.games, 'game')}."
    if state.status == "waiting":
        if state.starts is None:
            return "Not started."
        return (
            f"Starts on {datetime.fromtimestamp(state.starts).astimezone():%Y-%m-%d at %H:%M %Z}."
        )
    if state.seconds is not None:
        minutes, seconds = divmod(round(state.seconds), 60)
        return f"{minutes}:{seconds:02} left."
    return f"Round {state.round} of {state.rounds}." if state.round else "Under way."
