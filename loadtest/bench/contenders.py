"""The servers that are measured, and setting up the builds of Noughts among them."""

import hashlib
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from loadtest.rig import Release
from loadtest.rig.release import CHECKOUT

BUILD = CHECKOUT / "build"


class BenchError(Exception):
    """The benchmark cannot go on. The message says why."""


@dataclass(frozen=True)
class Contender:
    title: str
    name: str
    """Its folder in the driver."""
    command: tuple[str, ...] = ()
    """For a build of Noughts, its `noughts` command."""


PEERS = (
    Contender("Colyseus", "colyseus"),
    Contender("Storing Colyseus", "colyseus-storing"),
    Contender("boardgame.io", "boardgameio"),
)


def this_checkout(python: Path, title: str = "Noughts") -> Contender:
    """Noughts as it is in this checkout, uncommitted changes included."""
    program = "import noughts; print(*noughts.__path__, sep='\\n')"
    packages = output_of(python, "-P", "-c", program).splitlines()
    if foreign := [path for path in packages if Path(path).resolve().parents[1] != CHECKOUT]:
        raise BenchError(f"{python} imports noughts from {foreign[0]}, and not from {CHECKOUT}.")
    _compile(python, *packages)
    return Contender(title, "noughts", (str(python.with_name("noughts")),))


def earlier_commit(revision: str, python: Path, folder: Path) -> Contender:
    """Noughts as it was at a commit, extracted into `folder`."""
    release = Release.extract(revision, folder)
    _compile(python, *release.roots)
    return Contender(release.commit, "noughts", release.command(python))


def environment_for(python: str) -> Path:
    """Install this checkout for another Python, under build/. Returns the Python to run."""
    found = shutil.which(python)
    if found is None:
        raise BenchError(f"There is no Python at {python}.")
    base = Path(found).resolve()
    key = hashlib.sha256(f"{base} {version(base)}".encode()).hexdigest()[:8]
    home = BUILD / f"python-{key}"
    uv, installed = Path(sys.executable).with_name("uv"), home / "bin" / "python"
    if not installed.exists():
        output_of(uv, "venv", "--quiet", "--python", base, home)
    wanted = ("-c", CHECKOUT / "constraints.txt", "-e", CHECKOUT)
    output_of(uv, "pip", "install", "--quiet", "--compile-bytecode", "--python", installed, *wanted)
    return installed


def version(python: Path) -> str:
    """Such as "Python 3.11.7"."""
    return output_of(python, "--version")


def _compile(python: Path, *folders: str | Path) -> None:
    """Compile beforehand, since compiling at the start leaves a server with more memory."""
    output_of(python, "-m", "compileall", "-q", *folders)


def output_of(*command: str | Path) -> str:
    """What a command prints. Raises `BenchError` if it fails."""
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        raise BenchError(f"This failed: {' '.join(map(str, command))}\n{done.stdout}".strip())
    return done.stdout.strip()
