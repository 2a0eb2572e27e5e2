"""`noughts tournament create`."""

import json
import re
from datetime import datetime
from fnmatch import fnmatchcase
from typing import Any, Literal, NamedTuple, get_args

from noughts.cli._clock_text import read_clock
from noughts.cli._drawing import say
from noughts.cli._mistake import Mistake
from noughts.cli._start_time import read_start
from noughts.cli._tournament_session import connected, run
from noughts.cli._tournament_view import describe, headline
from noughts.protocol import events, replies

_MOST_ENGINES = 100
_LONGEST_ID = 64
_LONGEST_SENT = 600
"""Of a name. The server counts more exactly, but closes the connection on a very long message."""


class Terms(NamedTuple):
    """The arguments of `Client.create_tournament`, as they were typed."""

    name: str
    format: events.Format
    variant: str
    clock: str | None
    minutes: float | None
    rounds: int | None
    engines: list[str]
    rated: bool
    private: bool
    starts: str | None
    allow: Literal["anyone", "people", "bots"]
    max_entrants: int | None
    rest: float


def read_format(typed: str) -> events.Format:
    formats: tuple[events.Format, ...] = get_args(events.Format)
    for format in formats:
        if format.replace("-", "") == re.sub(r"[\s_-]", "", typed.lower()):
            return format
    raise Mistake(f"--format cannot be {typed[:80]!r}. Choose from {', '.join(formats)}.")


def run_create(terms: Terms, server: str | None, organiser: str | None, *, as_json: bool) -> None:
    run(_create(terms, server, organiser, as_json))


async def _create(terms: Terms, server: str | None, organiser: str | None, as_json: bool) -> None:
    _check(terms)
    for text in (terms.name, terms.variant, organiser or "", *terms.engines):
        if re.search("[\ud800-\udfff]", text):
            raise Mistake(f"{text[:80]!r} is not valid UTF-8. Check your terminal's encoding.")
    arguments: dict[str, Any] = terms._asdict() | {
        "clock": None if terms.clock is None else read_clock(terms.clock),
        "starts": None if terms.starts is None else read_start(terms.starts, datetime.now()),
    }
    async with connected(server, name=organiser) as session:
        arguments["engines"] = _engines(terms, session.catalog)
        await session.need_player()
        state = (await session.client.create_tournament(**arguments)).state
        described = describe(state, session.shared_site)
    if as_json:
        print(json.dumps(described))
        return
    link = described["link"]
    say(headline(state))
    say(f"Its code is {state.invite}, and its projector view is {link}/projector")
    if state.starts is None:
        say(f"Start it with: noughts tournament start {link}")
    print(link)


def _check(terms: Terms) -> None:
    if len(terms.name) > _LONGEST_SENT:
        raise Mistake("A tournament's name has at most 60 characters.")
    if terms.minutes is not None and not terms.minutes > 0:
        raise Mistake("--minutes must be above 0 and at most 720.")
    if terms.minutes is not None and terms.format != "arena":
        raise Mistake("--minutes is an arena's length. Leave it out, or give --format arena.")
    if terms.rounds is not None and terms.format != "swiss":
        raise Mistake("--rounds is a Swiss's length. Leave it out, or give --format swiss.")
    if not 0 < len(terms.variant) <= _LONGEST_ID:
        raise Mistake("--variant must be the name of one of the server's variants.")


def _engines(terms: Terms, catalog: replies.Catalog) -> list[str]:
    """Each name as it is, and for each pattern the engines that match it and play the variant."""
    names: list[str] = []
    known = {variant.name for variant in catalog.variants}
    variant = terms.variant.strip().lower()
    able = [e.name for e in catalog.engines if variant in e.variants or variant not in known]
    for word in filter(None, (word.strip() for text in terms.engines for word in text.split(","))):
        is_pattern = not set("*?[").isdisjoint(word)
        found = [name for name in able if fnmatchcase(name, word.lower())] if is_pattern else [word]
        if not found or len(word) > _LONGEST_ID:
            raise Mistake(f"No engine matches {word[:80]!r}. The server has: {', '.join(able)}.")
        names += found
    names = list(dict.fromkeys(names))
    if len(names) > _MOST_ENGINES:
        raise Mistake(f"That is {len(names)} engines. A tournament takes {_MOST_ENGINES} at most.")
    return names
