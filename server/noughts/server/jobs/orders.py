"""Takes the orders that `noughts admin` has stored, carries them out and logs them."""

import asyncio
import logging
import time
from contextlib import suppress

from msgspec import MsgspecError, msgpack

from noughts.protocol import Refused
from noughts.server.bus import Bus
from noughts.server.jobs.moderation import Moderation
from noughts.server.live.announcements import Announcements
from noughts.server.session import server_fault
from noughts.server.store import orders
from noughts.server.store.events import OrderWaiting
from noughts.server.store.orders import LEASE_SECONDS, Action, Order, OrderStore, Outcome
from noughts.server.tasks import Tasks

log = logging.getLogger("noughts.admin")

_decode = msgpack.Decoder(Order).decode


class Orders:
    def __init__(
        self,
        store: OrderStore,
        moderation: Moderation,
        announcements: Announcements,
        tasks: Tasks,
        bus: Bus,
    ) -> None:
        self._store = store
        self._moderation = moderation
        self._announcements = announcements
        self._tasks = tasks
        self._waiting = asyncio.Event()
        bus.subscribe(OrderWaiting, lambda _: self._waiting.set())

    async def run(self) -> None:
        """It also looks unasked, for an order whose server has died."""
        while True:
            self._waiting.clear()
            with suppress(Refused):
                while taken := await self._store.take():
                    self._tasks.spawn(self._see_through(*taken))
            with suppress(TimeoutError):
                async with asyncio.timeout(LEASE_SECONDS):
                    await self._waiting.wait()

    async def _see_through(self, id: str, data: bytes) -> None:
        """If Redis fails meanwhile, the lease runs out and some node begins the order again."""
        keeping, action = self._tasks.spawn(self._keep(id)), None
        try:
            order = _decode(data)
            outcome, action = await self._carry_out(id, order), _action(order)
        except MsgspecError:
            outcome = Outcome(refusal="The server is too old to know that order. Upgrade it.")
        except Refused as refusal:
            if refusal.code == "unavailable":
                raise
            outcome = Outcome(refusal=refusal.message)
        except Exception:
            log.exception("An operator's order failed")
            outcome = Outcome(refusal=server_fault().message)
        finally:
            keeping.cancel()
        if action:
            about = " ".join(filter(None, (action.action, action.player, action.detail)))
            log.info("By %s: %s", action.operator, about)
        # Anyone can delete guests, and so could push the operators' entries out of the realm's log.
        is_kept = action and action.operator != orders.THEMSELVES
        await self._store.finish(id, outcome, action if is_kept else None)

    async def _keep(self, id: str) -> None:
        while True:
            await asyncio.sleep(LEASE_SECONDS / 3)
            self._store.keep(id)

    async def _carry_out(self, id: str, order: Order) -> Outcome:
        moderation = self._moderation
        match order:
            case orders.Rename():
                return await moderation.rename(order)
            case orders.Ban():
                return await moderation.ban(order)
            case orders.Unban():
                return await moderation.unban(order)
            case orders.Erase():
                return await moderation.erase(order)
            case orders.ResetPassword():
                return await moderation.reset_password(order)
            case orders.EndGame():
                return await moderation.end_game(order)
            case orders.EndTournament():
                return await moderation.end_tournament(order)
            case orders.Announce():
                await self._announcements.make(id, order.text, order.seconds)
                return Outcome()


def _action(order: Order) -> Action:
    player, detail = getattr(order, "player", None), None
    match order:
        case orders.Rename() if order.locked is not None:
            detail = "locked" if order.locked else "unlocked"
        case orders.Ban():
            detail = order.reason or None
        case orders.EndGame():
            detail = order.game
        case orders.EndTournament():
            detail = order.tournament
        case orders.Announce():
            detail = order.text or "(withdrawn)"
    return Action(
        int(time.time()), order.operator, str(order.__struct_config__.tag), player, detail
    )
