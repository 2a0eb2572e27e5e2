"""The load test, briefly: for errors only, with no threshold on time."""

import asyncio
import csv
import json
import signal
import urllib.request

import pytest

from loadtest.rig import free_port
from loadtest.swarm import ROOT, locust
from noughts.protocol import commands
from tests.support.waiting import eventually

NAMES = {"move", "move to opponent", "move to watcher", "time to match", "watch"}


async def start(world, url, *flags):
    command = locust(
        url, "--users", "13", "--spawn-rate", "13", "--think", "0.02", *map(str, flags)
    )
    process = await asyncio.create_subprocess_exec(
        *command, cwd=ROOT, stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.STDOUT
    )
    world.stack.callback(lambda: process.returncode is None and process.kill())
    return process


async def finish(process):
    output, _ = await process.communicate()
    return process.returncode, output.decode()


def names_in(table):
    rows = csv.DictReader(table.read_text().splitlines() if table.exists() else [])
    return {row["Name"] for row in rows}


async def test_it_measures_every_leg_in_several_processes(world, server, tmp_path):
    port = free_port()
    cluster = "--processes", 2, "--master-bind-port", port, "--master-port", port
    process = await start(world, server.ws, "--headless", "--csv", tmp_path / "run", *cluster)
    await eventually(lambda: names_in(tmp_path / "run_stats.csv") >= NAMES, every=0.2)
    process.send_signal(signal.SIGTERM)
    status, output = await finish(process)
    assert status == 0, output


async def test_it_runs_with_the_web_ui_and_fails_past_a_p99(world, server):
    port = free_port()
    process = await start(world, server.url, "--autostart", "--web-port", port, "--max-p99", 0.001)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def moves_on_the_page():
        try:
            with direct.open(f"http://127.0.0.1:{port}/stats/requests") as page:
                return any(
                    row["name"] == "move" and row["num_requests"] > 50
                    for row in json.load(page)["stats"]
                )
        except OSError:
            return False

    await eventually(lambda: asyncio.to_thread(moves_on_the_page), every=0.2)
    process.send_signal(signal.SIGTERM)
    status, output = await finish(process)
    assert (status, "over 0.001" in output) == (1, True), output


async def test_the_classroom_times_the_computers_replies_and_fails_past_a_p95(world, tmp_path):
    server = await world.server(engine_time=0.02)
    scenario = "-f", ROOT / "loadtest" / "classroom.py", "--users", 4, "--max-reply", 0.001
    process = await start(world, server.ws, "--headless", "--csv", tmp_path / "run", *scenario)
    replies = {"reply on a large board", "reply in classic"}
    await eventually(lambda: names_in(tmp_path / "run_stats.csv") >= replies, every=0.2)
    process.send_signal(signal.SIGTERM)
    status, output = await finish(process)
    assert status == 1 and "failed: p95 of reply" in output, output


async def test_the_tournament_is_joined_played_watched_and_ended(world, server, tmp_path):
    scenario = "-f", ROOT / "loadtest" / "tournament.py"
    process = await start(world, server.ws, "--headless", "--csv", tmp_path / "run", *scenario)
    legs = {"join tournament", "time to pair", "move", "watch standings"}
    await eventually(lambda: names_in(tmp_path / "run_stats.csv") >= legs, every=0.2)
    process.send_signal(signal.SIGTERM)
    status, output = await finish(process)
    assert status == 0, output
    listed = await (await world.client(server)).request(commands.Tournaments())
    assert (listed["open"], len(listed["finished"])) == ([], 1)


@pytest.mark.parametrize("how", ["freeze", "kill"])
async def test_it_fails_against_a_stopped_server(world, server, how):
    getattr(server, how)()
    status, output = await finish(await start(world, server.ws, "--headless", "--run-time", "1s"))
    assert (status, "no move was made" in output) == (1, True), output
