"""Telling the hooks `play` and `faint` from helpers of the same names in older plugins."""

from collections.abc import Iterable
from inspect import getattr_static, signature
from typing import Any, Literal

from noughts.rules._board import Board

_Hook = Literal["play", "faint"]
_PARAMETERS = {"play": ["board", "move"], "faint": ["board"]}


def overrides(variant: type, base: type, hook: _Hook) -> Any:
    """A class attribute that says whether the variant has this hook of its own."""
    own, wanted = getattr(variant, hook), _PARAMETERS[hook]
    if own is getattr(base, hook):
        return False
    has_self = not isinstance(getattr_static(variant, hook), staticmethod | classmethod)
    try:
        given = signature(own).bind(*["self"] * has_self, *wanted).arguments
    except (TypeError, ValueError):
        return False
    return True if list(given)[has_self:] == wanted else _Trial(variant, hook)


class _Trial:
    """Its parameters have other names, so it is tried on the first board, when first needed.

    That cannot be done with the class, as the rest of its module is yet to be defined.
    """

    def __init__(self, variant: type, hook: _Hook) -> None:
        self._variant, self._hook = variant, hook

    def __get__(self, instance: Any, owner: type) -> bool:
        name = f"_overrides_{self._hook}"
        setattr(self._variant, name, False)  # The trial itself may ask.
        try:
            start = (variant := instance or owner()).start()
            if self._hook == "play":
                is_hook = isinstance(variant.play(start, start.moves[0]), Board)
            else:
                is_hook = isinstance(variant.faint(start), Iterable)
        except Exception:  # A helper was given arguments that it has no use for.
            is_hook = False
        setattr(self._variant, name, is_hook)
        return is_hook
