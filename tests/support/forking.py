"""Starts `noughts serve` by forking a process that has done the imports, most of a start's work.

The server is a process of its own, and runs the real script with its own arguments, environment
and folder. This file is also the program of the process that is forked, the template.
"""

import atexit
import gc
import importlib
import json
import os
import runpy
import select
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

# Only what every server imports before it is ready, so that a late import stays late.
IMPORTS = ("noughts.cli", "noughts.web", "noughts.server.process.serve", "noughts.variants")


class Forked:
    """As much of `subprocess.Popen` as the rig uses.

    Servers with different values of `template` share no hash seed and no state made on import.
    """

    def __init__(self, template, command, *, cwd, env, stdin, stdout, stderr):
        assert (stdin, stderr) == (subprocess.DEVNULL, stdout)
        for_python = frozenset(item for item in env.items() if item[0].startswith("PYTHON"))
        request = json.dumps([command, str(cwd), env]).encode()
        self._reports, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            files = [theirs.fileno(), stdout.fileno()]
            socket.send_fds(_template(template, for_python), [request], files)
        self.returncode = None
        self.pid = self._read()

    def poll(self):
        if self.returncode is None and select.select([self._reports], [], [], 0)[0]:
            self.wait()
        return self.returncode

    def wait(self):
        if self.returncode is None:
            with self._reports:
                self.returncode = self._read()
        return self.returncode

    def kill(self):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)

    def _read(self):
        report = self._reports.recv(32)
        assert report, "The template process failed. Its traceback is in the captured stderr."
        return int(report)


@cache
def _template(number, for_python):
    """Starts a template, which ends when the socket that this returns is closed."""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    others = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-P", __file__, str(theirs.fileno())],
            env=others | dict(for_python),
            stdin=subprocess.DEVNULL,
            pass_fds=[theirs.fileno()],
        )
    atexit.register(process.wait)
    atexit.register(ours.close)
    return ours


def _fork_on_request(requests):
    """Returns only in a new server, with its request and the file for its output."""
    with requests:
        while True:
            request, files, *_ = socket.recv_fds(requests, 2**20, 2)
            if not request:
                sys.exit()
            if os.fork() == 0:
                break
            for file in files:
                os.close(file)
            with suppress(ChildProcessError):
                while os.waitpid(-1, os.WNOHANG)[0]:
                    pass
    # Only a parent learns an exit status, so each server has one that waits and reports it.
    reports, output = files
    if pid := os.fork():
        try:
            os.write(reports, b"%d" % pid)
            os.write(reports, b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        finally:
            os._exit(0)
    os.close(reports)
    return json.loads(request), output


def _main():
    for name in IMPORTS:
        importlib.import_module(name)
    gc.freeze()  # A collection in a server would copy every page that it shares.
    (command, folder, environment), output = _fork_on_request(
        socket.socket(fileno=int(sys.argv[1]))
    )
    os.dup2(output, 1)
    os.dup2(output, 2)
    os.close(output)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = command
    sys.path.insert(0, str(Path(command[0]).parent))
    importlib.invalidate_caches()
    runpy.run_path(command[0], run_name="__main__")


if __name__ == "__main__":
    _main()
