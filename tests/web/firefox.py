"""A real Firefox, through Selenium, because Playwright drives only a Firefox of its own making."""

import asyncio
import os
import shutil
from contextlib import asynccontextmanager

from selenium import webdriver
from selenium.webdriver.common.by import By

from tests.support.waiting import eventually
from tests.web.visitor import DRAWN

# geckodriver turns off updates and reports. These stop the rest of what Firefox does unasked.
QUIET = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.prefetch-next": False,
    "app.normandy.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.search.update": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "telemetry.fog.test.localhost_port": -1,
    "toolkit.telemetry.server": "data:,",
}
# Without this, a release of Firefox ignores `services.settings.server`.
ENVIRONMENT = {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}


def _launch(folder):
    programs = [shutil.which(name) for name in ("firefox", "geckodriver")]
    # Given no path, Selenium would run its own manager, which downloads and sends statistics.
    assert all(programs), "These tests need firefox and geckodriver. `make test` fetches them."
    options = webdriver.FirefoxOptions()
    options.binary_location = programs[0]
    options.add_argument("-headless")
    for name, value in QUIET.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(
        programs[1],
        service_args=["--profile-root", str(folder)],
        env=os.environ | ENVIRONMENT | {"HOME": str(folder)},
    )
    return webdriver.Firefox(options, service)


@asynccontextmanager
async def firefox_in(folder):
    driver = await asyncio.to_thread(_launch, folder)
    try:
        yield Firefox(driver)
    finally:
        await asyncio.to_thread(driver.quit)


class Firefox:
    """Selenium blocks, so each call is made in a thread, and the test's own sockets go on."""

    def __init__(self, driver):
        self.driver = driver

    async def open(self, url):
        await asyncio.to_thread(self.driver.get, url)

    async def run(self, script, *arguments):
        return await asyncio.to_thread(self.driver.execute_script, script, *arguments)

    async def click(self, selector):
        found = await eventually(
            lambda: asyncio.to_thread(self.driver.find_elements, By.CSS_SELECTOR, selector)
        )
        await asyncio.to_thread(found[0].click)

    async def play(self, x, y):
        await self.click(
            f":nth-child({y + 1} of [role=row]) > :nth-child({x + 1} of [role=gridcell]).playable"
        )

    async def reads(self, selector, text):
        script = "return document.querySelector(arguments[0])?.textContent === arguments[1]"
        await eventually(lambda: self.run(script, selector, text))

    async def sees(self, board):
        await eventually(lambda: self.run(f"return ({DRAWN})() === arguments[0]", board))
