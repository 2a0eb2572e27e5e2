"""A plugin file's code, with that of the files beside it that it imports, as read at one moment.

Every process runs this copy, so a later edit or a half-saved file changes nothing that is running.
"""

import ast
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from importlib.util import resolve_name
from pathlib import Path
from typing import NamedTuple


class Module(NamedTuple):
    name: str
    path: str
    """Its file, or the folder of a package that has no `__init__.py`."""
    text: str | None
    """The file's bytes, one to a character. `None` for a folder."""


class Code(NamedTuple):
    main: str
    """The name of the plugin's own module."""
    is_hidden: bool
    """Whether that name belongs to something else, as `random` does."""
    folders: tuple[str, ...]
    """Where its imports are looked for, if nothing that is installed has the name."""
    modules: tuple[Module, ...]


def read_code(path: Path) -> Code:
    """Raises `OSError` if a file cannot be read."""
    text, root = _read(path), path.parent
    while (root / "__init__.py").is_file() and root != root.parent:
        root = root.parent
    folders = tuple(dict.fromkeys((path.parent, root)))
    parts = [path.stem]
    if any(name.startswith(".") for name in _imports(text)):
        parts = [*(path.parent.relative_to(root).parts or [root.name]), path.stem]
    main = ".".join(part.replace(".", "_") for part in parts)
    found = {main: Module(main, str(path), text)}
    for depth, folder in enumerate(path.parents[: len(parts) - 1], 1):
        name = main.rsplit(".", depth)[0]
        found[name] = _package(name, folder)
    unread = list(found.values())
    while unread:
        for name in _wanted(unread.pop()):
            if name not in found and (module := _find(name, found, folders)):
                found[name] = module
                unread.append(module)
    is_hidden = _is_installed(main.partition(".")[0], folders)
    return Code(main, is_hidden, tuple(map(str, folders)), tuple(sorted(found.values())))


def is_out_of_date(code: Code) -> bool:
    """Whether any of its files has changed or gone since it was read."""
    try:
        return any(m.text is not None and m.text != _read(Path(m.path)) for m in code.modules)
    except OSError:
        return True


def package_folder(module: Module) -> Path | None:
    path = Path(module.path)
    return path if module.text is None else path.parent if path.name == "__init__.py" else None


def _wanted(module: Module) -> Iterator[str]:
    """The full names that the module may import, each after its parent packages."""
    package = module.name if package_folder(module) else module.name.rpartition(".")[0]
    for written in _imports(module.text or ""):
        with suppress(ImportError):
            parts = resolve_name(written, package).split(".")
            yield from (".".join(parts[: n + 1]) for n in range(len(parts)))


def _find(name: str, found: dict[str, Module], folders: tuple[Path, ...]) -> Module | None:
    parent, _, last = name.rpartition(".")
    if parent:
        inside = package_folder(found[parent]) if parent in found else None
        folders = (inside,) if inside else ()
    for folder in folders:
        file, package = folder / f"{last}.py", folder / last
        if (file.is_file() or package.is_dir()) and (parent or not _is_installed(name, folders)):
            if file.is_file() and not (package / "__init__.py").is_file():
                return Module(name, str(file), _read(file))
            return _package(name, package)
    return None


def _package(name: str, folder: Path) -> Module:
    file = folder / "__init__.py"
    return (
        Module(name, str(file), _read(file)) if file.is_file() else Module(name, str(folder), None)
    )


def _is_installed(name: str, folders: tuple[Path, ...]) -> bool:
    """Whether `import name` finds something other than a file in `folders`."""
    if name in sys.stdlib_module_names or name in ("noughts", "__main__"):
        return True
    # Not `importlib.util.find_spec`, which would also find what other plugins have imported.
    finders = [each for each in sys.meta_path if not each.__module__.startswith(__package__)]
    spec = next(filter(None, (finder.find_spec(name, None) for finder in finders)), None)
    if spec is None or spec.origin is None:
        return False
    home = Path(spec.origin).resolve().parent
    return (home.parent if spec.submodule_search_locations else home) not in folders


def _read(path: Path) -> str:
    return path.read_bytes().decode("latin-1")


@lru_cache(maxsize=1024)
def _imports(text: str) -> tuple[str, ...]:
    """The names in its import statements. A relative one begins with its dots."""
    try:
        tree = ast.parse(text.encode("latin-1"))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ()  # Importing it will say what is wrong.
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = "." * node.level + (f"{node.module}." if node.module else "")
            names += [base + alias.name for alias in node.names]
    return tuple(names)
