"""Players' names: any script, and nothing that hides or reorders the text around it."""

import random
import unicodedata

from noughts.protocol import Refused

_DIRECTIONS = frozenset("\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_BLANKS = frozenset("\u115f\u1160\u2800\u3164\uffa0")
"""Letters and symbols that draw nothing."""

_MOODS = (
    "Bold Brisk Calm Clever Eager Gentle Jolly Keen Lucky Merry Nimble Quiet Sly Sunny Swift Wise"
)
_ANIMALS = (
    "Badger Crane Finch Fox Gecko Hare Heron Lynx Marten Newt Otter Owl Puffin Seal Stoat Wren"
)


def guest_name() -> str:
    return f"{random.choice(_MOODS.split())} {random.choice(_ANIMALS.split())}"


def clean_name(typed: str, longest: int) -> str:
    """The name to store, or a refusal that says what is wrong with it."""
    name = unicodedata.normalize("NFC", typed).strip()
    for character in name:
        if character in _DIRECTIONS or unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp"):
            text = f"A name cannot hold the control or direction character U+{ord(character):04X}."
            raise Refused("bad_message", text)
    name = " ".join(name.split())
    if not any(unicodedata.category(c)[0] in "LNPS" and c not in _BLANKS for c in name):
        raise Refused("bad_message", "A name needs at least one visible character.")
    if len(name) > longest:
        raise Refused(
            "bad_message", f"A name has at most {longest} characters; this has {len(name)}."
        )
    return name
