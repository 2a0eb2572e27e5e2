"""Running a plugin's `Code`.

An engine has its process to itself, so its modules get their own names, which `pickle` and
`multiprocessing` need. Variants share processes with each other and with engines, so the modules
of each go into a package of their own, and two files called `helper.py` do not meet.
"""

import builtins
import io
import linecache
import os
import sys
import zlib
from collections.abc import Container, Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source, module_from_spec, spec_from_file_location
from itertools import count
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from noughts.plugins._loading._code import Code, Module, is_out_of_date, package_folder

_numbers = count()


class _Loader(SourceFileLoader):
    def __init__(self, name: str, module: Module, names: dict[str, Any]) -> None:
        super().__init__(name, module.path)
        self._bytes, self._builtins = (module.text or "").encode("latin-1"), names

    def get_code(self, fullname: str) -> CodeType:
        code = compile(self._bytes, self.path, "exec", dont_inherit=True)
        # So that a traceback quotes the lines that ran, whatever the file holds by now.
        lines = decode_source(self._bytes).splitlines(keepends=True)
        linecache.cache[self.path] = len(self._bytes), None, lines, self.path
        return code

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self._builtins
        super().exec_module(module)


class _Copies:
    """Finds the modules that were read, before any file of the same name."""

    def __init__(self, modules: Mapping[str, Module], names: dict[str, Any]) -> None:
        self._modules, self._builtins = modules, names
        self._usual_path = set(sys.path)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if (module := self._modules.get(name)) is None or self._is_elsewhere(name):
            return None
        folder = package_folder(module)
        return spec_from_file_location(
            name,
            module.path,
            loader=_Loader(name, module, self._builtins),
            submodule_search_locations=[str(folder)] if folder else None,
        )

    def _is_elsewhere(self, name: str) -> bool:
        """Whether the plugin has put another module of this name in front, on `sys.path`."""
        top = name.partition(".")[0]
        return top in self._modules and _is_overridden(self._modules[top], self._usual_path)


class _Neighbours:
    """Finds what a variant loads without an import statement. `sys.path` would pass to workers."""

    def __init__(self, folders: Sequence[str]) -> None:
        self.folders = list(folders)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return None if path else PathFinder.find_spec(name, self.folders)


class _FolderWithCopies(str):
    """An entry of `sys.path`. `multiprocessing` pickles that list for each child that it spawns,
    and unpickling this entry gives the child the same copies to import."""

    code: Code

    def __reduce__(self) -> tuple[Any, ...]:
        return _in_spawned_child, (str(self), self.code)


def _in_spawned_child(folder: str, code: Code) -> str:
    _use_own_names(code)
    return folder


@cache
def import_alone(code: Code) -> ModuleType:
    """Import it under its own names. A process can do this for one plugin."""
    name = _use_own_names(code) + code.main

    def from_plugin(wanted: str) -> object:
        if wanted.startswith("__"):
            raise AttributeError(wanted)
        return getattr(sys.modules.get(name), wanted)

    # What the file pickled when it was run as a script names its classes as `__main__`'s.
    vars(sys.modules["__main__"])["__getattr__"] = from_plugin
    return _import(name, code)


@cache
def _use_own_names(code: Code) -> str:
    """Returns what goes before the name of its own module."""
    own = {m.name: m for m in code.modules if not _is_hidden(code, m.name)}
    sys.meta_path.insert(0, _Copies(own, vars(builtins)))
    folders = list(map(_FolderWithCopies, code.folders))
    for folder in folders:
        folder.code = code
    sys.path += folders
    if is_out_of_date(code):  # numba would take the cache of the file on disk for this code's.
        cache_name = f"earlier-{zlib.crc32(repr(code).encode()):08x}"
        os.environ["NUMBA_CACHE_DIR"] = str(Path(code.folders[0], "__pycache__", cache_name))
    return _new_package(code, vars(builtins)) if code.is_hidden else ""


@cache
def import_apart(code: Code) -> ModuleType:
    """Import it into a package of its own, and undo what it does to the process around it."""
    own = {m.name: m for m in code.modules if not _is_hidden(code, m.name)}
    usual_path, usual_folder, neighbours = list(sys.path), Path.cwd(), _Neighbours(code.folders)

    def own_import(
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        top = name.partition(".")[0]
        if level or top not in own or _is_overridden(own[top], usual_path):
            return __import__(name, globals, locals, fromlist, level)
        found = __import__(prefix + name, globals, locals, fromlist)
        return found if fromlist else sys.modules[prefix + top]

    prefix = _new_package(code, vars(builtins) | {"__import__": own_import})
    sys.meta_path.append(neighbours)
    keyboard, sys.stdin = sys.stdin, io.StringIO()
    try:
        return _import(prefix + code.main, code)
    finally:
        neighbours.folders[:0] = [str(Path(p).absolute()) for p in sys.path if p not in usual_path]
        sys.stdin, sys.path[:] = keyboard, usual_path
        os.chdir(usual_folder)


def shared_name(engine: Code, variant: Code) -> str | None:
    """The name of the variant's module in `import_alone(engine)`, if that has all the same code."""
    names = {(module.path, module.text): module.name for module in engine.modules}
    theirs = {module.name: names.get((module.path, module.text)) for module in variant.modules}
    if not all(theirs.values()) or (name := theirs[variant.main]) is None:
        return None
    prefix = _use_own_names(engine)
    return prefix + name if _is_hidden(engine, name) else name


def _is_overridden(module: Module, usual_path: Container[str]) -> bool:
    added = [folder for folder in sys.path if folder not in usual_path]
    spec = PathFinder.find_spec(module.name, added) if added else None
    return bool(spec and spec.origin and Path(spec.origin).resolve() != Path(module.path).resolve())


def _is_hidden(code: Code, name: str) -> bool:
    return code.is_hidden and name.partition(".")[0] == code.main.partition(".")[0]


def _new_package(code: Code, names: dict[str, Any]) -> str:
    """Returns what goes before its modules' names."""
    name = f"_noughts_plugin_{next(_numbers)}"
    sys.modules[name] = module_from_spec(ModuleSpec(name, None, is_package=True))
    sys.meta_path.insert(0, _Copies({f"{name}.{m.name}": m for m in code.modules}, names))
    return name + "."


def _import(name: str, code: Code) -> ModuleType:
    # A file that reads its command line finds it empty, as under `python FILE`.
    arguments = sys.argv
    sys.argv = [module.path for module in code.modules if module.name == code.main]
    try:
        return import_module(name)
    finally:
        sys.argv = arguments
