"""From a request under `/api/` to the resource that answers it."""

import logging
import re
from urllib.parse import parse_qsl, unquote

from noughts.protocol import Refused
from noughts.server import metrics
from noughts.server.api import responses
from noughts.server.api.resources import Asked, Resources
from noughts.server.net.messages import Request, Response
from noughts.server.quotas import Quotas
from noughts.server.session import server_fault

log = logging.getLogger("noughts.api")

_LONGEST_NAME = 200
_NUMBER = re.compile(r"-?[0-9]{1,18}")


class Router:
    def __init__(self, resources: Resources, quotas: Quotas) -> None:
        self._quotas = quotas
        self._routes = {
            "/api/games/ID": (resources.game, ()),
            "/api/players/ID/games": (resources.player_games, ()),
            "/api/tournaments/ID": (resources.tournament, ("page",)),
            "/api/tournaments/ID/games": (resources.tournament_games, ()),
            "/api/tournaments/ID/standings.csv": (resources.standings, ()),
            "/api/leaderboard/ID": (resources.leaderboard, ("kind", "page")),
        }
        """Each with the options that its query may give. Others are ignored."""

    async def respond(self, request: Request, path: str, address: str) -> Response:
        if request.method == "OPTIONS":
            return responses.PREFLIGHT
        if request.method not in ("GET", "HEAD"):
            return responses.wrong_method()
        try:
            self._quotas.api_request(address)
            return await self._read(path, request.query, address)
        except Refused as refusal:
            metrics.REFUSALS.labels(refusal.code).inc()
            return responses.refused(refusal)
        except Exception:
            log.exception("A request to the API failed")
            return responses.refused(server_fault())

    async def _read(self, path: str, query: str, address: str) -> Response:
        parts = path.rstrip("/").split("/")
        route = "/".join("ID" if index == 3 else part.lower() for index, part in enumerate(parts))
        if route not in self._routes:
            known = ", ".join(self._routes).replace("leaderboard/ID", "leaderboard/VARIANT")
            raise Refused("not_found", f"There is no such route. The API has {known}.")
        if len(name := unquote(parts[3]).strip()) > _LONGEST_NAME:
            raise Refused("bad_message", f"An id or a name may have {_LONGEST_NAME} characters.")
        read, allowed = self._routes[route]
        given = dict(parse_qsl(query.lower()))
        options = {key: _value(given[key].strip()) for key in allowed if key in given}
        return await read(Asked(name, options, address))


def _value(text: str) -> object:
    return int(text) if _NUMBER.fullmatch(text) else text
