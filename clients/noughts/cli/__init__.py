"""The `noughts` command: wiring only. Its flags are public; its modules are not."""

from noughts.cli._app import main

__all__ = ["main"]
