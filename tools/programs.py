"""Make sure that the programs which the checks and tests run are on PATH.

Usage: programs.py NAME... A missing one is fetched from conda-forge into `.venv/programs`, whose
`bin` the Makefile puts on PATH. `conda-python` (the newest) and `conda-python-3.11` are always
fetched, into folders there that are not on PATH.
"""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

INSTALLER = Path(__file__).parents[1] / "server/noughts/server/process/conda_forge.py"
HOME = Path(sys.prefix) / "programs"
PACKAGES = {
    "npm": ("nodejs", ["npm", "node"]),
    "node": ("nodejs", ["npm", "node"]),
    "cc": ("gcc", ["cc"]),
}

# conda-forge's Firefox expects these of the system, and a machine with no desktop lacks them.
FIREFOX_LIBRARIES = [
    "gtk3",
    "alsa-lib",
    "dbus",
    *(f"xorg-libx{name}" for name in ("composite", "cursor", "damage", "i", "randr")),
]


def download(packages: list[str], folder: Path) -> None:
    print(f"Fetching {', '.join(packages)} from conda-forge", flush=True)
    subprocess.run([sys.executable, "-P", INSTALLER, folder, *packages], check=True)


def fetch(name: str) -> None:
    package, programs = PACKAGES.get(name, (name, [name]))
    download([package], HOME / package)
    (HOME / "bin").mkdir(exist_ok=True)
    for program in programs:
        link = HOME / "bin" / program
        link.unlink(missing_ok=True)
        link.symlink_to(next((HOME / package).glob(f"*bin/{program}")))


def install_firefox() -> None:
    fetch("firefox")
    launcher = HOME / "bin/firefox"
    if subprocess.run([launcher, "--version"], capture_output=True).returncode:
        add_firefox_libraries(launcher)


def add_firefox_libraries(launcher: Path) -> None:
    """Replace `launcher` with a script that starts Firefox on libraries of its own."""
    program, folder = launcher.resolve(), HOME / "firefox-libraries"
    launcher.unlink()
    download(FIREFOX_LIBRARIES, folder)
    libraries = shlex.quote(str(folder / "lib"))
    command = f'LD_LIBRARY_PATH={libraries} exec {shlex.quote(str(program))} "$@"'
    launcher.write_text(f"#!/bin/sh\n{command}\n")
    launcher.chmod(0o755)


def install_from_debian(package: str) -> bool:
    """Install it if this user may, and say whether that worked."""
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        return False
    command = f"apt-get update -qq && apt-get install -y -qq {package}"
    return subprocess.run(command, shell=True, stdout=subprocess.DEVNULL).returncode == 0


def install_headless_shell() -> None:
    """It only saves time: without it the tests use Chromium itself."""
    install_from_debian("chromium-headless-shell")


def install_chromium() -> None:
    """conda-forge has no Chromium: use Debian's where we may, and Playwright's otherwise."""
    if any(map(shutil.which, ["chromium-browser", "google-chrome"])):
        return
    if install_from_debian("chromium"):
        return
    if subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"]).returncode:
        sys.exit("The tests need Chromium. Install it with your package manager and try again.")


if __name__ == "__main__":
    installers: dict[str, Callable[[], None]] = {
        "chromium": install_chromium,
        "chromium-headless-shell": install_headless_shell,
        "firefox": install_firefox,
        "conda-python": lambda: download(["python"], HOME / "python"),
        "conda-python-3.11": lambda: download(["python 3.11.*"], HOME / "python-3.11"),
    }
    for wanted in sys.argv[1:]:
        if not shutil.which(wanted):
            installers[wanted]() if wanted in installers else fetch(wanted)
