"""What a plugin's code is, in a form that another process can load."""

from difflib import get_close_matches
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, Self, cast

from noughts.plugins import _programs
from noughts.plugins._errors import PluginError
from noughts.plugins._loading._code import Code, Module
from noughts.plugins._loading._importing import import_alone, import_apart, shared_name
from noughts.plugins._loading._options import Options, with_options
from noughts.plugins._programs import Program
from noughts.rules import Engine, Variant


class Source(NamedTuple):
    module: str
    """A module's name, or the absolute path of a file. Empty for a program."""
    attribute: str
    """Empty until it is known which function or class a file means."""
    options: Options = ()
    code: Code | None = None
    """What the file held when it was read."""
    program: Program | None = None

    @classmethod
    def from_json(cls, items: list[Any]) -> Self:
        module, attribute, options, code, program = items
        if code:
            main, is_hidden, folders, modules = code
            code = Code(main, is_hidden, tuple(folders), tuple(map(Module._make, modules)))
        if program:
            program = Program._make(tuple(i) if type(i) is list else i for i in program)
        return cls(module, attribute, tuple(map(tuple, options)), code, program)

    @property
    def built_in(self) -> bool:
        return self.module in ("noughts.ai", "noughts.variants")

    def imported(self) -> ModuleType:
        """Its module, in a process that serves no other engine."""
        return import_alone(self.code) if self.code else import_module(self.module)

    def find_in(self, module: ModuleType) -> object:
        found: object = module
        for name in filter(None, self.attribute.split(".")):
            if not hasattr(found, name):
                close = get_close_matches(name, dir(found), n=1)
                cure = (
                    f"; did you mean {close[0]!r}?" if close else "; check the name after the colon"
                )
                raise PluginError(f"{Path(self.module).name} has nothing called {name!r}{cure}")
            found = getattr(found, name)
        return found


def load_engine(source: Source, variant_name: str) -> Engine:
    """The function, with its options bound. A process may load only one that is in a file."""
    if source.program:
        return _programs.engine(source.program, variant_name)
    return with_options(cast(Engine, source.find_in(source.imported())), source.options)


def load_variant(source: Source, engine: Source | None = None) -> Variant:
    """If `engine` is in the same file, or imports it, both see the same class."""
    if source.code is None:
        module = import_module(source.module)
    else:
        name = engine and engine.code and shared_name(engine.code, source.code)
        module = import_module(name) if name else import_apart(source.code)
    return cast(type[Variant], source.find_in(module))()
