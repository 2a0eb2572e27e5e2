"""An invite or a tournament as it is pasted, and the server that it is on."""

import os
from typing import NamedTuple, Self

from noughts.cli._mistake import Mistake
from noughts.cli._venue import default_venue
from noughts.terminal import Link, Venue

_LONGEST = 512


def choose_venue(server: str | None, linked: Venue | None = None) -> Venue:
    """`--server`, or else the link's, `NOUGHTS_SERVER`, or where `noughts serve` listens."""
    if linked and not server:
        return linked
    address = server or os.environ.get("NOUGHTS_SERVER")
    return Venue.at(address) if address else default_venue()


class Pasted(NamedTuple):
    """`venue` is the server that a link names."""

    code: str
    venue: Venue | None
    is_tournament: bool

    @classmethod
    def read(cls, text: str) -> Self:
        link = Link.read(text)
        code = link.code
        if not code or len(code) > _LONGEST or not code.isprintable():
            raise Mistake(f"{text[:80]!r} has no invite in it. Give the code, or the whole link.")
        return cls(code, link.venue, link.view == "tournament")
