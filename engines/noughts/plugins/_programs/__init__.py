"""Engines that are programs: `exec:`, `gomocup:`, `codingame:` and `kaggle:`."""

from noughts.plugins._programs._command import parse
from noughts.plugins._programs._engine import Resource, engine
from noughts.plugins._programs._program import (
    PROTOCOLS,
    Description,
    Program,
    describe,
    files,
    refusal,
    spec,
)

__all__ = [
    "PROTOCOLS",
    "Description",
    "Program",
    "Resource",
    "describe",
    "engine",
    "files",
    "parse",
    "refusal",
    "spec",
]
