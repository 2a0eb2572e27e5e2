"""The one Lua script, joined from the files in `lua/`."""

from hashlib import sha1
from importlib.resources import files

# A file may use what those before it define.
_PARTS = (
    "keys",
    "prelude",
    "mail",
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
    "activity",
    "memories",
    "turns",
    "analyses",
    "nodes",
    "batch",
)

# With a shebang, a full or read-only Redis refuses the whole call instead of failing half-way.
SOURCE = "#!lua\n" + "\n".join(
    (files("noughts.server.store") / "lua" / f"{part}.lua").read_text("utf-8") for part in _PARTS
)
SHA = sha1(SOURCE.encode(), usedforsecurity=False).hexdigest()


def prefix(realm: str) -> str:
    return f"{{{realm}}}:"


def realm_key(realm: str) -> str:
    """The key that a call declares, which routes it in a cluster."""
    return f"{prefix(realm)}realm"


def bell(realm: str, node: str) -> str:
    """The channel on which the script rings a node."""
    return f"{prefix(realm)}bell:{node}"
