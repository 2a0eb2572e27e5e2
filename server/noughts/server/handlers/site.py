"""The commands that describe this site, and help to share it."""

import segno

from noughts.protocol import Refused, commands, events, replies
from noughts.server.bus import Bus
from noughts.server.catalog import Catalog, CatalogChanged
from noughts.server.game.phrases import PHRASES
from noughts.server.live.events import ForEveryone
from noughts.server.net.addresses import shared_url
from noughts.server.session import Message, Session
from noughts.server.settings import Settings

_LONGEST_QR = 200


class SiteCommands:
    def __init__(
        self,
        settings: Settings,
        catalog: Catalog,
        port: int,
        bus: Bus,
    ) -> None:
        self._settings = settings
        self._catalog = catalog
        self._bus = bus
        self._port = port
        self._constant: dict[str, object] = {
            "phrases": tuple(replies.Phrase(name=name, text=t) for name, t in PHRASES.items()),
            "max_games": None if settings.no_rate_limits else settings.max_games,
        }
        bus.subscribe(CatalogChanged, self._tell_of_change)

    async def catalog(self, session: Session, command: commands.Catalog) -> replies.Catalog:
        """The machine's address is told only to itself: others have one, and need not learn it."""
        await self._catalog.catch_up()
        is_told = self._settings.public_url or _is_this_machine(session.address)
        address = shared_url(self._settings, self._port) if is_told else None
        return self._catalog.listing.model_copy(update=self._constant | {"address": address})

    async def qr_code(self, session: Session, command: commands.QrCode) -> replies.QrCode:
        text = command.text.encode(errors="replace")
        if len(text) > _LONGEST_QR:
            raise Refused("bad_message", f"A QR code here holds at most {_LONGEST_QR} bytes.")
        # Trying all eight masks would hold up every game for several milliseconds.
        code = segno.make_qr(text, error="m", mask=2)
        return replies.QrCode(rows=tuple("".join(".#"[dark] for dark in r) for r in code.matrix))

    def _tell_of_change(self, _: CatalogChanged) -> None:
        self._bus.publish(ForEveryone(Message.of(events.CatalogChanged())))


def _is_this_machine(address: str) -> bool:
    """An IPv6 client is known by its /64, so `::1` is `::/64`."""
    return address == "::/64" or address.startswith("127.")
