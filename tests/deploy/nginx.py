"""The real nginx, with the shipped configuration."""

import os
import subprocess
from pathlib import Path

from loadtest.rig import free_port
from loadtest.rig.process import Process

DEPLOY = Path(__file__).parents[2] / "deploy"


async def nginx_before(world, folder, servers, changes=(), port=None):
    """The shipped configuration, with other addresses, another temporary folder and `changes`."""
    nginx = Process(folder)
    nginx.port = port or free_port()
    text = (DEPLOY / "nginx.conf").read_text().replace("/tmp/", f"{folder}/")
    text = text.replace("listen 8080", f"listen 127.0.0.1:{nginx.port}")
    for number, server in enumerate(servers, 1):
        text = text.replace(f"noughts-{number}:8000", f"127.0.0.1:{server.port}")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    (folder / "nginx.conf").write_text(text)
    user = "user root;" if os.geteuid() == 0 else ""
    command = [
        "nginx",
        "-e",
        "stderr",
        "-c",
        str(folder / "nginx.conf"),
        "-g",
        f"daemon off; {user}",
    ]
    subprocess.run([*command, "-t"], check=True)

    async def is_up():
        return (folder / "nginx.pid").exists() and (folder / "nginx.pid").read_text()

    (folder / "nginx.pid").unlink(missing_ok=True)
    await nginx.launch(command, is_up)
    world.stack.push_async_callback(nginx.stop)
    return nginx
