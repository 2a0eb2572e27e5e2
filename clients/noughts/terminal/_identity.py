"""Who you are on one server: a small file in the user's config folder.

Every later release must read version 1, which `docs/terminal.md` describes.
"""

import fcntl
import hashlib
import json
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import platformdirs

from noughts.protocol import NoughtsError, events
from noughts.terminal._plain import plain

_VERSION = 1
_TOKENS_KEPT = 8
_TOKEN = re.compile(r"[!-~]{1,512}")


class IdentityError(NoughtsError):
    """The file cannot be read or written."""


class Identity:
    """Yours on `server`, or that of the bot called `bot`."""

    def __init__(self, server: str, bot: str | None = None) -> None:
        self._server, self._bot = server, bot
        digest = hashlib.sha256(json.dumps([server, bot]).encode()).hexdigest()[:12]
        label = re.sub(r"[^a-z0-9.]+", "-", server.split("://")[-1].removesuffix("/ws"))[:60]
        name = f"{label.strip('-.')}{'' if bot is None else '-bot'}-{digest}.json"
        self.path = platformdirs.user_config_path("noughts") / "identities" / name

    def tokens(self) -> list[str]:
        """Newest first. Older ones are kept, as another server may have stood at the address."""
        tokens: list[str] = self._read().get("tokens", [])
        return tokens

    def account(self) -> str | None:
        """The name of the account that the first token is of, unless that is a guest's."""
        name = self._read().get("account")
        return plain(name) if isinstance(name, str) else None

    def inherited(self) -> list[str]:
        """The tokens that the first release saved for this address, whose prefix it left out."""
        parts = urlsplit(self._server)
        if parts.path in ("/ws", "private") or self.path.exists():
            return []
        saved = Identity(parts._replace(path="/ws").geturl(), self._bot)._read()
        return [] if "account" in saved else saved.get("tokens", [])

    def remember(self, token: str, player: events.Player | None = None) -> None:
        """Put `token` first. An account that it replaces is signed out, and does not come back."""
        before, was = self.tokens(), self.account()
        account = player.name if player and player.registered else None
        if before[:1] != [token] or account != was:
            others = (other for other in before[was is not None :] if other != token)
            self._write([token, *others], {"account": account} if player else {})

    def forget(self, token: str | None = None) -> None:
        """Drop a token. By default that is the account's, if there is one."""
        before, account = self.tokens(), self.account()
        if gone := token or (account and before and before[0]):
            kept = account if before[:1] != [gone] else None
            self._write([other for other in before if other != gone], {"account": kept})

    def _read(self) -> dict[str, Any]:
        try:
            saved: dict[str, Any] = json.loads(self.path.read_bytes())
            version, tokens = saved["version"], saved.get("tokens")
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            raise IdentityError(f"Cannot read {self.path}: {error.strerror}.") from None
        except (ValueError, TypeError, KeyError, RecursionError):
            version = tokens = None
        if isinstance(version, int) and version > _VERSION:
            raise IdentityError(f"{self.path} was written by a newer Noughts. Upgrade this one.")
        if version != _VERSION or not isinstance(tokens, list) or not all(map(_is_token, tokens)):
            raise IdentityError(
                f"The identity file {self.path} is damaged. "
                "Restore it, or delete it to start as a new player."
            )
        return saved

    def _write(self, tokens: list[str], more: dict[str, str | None]) -> None:
        owner = {"server": self._server, "bot": self._bot}
        saved = {"version": _VERSION, **owner, "tokens": tokens[:_TOKENS_KEPT], **more}
        with self._writing():
            descriptor, draft = tempfile.mkstemp(dir=self.path.parent, suffix=".tmp")  # mode 600
            try:
                with os.fdopen(descriptor, "w") as file:
                    file.write(json.dumps(saved, indent=2) + "\n")
                    file.flush()
                    os.fsync(descriptor)
                Path(draft).replace(self.path)
            finally:
                Path(draft).unlink(missing_ok=True)

    @contextmanager
    def claim(self) -> Iterator[bool]:
        """Yields whether this is the only program that is using the identity."""
        with self._writing():
            descriptor = os.open(self.path.with_suffix(".lock"), os.O_CREAT | os.O_RDWR, 0o600)
        try:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                alone = True
            except BlockingIOError:
                alone = False
            yield alone
        finally:
            os.close(descriptor)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            yield
        except OSError as error:
            raise IdentityError(
                f"Cannot save an identity in {self.path.parent}: {error.strerror}. "
                "Set XDG_CONFIG_HOME to a folder that you can write to."
            ) from None


def _is_token(value: object) -> bool:
    return isinstance(value, str) and _TOKEN.fullmatch(value) is not None
