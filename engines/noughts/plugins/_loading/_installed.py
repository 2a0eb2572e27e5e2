"""The plugins that installed packages declare as entry points."""

from importlib.metadata import entry_points
from typing import NamedTuple

from noughts.plugins._loading._source import Source


class Installed(NamedTuple):
    name: str
    kind: str
    origin: str
    source: Source


def installed() -> list[Installed]:
    found = []
    points = entry_points()
    for kind in ("variant", "engine"):
        for point in points.select(group=f"noughts.{kind}s"):
            origin = f"{point.dist.name} {point.dist.version}" if point.dist else "somewhere"
            module, _, attribute = point.value.partition("[")[0].partition(":")
            source = Source(module.strip(), attribute.strip())
            found.append(Installed(point.name, kind, origin, source))
    # Of two with one name the first is kept, so the order must not depend on the file system.
    return sorted(found, key=lambda c: (not c.origin.startswith("noughts "), c.origin, c.name))
