"""Plugins' names: what is allowed, and what people type for them."""

import re
import unicodedata

RULE = "a name is 1 to 40 lower-case letters, digits, dashes and underscores"


def is_valid(name: str) -> bool:
    """Whether the name is safe in a Redis key and in a URL."""
    return re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,39}", name) is not None


def slug(text: str) -> str:
    """The name nearest to `text`: `BigBoard` and `Big Board` both give `big-board`."""
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", _unaccented(text)).lower()
    return re.sub(r"[^a-z0-9_]+", "-", words).strip("-_")


def loose(text: str) -> str:
    """What is left of a name without its case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, _unaccented(text).casefold()))


def title(name: str) -> str:
    return re.sub(r"[-_]+", " ", name).capitalize()


def _unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
