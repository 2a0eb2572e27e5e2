"""Running a plugin's `Code`.

An engine has its process to itself, so its modules get their own names, which `pickle` and
`multiprocessing` need. Variants share processes with each other and with engines, so the modules
of each go into a package of their own, and two files called `helper.py` do not meet.
"""

import builtins
import linecache
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source, module_from_spec, spec_from_file_location
from itertools import count
from types import CodeType, ModuleType
from typing import Any

from noughts.plugins._code import Code, Module, package_folder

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

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if (module := self._modules.get(name)) is None:
            return None
        folder = package_folder(module)
        return spec_from_file_location(
            name,
            module.path,
            loader=_Loader(name, module, self._builtins),
            submodule_search_locations=[str(folder)] if folder else None,
        )


class _Neighbours:
    """Finds what a variant loads without an import statement. `sys.path` would pass to workers."""

    def __init__(self, folders: Sequence[str]) -> None:
        self._folders = list(folders)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return None if path else PathFinder.find_spec(name, self._folders)


@cache
def import_alone(code: Code) -> ModuleType:
    """Import it under its own names. A process can do this for one plugin."""
    own = {m.name: m for m in code.modules if not _is_hidden(code, m.name)}
    sys.meta_path.insert(0, _Copies(own, vars(builtins)))
    sys.path += [folder for folder in code.folders if folder not in sys.path]
    prefix = _new_package(code, vars(builtins)) if code.is_hidden else ""
    return _import(prefix + code.main, code)


@cache
def import_apart(code: Code) -> ModuleType:
    """Import it into a package of its own."""
    own = {m.name for m in code.modules if not _is_hidden(code, m.name)}

    def own_import(
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        top = name.partition(".")[0]
        if level or top not in own:
            return __import__(name, globals, locals, fromlist, level)
        found = __import__(prefix + name, globals, locals, fromlist)
        return found if fromlist else sys.modules[prefix + top]

    prefix = _new_package(code, vars(builtins) | {"__import__": own_import})
    sys.meta_path.append(_Neighbours(code.folders))
    return _import(prefix + code.main, code)


def shared_name(code: Code, path: str, text: str | None) -> str | None:
    """The name under which `import_alone(code)` has this very file, if it has it."""
    main = import_alone(code).__name__
    for module in code.modules:
        if (module.path, module.text) == (path, text):
            hidden = _is_hidden(code, module.name)
            return main.removesuffix(code.main) + module.name if hidden else module.name
    return None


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
