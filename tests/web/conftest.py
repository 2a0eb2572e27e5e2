"""The browser tests share Chromium and one server, and therefore an event loop."""

import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.support.raw import Raw
from tests.support.waiting import PATIENCE
from tests.support.world import World
from tests.web.visitor import Visitor
from tools.screenshot import launch_chromium

TIMEOUT_MS = PATIENCE * 1000
expect.set_options(timeout=TIMEOUT_MS)

# The headless shell says "denied", and pages would lack the offer that a new visitor sees.
UNASKED = "Object.defineProperty(Notification, 'permission', {get: () => 'default'})"

ENTRY_POINTS = """
[noughts.variants]
orchard = orchard:Orchard
[noughts.engines]
reader = orchard:reader
patient = orchard:patient
"""


@pytest.fixture(scope="session")
def plugins(tmp_path_factory):
    """Builds a wheel of `orchard.py`, installs it, and gives the environment that finds it."""
    folder = tmp_path_factory.mktemp("orchard")
    wheel, info = folder / "orchard-1.0-py3-none-any.whl", "orchard-1.0.dist-info"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.write(Path(__file__).with_name("orchard.py"), "orchard.py")
        archive.writestr(f"{info}/METADATA", "Metadata-Version: 2.1\nName: orchard\nVersion: 1.0\n")
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        archive.writestr(f"{info}/entry_points.txt", ENTRY_POINTS)
        archive.writestr(f"{info}/RECORD", "")
    install = ["uv", "pip", "install", "--no-index", "--no-cache", "--python", sys.executable]
    subprocess.run([sys.executable, "-m", *install, "--target", folder / "site", wheel], check=True)
    return {"PYTHONPATH": str(folder / "site")}


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def playwright():
    async with async_playwright() as playwright:
        yield playwright


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def headless_shell(playwright):
    """Chromium without its windows and services."""
    async with await launch_chromium(playwright, "chromium-headless-shell") as browser:
        yield browser


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def full_chromium(playwright):
    async with await launch_chromium(playwright) as browser:
        yield browser


@pytest.fixture
def chromium(request):
    """The headless shell, unless the test is marked `full_chromium`."""
    is_full = request.node.get_closest_marker("full_chromium")
    return request.getfixturevalue("full_chromium" if is_full else "headless_shell")


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def common_server(tmp_path_factory, plugins):
    world = World(tmp_path_factory.mktemp("common"))
    async with world.stack:
        yield await world.server(env=plugins, computer_wait=0.3)


@pytest.fixture
def gate(tmp_path):
    """On `own_server`, the level Patient thinks until this file exists."""
    return tmp_path / "gate"


@pytest_asyncio.fixture(loop_scope="session")
async def world(tmp_path):
    """Starts servers for a test that needs other settings, an empty lobby, or to kill them."""
    world = World(tmp_path)
    async with world.stack:
        yield world
    assert not any("Traceback" in server.log for server in world.servers)


@pytest_asyncio.fixture(loop_scope="session")
async def own_server(world, plugins, gate):
    # The default node timeout is short, and hands a killed server's turns to its successor soon.
    return await world.server(env=plugins | {"ORCHARD_GATE": str(gate)}, node_timeout=None)


@pytest.fixture
def complaints():
    """Console errors and uncaught exceptions, any of which fails a test.

    A request to another host is one: the page's policy blocks it, and the console says so.
    """
    found = []
    yield found
    assert found == []


async def signed_in(server, name):
    """What the browser of a returning player has stored."""
    raw = await Raw.open(server.port)
    await raw.hello(name=name)
    raw.cut()
    token = {"name": "noughts.token", "value": raw.token}
    return {"origins": [{"origin": server.url, "localStorage": [token]}]}


@pytest_asyncio.fixture(loop_scope="session")
async def visit(chromium, common_server, complaints):
    """Gives a visitor with a browser of their own, or another tab `beside` one, at `address`."""
    contexts = []

    def overhear(line, server):
        # Chromium itself reports each try to reach a server that a test has stopped: for the
        # socket, for `/readyz`, and for the icon, which it fetches some time after the page.
        url = line.location["url"]
        icon = url.endswith("/icon.svg") and "net::ERR_" in line.text
        retry = url.endswith("/readyz") or line.text.startswith("WebSocket conn")
        stopped = server is not common_server and (icon or retry)
        if line.type in ("error", "warning") and not stopped:
            unnamed = line.text.startswith("Failed to load")  # Its text does not say what.
            complaints.append(f"{line.text} ({url})" if unnamed else line.text)

    async def visit(address=None, *, on=common_server, name=None, beside=None, **options):
        if beside:
            return await Visitor(await beside.page.context.new_page()).open(address)
        options = {"base_url": on.url, "reduced_motion": "reduce"} | options
        if name:
            options["storage_state"] = await signed_in(on, name)
        context = await chromium.new_context(**options)
        contexts.append(context)
        if "notifications" not in options.get("permissions", ()):
            await context.add_init_script(UNASKED)
        context.set_default_timeout(TIMEOUT_MS)
        context.on("console", lambda line: overhear(line, on))
        context.on("weberror", lambda error: complaints.append(str(error.error)))
        visitor = Visitor(await context.new_page())
        return await visitor.open(address) if address else visitor

    yield visit
    for context in contexts:
        await context.close()
