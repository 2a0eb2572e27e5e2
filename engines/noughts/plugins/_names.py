"""Plugins' names: what is allowed, and what people type for them."""

import re
import unicodedata
import zlib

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


def safe(label: str) -> str:
    """A valid name for any text. Where letters or length are lost, a checksum stands for them."""
    base, _, options = label.partition(":")
    options = options.replace(".", "_").replace("=-", "=minus-")
    name = slug(f"{base}-{options}")
    if is_valid(name) and loose(name) == loose(base + options):
        return name
    return f"{name[:33]}-{zlib.crc32(label.encode()) >> 8:06x}".lstrip("-")


def printable(text: str) -> str:
    """A file's name, fit to show."""
    return "".join(filter(str.isprintable, unicodedata.normalize("NFC", text)))


def title(label: str) -> str:
    """`my-bot` gives `My bot`. Options are left as they are, in brackets."""
    name, _, options = label.partition(":")
    words = re.sub(r"[-_]+", " ", name).strip()
    return words[:1].upper() + words[1:] + (f" ({options})" if options else "")


def _unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def not_a_formula(text: str) -> str:
    """A name for a CSV file, which a spreadsheet will not run."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
