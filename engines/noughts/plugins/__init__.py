"""Finding plugins, running engines where they can do no harm, and checking both."""

from noughts.plugins._check import check
from noughts.plugins._errors import EngineFailed, PluginError, VariantFailed
from noughts.plugins._plugin import BrokenPlugin, EnginePlugin, VariantPlugin
from noughts.plugins._pool import Pool, Reply
from noughts.plugins._registry import Registry
from noughts.plugins._report import Report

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
