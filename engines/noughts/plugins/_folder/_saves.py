"""What a server's plugin folder holds, and which of its entries have been saved anew."""

import os
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from noughts.plugins import _names, _programs
from noughts.plugins._errors import PluginError
from noughts.plugins._folder._versions import digest
from noughts.plugins._loading._entries import entry_files, read_entries
from noughts.plugins._loading._specs import Spec

_REREAD_EVERY = 3.0
"""While an entry cannot be read, since what it lacks may appear anywhere."""


class Save(NamedTuple):
    file: Path
    version: str
    spec: Spec | PluginError

    @property
    def label(self) -> str:
        return _label(self.file)


class Saves:
    """It looks and does not listen, since a shared or a container's folder sends no notices."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stamps: object = None
        self._read_at = 0.0
        self._seen: dict[str, Save] | None = None
        self._settled: dict[str, Save] = {}

    def look(self) -> dict[str, Save]:
        """By name. A change counts once two looks agree on it. Raises `PluginError`."""
        before, self._stamps = self._stamps, [_stamp(path) for path in self._watched()]
        is_unread = any(isinstance(save.spec, PluginError) for save in self._settled.values())
        is_due = is_unread and monotonic() > self._read_at + _REREAD_EVERY
        is_settled = self._seen is not None and _versions(self._seen) == _versions(self._settled)
        if self._stamps == before and is_settled and not is_due:
            return self._settled
        earlier, self._seen = self._seen, None
        self._seen, self._read_at = self._read(), monotonic()
        now, then = _versions(self._seen), _versions(self._seen if earlier is None else earlier)
        moving = {name for name in {*now, *then} if now.get(name) != then.get(name)}
        kept = {name: save for name, save in self._settled.items() if name in moving}
        self._settled = kept | {n: save for n, save in self._seen.items() if n not in moving}
        return self._settled

    def _watched(self) -> list[Path]:
        paths = [self._folder]
        with suppress(OSError):
            paths += sorted(self._folder.iterdir())
        for save in (self._seen or {}).values():
            paths += _files(save.spec)
        return paths

    def _read(self) -> dict[str, Save]:
        saves: dict[str, Save] = {}
        read = read_entries(entry_files(self._folder))
        # Of two files with one name, the one that has it keeps it, or else the one that spells it.
        holders = {save.file for name, save in self._settled.items() if _names.is_valid(name)}
        for file in sorted(read, key=lambda f: (f not in holders, not _names.is_valid(f.stem))):
            spec = read[file]
            name = _names.safe(_label(file))
            if name in saves:
                spec = PluginError(f"{saves[name].file.name} has the same name; rename one")
                name = file.name
            saves[name] = Save(file, _version(file, spec), spec)
        return saves


def _label(file: Path) -> str:
    return _names.printable(file.stem).replace(":", " ")


def _version(file: Path, spec: Spec | PluginError) -> str:
    """It changes with each save, even of the same text, so that a save also reloads any data."""
    if isinstance(spec, PluginError):
        return digest([str(spec), _stamp(file)])
    stamped = [file, *(_programs.files(spec.source.program) if spec.source.program else ())]
    stamped += [Path(spec.source.module)] if spec.source.code else []
    return digest([spec.source, repr(spec.toml), [_stamp(path)[:3] for path in stamped]])


def _versions(saves: dict[str, Save]) -> dict[str, str]:
    return {name: save.version for name, save in saves.items()}


def _files(spec: Spec | PluginError) -> list[Path]:
    if isinstance(spec, PluginError):
        return []
    if spec.source.code:
        return [Path(module.path) for module in spec.source.code.modules]
    return _programs.files(spec.source.program) if spec.source.program else []


def _stamp(path: Path) -> tuple[object, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return os.fspath(path), status.st_mtime_ns, status.st_size, status.st_ctime_ns
