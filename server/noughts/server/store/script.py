"""The servers' one Lua script, and the command line's, joined from the files in `lua/`."""

from functools import cache
from hashlib import sha1
from importlib.resources import files

# A file may use what those before it define.
_PARTS = (
    "keys",
    "preserve",
    "prelude",
    "mail",
    "tokens",
    "tournaments",
    "presence",
    "challenges",
    "tickets",
    "live",
    "start",
    "finish",
    "games",
    "pairing",
    "players",
    "accounts",
    "actions",
    "orders",
    "moderation",
    "quotas",
    "activity",
    "memories",
    "turns",
    "analyses",
    "nodes",
    "batch",
)


def _read(part: str) -> str:
    return (files("noughts.server.store") / "lua" / f"{part}.lua").read_text("utf-8")


# With a shebang, a full or read-only Redis refuses the whole call instead of failing half-way.
SOURCE = "#!lua\n" + "\n".join(map(_read, _PARTS))
SHA = sha1(SOURCE.encode(), usedforsecurity=False).hexdigest()


@cache
def direct(file: str) -> str:
    """A script for the command line. It has no shebang, so that a full Redis can still be read."""
    parts = "keys", "preserve", "direct/start", "actions", f"direct/{file}", "direct/call"
    return "\n".join(map(_read, parts))


def permissions() -> str:
    """The script that finds what a Redis user may not do."""
    return "\n".join(("#!lua flags=no-writes", _read("keys"), _read("permissions")))


def prefix(realm: str) -> str:
    return f"{{{realm}}}:"


def realm_key(realm: str) -> str:
    """The key that a call declares, which routes it in a cluster."""
    return f"{prefix(realm)}realm"


def bell(realm: str, node: str) -> str:
    """The channel on which the script rings a node."""
    return f"{prefix(realm)}bell:{node}"
