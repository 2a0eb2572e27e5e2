"""A new plugin's package, ready to install."""

from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Literal, NamedTuple

from noughts.plugins import _names
from noughts.plugins._errors import PluginError
from noughts.plugins._loading._registry import Registry


class Scaffold(NamedTuple):
    name: str
    folder: Path
    code: Path


def scaffold(text: str, kind: Literal["engine", "variant"], parent: Path) -> Scaffold:
    """Write the package into a new folder in `parent`. `My Bot` is named `my-bot`."""
    name = _names.slug(text)
    if not _names.is_valid(name) or _names.loose(name) != _names.loose(text):
        raise PluginError(f"{text!r} will not do: {_names.RULE}.")
    registry = Registry.load()
    if rival := registry.engines.get(name) or registry.variants.get(name):
        raise PluginError(f"The name {name!r} is already used by {rival.origin}. Choose another.")
    folder, module = parent / name, "noughts_" + name.replace("-", "_")
    attribute = "play" if kind == "engine" else "Rules"
    templates = {
        "pyproject.toml": "pyproject.toml.in",
        f"{module}.py": f"{kind}.py.in",
        f"test_{module}.py": f"{kind}_test.py.in",
    }
    try:
        if folder.is_dir() and any(folder.iterdir()):
            raise PluginError(f"The folder {folder} is not empty. Choose another name.")
        folder.mkdir(exist_ok=True)
        for file, template in templates.items():
            blank = Template((files(__package__) / "_templates" / template).read_text("utf-8"))
            filled = blank.substitute(name=name, kind=kind, module=module, attribute=attribute)
            (folder / file).write_text(filled, "utf-8")
    except OSError as error:
        raise PluginError(f"Cannot write {folder}: {error.strerror}.") from None
    return Scaffold(name, folder, folder / f"{module}.py")
