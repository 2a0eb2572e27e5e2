"""Passwords: what one may be, and its hash."""

import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from noughts.protocol import Refused

_SHORTEST, _LONGEST = 8, 128

# OWASP's figures for Argon2id. The library's own take three times the memory, and four cores.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def hash_password(typed: str) -> str:
    """Slow on purpose, so a server calls it in a thread."""
    return _HASHER.hash(_as_meant(typed))


def is_password(hashed: str, typed: str) -> bool:
    """As slow as `hash_password`."""
    try:
        return _HASHER.verify(hashed, _as_meant(typed))
    except VerifyMismatchError:
        return False


def require_good_password(typed: str) -> None:
    length = len(unicodedata.normalize("NFC", typed).strip())
    if not _SHORTEST <= length <= _LONGEST:
        text = f"A password has {_SHORTEST} to {_LONGEST} characters; this has {length}."
        raise Refused("bad_message", text)


def _as_meant(typed: str) -> bytes:
    """Keyboards compose accents in different ways, and a paste brings spaces and line ends."""
    return unicodedata.normalize("NFKC", typed).strip().encode(errors="surrogatepass")
