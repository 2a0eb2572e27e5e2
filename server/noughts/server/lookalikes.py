"""When two names are the same to a reader."""

import re
import unicodedata
from functools import cache

BLANKS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"
"""Letters and symbols that draw nothing."""

_ACCENTS = re.compile("[\u0300-\u036f]")
_IGNORABLE = "\u17b4\u17b5\u180b-\u180f\u2065\ufe00-\ufe0f\ufff0-\ufff8\U000e0000-\U000e0fff"
"""Unicode's default-ignorable characters, apart from the accents, blanks and category Cf."""
_UNSEEN = re.compile(f"[\\s_\\-{_IGNORABLE}{BLANKS}]")


def folded(name: str) -> str:
    """Without letter case, spacing, accents, or anything that is not drawn."""
    return _plain(_plain(name).casefold()) or name


def skeleton(name: str) -> str:
    """Folded, and with one letter for all that look like it, by Unicode's table of confusables.

    The table makes a capital I an l, and letter case makes it an i, so those two are one as well.
    """
    table = _prototypes()
    text = _plain(name).translate(table).casefold().translate(table).casefold()
    return _UNSEEN.sub("", text).replace("i", "l") or name


def name_keys(name: str) -> list[str]:
    """Two names are the same if they share either key.

    The first does not depend on the table, so its owner can sign in whatever the table becomes.
    """
    return [f"={folded(name)}", f"~{skeleton(name)}"]


def _plain(text: str) -> str:
    text = _UNSEEN.sub("", _ACCENTS.sub("", unicodedata.normalize("NFKD", text)))
    return "".join(character for character in text if unicodedata.category(character) != "Cf")


@cache
def _prototypes() -> dict[int, str]:
    """The library lists each pair both ways, so a prototype is known by having the longer list."""
    # Imported late: it is a megabyte of JSON, which a site of guests never needs.
    from confusable_homoglyphs.confusables import confusables_data as alike

    def precedence(text: str) -> tuple[int, int, str]:
        return -len(alike[text]), -len(text), text

    table = {}
    for text, others in alike.items():
        if len(character := text.strip("\u200e")) == 1:
            prototype = min(text, *(other["c"] for other in others), key=precedence)
            table[ord(character)] = _plain(prototype) or prototype.strip("\u200e")
    return table
