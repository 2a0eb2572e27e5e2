"""The server. Run it with `noughts serve`; nothing in this package is public.

The names here, and `admin`, are all that the command line may use.
"""

from collections.abc import Callable, Collection
from pathlib import Path

from noughts.server.errors import AdminError, StartError
from noughts.server.settings import Settings, read_settings

__all__ = ["AdminError", "Settings", "StartError", "read_settings", "run_server"]


def run_server(
    settings: Settings,
    static: Path,
    views: Collection[str],
    *,
    on_fetch: Callable[[Path], None] | None = None,
    on_ready: Callable[[str], None] | None = None,
) -> None:
    """Serve until a signal says to stop. Raises `StartError` if that cannot begin.

    `on_fetch` is given the folder that Redis is about to be downloaded into, if it has to be.
    `on_ready` is given the server's URL once it accepts connections.
    """
    # Imported late, so that a command that only reads the settings does not load the server.
    from noughts.server.process.serve import serve

    serve(settings, static, views, on_fetch, on_ready)
