"""Identity and settings, across tabs and devices."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.waiting import eventually
from tests.web.test_every_view import inspect
from tests.web.visitor import Visitor

pytestmark = pytest.mark.asyncio(loop_scope="session")

ASKING = """
  window.asked = 0;
  Object.defineProperty(Notification, 'permission', {get: () => asked ? 'granted' : 'default'});
  Notification.requestPermission = async () => { asked += 1; return 'granted' };
"""
ANDROID = """window.Notification = class {
  static permission = 'default';
  constructor() { throw new TypeError('Illegal constructor') }
}"""
PLAIN_HTTP = """
  delete window.Notification;
  Object.defineProperty(window, 'isSecureContext', {value: false});
"""


def account(visitor):
    return visitor.page.locator("#account bdi")


def switch(visitor, label, position):
    return visitor.page.get_by_role("radiogroup", name=label).get_by_label(position)


async def test_a_code_asks_before_it_replaces_a_player_and_all_tabs_follow(visit):
    ada = await visit("/settings", name="Ada")
    await ada.press("Get a code")
    code = await ada.page.locator("#transfer").inner_text()
    bob = await visit("/local", name="Bob")
    await bob.play((0, 0), (0, 1), (1, 0), (1, 1), (2, 0))
    await bob.reads("X wins.")
    await bob.invite()
    other_tab = await visit("/rules", beside=bob)

    await bob.follow("Settings")
    await bob.page.get_by_label("Code from your other device").fill(code)
    await bob.button("Sign in").dblclick()
    question = bob.page.get_by_role("alertdialog")
    await expect(question).to_contain_text("guest has 1 finished game and 1 unfinished game.")
    await inspect(bob)
    await bob.press("Cancel")
    await expect(bob.page.get_by_role("main")).to_contain_text("the code is unused")
    await bob.press("Sign in")
    await bob.press("Sign in anyway")
    for tab in (bob, other_tab):
        await expect(account(tab)).to_have_text("Ada")

    await bob.rename("Ada L")
    for tab in (ada, other_tab):
        await expect(account(tab)).to_have_text("Ada L")
    await expect(ada.page.get_by_label("Your name")).to_have_value("Ada L")

    await bob.follow("a guest")
    await bob.page.get_by_role("button", name="Go back to Bob").click()
    await expect(account(other_tab)).to_have_text("Bob")


async def test_two_tabs_of_a_new_browser_become_one_player_and_share_their_settings(visit):
    ada = await visit(color_scheme="light")
    # Neither `hello` is let through until both tabs have found that there is no token.
    held = []

    def hold(socket):
        server = socket.connect_to_server()

        def pass_on(frame):
            if '"hello"' not in frame or len(held) == 2:
                server.send(frame)
                return
            held.append((server, frame))
            if len(held) == 2:
                for other_end, hello in held:
                    other_end.send(hello)

        socket.on_message(pass_on)

    await ada.page.context.route_web_socket("**/ws", hold)
    other = Visitor(await ada.page.context.new_page())
    await asyncio.gather(*(tab.open("/local") for tab in (ada, other)))
    assert len(held) == 2

    async def agree():
        return len({await account(tab).text_content() for tab in (ada, other)}) == 1

    await eventually(agree)
    await other.follow("Settings")
    await ada.rename("Twin")
    await expect(account(other)).to_have_text("Twin")
    await ada.choose("Dark")
    await switch(ada, "Sound", "Off").check()
    await expect(other.page.locator("html")).to_have_attribute("data-scheme", "dark")
    await expect(other.page.get_by_role("radio", name="Dark")).to_be_checked()
    await expect(switch(other, "Sound", "Off")).to_be_checked()
    await other.open("/settings")
    await expect(switch(other, "Sound", "Off")).to_be_checked()


async def test_notifications_are_offered_while_you_wait_and_asked_for_only_by_a_click(visit):
    ada = await visit()
    await ada.page.add_init_script(ASKING)
    await ada.invite()
    await expect(ada.button("Notify me")).to_be_visible()
    await ada.page.set_viewport_size({"width": 360, "height": 640})
    await expect(ada.button("Notify me")).to_be_hidden()
    await expect(ada.page.locator("body")).to_have_css("padding-top", "0px")
    await inspect(ada)
    assert await ada.page.evaluate("asked") == 0
    await ada.press("Notify me")
    await expect(ada.button("Notify me")).to_be_hidden()
    await ada.follow("Settings")
    await expect(switch(ada, "Notifications", "On")).to_be_checked()


@pytest.mark.parametrize(
    ("script", "reason"),
    [(ANDROID, "this browser does not let"), (PLAIN_HTTP, "only on sites that use HTTPS")],
    ids=["android", "http"],
)
async def test_settings_says_why_there_are_no_notifications(visit, script, reason):
    ada = await visit()
    await ada.page.add_init_script(script)
    await ada.open("/online")
    await expect(ada.button("Notify me")).to_be_hidden()
    await ada.follow("Settings")
    await expect(ada.page.get_by_role("main")).to_contain_text(reason)
    await expect(switch(ada, "Notifications", "On")).to_be_hidden()


async def test_a_phones_masthead_shows_settings_and_a_six_letter_name_whole(visit):
    ada = await visit("/rules", name="Hannah", viewport={"width": 360, "height": 640})
    for part in (account(ada), ada.link("Settings"), ada.link("Rules").first):
        await expect(part).to_be_in_viewport(ratio=0.99)
