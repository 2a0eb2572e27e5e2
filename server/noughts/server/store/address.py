"""Where Redis is: a URL, and the way from it to the primary that holds the realm."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import quote, urlsplit

from redis.asyncio.connection import AbstractConnection, Connection, parse_url
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import MovedError, RedisError

from noughts.server.errors import StartError

FAILURES = (RedisError, OSError, TimeoutError)
"""All that a call to Redis may raise."""

_FORMS = "redis://HOST, rediss://HOST, unix:///PATH, redis+sentinel://HOSTS/NAME or redis+cluster://HOSTS"
_URL = re.compile(
    r"(?P<scheme>rediss?|unix)(?:\+(?P<mode>sentinel|cluster))?://"
    r"(?:(?P<user>[^:/?]*)(?::(?P<password>(?:(?!\?\w+=).)*))?@)?"  # To the last @ before a query.
    r"(?P<hosts>[^/?@]*)(?P<path>/[^?]*)?(?P<query>\?.*)?",
    re.IGNORECASE,
)

_Host = tuple[str, int]


class Address:
    """A parsed Redis URL. Its `str` never holds a password."""

    def __init__(self, url: str, timeout: float) -> None:
        url = url.strip()
        parts = _URL.fullmatch(url if "://" in url else f"redis://{url}")
        try:
            if parts is None:
                raise ValueError
            self._read(parts)
        except (ValueError, TypeError):
            # Nothing of the URL is repeated: where it cannot be parsed, any part may be a secret.
            raise StartError(f"The Redis URL cannot be read. Give it as {_FORMS}.") from None
        self._timeout = timeout

    def _read(self, parts: re.Match[str]) -> None:
        scheme, mode = parts["scheme"].lower(), (parts["mode"] or "").lower()
        path, hosts = parts["path"] or "", parts["hosts"].split(",")
        self._shown = f"{scheme}{mode and '+'}{mode}://{parts['hosts']}{path}"
        self.service = None
        if mode == "sentinel":
            self.service, _, path = path.strip("/").partition("/")
            path = f"/{path}"
            if not self.service:
                raise ValueError
        if scheme != "unix" and not re.fullmatch(r"/?\d*/?", path):
            raise ValueError
        # A password pasted with a bare "#", "/" or "@" in it is taken as it stands.
        user, password = (quote(parts[name] or "", safe="%") for name in ("user", "password"))
        plain = f"{scheme}://{user}:{password}@{path}{parts['query'] or ''}"
        options: dict[str, Any] = dict(parse_url(plain))
        self.user: str = options.get("username") or "default"
        self._sentinel_password = options.pop("sentinel_password", None)
        self._kind = options.pop("connection_class", Connection)
        # No timeout of redis-py's own: on Python 3.11 it can swallow a task's cancellation.
        self._options = options | {"socket_timeout": None, "protocol": 2}
        self._kind(**self._options)
        port = 26379 if self.service else 6379
        split = [urlsplit(f"//{host.strip()}") for host in hosts if scheme != "unix"]
        self._hosts = [(host.hostname or "localhost", host.port or port) for host in split]

    def __str__(self) -> str:
        return self._shown

    async def connect(self, key: str) -> AbstractConnection:
        """Open a connection to the primary that holds `key`."""
        failure: Exception = RedisConnectionError("no address")
        hosts: list[_Host | None] = [*self._hosts] or [None]
        for host in hosts:
            try:
                async with asyncio.timeout(self._timeout):
                    if self.service:
                        return await self._open_primary(await self._ask_sentinel(host))
                    try:
                        return await self._open(host, key)
                    except MovedError as moved:
                        return await self._open((moved.host, moved.port), key)
            except FAILURES as error:
                failure = error
        raise failure

    @asynccontextmanager
    async def connected(self, key: str) -> AsyncIterator[AbstractConnection]:
        """`connect`, and close the connection afterwards."""
        connection = await self.connect(key)
        try:
            yield connection
        finally:
            await connection.disconnect(nowait=True)

    async def has_moved(self, connection: AbstractConnection) -> bool:
        """Whether Sentinel now names another primary than the one that `connection` is to."""
        assert isinstance(connection, Connection)
        for host in self._hosts:
            try:
                async with asyncio.timeout(self._timeout):
                    named = await self._ask_sentinel(host)
                    if named == (connection.host, connection.port):
                        return False
                    await (await self._open_primary(named)).disconnect(nowait=True)
                    return True
            except FAILURES:
                continue
        return False

    async def _open(self, host: _Host | None, key: str) -> AbstractConnection:
        async with closed_on_failure(self._make(host)) as connection:
            await ask(connection, "EXISTS", key)
        return connection

    async def _open_primary(self, host: _Host) -> AbstractConnection:
        """A Sentinel that is out of date may name a replica, so the role is checked."""
        async with closed_on_failure(self._make(host)) as connection:
            about = await ask(connection, "HELLO", 2)  # Unlike ROLE, no ACL can forbid it.
            if about[about.index(b"role") + 1] != b"master":
                raise RedisError(f"Sentinel names {host[0]}:{host[1]}, which is a replica")
        return connection

    async def _ask_sentinel(self, host: _Host | None) -> _Host:
        sentinel = self._make(host, db=0, username=None, password=self._sentinel_password)
        try:
            found = await ask(sentinel, "SENTINEL", "GET-MASTER-ADDR-BY-NAME", self.service)
        finally:
            await sentinel.disconnect(nowait=True)
        if not found:
            raise RedisConnectionError(f"Sentinel knows no primary named {self.service}")
        return found[0].decode(), int(found[1])

    def _make(self, host: _Host | None, **changes: Any) -> AbstractConnection:
        where = {"host": host[0], "port": host[1]} if host else {}
        connection: AbstractConnection = self._kind(**self._options | where | changes)
        return connection


async def ask(connection: AbstractConnection, *command: Any) -> Any:
    """Send one command and read its reply. Nothing is ever retried."""
    await connection.send_command(*command)
    return await connection.read_response()


@asynccontextmanager
async def closed_on_failure(connection: AbstractConnection) -> AsyncIterator[AbstractConnection]:
    try:
        yield connection
    except BaseException:
        await connection.disconnect(nowait=True)
        raise
