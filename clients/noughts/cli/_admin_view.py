"""Players and the log of actions, as tables and as JSON."""

import sys
from datetime import datetime
from typing import Any

from msgspec import to_builtins

from noughts.cli._drawing import console, table
from noughts.cli._plural import count
from noughts.cli._realm import print_json
from noughts.server.admin import Outcome
from noughts.server.admin.actions import Action
from noughts.server.admin.players import Person

_MOST_CHOICES = 20


def plain(person: Person) -> Any:
    return to_builtins(person)


def label(person: Person) -> str:
    return f"{person.name} ({_what(person)} {person.id})"


def amounts(words: str, outcome: Outcome) -> str:
    """The end of a sentence, or nothing if no game or tournament was changed."""
    both = (outcome.games, "game"), (outcome.tournaments, "tournament")
    changed = " and ".join(count(number, noun) for number, noun in both if number)
    return f", {words} {changed}" if changed else ""


def done(person: Person, outcome: Outcome) -> dict[str, Any]:
    return {"player": plain(person), "games": outcome.games, "tournaments": outcome.tournaments}


def show_people(people: list[Person], as_json: bool, total: str, more: str | None = None) -> None:
    if as_json:
        print_json([plain(person) for person in people])
    else:
        _show_table(people)
        print(total)
    if more:
        print(more, file=sys.stderr)


def show_choices(people: list[Person]) -> None:
    _show_table(sorted(people, key=lambda each: -(each.seen or 0))[:_MOST_CHOICES], stderr=True)


def show_actions(actions: list[Action], people: list[Person], as_json: bool) -> None:
    names = {person.id: person.name for person in people}
    if as_json:
        print_json([to_builtins(each) | {"name": names.get(each.player or "")} for each in actions])
    elif not actions:
        print("No operator has done anything yet.")
    else:
        shown = table("Time", "By", "Action", "About")
        for each in actions:
            about = " ".join(filter(None, (each.player, names.get(each.player or ""))))
            about = ": ".join(filter(None, (about, each.detail)))
            shown.add_row(_time(each.time), each.operator, each.action, about)
        console().print(shown)


def _show_table(people: list[Person], stderr: bool = False) -> None:
    if not people:
        return
    shown = table("Id", "Name", "Kind", "Seen", "Games")
    shown.columns[0].no_wrap = True
    for person in people:
        flags = ["banned"] * person.banned + ["locked"] * person.locked
        seen = "online" if person.online else _time(person.seen) if person.seen else ""
        games = person.games[0] if len(person.games) == 1 else str(len(person.games) or "")
        shown.add_row(person.id, person.name, ", ".join([_what(person), *flags]), seen, games)
    console(stderr=stderr).print(shown)


def _what(person: Person) -> str:
    return ("bot " if person.kind == "bot" else "") + ("account" if person.registered else "guest")


def _time(unix: int) -> str:
    return datetime.fromtimestamp(unix).strftime("%Y-%m-%d %H:%M")
