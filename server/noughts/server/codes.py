"""Random identifiers, and reading them back as people type or paste them."""

import re
import secrets
import unicodedata

# No i, l, o or u: what is read aloud or copied by hand has one possible meaning.
_ALPHABET = b"0123456789abcdefghjkmnpqrstvwxyz"
_SPELL = bytes(_ALPHABET[byte % 32] for byte in range(256))
_LOOKALIKES = str.maketrans("ilo", "110")
_LINK = re.compile(r"(?:^|/)(?:join|game|replay|player|tournament)(?=/([^/?#\s]+))")

TOURNAMENT_INVITE = 8
"""Its length. It is copied from a screen, so it is shorter than an id or a game's invite."""


def new_code(length: int = 10) -> str:
    """Five random bits for each character."""
    return secrets.token_bytes(length).translate(_SPELL).decode()


def spell_out(code: str) -> str:
    """A code as it is shown to people: `7D2H-Q4W1-ZC8A`."""
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4)).upper()


def unlink(text: str) -> str:
    """The part of a pasted link that names something, or the text itself, in lower case."""
    text = unicodedata.normalize("NFKC", text).lower().replace("%20", "").replace("%3a", ":")
    # The last one, since the site's path prefix may have such a word in it too.
    links: list[str] = _LINK.findall(re.split(r"[?#]", text)[0]) or _LINK.findall(text)
    return links[-1] if links else text.strip()


def read_code(text: str) -> str:
    """A code in any letter case, with spaces or dashes, or inside a link."""
    return re.sub(r"[^0-9a-z]", "", unlink(text)).translate(_LOOKALIKES)
