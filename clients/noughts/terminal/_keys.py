"""Keys, and the row at the bottom that lists them and can be clicked."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from time import monotonic
from typing import NamedTuple

from rich.text import Text
from textual import events as ui
from textual.message import Message

from noughts.terminal import _palette as palette
from noughts.terminal._label import Label

_KEY_NAMES = {"escape": "esc", "left": "←", "right": "→"}
_REACTION_TIME = 0.7


class Key(NamedTuple):
    """Something that can be done now. Without a `label` it works but is not shown."""

    key: str
    label: str
    do: Callable[[], object]


@dataclass
class Clicked(Message):
    """A key was clicked where it is shown."""

    key: Key


def key_name(event: ui.Key) -> str:
    """What a `Key` calls the key that was pressed."""
    return (event.character if event.is_printable and event.character else event.key).lower()


def key_face(key: str) -> Text:
    return Text.assemble((_KEY_NAMES.get(key, key.replace("ctrl+", "^")), f"bold {palette.ACCENT}"))


class KeyRow(Label):
    """A click is ignored if another key has only just come under the resting pointer."""

    _ends: tuple[tuple[int, Key], ...] = ()
    _pointer: int | None = None
    _changed_at = -inf

    def offer(self, keys: list[Key]) -> None:
        before = self._pointed_at()
        text, self._ends = Text(no_wrap=True), ()
        for key in filter(lambda key: key.label, keys):
            text.append(key_face(key.key))
            text.append(f" {key.label}  ", palette.MUTED)
            self._ends += ((text.cell_len, key),)
        self.show(text)
        if (now := self._pointed_at()) and now.key != (before and before.key):
            self._changed_at = monotonic()

    def on_mouse_move(self, event: ui.MouseMove) -> None:
        self._point(event.x - self.gutter.left)

    def on_leave(self) -> None:
        self._point(None)

    def on_click(self, event: ui.Click) -> None:
        self._point(event.x - self.gutter.left)
        if (key := self._pointed_at()) and event.time - self._changed_at > _REACTION_TIME:
            self.post_message(Clicked(key))

    def _point(self, x: int | None) -> None:
        before, self._pointer = self._pointed_at(), x
        if self._pointed_at() is not before:
            self._changed_at = -inf

    def _pointed_at(self) -> Key | None:
        x = self._pointer
        return next((key for end, key in self._ends if x is not None and x < end - 1), None)
