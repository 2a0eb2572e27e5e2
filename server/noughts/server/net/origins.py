"""Which pages may open a WebSocket: the site's own, and those that the operator names."""

import logging
from time import monotonic

from pydantic import AnyUrl, ValidationError

from noughts.server.settings import Settings

log = logging.getLogger("noughts.net")

_MOST_LOGGED, _LOG_PERIOD = 10, 600


class Origins:
    def __init__(self, settings: Settings) -> None:
        own = [str(settings.public_url)] if settings.public_url else []
        self._allowed = {_origin_of(url) for url in (*settings.origins, *own)}
        self._logged: set[str] = set()
        self._logged_until = 0.0

    def allow(self, origin: str, host: str) -> bool:
        """Takes a request's two headers. A program sends no origin."""
        if not origin or "*" in self._allowed:
            return True
        # Behind a proxy the scheme is not known, so the origin's own is assumed.
        own = _origin_of(f"{origin.partition('://')[0]}://{host}")
        if (given := _origin_of(origin)) == own or given in self._allowed:
            return True
        self._log(origin[:200], host[:200])
        return False

    def _log(self, origin: str, host: str) -> None:
        if (now := monotonic()) >= self._logged_until:
            self._logged, self._logged_until = set(), now + _LOG_PERIOD
        if origin not in self._logged and len(self._logged) < _MOST_LOGGED:
            self._logged.add(origin)
            log.warning(
                "Refused a WebSocket from the origin %r to the host %r. If that is this site, set "
                "NOUGHTS_PUBLIC_URL. To allow another site, add it to NOUGHTS_ORIGINS",
                origin,
                host,
            )


def _origin_of(url: str) -> str:
    """One spelling for each origin, whether or not it names its scheme's usual port."""
    try:
        parsed = AnyUrl(url)
    except ValidationError:
        return url.lower()
    return f"{parsed.scheme}://{parsed.host}:{parsed.port}".lower() if parsed.host else url.lower()
