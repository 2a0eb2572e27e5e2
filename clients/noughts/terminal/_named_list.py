"""A list whose options may change while it is being read."""

from rich.text import Text
from textual.widgets import OptionList
from textual.widgets.option_list import Option


class NamedList(OptionList):
    """Each option is one line. The cursor stays on its option, and on its row of the screen."""

    _offered: tuple[tuple[str, Text], ...] = ()

    @property
    def chosen(self) -> str | None:
        """The name of the option under the cursor."""
        return None if self.highlighted is None else self._offered[self.highlighted][0]

    def offer(self, options: dict[str, Text], preferred: str | None = None, usual: int = 0) -> None:
        """The cursor starts on `preferred`. If its option is missing, it goes to place `usual`."""
        before, self._offered = self._offered, tuple(options.items())
        if before == self._offered:
            return
        place, names = self.highlighted or 0, list(options)
        wanted, row = (before[place][0], place - self.scroll_y) if before else (preferred, None)
        self.set_options(map(Option, options.values()))
        if wanted not in options:
            self.highlighted = min(usual, len(names) - 1) if names else None
            return
        self.highlighted = place = names.index(wanted)
        if row is not None:
            self.scroll_to(y=place - row, animate=False, immediate=True, force=True)
