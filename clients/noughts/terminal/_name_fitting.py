"""Fitting a name into the room that there is. A guest's label is never what is cut off."""

import re

from rich.text import Text

from noughts.protocol import events
from noughts.terminal import _palette as palette
from noughts.terminal._names import called, guest_label

_TAG = re.compile(r" #[0-9a-z]{4}\b")
_WIDEST_NAME = 48


def labelled(player: events.Player, style: str = "", room: int | None = None) -> Text:
    """`Ada  guest k3v9`, or else `Ada #k3v9`. Within `room`, the name gives way to the label."""
    name, label = Text(player.name, style), f"  {guest_label(player)}".rstrip()
    if room is not None and name.cell_len + len(label) > room:
        label = called(player).removeprefix(player.name)
        name.truncate(max(1, room - len(label)), overflow="ellipsis")
    return Text.assemble(name, (label, palette.MUTED))


def cut(text: Text, width: int) -> Text:
    """One line of at most `width`. If a name that is `called` is at the cut, its tag is kept."""
    tag = Text()
    if text.cell_len > width and (found := [*_TAG.finditer(text.plain)]):
        start, end = found[-1].span()
        if width <= text[:end].cell_len < width + _WIDEST_NAME:
            text, tag = text[:start], text[start:end]
    text = text.copy()
    text.truncate(max(1, width - tag.cell_len), overflow="ellipsis")
    return text + tag
