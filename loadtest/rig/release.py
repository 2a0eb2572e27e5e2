"""A commit from git history, set up to run on a Python that has the dependencies installed."""

import os
import subprocess
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Self

CHECKOUT = Path(__file__).resolve().parents[2]

_SCRIPT = """\
import sys
from {module} import {function}

if __name__ == "__main__":
    sys.exit({function}())
"""


class MissingCommitError(LookupError):
    """The checkout's history does not hold the commit."""


@dataclass(frozen=True)
class Release:
    """The files of one commit. Make one with `Release.extract`."""

    commit: str
    """The short hash."""
    folder: Path
    roots: tuple[Path, ...]
    """What belongs on PYTHONPATH, in order."""

    @classmethod
    def extract(cls, revision: str, folder: Path) -> Self:
        """Write the commit's files into `folder`, which must be new or empty."""
        commit = _resolve(revision)
        folder = folder.absolute()
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise FileExistsError(f"Cannot extract {revision} into {folder}: it is not empty.")
        archive = subprocess.check_output(["git", "archive", commit], cwd=CHECKOUT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        return cls(commit, folder, _install(folder))

    @property
    def pythonpath(self) -> str:
        """The PYTHONPATH under which a process and its children import this commit's `noughts`."""
        return os.pathsep.join(map(str, self.roots))

    def command(self, python: str | Path = sys.executable) -> tuple[str, ...]:
        """This commit's `noughts` command, as the rig's `Server` takes it."""
        script = self.roots[0] / "bin" / "noughts"
        return "env", f"PYTHONPATH={self.pythonpath}", str(python), "-P", str(script)


def _resolve(revision: str) -> str:
    """The short hash of a commit."""
    command = ["git", "rev-parse", "--verify", "--short", "--end-of-options"]
    found = subprocess.run(
        [*command, f"{revision}^{{commit}}"], cwd=CHECKOUT, capture_output=True, text=True
    )
    if found.returncode:
        raise MissingCommitError(
            f"There is no commit {revision} in the git history of {CHECKOUT} "
            f"({found.stderr.strip()}). In a shallow clone, run `git fetch --unshallow`."
        )
    return found.stdout.strip()


def _install(folder: Path) -> tuple[Path, ...]:
    """Write what an installer would: the metadata and the script. Returns the import roots."""
    settings = tomllib.loads((folder / "pyproject.toml").read_text())
    project, wheel = settings["project"], settings["tool"]["hatch"]["build"]["targets"]["wheel"]
    packages = [folder / package for package in wheel["packages"]]
    module, _, function = project["scripts"]["noughts"].partition(":")
    entry_points = "".join(
        f"[{group}]\n" + "".join(f"{name} = {target}\n" for name, target in points.items())
        for group, points in project["entry-points"].items()
    )
    metadata = f"noughts-{project['version']}.dist-info"
    files = {
        # A namespace package would also take in the checkout's own roots, which are installed,
        # and a module that the commit lacks would be found there.
        "noughts/__init__.py": f"__path__ = {[str(package) for package in packages]!r}\n",
        # The first metadata on the path wins, so the built-in plugins are the commit's own.
        f"{metadata}/METADATA": (
            f"Metadata-Version: 2.1\nName: noughts\nVersion: {project['version']}\n"
        ),
        f"{metadata}/entry_points.txt": entry_points,
        "bin/noughts": _SCRIPT.format(module=module, function=function),
    }
    site = folder / ".site"
    for name, text in files.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(text)
    return site, *(package.parent for package in packages)
