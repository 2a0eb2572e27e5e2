"""The title of the terminal's window or tab."""

from collections.abc import Callable

from noughts.terminal._plain import plain

_SAVE, _RESTORE = "\x1b[22;2t", "\x1b[23;2t"


class Title:
    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write
        self.shown = ""

    def show(self, title: str) -> None:
        if title != self.shown:
            self._write(f"{'' if self.shown else _SAVE}\x1b]2;{plain(title)}\x1b\\")
            self.shown = title

    def restore(self) -> None:
        """Give back the earlier title. A terminal that did not save it gets none."""
        if self.shown:
            self._write(f"\x1b]2;\x1b\\{_RESTORE}")
            self.shown = ""
