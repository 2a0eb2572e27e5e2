"""Another site, on a port of its own, whose page puts frames around ours."""

import asyncio
from html import escape

from playwright.async_api import expect

from tests.web.visitor import Visitor

SANDBOX = "allow-scripts allow-popups allow-popups-to-escape-sandbox"


def iframe(url, width=400, height=520, sandbox=SANDBOX):
    """A sandboxed frame has no origin, and any use of storage in it throws."""
    limits = f'sandbox="{sandbox}"' if sandbox else ""
    size = f'width="{width}" height="{height}"'
    return f'<iframe src="{escape(url)}" title="Ours" {size} style="border:0" {limits}></iframe>'


async def frame_in_host(world, page, *frames):
    """Opens a page that has a text field and `frames`, and gives a `Visitor` for each frame."""
    body = '<!doctype html><link rel="icon" href="data:,"><input autofocus><br>' + "".join(frames)

    async def answer(reader, writer):
        if await reader.read(65536):
            head = "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nConnection: close\r\n\r\n"
            writer.write(f"{head}{body}".encode())
        writer.close()

    site = await asyncio.start_server(answer, "127.0.0.1", 0)
    world.stack.callback(site.close)
    await page.goto(f"http://127.0.0.1:{site.sockets[0].getsockname()[1]}/")
    await expect(page.locator("iframe")).to_have_count(len(frames))
    elements = await page.locator("iframe").element_handles()
    return [Visitor(await element.content_frame()) for element in elements]
