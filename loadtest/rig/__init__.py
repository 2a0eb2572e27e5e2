"""Real processes on loopback, for the tests, the chaos run and the benchmarks."""

from loadtest.rig.process import free_port
from loadtest.rig.proxy import Proxy
from loadtest.rig.redis import Redis, redis_program
from loadtest.rig.release import MissingCommitError, Release
from loadtest.rig.server import Server

__all__ = [
    "MissingCommitError",
    "Proxy",
    "Redis",
    "Release",
    "Server",
    "free_port",
    "redis_program",
]
