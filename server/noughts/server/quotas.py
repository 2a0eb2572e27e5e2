"""Rates and counts per client address, kept by each process for itself."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from noughts.protocol import Refused
from noughts.server.settings import Settings


class _PerMinute:
    """Counts for the current minute only, so that memory cannot grow with the addresses seen."""

    def __init__(self, limit: int | None, what: str) -> None:
        self._limit = limit
        self._what = what
        self._counts: Counter[str] = Counter()
        self._until = 0.0

    def take(self, address: str) -> None:
        if self._limit is None:
            return
        if (now := monotonic()) >= self._until:
            self._counts.clear()
            self._until = now + 60
        if self._counts[address] >= self._limit:
            limit = f"{self._limit} {self._what} a minute"
            raise Refused("rate_limited", f"One address is allowed {limit}. Wait a minute.")
        self._counts[address] += 1

    def give_back(self, address: str) -> None:
        if self._counts[address] > 1:
            self._counts[address] -= 1
        else:
            del self._counts[address]


class Connections:
    """The open WebSockets of each address."""

    def __init__(self) -> None:
        self._here: Counter[str] = Counter()

    def count(self, address: str, change: int) -> None:
        self._here[address] += change
        if not self._here[address]:
            del self._here[address]

    def of(self, address: str) -> int:
        return self._here[address]


class Quotas:
    def __init__(self, settings: Settings) -> None:
        lifted = settings.no_rate_limits
        self.connections = Connections()
        self._requests = _PerMinute(
            None if lifted else settings.api_requests_per_minute, "requests to the API"
        )
        self._guests = _PerMinute(None if lifted else settings.guests_per_minute, "new guests")
        self._records = _PerMinute(None if lifted else settings.games_per_minute, "new games")
        self._lookups = _PerMinute(
            None if lifted else settings.lookups_per_minute, "lists, graphs, QR codes and the like"
        )
        self._guesses = _PerMinute(
            None if lifted else settings.guesses_per_minute, "wrong invites and codes"
        )
        self._bad_tokens = _PerMinute(
            None if lifted else settings.guesses_per_minute, "wrong tokens"
        )

    def new_record(self, address: str) -> None:
        """For a command that can leave something in Redis for long, which could fill it."""
        self._records.take(address)

    def costly_lookup(self, address: str) -> None:
        self._lookups.take(address)

    def api_request(self, address: str) -> None:
        self._requests.take(address)

    def new_guest(self, address: str) -> None:
        self._guests.take(address)

    def wrong_token(self, address: str) -> None:
        """Counted only once found wrong: a neighbour's guesses must not lock anyone out."""
        self._bad_tokens.take(address)

    @contextmanager
    def guess(self, address: str) -> Iterator[None]:
        """Charge for looking up a short secret, unless it turns out to be right."""
        self._guesses.take(address)
        try:
            yield
        except Refused as refusal:
            if refusal.code == "unavailable":
                self._guesses.give_back(address)
            raise
        self._guesses.give_back(address)
