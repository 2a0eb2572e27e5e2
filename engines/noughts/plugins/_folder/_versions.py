"""The versions of a plugin folder's entries that have passed their check, kept on disk.

One process writes them. Every server process reads them, so all run the same code for a game,
also after a restart. docs/storage.md describes the files.
"""

import hashlib
import json
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from noughts.plugins import _programs
from noughts.plugins._errors import PluginError
from noughts.plugins._loading._facts import Facts
from noughts.plugins._loading._plugin import EnginePlugin, Identity, VariantPlugin, make_plugin
from noughts.plugins._loading._source import Source
from noughts.plugins._programs import Program

_LARGEST_COPY = 32 << 20


class Version(NamedTuple):
    identity: Identity
    source: Source
    facts: list[Facts]

    @property
    def kinds(self) -> list[str]:
        return [facts.kind for facts in self.facts]

    def plugins(self) -> list[EnginePlugin | VariantPlugin]:
        """This imports a variant. Raises `PluginError`."""
        return [make_plugin(self.identity, self.source, facts) for facts in self.facts]


class Listing(msgspec.Struct):
    """Each name's latest good version."""

    offered: dict[str, str] = {}
    removed: dict[str, str] = {}
    """By kind and name. They have gone from the folder, but may still have games running."""


class Versions:
    def __init__(self, data_dir: Path, folder: Path) -> None:
        self.home = data_dir.absolute() / "plugins" / digest(str(folder.resolve()))

    def listing(self) -> Listing:
        with suppress(FileNotFoundError, msgspec.MsgspecError):
            return msgspec.json.decode((self.home / "listing.json").read_bytes(), type=Listing)
        return Listing()

    def publish(self, listing: Listing, keep_seconds: float) -> None:
        """Also delete the versions that have not been offered for so long."""
        for replaced in set(self.listing().offered.values()) - set(listing.offered.values()):
            with suppress(FileNotFoundError):  # Its time to be kept begins now.
                os.utime(self.home / f"{replaced}.json")
        self._prune(listing, keep_seconds)
        self._write("listing", msgspec.to_builtins(listing))

    def read(self, version: str) -> Version:
        """Raises `PluginError` if it is not here."""
        try:
            if not version.isalnum():
                raise ValueError
            identity, source, facts = json.loads((self.home / f"{version}.json").read_bytes())
            return Version(
                Identity(*identity), Source.from_json(source), [Facts(*f) for f in facts]
            )
        except (OSError, ValueError, TypeError):
            raise PluginError(f"its version {version} is not in {self.home}") from None

    def save(self, version: Version) -> None:
        self._write(version.identity.version, version)

    def copy_program(self, program: Program, version: str) -> Program:
        """Copy the files that its command names, and link those beside them, such as its data."""
        folder = Path(program.folder)
        named = [file for file in _programs.files(program) if file.is_relative_to(folder)]
        if program.code or not named or any(".." in Path(word).parts for word in program.words):
            return program
        self.discard(version)
        _mirror(folder, self.home / version, named)
        return program._replace(folder=str(self.home / version))

    def discard(self, version: str) -> None:
        """Delete its copy of a program, unless the version has been saved."""
        if not (self.home / f"{version}.json").exists():
            shutil.rmtree(self.home / version, ignore_errors=True)

    def _prune(self, listing: Listing, seconds: float) -> None:
        for file in self.home.glob("*.json"):
            is_needed = file.stem == "listing" or file.stem in listing.offered.values()
            if not is_needed and file.stat().st_mtime < time.time() - seconds:
                file.unlink(missing_ok=True)
                self.discard(file.stem)
        listing.removed = {
            name: version
            for name, version in listing.removed.items()
            if (self.home / f"{version}.json").exists()
        }

    def _write(self, name: str, content: object) -> None:
        self.home.mkdir(parents=True, exist_ok=True)
        draft = self.home / f"{name}.{os.getpid()}.new"
        draft.write_text(json.dumps(content))
        draft.replace(self.home / f"{name}.json")


def digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:12]


def _mirror(folder: Path, copy: Path, named: list[Path]) -> None:
    copy.mkdir(parents=True)
    for item in folder.iterdir():
        if item in named and item.stat().st_size <= _LARGEST_COPY:
            shutil.copy(item, copy / item.name)
        elif any(item in file.parents for file in named):
            _mirror(item, copy / item.name, named)
        else:
            (copy / item.name).symlink_to(item)
