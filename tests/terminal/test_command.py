"""The real `noughts play` and `noughts watch`, each on a terminal of its own."""

import asyncio
import fcntl
import os
import pty
import re
import shutil
import signal
import subprocess
import termios
from contextlib import suppress

import psutil
import pytest

from loadtest.rig.server import NOUGHTS
from noughts.cli._server_state import read_state
from noughts.sdk import connect
from noughts.terminal._identity import Identity
from tests.support.playing import X_WINS, friends, play
from tests.support.waiting import eventually


class Command:
    def __init__(self, *arguments, **variables):
        self._tty, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        environment = os.environ | {"TERM": "xterm-256color", "NOUGHTS_ENGINE_PAUSE": "0"}
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        self.process = subprocess.Popen(
            [NOUGHTS, *arguments], env=environment | variables, start_new_session=True, **streams
        )
        os.close(theirs)
        os.set_blocking(self._tty, False)
        self._output = b""

    @property
    def output(self):
        with suppress(OSError):
            while data := os.read(self._tty, 1 << 16):
                self._output += data
        return re.sub(r"\x1b\[[0-9;?<>]*\$?[A-Za-z]", "", self._output.decode(errors="replace"))

    async def sees(self, pattern):
        return await eventually(lambda: re.search(pattern, self.output))

    def press(self, keys):
        self._output = b""
        os.write(self._tty, keys.encode())

    async def ended(self):
        # Reading keeps it from blocking on a full terminal.
        await eventually(lambda: (self.output, self.process.poll())[1] is not None)
        return self.process.returncode

    def kill(self):
        self.process.kill()
        self.process.wait()
        os.close(self._tty)


@pytest.fixture
def run():
    commands = []
    yield lambda *arguments, **more: commands.append(Command(*arguments, **more)) or commands[-1]
    for command in commands:
        command.kill()


def alive(processes):
    living = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                living.append(process)
    return living


def family(command):
    return psutil.Process(command.process.pid).children(recursive=True)


def private_url(home):
    return read_state(home / "data/noughts/play").url


async def test_a_private_server_is_shared_remembers_and_never_outlives_its_players(run, home):
    first = run("play", "--name", "Ada")
    await first.sees("Two players")
    [token] = Identity("private").tokens()
    async with connect(private_url(home), token=token) as client:
        await play([await client.create(opponent="self")], X_WINS)
        await (await client.create(opponent="self")).move(1, 1)
    started = family(first)
    assert any("redis" in p.name() or "valkey" in p.name() for p in alive(started))

    second = run("play")
    await second.sees("Ada")
    assert family(second) == []
    first.press("\x03")
    assert await first.ended() == 0
    await second.sees("Resume Classic")
    second.press("r")
    await second.sees(r"Games played +1")
    second.process.kill()
    await eventually(lambda: not alive(started))

    third = run("play")
    for pattern in ("Ada", "O's turn", r"X wins +1"):
        await third.sees(pattern)
    started = family(third)
    third.process.send_signal(signal.SIGTERM)
    assert await third.ended() == 0
    await eventually(lambda: not alive(started))


async def test_a_private_server_comes_back_if_killed_and_leaves_room_for_serve(run):
    async def hang_up(reader, writer):
        writer.write(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(hang_up, "127.0.0.1", os.environ["NOUGHTS_PORT"]):
        player = run("play")
        await player.sees("On this computer")
    player.press("t")
    await player.sees("Gomoku")
    psutil.Process(player.process.pid).children()[0].kill()
    await player.sees("Reconnecting")
    player.press("\r")
    await player.sees("X's turn")

    await run("serve").sees("is ready at")
    later = run("play")
    await later.sees(f"http://127.0.0.1:{os.environ['NOUGHTS_PORT']}")
    assert family(later) == []


async def test_a_server_that_cannot_start_says_why(run, home):
    hidden = {"PATH": str(home), "XDG_CACHE_HOME": str(home), "NOUGHTS_FETCH_REDIS": "0"}
    command = run("play", **hidden)
    assert await command.ended() == 1
    assert "noughts: The private server did not start. No Redis is installed" in command.output
    assert "Traceback" not in command.output


@pytest.fixture
def download(home):
    """The lock of another process's download of Redis. A server waits for it, and fetches none."""
    (home / "noughts").mkdir()
    with (home / "noughts/redis.lock").open("ab") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield lock


async def test_the_download_of_redis_is_shown_whatever_the_server_logs(download, run, home):
    hidden = {"PATH": str(home), "XDG_CACHE_HOME": str(home)}
    command = run("play", NOUGHTS_LOG_FORMAT="json", NOUGHTS_LOG_LEVEL="error", **hidden)
    await command.sees("No Redis is installed. Fetching it from conda-forge")
    (home / "noughts/redis/bin").mkdir(parents=True)
    (home / "noughts/redis/bin/redis-server").symlink_to(shutil.which("redis-server"))
    (home / "noughts/redis/complete").touch()
    download.close()
    await command.sees("Two players")
    assert "Noughts is ready" not in (home / "data/noughts/play/server.log").read_text()
    started = family(command)
    command.press("\x03")
    assert await command.ended() == 0
    await eventually(lambda: not alive(started))


async def test_a_server_that_is_killed_while_starting_is_reported(download, run, home):
    command = run("play", PATH=str(home), XDG_CACHE_HOME=str(home))
    await command.sees("Fetching it from conda-forge")
    psutil.Process(command.process.pid).children()[0].kill()
    assert await command.ended() == 1
    assert "did not start. It ended without saying why. Its log is" in command.output


async def test_a_private_server_that_reports_no_state_is_not_waited_for(run, home):
    folder = home / "data/noughts/play"
    folder.mkdir(parents=True)
    with (folder / "running.lock").open("ab") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        command = run("play")
        assert await command.ended() == 1
    assert "Another version of Noughts is running the private server" in command.output


async def test_links_name_their_server_and_a_guest_saves_nothing(world, shared, run, home):
    ada = await world.client(shared, name="Ada")
    game = await ada.create(seat=1)
    player = run("play", "--guest", f"{shared.url}/join/{game.invite}")
    await player.sees("Your turn")
    player.press("5")
    await game.until(lambda state: state.rows == ("...", ".X.", "..."))
    assert not (home / "config").exists()
    await run("watch", game.id, NOUGHTS_SERVER=shared.url).sees(f"#{ada.player.tag}'s turn")
    assert not list(home.rglob("*.json")), "watching made a guest"
    await game.resign()


async def test_mistakes_get_one_line(world, shared, run):
    secret, _ = await friends(await world.client(shared), await world.client(shared), private=True)
    nobody = f"127.0.0.1:{os.environ['NOUGHTS_PORT']}"
    cases = {
        "nothing is listening there": run("play", "--server", nobody),
        "That invite is unknown": run("play", f"{shared.url}/join/nope"),
        "This game is private": run("watch", f"{shared.url}/game/{secret.id}"),
        "Accept it with `noughts play`": run("watch", f"{shared.url}/join/x"),
    }
    for words, command in cases.items():
        assert await command.ended() == 1
        [line] = command.output.splitlines()
        assert line.startswith("noughts: ") and words in line
    piped = subprocess.run([NOUGHTS, "play"], capture_output=True, text=True)
    assert (piped.returncode, "needs a terminal" in piped.stderr) == (1, True)
