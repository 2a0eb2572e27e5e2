"""A folder of plugins: each `NAME.py` or `NAME.toml` in it is one entry."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from noughts.plugins import _names, _programs
from noughts.plugins._errors import PluginError
from noughts.plugins._loading._facts import Facts
from noughts.plugins._loading._inspection import inspect_all
from noughts.plugins._loading._installed import installed
from noughts.plugins._loading._plugin import BrokenPlugin
from noughts.plugins._loading._registry import Registry
from noughts.plugins._loading._specs import Spec, read_spec

MOST_ENTRIES = 500
_OTHER_CODE = (".c", ".cpp", ".go", ".ipynb", ".java", ".js", ".mjs", ".rs", ".zip")
_NOT_ENTRIES = ("conftest.py", "setup.py", "pyproject.toml", "ruff.toml", "cargo.toml")


class Entries(NamedTuple):
    registry: Registry
    variant: str
    groups: list[list[str]]
    """For each argument, the registered names that it stands for."""
    left_out: list[BrokenPlugin]


def entry_files(folder: Path) -> list[Path]:
    """`NAME.toml` stands for a `NAME.py` beside it. Raises `PluginError` on trouble."""
    try:
        files = {
            file.stem: file
            for file in sorted(folder.iterdir(), key=lambda file: file.name.lower())
            if file.suffix.lower() in (".py", ".toml")
            and not file.name.startswith(("_", ".", "test_"))
            and file.name.lower() not in _NOT_ENTRIES
            and file.is_file()
        }
    except OSError as error:
        raise PluginError(f"Cannot read the folder {folder}: {error.strerror}.") from None
    if len(files) > MOST_ENTRIES:
        raise PluginError(f"{folder} has {len(files):,} entries, and the limit is {MOST_ENTRIES}.")
    return list(files.values())


def read_entries(files: Iterable[Path]) -> dict[Path, Spec | PluginError]:
    """What each file says. A Python file that a TOML file runs as a program is left out."""
    read: dict[Path, Spec | PluginError] = {}
    for file in files:
        try:
            read[file] = read_spec(str(file.absolute()))._replace(
                origin=_names.printable(str(file))
            )
        except PluginError as error:
            read[file] = error
    programs = [s.source.program for s in read.values() if isinstance(s, Spec) and s.source.program]
    run = {file.resolve() for program in programs for file in _programs.files(program)}
    return {file: spec for file, spec in read.items() if file.resolve() not in run}


def is_helper(spec: Spec, found: Sequence[Facts], others: Collection[Spec]) -> bool:
    """Whether the file is there only for another entry to import, or for a TOML file to name."""
    if spec.text != spec.source.module:
        return False
    users = [o.source for o in others if o.text != spec.text and o.source.code]
    if found[0].error and any(user.module == spec.source.module for user in users):
        return True
    used = {module.path for user in users if user.code for module in user.code.modules}
    return found[0].may_be_helper and spec.source.module in used


def load_entries(variant: str, arguments: Sequence[str]) -> Entries:
    """`Registry.for_command`, where an argument may also be a folder of engines."""
    folders = {text: folder for text in arguments if (folder := _folder(text))}
    single = [text for text in arguments if text not in folders]
    registry, (variant, *names) = Registry.for_command([variant, *single])
    groups = {text: [name] for text, name in zip(single, names, strict=True)}
    read = {text: read_entries(entry_files(folder)) for text, folder in folders.items()}
    specs = [spec for each in read.values() for spec in each.values() if isinstance(spec, Spec)]
    found = inspect_all(spec.source for spec in specs)
    left_out = []
    for text, entries in read.items():
        groups[text] = []
        for file, spec in entries.items():
            try:
                if isinstance(spec, PluginError):
                    raise spec
                facts = found[spec.source][0]
                if facts.kind != "variant" and not is_helper(spec, [facts], specs):
                    if facts.may_be_helper and facts.attribute not in ("", "play", file.stem):
                        cure = "if it is one, call it `play`"
                        raise PluginError(f"{facts.attribute} does not look like an engine; {cure}")
                    known = (p.name for p in registry.engines.values() if p._spec == spec.text)
                    name = next(known, None) or registry._add_spec(spec, [facts], specs)
                    groups[text].append(name)
            except PluginError as error:
                stem, origin = _names.printable(file.stem), _names.printable(str(file))
                left_out.append(BrokenPlugin(stem, "engine", origin, str(error)))
        if not entries:
            raise PluginError(
                f"The folder {text} has no .py or .toml file. Put the engines in it, or if each "
                f"has a folder of its own, write {text.rstrip('/')}/*"
            )
        left_out += _overlooked(folders[text], entries, specs)
    return Entries(registry, variant, [groups[text] for text in arguments], left_out)


def _overlooked(folder: Path, entries: Iterable[Path], specs: Sequence[Spec]) -> list[BrokenPlugin]:
    """What looks like somebody's work, but is no entry and is used by none."""
    used = [Path(m.path) for s in specs if s.source.code for m in s.source.code.modules]
    for program in filter(None, (spec.source.program for spec in specs)):
        used += [file.resolve() for file in _programs.files(program)]
    stems = {file.stem for file in (*entries, *used)}
    found = []
    for path in sorted(folder.iterdir()):
        is_used = path.stem in stems or any(file.is_relative_to(path.resolve()) for file in used)
        if is_used or path.name.startswith(("_", ".")):
            continue
        name, origin = _names.printable(path.name), _names.printable(str(path))
        if path.suffix.lower() in _OTHER_CODE:
            cure = "an entry is a .py file, or a .toml file that names a program"
            found.append(BrokenPlugin(name, "engine", origin, cure))
        elif any(path.glob("*.py")):
            cure = "it is a folder; name it too, or move its engine out of it"
            found.append(BrokenPlugin(name, "engine", origin, cure))
    return found


def _folder(text: str) -> Path | None:
    """An installed engine's name means the engine, even beside a folder of that name."""
    try:
        path = Path(text).expanduser()
        if not text.strip() or not path.is_dir():
            return None
    except (OSError, RuntimeError, ValueError):
        return None
    names = {_names.loose(point.name) for point in installed() if point.kind == "engine"}
    return path if "/" in text or _names.loose(text) not in names else None
