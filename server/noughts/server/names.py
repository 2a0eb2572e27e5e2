"""Players' names: any script, and nothing that hides or reorders the text around it."""

import asyncio
import random
import re
import unicodedata
from collections.abc import Callable, Iterable

from noughts.protocol import Refused
from noughts.server.lookalikes import BLANKS, name_keys, skeleton
from noughts.server.settings import Settings

ERASED = "Deleted player"
"""What someone who has been erased is called in the games of others."""

TAGGED = re.compile(r"(?P<name>.*?)\s*(?:#|\bguest\s+)(?P<tag>[0-9a-z]{4})", re.IGNORECASE)
"""A guest's name as it is shown, with the start of their id."""

_DIRECTIONS = frozenset("\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_PUNCTUATION = frozenset(("Pc", "Pd", "Ps", "Pe", "Pi", "Pf", "Po", "Sm", "Sk"))

_MOODS = (
    "Bold Brisk Calm Clever Eager Gentle Jolly Keen Lucky Merry Nimble Quiet Sly Sunny Swift Wise"
)
_ANIMALS = (
    "Badger Crane Finch Fox Gecko Hare Heron Lynx Marten Newt Otter Owl Puffin Seal Stoat Wren"
)


def clean_name(typed: str, longest: int, what: str = "A name") -> str:
    """The name to store, or a refusal that says what is wrong with it."""
    name = unicodedata.normalize("NFC", typed).strip()
    for character in name:
        if character in _DIRECTIONS or unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp"):
            text = f"{what} cannot hold the control or direction character U+{ord(character):04X}."
            raise Refused("bad_message", text)
    name = " ".join(name.split())
    if not any(unicodedata.category(c)[0] in "LNPS" and c not in BLANKS for c in name):
        raise Refused("bad_message", f"{what} needs at least one visible character.")
    if len(name) > longest:
        raise Refused(
            "bad_message", f"{what} has at most {longest} characters; this has {len(name)}."
        )
    return name


class NameRules:
    """What this site allows."""

    def __init__(self, settings: Settings, engines: Callable[[], Iterable[str]]) -> None:
        """`engines` gives the names and titles of those that are installed."""
        self._longest = settings.max_name
        self._engines = engines
        self._banned = [letters for word in settings.banned_words if (letters := _letters(word))]
        names = (f"{mood} {animal}" for mood in _MOODS.split() for animal in _ANIMALS.split())
        self._for_guests = [name for name in names if not self._is_banned(name)] or ["Guest"]

    def for_guest(self) -> str:
        return random.choice(self._for_guests)

    def clean(self, typed: str) -> str:
        return clean_name(typed, self._longest)

    def require_allowed(self, name: str) -> None:
        if self._is_banned(name):
            raise Refused("bad_message", "That name has a word that this site does not allow.")

    async def keys(self, name: str) -> list[str]:
        """In a thread, because the first call reads the table of look-alike letters."""
        return await asyncio.to_thread(name_keys, name)

    async def keys_to_claim(self, name: str) -> list[str]:
        """Those of a name for an account, unless the site itself uses that name."""
        if TAGGED.fullmatch(name):
            raise Refused("bad_message", "That ends like a guest's tag. Choose another name.")
        keys = await self.keys(name)
        for reserved in (*self._engines(), ERASED):
            if not set(keys).isdisjoint(name_keys(reserved)):
                text = f"This site keeps the name {reserved} for itself. Choose another."
                raise Refused("name_taken", text)
        return keys

    def _is_banned(self, name: str) -> bool:
        if not self._banned:
            return False
        # Capitals and small letters have different look-alikes in Greek and Cyrillic.
        spellings = _letters(name), _letters(name.lower()), _letters(name.upper())
        return any(word in spelling for word in self._banned for spelling in spellings)


def _letters(text: str) -> str:
    """Its skeleton, without the punctuation that people put between the letters of a word."""
    return "".join(c for c in skeleton(text) if unicodedata.category(c) not in _PUNCTUATION)
