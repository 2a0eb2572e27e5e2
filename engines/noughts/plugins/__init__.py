"""Finding plugins, running engines where they can do no harm, and checking both."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from noughts.plugins._checking._check import check
    from noughts.plugins._checking._report import Report
    from noughts.plugins._errors import EngineFailed, PluginError, VariantFailed
    from noughts.plugins._loading._plugin import BrokenPlugin, EnginePlugin, VariantPlugin
    from noughts.plugins._loading._registry import Registry
    from noughts.plugins._running._place import Reply
    from noughts.plugins._running._pool import Pool

__all__ = [
    "BrokenPlugin",
    "EngineFailed",
    "EnginePlugin",
    "PluginError",
    "Pool",
    "Registry",
    "Reply",
    "Report",
    "VariantFailed",
    "VariantPlugin",
    "check",
]

_HOMES = (
    "_errors",
    "_loading._plugin",
    "_checking._report",
    "_loading._registry",
    "_running._pool",
    "_checking._check",
)

if not TYPE_CHECKING:
    # Every worker imports this package. Leaving out asyncio and the rest halves its start-up.
    def __getattr__(name):  # noqa: ANN001, ANN202
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        modules = (import_module(f"{__name__}.{home}") for home in _HOMES)
        return next(getattr(module, name) for module in modules if hasattr(module, name))
