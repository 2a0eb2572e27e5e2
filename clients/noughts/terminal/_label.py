"""Text that is laid out again only when it changes."""

from rich.text import Text
from textual.widgets import Static


class Label(Static):
    _shown: Text | None = None

    def show(self, text: Text) -> None:
        if self._shown is None or (text, text.style) != (self._shown, self._shown.style):
            self._shown = text
            self.update(text)
