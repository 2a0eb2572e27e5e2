"""Where a plugin's code is, in a form that another process can load."""

import sys
import zlib
from difflib import get_close_matches
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from noughts.plugins._errors import PluginError


class Source(NamedTuple):
    module: str
    """A module's name, or the absolute path of a file."""
    attribute: str

    @property
    def built_in(self) -> bool:
        return self.module in ("noughts.ai", "noughts.variants")

    def load(self) -> object:
        path = Path(self.module)
        found: object = _import_file(path) if path.is_absolute() else import_module(self.module)
        for name in filter(None, self.attribute.split(".")):
            if not hasattr(found, name):
                close = get_close_matches(name, dir(found), n=1)
                cure = f"; did you mean {close[0]!r}?" if close else ""
                raise PluginError(f"{path.name} has nothing called {name!r}{cure}")
            found = getattr(found, name)
        return found


def is_file_spec(text: str) -> bool:
    """Whether a command-line argument means a file. No registered name looks like this."""
    return ".py:" in text or text.strip().endswith(".py") or "/" in text


def parse_file_spec(spec: str) -> Source:
    """Read `path/to/file.py:name`."""
    file, _, attribute = spec.strip().rpartition(":")
    if not file.endswith(".py") or not attribute:
        example = spec.strip().rstrip(":") if ".py" in spec else "path/to/file.py"
        raise PluginError(
            f"{spec!r} does not name a function or class in a file. Write {example}:NAME."
        )
    try:
        path = Path(file).expanduser().resolve()
        if path.is_file():
            return Source(str(path), attribute.removesuffix("()"))
    except (OSError, RuntimeError, ValueError) as error:
        raise PluginError(f"Cannot read {file!r}: {error}.") from None
    raise PluginError(f"There is no file {file!r}. Check the path in {spec!r}.")


def _import_file(path: Path) -> ModuleType:
    # Two files may share a name with each other, or with a module such as `random`.
    name = f"_noughts_plugin_{zlib.crc32(bytes(path)):08x}"
    if name not in sys.modules:
        spec = spec_from_file_location(name, path)
        assert spec is not None, "a .py file always has a loader"
        if str(path.parent) not in sys.path:
            sys.path.append(str(path.parent))  # for its neighbours, and last so as to hide nothing
        module = sys.modules[name] = module_from_spec(spec)
        try:
            # Not through the bytecode cache, which misses an edit made within the same second.
            exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]
