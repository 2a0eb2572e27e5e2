"""Exchanges this process's counts for each client address with those of the other servers."""

import asyncio
from collections import Counter
from contextlib import suppress
from time import monotonic

from noughts.protocol import Refused
from noughts.server.bus import Bus
from noughts.server.codes import new_code
from noughts.server.quotas import Quotas, address_hash
from noughts.server.settings import Settings
from noughts.server.store.events import CrowdsTold, QuotaSpent
from noughts.server.store.quotas import QuotaStore, read_crowds

_LOOK, _REPEAT, _FORGET = 0.25, 1.0, 3.0
"""Seconds between looks at the connections, between reports, and until a report is too old."""


class SharedQuotas:
    def __init__(self, settings: Settings, store: QuotaStore, quotas: Quotas, bus: Bus) -> None:
        self._store = store
        self._quotas = quotas
        self._is_limited = not settings.no_rate_limits
        self._crowd = max(1, settings.max_connections_per_address // 32)
        """An address with fewer connections here is not worth telling the others of."""
        self._process = new_code()
        self._told: dict[str, tuple[dict[str, int], float]] = {}
        """By process, its crowds and when they were told."""
        bus.subscribe(QuotaSpent, self._spent)
        bus.subscribe(CrowdsTold, self._heard)

    async def share_rates(self) -> None:
        rates, changed = self._quotas.rates, self._quotas.changed
        while True:
            await changed.wait()
            changed.clear()
            charges = []
            for name, rate in rates.items():
                charges += [(name, *each, rate.limit or 0) for each in rate.unreported.items()]
                rate.unreported.clear()
            with suppress(Refused):  # Without Redis, each process goes by its own counts.
                totals = await self._store.charge(charges)
                for (name, address, *_), total in zip(charges, totals, strict=True):
                    rates[name].correct(address, *total)

    async def share_connections(self) -> None:
        told: dict[str, int] = {}
        told_at = 0.0
        while True:
            await asyncio.sleep(_LOOK)
            here = self._quotas.connections.here.items() if self._is_limited else ()
            crowds = {address_hash(each): count for each, count in here if count >= self._crowd}
            if crowds != told or (crowds and monotonic() >= told_at + _REPEAT):
                told, told_at = crowds, monotonic()
                self._store.tell_crowds(self._process, crowds)
            self._add_up()

    def _spent(self, event: QuotaSpent) -> None:
        rate = self._quotas.rates.get(event.rate)
        if rate and rate.limit:
            rate.correct(event.address, rate.limit, int(event.ms) / 1000)

    def _heard(self, event: CrowdsTold) -> None:
        self._told[event.process] = read_crowds(event.counts), monotonic()
        self._add_up()

    def _add_up(self) -> None:
        oldest = monotonic() - _FORGET
        self._told = {process: told for process, told in self._told.items() if told[1] > oldest}
        counts = (Counter(crowds) for crowds, _ in self._told.values())
        self._quotas.connections.elsewhere = sum(counts, Counter[str]())
