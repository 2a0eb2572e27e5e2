"""The sentence that says what a run's figures were measured on."""

import asyncio
import os
import platform
import re
from pathlib import Path

from loadtest.bench.contenders import output_of, version
from loadtest.bench.plan import Plan
from loadtest.rig import redis_program
from loadtest.rig.release import CHECKOUT


def describe(plan: Plan, python: Path) -> str:
    commit = output_of("git", "-C", CHECKOUT, "describe", "--always", "--dirty", "--exclude=*")
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    cores = f"{os.cpu_count()} cores ({model[1] if model else platform.machine()})"
    node = output_of("node", "--version").removeprefix("v")
    redis = output_of(asyncio.run(redis_program()), "--version")
    store = re.sub(r" server v=(\S+).*", r" \1", redis)
    return (
        f"Measured at commit `{commit}` on {cores}, with {version(python)}, Node {node} and"
        f" {store}. Rounds: {plan.rounds}, of {plan.seconds} s each."
    )
