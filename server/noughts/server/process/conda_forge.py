"""A program that installs packages from conda-forge: `python -P conda_forge.py FOLDER SPEC...`.

If that fails, it prints the cause to standard output and exits with 1. It imports nothing of
Noughts, because the Makefile also runs it before Noughts is installed.

py-rattler's threads go on using the interpreter after a call has returned, and can crash a Python
that is shutting down. So only this program imports it, and it exits without shutting down.
"""

import asyncio
import os
import sys

from rattler import VirtualPackage, install, solve


async def _install(folder: str, *specs: str) -> None:
    records = await solve(["conda-forge"], specs, virtual_packages=VirtualPackage.detect())
    await install(records, target_prefix=folder, show_progress=sys.stderr.isatty())


if __name__ == "__main__":
    try:
        asyncio.run(_install(*sys.argv[1:]))
    except Exception as error:
        print(error, flush=True)
        os._exit(1)
    os._exit(0)
