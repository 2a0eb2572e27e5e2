"""Dropping the second half of a double press, where it would do something else than the first.

Keys that were meant for a page which has just gone by itself are dropped too.
"""

from math import inf
from time import monotonic

from textual import events as ui

from noughts.terminal._keys import key_name
from noughts.terminal._page import Page

_DOUBLE_TIME = 0.5
_BUSY_TIME, _REACTION_TIME = 1.0, 0.7
_ALWAYS_THE_SAME = ("escape", "ctrl+c")


class Repeats:
    def __init__(self) -> None:
        self._pressed: object = None
        """The last key, or the place of the last click."""
        self._meaning: object = None
        self._time = -inf
        self._dropped = False
        self._ignored_until = -inf

    def interrupt(self) -> None:
        """The page has changed by itself. Someone who was busy with it needs a moment to notice."""
        if (now := monotonic()) - self._time < _BUSY_TIME:
            self._ignored_until = now + _REACTION_TIME

    def is_stray(self, event: ui.Event, page: Page) -> bool:
        """Call this with every input. A key that is held down stays stray until it is let go."""
        if isinstance(event, ui.MouseUp):
            return self._dropped
        pressed: object
        meaning: object
        if isinstance(event, ui.MouseDown):
            pressed, meaning = event.screen_offset, page
        elif isinstance(event, ui.Key):
            pressed = name = key_name(event)
            meaning = None if name in _ALWAYS_THE_SAME else (page, page.meaning(name))
        else:
            return False
        again = pressed == self._pressed and event.time - self._time < _DOUBLE_TIME
        is_late = event.time < self._ignored_until and pressed != "ctrl+c"
        self._dropped = is_late or (again and meaning != self._meaning)
        self._pressed, self._time = pressed, event.time
        if not self._dropped:
            self._meaning = meaning
        return self._dropped
