"""The command line uses only what other packages export, and loads it only when it is needed."""

import ast
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from noughts import cli


def names_used(source):
    """The full name of each thing that the source imports, or reads from an imported name."""
    nodes, bound = list(ast.walk(ast.parse(source))), {}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                bound[alias.asname or alias.name] = prefix + alias.name
                yield prefix + alias.name
    for node in nodes:
        if isinstance(node, ast.Attribute) and (owner := bound.get(ast.unparse(node.value))):
            yield f"{owner}.{node.attr}"


def is_exported(name):
    """Whether a package's `__all__` has it, or that of the package's `_for_cli` or `admin`."""
    _, package, *rest = name.split(".")
    module = f"noughts.{package}"
    if rest[:1] in (["_for_cli"], ["admin"]):
        module, rest = f"{module}.{rest[0]}", rest[1:]
    if not rest:
        return True
    return rest[0] in import_module(module).__all__ and not any(n.startswith("_") for n in rest)


def not_exported(source):
    others = (
        n for n in names_used(source) if n.startswith("noughts.") and n.split(".")[1] != "cli"
    )
    return [name for name in others if not is_exported(name)]


def test_the_command_line_uses_only_what_other_packages_export():
    files = list(Path(cli.__file__).parent.rglob("*.py"))
    assert files
    assert [(file.name, name) for file in files for name in not_exported(file.read_text())] == []


@pytest.mark.parametrize(
    "source",
    [
        "from noughts.ai._solver import BUDGET",
        "from noughts.ai import _MENU",
        "from noughts.ai._for_cli import annotations",
        "from noughts.server import metrics",
        "import noughts.server.settings",
        "def late():\n    from noughts.server.settings import Settings",
        "from noughts import ai\nai._MENU",
        "from noughts.sdk import Client\nClient._run",
    ],
)
def test_the_check_notices_a_name_that_is_not_exported(source):
    assert not_exported(source)


@pytest.mark.parametrize(
    ("statement", "unwanted"),
    [
        ("import noughts.cli", {"asyncio", "pydantic", "noughts.plugins", "noughts.server"}),
        ("import noughts.cli._bot_run", {"textual", "redis", "prometheus_client"}),
        ("import noughts.cli._terminal", {"redis", "prometheus_client"}),
        ("import noughts.plugins._running._worker", {"asyncio", "pydantic"}),
    ],
)
def test_slow_imports_are_left_until_they_are_needed(statement, unwanted):
    program = f"{statement}; import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert statement.split()[1] in loaded
    assert unwanted.isdisjoint(loaded)
