import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lay out a package as an installer does, where this process and its children will find it."""
    site = tmp_path / "site"
    site.mkdir()
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", str(site))
    modules = []

    def install(package, code, *, engines=(), variants=()):
        """Each entry is an attribute of the module, or `name=attribute`."""
        modules.append(package)
        (site / f"{package}.py").write_text("from noughts.rules import *\n" + dedent(code))
        info = site / f"{package}-1.2.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.2\n")
        lines = []
        for group, entries in (("engines", engines), ("variants", variants)):
            lines.append(f"[noughts.{group}]")
            for entry in entries:
                name, _, attribute = entry.partition("=")
                lines.append(f"{name} = {package}:{attribute or name}")
        (info / "entry_points.txt").write_text("\n".join(lines))
        monkeypatch.syspath_prepend(site)  # clears the import system's caches

    yield install
    for module in modules:
        sys.modules.pop(module, None)


@pytest.fixture
def write(tmp_path):
    """Write a plugin's file, and return its path as text."""

    def write(code, name="plugin.py"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("from noughts.rules import *\n" + dedent(code))
        return str(path)

    return write


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Run the real `noughts` command in an empty folder."""
    monkeypatch.setenv("COLUMNS", "120")

    def command(*arguments):
        program = Path(sys.executable).with_name("noughts")
        done = subprocess.run([program, *arguments], capture_output=True, text=True, cwd=tmp_path)
        done.words = " ".join(done.stdout.split())
        return done

    return command
