"""The news of games that are not on screen, above the row of keys."""

from collections.abc import Sequence

from rich.text import Text
from textual.containers import Horizontal

from noughts.terminal import _palette as palette
from noughts.terminal import _panel as panel
from noughts.terminal._keys import Key, KeyRow, key_face
from noughts.terminal._label import Label
from noughts.terminal._name_fitting import cut
from noughts.terminal._news import News

_MARGINS = 4


class NewsBar(Horizontal):
    def __init__(self) -> None:
        self._words, self._keys = Label(), KeyRow()
        super().__init__(self._words, self._keys)
        self.display = False

    def show(self, unread: Sequence[News], keys: Sequence[Key], *, brief: bool) -> None:
        """The newest comes first, beside the key that opens its game. `brief` is one row."""
        self.display = bool(unread)
        items = [Text(item.text, palette.STRIKE) for item in unread[::-1]]
        if brief and len(items) > 1:
            items = [panel.muted(f"1 of {len(items)}: ") + items[0]]
        if brief and items:
            keys_width = sum(key_face(key.key).cell_len + len(key.label) + 3 for key in keys)
            items = [cut(items[0], self.app.size.width - keys_width - _MARGINS)]
        self._words.set_class(brief, "brief")
        self._words.show(panel.lines(*items))
        self._keys.offer([*keys])
