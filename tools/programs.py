"""Make sure that the programs which the checks and tests run are on PATH.

Usage: programs.py NAME... A missing one is fetched from conda-forge into `.venv/programs`, whose
`bin` the Makefile puts on PATH.
"""

import asyncio
import os
import shutil
import subprocess
import sys
from pathlib import Path

from rattler import VirtualPackage, install, solve

HOME = Path(sys.prefix) / "programs"
PACKAGES = {"npm": ("nodejs", ["npm", "node"])}


def fetch(name: str) -> None:
    package, programs = PACKAGES.get(name, (name, [name]))
    print(f"Fetching {package} from conda-forge", flush=True)

    async def download() -> None:
        records = await solve(["conda-forge"], [package], virtual_packages=VirtualPackage.detect())
        await install(records, target_prefix=HOME / package, show_progress=False)

    asyncio.run(download())
    (HOME / "bin").mkdir(exist_ok=True)
    for program in programs:
        link = HOME / "bin" / program
        link.unlink(missing_ok=True)
        link.symlink_to(next((HOME / package).glob(f"*bin/{program}")))


def install_chromium() -> None:
    """conda-forge has no Chromium: use Debian's where we may, and Playwright's otherwise."""
    if any(map(shutil.which, ["chromium-browser", "google-chrome"])):
        return
    if os.geteuid() == 0 and shutil.which("apt-get"):
        command = "apt-get update -qq && apt-get install -y -qq chromium"
        if subprocess.run(command, shell=True, stdout=subprocess.DEVNULL).returncode == 0:
            return
    if subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"]).returncode:
        sys.exit("The tests need Chromium. Install it with your package manager and try again.")


if __name__ == "__main__":
    for wanted in sys.argv[1:]:
        if not shutil.which(wanted):
            install_chromium() if wanted == "chromium" else fetch(wanted)
