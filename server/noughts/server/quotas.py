"""Rates and counts for each client address, over all the servers of a realm.

A process decides on its own, with no wait. `jobs/shared_quotas.py` brings it the others' counts
a moment later, so a burst that is spread over several servers can pass a limit by a little.
"""

import asyncio
import hashlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from noughts.protocol import Refused
from noughts.server.settings import Settings

MINUTE = 60


def address_hash(address: str) -> str:
    """What stands for an address in Redis."""
    return hashlib.sha256(address.encode()).hexdigest()[:16]


class PerMinute:
    """An address's minute begins with the first thing that it is charged for."""

    def __init__(self, limit: int | None, what: str, changed: asyncio.Event) -> None:
        self.limit = limit
        self.unreported: Counter[str] = Counter()
        """By address hash, what Redis has not been told of."""
        self._what = what
        self._changed = changed
        self._counts: dict[str, tuple[int, float]] = {}
        """By address hash, its count and the end of its minute."""
        self._cleared = 0.0

    def check(self, address: str, also: int = 0) -> None:
        if self.limit is not None and self._count(address_hash(address))[0] + also >= self.limit:
            limit = f"{self.limit} {self._what} a minute"
            raise Refused("rate_limited", f"One address is allowed {limit}. Wait a minute.")

    def charge(self, address: str) -> None:
        if self.limit is not None:
            count, until = self._count(hashed := address_hash(address))
            self._counts[hashed] = count + 1, until
            self.unreported[hashed] += 1
            self._changed.set()

    def take(self, address: str) -> None:
        self.check(address)
        self.charge(address)

    def correct(self, hashed: str, total: int, seconds: float) -> None:
        """Take the count over all servers, and the time left of its minute."""
        count = max(self._count(hashed)[0], total + self.unreported[hashed])
        self._counts[hashed] = count, monotonic() + seconds

    def _count(self, hashed: str) -> tuple[int, float]:
        now = monotonic()
        if now >= self._cleared + MINUTE:  # So that memory does not grow with the addresses seen.
            self._counts = {key: each for key, each in self._counts.items() if each[1] > now}
            self._cleared = now
        found = self._counts.get(hashed)
        return found if found and found[1] > now else (0, now + MINUTE)


class Connections:
    """The open WebSockets of each address."""

    def __init__(self) -> None:
        self.here: Counter[str] = Counter()
        self.elsewhere: Counter[str] = Counter()
        """By address hash, for those that have many on another server."""

    def count(self, address: str, change: int) -> None:
        add_count(self.here, address, change)

    def of(self, address: str) -> int:
        return self.here[address] + (self.elsewhere[address_hash(address)] if self.elsewhere else 0)


class Quotas:
    def __init__(self, settings: Settings) -> None:
        self.connections = Connections()
        self.changed = asyncio.Event()
        self.rates: dict[str, PerMinute] = {}
        self._guessing: Counter[str] = Counter()

        def rate(name: str, limit: int, what: str) -> PerMinute:
            lifted = settings.no_rate_limits
            self.rates[name] = PerMinute(None if lifted else limit, what, self.changed)
            return self.rates[name]

        self.new_guest = rate("guests", settings.guests_per_minute, "new guests").take
        self.new_record = rate("games", settings.games_per_minute, "new games").take
        """For a command that can leave something in Redis for long, which could fill it."""
        self.costly_lookup = rate(
            "lookups", settings.lookups_per_minute, "lists, graphs, QR codes and the like"
        ).take
        self.api_request = rate("api", settings.api_requests_per_minute, "requests to the API").take
        self.use_password = rate("hashes", 2 * settings.guests_per_minute, "passwords").take
        self.wrong_token = rate("tokens", settings.guesses_per_minute, "wrong tokens").take
        """Counted only once found wrong: a neighbour's guesses must not lock anyone out."""
        self.wrong_passwords = rate("passwords", settings.guesses_per_minute, "wrong passwords")
        self._guesses = rate("codes", settings.guesses_per_minute, "wrong invites and codes")

    @contextmanager
    def guess(self, address: str) -> Iterator[None]:
        """Charge for looking up a short secret, unless it turns out to be right."""
        self._guesses.check(address, self._guessing[address])
        add_count(self._guessing, address, 1)
        try:
            yield
        except Refused as refusal:
            if refusal.code != "unavailable":
                self._guesses.charge(address)
            raise
        finally:
            add_count(self._guessing, address, -1)


def add_count(counts: Counter[str], key: str, change: int) -> None:
    """A count that reaches zero is dropped, so that memory does not grow with the keys seen."""
    counts[key] += change
    if not counts[key]:
        del counts[key]
