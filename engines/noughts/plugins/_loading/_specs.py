"""The ways to write a plugin on a command line, or in a TOML file. docs/plugins.md lists them."""

import json
import re
import tomllib
from importlib.util import decode_source
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from noughts.plugins import _names, _programs
from noughts.plugins._errors import PluginError
from noughts.plugins._loading._code import read_code
from noughts.plugins._loading._facts import Facts
from noughts.plugins._loading._installed import installed
from noughts.plugins._loading._options import read_options, write_options
from noughts.plugins._loading._source import Source

_PROGRAM = re.compile(rf"({'|'.join(_programs.PROTOCOLS)}):(.*)", re.IGNORECASE | re.DOTALL)
_FILE = re.compile(r"(.*?)(\.py|\.toml)(?::(.*))?", re.IGNORECASE | re.DOTALL)
_LARGEST_TOML = 64 * 1024


class Toml(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What a TOML file says of an engine, apart from its options."""

    engine: str | None = None
    title: Annotated[str, msgspec.Meta(min_length=1, max_length=60)] | None = None
    description: Annotated[str, msgspec.Meta(max_length=200)] | None = None
    variants: tuple[str, ...] | None = None


class Spec(NamedTuple):
    source: Source
    text: str
    """Names it on a command line, from any folder."""
    origin: str
    parts: tuple[str, ...]
    """Its name is the last of these, with as many before it as set it apart."""
    options: str = ""
    """Those that are part of its name."""
    toml: Toml = Toml()


class NoSuchFile(PluginError):
    def __init__(self, file: str) -> None:
        super().__init__(f"there is no file {file!r}; check the path")
        self.file = file


def is_spec(text: str) -> bool:
    """Whether a command-line argument is more than a name. No registered name looks like this."""
    text = text.strip()
    if _PROGRAM.match(text) or _FILE.fullmatch(text) or "/" in text:
        return True
    return bool(re.match(r"[^:=]+:.*=", text) or re.fullmatch(r"[^:\s]+\.[a-zA-Z]+", text))


def read_spec(text: str, folder: Path | None = None) -> Spec:
    """Raises `PluginError` with a clause that says what is wrong. Paths start from `folder`."""
    text, folder = text.strip(), folder or Path.cwd()
    try:
        if found := _PROGRAM.fullmatch(text):
            program = _programs.parse(found[1].lower(), found[2].strip(), str(folder))
            home = next((file.parent for file in _programs.files(program)), folder)
            parts = (*home.parts, _programs.describe(program).name)
            return Spec(Source("", "", program=program), _programs.spec(program), text, parts)
        if (found := _FILE.fullmatch(text)) and not re.match(r"[\w -]+:\s*[\w-]+\s*=", text):
            return _in_file(found[1] + found[2], found[3] or "", folder)
        return _by_name(text, folder)
    except OSError as error:
        raise PluginError(f"{error.filename} cannot be read: {error.strerror}") from None
    except (RuntimeError, ValueError) as error:  # Such as a loop of links, or a null byte.
        raise PluginError(f"it cannot be read: {error}") from None


def described(spec: Spec, facts: Facts) -> Facts:
    """The facts, with what the TOML file says and the options that are part of the name."""
    toml, title = spec.toml, spec.toml.title or facts.title
    if facts.kind != "engine":
        return facts
    if toml.engine and not toml.title:
        title = None  # Two sets of options must not look alike in a menu.
    return facts._replace(
        title=f"{title} ({spec.options})" if title and spec.options else title,
        doc=facts.doc if toml.description is None else toml.description,
        variants=facts.variants if toml.variants is None else list(toml.variants),
    )


def _in_file(file: str, rest: str, folder: Path) -> Spec:
    named = folder / Path(file).expanduser()
    if not named.is_file():
        raise NoSuchFile(file)
    attribute, _, written = rest.partition(":")
    if "=" in attribute:
        attribute, written = "", rest
    attribute = attribute.strip().removesuffix("()")
    options, path = read_options(written) if written.strip() else (), named.resolve()
    # A link is called by its own name, unless a function is named.
    parts = (*path.with_suffix("").parts, attribute) if attribute else named.with_suffix("").parts
    written = write_options(options)
    text = ":".join(filter(None, (str(path), attribute, written)))
    if named.suffix.lower() == ".py":
        try:
            decode_source(path.read_bytes())
        except (SyntaxError, UnicodeDecodeError):
            raise PluginError("Python cannot read its encoding; save it as UTF-8") from None
        return Spec(
            Source(str(path), attribute, options, read_code(path)), text, file, parts, written
        )
    if attribute:
        raise PluginError(f"a TOML file names one engine; leave out :{attribute}")
    toml, source = _read_toml(path)
    source = source._replace(options=tuple((dict(source.options) | dict(options)).items()))
    if source.program and source.options:
        raise PluginError("a program takes no options; put its arguments in its command")
    return Spec(source, text, file, parts, written, toml)


def _by_name(text: str, folder: Path) -> Spec:
    name, _, written = text.partition(":")
    for candidate in installed():
        if candidate.kind == "engine" and _names.loose(candidate.name) == _names.loose(name):
            options = read_options(written) if written else ()
            written, source = write_options(options), candidate.source._replace(options=options)
            return Spec(
                source, f"{candidate.name}:{written}", candidate.origin, (candidate.name,), written
            )
    if "=" in written and "/" not in name:
        raise PluginError(f"no engine called {name!r} is installed; for a file, write {name}.py")
    path = folder / Path(text).expanduser()
    if path.is_dir():
        raise PluginError("it is a folder; name a file in it")
    if path.is_file():
        raise PluginError(f"it is not a Python file; for a program, write exec:{text}")
    prefixes = ", ".join(f"{protocol}:" for protocol in _programs.PROTOCOLS)
    raise PluginError(f"it names no file; write FILE.py, or begin a program with one of {prefixes}")


def _read_toml(path: Path) -> tuple[Toml, Source]:
    if path.stat().st_size > _LARGEST_TOML:
        raise PluginError(f"it is over {_LARGEST_TOML // 1024} KB, the limit for a TOML file")
    try:
        keys = {key.lower(): v for key, v in tomllib.loads(path.read_text("utf-8-sig")).items()}
        options = msgspec.convert(keys.pop("options", {}), dict[str, object])
        if isinstance(keys.get("variants"), str):
            keys["variants"] = [keys["variants"]]
        toml = msgspec.convert(keys, Toml)
    except UnicodeDecodeError:
        raise PluginError("it is not UTF-8; save it as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        raise PluginError(f'it is not TOML: {error}; write lines like engine = "bot.py"') from None
    except msgspec.ValidationError as error:
        known = ", ".join(Toml.__struct_fields__)
        raise PluginError(f"{error}; its keys are {known} and the table [options]") from None
    beside = path.with_suffix(".py")
    if toml.engine is None and not beside.is_file():
        raise PluginError('it names no engine; add a line such as engine = "exec:node bot.js"')
    engine = toml.engine or beside.name
    if not _PROGRAM.match(engine.strip()) and ".toml" in engine.lower():
        raise PluginError("its engine cannot be a TOML file; name a Python file or a program")
    source = read_spec(engine, path.parent).source
    texts = {k: v if isinstance(v, str) else json.dumps(v, default=str) for k, v in options.items()}
    return toml, source._replace(options=tuple((dict(source.options) | texts).items()))
