"""What can be turned off. It is saved beside the identities, and holds for every server."""

import json
from contextlib import suppress
from typing import Literal

import platformdirs

Switch = Literal["bell", "phrases"]


class Preferences:
    """Everything is on unless the file says `false`. Unless `saved`, no file is read or written."""

    def __init__(self, *, saved: bool) -> None:
        self._path = platformdirs.user_config_path("noughts") / "terminal.json" if saved else None
        self._values: dict[str, object] = {}
        # Nothing in it is precious, so a damaged file only means the defaults.
        with suppress(OSError, ValueError, RecursionError):
            if self._path and isinstance(values := json.loads(self._path.read_bytes()), dict):
                self._values = values

    def is_on(self, switch: Switch) -> bool:
        return self._values.get(switch) is not False

    def toggle(self, switch: Switch) -> None:
        """Raises `OSError` if the change cannot be saved. It then lasts until the program ends."""
        self._values[switch] = not self.is_on(switch)
        if self._path:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.write_text(json.dumps(self._values, indent=2) + "\n")
