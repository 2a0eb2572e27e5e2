"""What each `noughts account` command does."""

import shlex

import typer

from noughts.cli._account_saved import Saved
from noughts.cli._drawing import printable, say
from noughts.cli._mistake import Mistake
from noughts.cli._password import (
    ask_password,
    is_interactive,
    password_from_environment,
    require_text,
)
from noughts.cli._venue import mistakes
from noughts.protocol import events
from noughts.terminal import Session, called, guest_label


def run_show(saved: Saved) -> None:
    player = saved.require_player()
    labels = [guest_label(player) or "registered", *(["bot"] if player.kind == "bot" else [])]
    print(printable(f"{player.name}  {', '.join(labels)}  {saved.venue.site}/player/{player.id}"))


def run_register(saved: Saved, name: str | None) -> None:
    player = saved.player()
    if player and player.registered:
        if name is not None and name.split() != player.name.split():
            raise Mistake(
                f"{player.name} is signed in, and has an account already. For another account, "
                f"first run {saved.command('logout')}."
            )
        say(f"{player.name} is registered already. Its password is unchanged.")
        return
    wanted = _name(name, player.name if player else None, saved, "register")
    password = password_from_environment() or ask_password(f"password for {wanted}", twice=True)

    async def register(session: Session) -> events.Player:
        await session.register(wanted, password)
        return session.client.player

    registered = saved.use(register)
    kept = f", with all that {called(player)} had" if player else ", as a new player"
    say(f"{registered.name} is registered on {saved.venue.site}{kept}.")
    _tell_how_to_run(saved)


def run_login(saved: Saved, name: str | None) -> None:
    with mistakes():
        wanted = _name(name, saved.identity.account(), saved, "login")
    password = password_from_environment() or ask_password(f"password for {wanted}")

    async def login(session: Session) -> None:
        guest = session.client.player if session.me and not session.is_account else None
        other = await session.switch(name=wanted, password=password)
        await other.close()
        say(f"Signed in to {saved.venue.site} as {other.client.player.name}.")
        if guest:
            say(f"The guest {called(guest)} comes back when you log out.")

    saved.use(login)
    _tell_how_to_run(saved)


def run_logout(saved: Saved) -> None:
    async def logout(session: Session) -> None:
        if name := saved.identity.account():
            await session.sign_out()
            say(f"{name} is signed out of {saved.venue.site} on this computer.")
        elif session.me:
            raise _is_a_guest(session.client.player, "who could not sign in again", saved)
        else:
            say(f"No account is signed in to {saved.venue.site} on this computer.")

    saved.use(logout)


def run_password(saved: Saved) -> None:
    if not (player := saved.require_player()).registered:
        raise _is_a_guest(player, "who has no password", saved)
    old = password_from_environment() or ask_password(f"present password for {player.name}")
    new = ask_password("new password", twice=True)
    saved.use(lambda session: session.client.change_password(old, new))
    say(f"The password of {player.name} is changed, and other devices are signed out.")


def run_sign_out_others(saved: Saved) -> None:
    player = saved.require_player()
    saved.use(lambda session: session.client.sign_out_others())
    say(f"{called(player)} is now signed in on this computer only.")


def run_delete(saved: Saved, *, is_sure: bool) -> None:
    player = saved.require_player()
    what = printable(f"{called(player)} on {saved.venue.site}")
    if not is_sure and not is_interactive():
        raise Mistake(f"This would delete {what} for good. Add --yes if you mean it.")
    if not is_sure and not typer.confirm(f"Delete {what} for good, ratings included?", err=True):
        raise Mistake("Nothing was deleted.")
    password = None
    if player.registered:
        password = password_from_environment() or ask_password(f"password for {player.name}")

    async def delete(session: Session) -> None:
        if session.me != player.id:
            raise Mistake(f"{called(player)} is no longer signed in here. Nothing was deleted.")
        await session.delete(password)

    saved.use(delete)
    say(f"{what} is deleted.")


def _name(typed: str | None, known: str | None, saved: Saved, verb: str) -> str:
    name = typed if typed is not None else known or (None if saved.by_engine else saved.bot)
    if name is None or not name.strip():
        raise Mistake(f"Give the account's name: {saved.command(f'{verb} NAME')}.")
    return require_text(name, "name").strip()


def _is_a_guest(player: events.Player, consequence: str, saved: Saved) -> Mistake:
    register = saved.command("register")
    return Mistake(f"{called(player)} is a guest, {consequence}. First run {register}.")


def _tell_how_to_run(saved: Saved) -> None:
    if saved.bot is not None:
        words = [saved.bot] if saved.by_engine else ["ENGINE", "--name", saved.bot]
        say(f"Run it with: noughts bot {shlex.join([*words, '--server', saved.venue.site])}")
