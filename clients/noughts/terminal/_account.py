"""Registering, signing in and out, and the other things to do with an account."""

from functools import partial

from noughts.protocol import NoughtsError
from noughts.terminal import _palette as palette
from noughts.terminal._choices import Item
from noughts.terminal._dialogs import ask
from noughts.terminal._form import Field, Form
from noughts.terminal._names import called
from noughts.terminal._page import Page
from noughts.terminal._words import count

_RULE = "A password has 8 to 128 characters. If you forget it, only the operator can reset it."
_LOST = "Ratings and scoreboards are lost for good, and old games show “Deleted player”."


def account_items(page: Page) -> list[Item]:
    """What the present player can do, without leaving for good."""
    session = page.session

    def show(form: Form) -> None:
        page.app.push_screen(form)

    sign_in = Item("s", "Sign in", "To an account of yours", lambda: show(sign_in_form(page)))
    sign_out = partial(page.attempt, "sign out", partial(_sign_out, page))
    if session.is_account:
        return [
            Item("w", "Change your password", "Signs others out too", lambda: show(_change(page))),
            Item("l", "Sign out", "On this computer", sign_out),
        ]
    if session.signed_out:
        is_account = session.identity and session.identity.account()
        return [
            sign_in,
            *([Item("l", "Sign out", "To be a guest", sign_out)] if is_account else []),
        ]
    return [
        Item("r", "Register", "Keep your name and games", lambda: show(_register(page))),
        sign_in,
    ]


def ending_items(page: Page) -> list[Item]:
    """Ending the player's other sign-ins, or the player."""
    others = partial(page.attempt, "others", partial(_sign_out_others, page))
    delete = partial(page.attempt, "delete", partial(_delete, page))
    what = "your account" if page.session.is_account else "this guest"
    return [
        Item("o", "Sign other devices out", "This one stays signed in", others),
        Item("x", f"Delete {what}", "It cannot be undone", delete),
    ]


def sign_in_form(page: Page, why: str = "") -> Form:
    session = page.session
    detail = why or "With the name and the password that you registered."
    if session.me:
        fate = "comes back when you sign out" if session.identity else "is lost"
        detail += f" The guest {called(session.client.player)} {fate}."

    async def sign_in(name: str, password: str) -> None:
        await page.noughts.become(name=name, password=password)

    known = session.identity.account() if session.identity else None
    fields = [Field("Name", value=known or ""), Field("Password", is_secret=True)]
    return Form("Sign in", detail, fields, sign_in, first=1 if known else 0)


def _register(page: Page) -> Form:
    session = page.session

    async def register(name: str, password: str, again: str) -> None:
        _require_same(password, again)
        await session.register(name, password)
        page.tell(f"You are registered as {session.client.player.name}.", palette.GOOD)

    name = Field("Name", value=session.client.player.name if session.me else "")
    fields = [name, Field("Password", is_secret=True), Field("Password again", is_secret=True)]
    detail = f"You keep your games and ratings, and can sign in anywhere. {_RULE}"
    return Form("Register", detail, fields, register)


def _change(page: Page) -> Form:
    async def change(old: str, new: str, again: str) -> None:
        _require_same(new, again)
        await page.session.client.change_password(old, new)
        page.tell("Your password is changed, and your other devices are signed out.", palette.GOOD)

    labels = ("Present password", "New password", "New password again")
    return Form("Change your password", _RULE, [Field(x, is_secret=True) for x in labels], change)


async def _sign_out(page: Page) -> None:
    games = page.session.client.games
    detail = f"You have {count(len(games), 'unfinished game')}, and any clock keeps running."
    if not games or await ask(page, "Sign out?", detail, "Sign out"):
        await page.session.sign_out()
        await page.noughts.start_over("You have signed out.")


async def _sign_out_others(page: Page) -> None:
    back = "your password" if page.session.is_account else "a new transfer code"
    detail = f"Each needs {back} to be you again."
    if await ask(page, "Sign your other devices out?", detail, "Sign them out"):
        await page.session.client.sign_out_others()
        page.tell("Your other devices are signed out.", palette.GOOD)


async def _delete(page: Page) -> None:
    name = called(page.session.client.player)

    async def delete(password: str | None = None) -> None:
        await page.session.delete(password)
        await page.noughts.start_over(f"{name} is deleted.")

    if page.session.is_account:
        fields = [Field("Password", is_secret=True)]
        page.app.push_screen(Form(f"Delete the account {name}?", _LOST, fields, delete))
    elif await ask(page, f"Delete the guest {name}?", _LOST, "Delete"):
        await delete()


def _require_same(password: str, again: str) -> None:
    if password.strip() != again.strip():
        raise NoughtsError("The two new passwords differ.")
