"""The browser client: static files, and the paths at which the server shows them."""

from pathlib import Path

__all__ = ["STATIC", "VIEWS"]

STATIC: Path = Path(__file__).parent / "static"
"""Holds `index.html` and everything that it loads from `/static/`."""

VIEWS: tuple[str, ...] = (
    "account",
    "bots",
    "challenge",
    "computer",
    "friend",
    "game",
    "join",
    "leaderboard",
    "local",
    "login",
    "online",
    "player",
    "register",
    "replay",
    "rules",
    "settings",
    "tournament",
    "tournaments",
    "tv",
    "watch",
)
"""First path segments that are answered with `index.html`, as `/` is."""
