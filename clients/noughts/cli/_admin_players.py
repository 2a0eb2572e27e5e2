"""The commands of `noughts admin` that act on one player."""

import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer
from typer import Argument, Option

from noughts.cli._mistake import Mistake
from noughts.cli._realm import DataDirOption, JsonOption, RealmOption, RedisOption, in_realm, report

if TYPE_CHECKING:
    from noughts.server.admin import Direct
    from noughts.server.admin.players import Person

_T = TypeVar("_T")
_Player = Annotated[str, Argument(help="An id, a name, a name with its #tag, or a profile's link.")]
_Where = tuple[str | None, Path | None, str | None]


def rename(
    player: _Player,
    name: Annotated[
        str | None, Argument(help="The new name. Without one, only the lock changes.")
    ] = None,
    lock: Annotated[
        bool | None,
        Option("--lock/--unlock", help="Keep them from changing it.", show_default="as it is"),
    ] = None,
    redis: RedisOption = None,
    data_dir: DataDirOption = None,
    realm: RealmOption = None,
    as_json: JsonOption = False,
) -> None:
    """Replace a player's name everywhere, old games and tournaments included."""
    from noughts.cli import _admin_view as view
    from noughts.server.admin import orders

    if name is None and lock is None:
        raise Mistake("Give the new name, or --lock or --unlock.")
    old, new, outcome = _act(
        (redis, data_dir, realm),
        player,
        lambda at, who: orders.rename(at, who, who.name if name is None else name, lock),
    )
    how = "keeps the name" if old.name == new.name else "is now"
    text = f"{view.label(old)} {how} {new.name}{view.amounts('also in', outcome)}."
    text += " That is the name to sign in with." * new.registered
    text += " It is locked." if new.locked else " They can change it, unless you add --lock."
    report(as_json, view.done(new, outcome), text)


def ban(
    player: _Player,
    reason: Annotated[str, Option(help="What they are told, in up to 200 characters.")] = "",
    redis: RedisOption = None,
    data_dir: DataDirOption = None,
    realm: RealmOption = None,
    as_json: JsonOption = False,
) -> None:
    """Close a player's connections, forfeit their games, and take them off the leaderboards."""
    from noughts.cli import _admin_view as view
    from noughts.server.admin import orders

    old, new, outcome = _act(
        (redis, data_dir, realm), player, lambda at, who: orders.ban(at, who, reason)
    )
    text = f"Banned {view.label(new)}{view.amounts('and took them out of', outcome)}."
    text += " They were banned already." * old.banned
    report(as_json, view.done(new, outcome), text)


def unban(
    player: _Player,
    redis: RedisOption = None,
    data_dir: DataDirOption = None,
    realm: RealmOption = None,
    as_json: JsonOption = False,
) -> None:
    """Let a player back in, with their ratings."""
    from noughts.cli import _admin_view as view
    from noughts.server.admin import orders

    old, new, outcome = _act((redis, data_dir, realm), player, orders.unban)
    text = f"{view.label(new)} {'can play again' if old.banned else 'was not banned'}."
    report(as_json, view.done(new, outcome), text)


def erase(
    player: _Player,
    yes: Annotated[bool, Option("--yes", "-y", help="Do not ask, even at a terminal.")] = False,
    redis: RedisOption = None,
    data_dir: DataDirOption = None,
    realm: RealmOption = None,
    as_json: JsonOption = False,
) -> None:
    """Remove a player for good. Their opponents keep their games and ratings."""
    from noughts.cli import _admin_view as view
    from noughts.server.admin import orders

    where = redis, data_dir, realm
    who = _identify(where, player)
    if not yes and sys.stdin.isatty():
        typer.confirm(f"Erase {view.label(who)}? This cannot be undone.", abort=True, err=True)
    outcome = in_realm(*where, lambda at: orders.erase(at, who))
    text = f"Erased {view.label(who)}{view.amounts('and their name from', outcome)}."
    report(as_json, view.done(who, outcome), text)


def reset_password(
    player: _Player,
    redis: RedisOption = None,
    data_dir: DataDirOption = None,
    realm: RealmOption = None,
    as_json: JsonOption = False,
) -> None:
    """Give an account a new, random password, and sign all its devices out."""
    from noughts.cli import _admin_view as view
    from noughts.server.admin import orders

    _, who, password = _act((redis, data_dir, realm), player, orders.reset_password, True)
    text = f"The new password of {view.label(who)} is: {password}"
    report(as_json, {"player": view.plain(who), "password": password}, text)


def _identify(where: _Where, typed: str, accounts_first: bool = False) -> "Person":
    from noughts.cli import _admin_view as view
    from noughts.server.admin import players

    async def find(at: "Direct") -> "Person":
        try:
            return await players.identify(at, typed, accounts_first)
        except players.Ambiguous as ambiguous:
            view.show_choices(ambiguous.people)
            raise

    return in_realm(*where, find)


def _act(
    where: _Where,
    typed: str,
    order: "Callable[[Direct, Person], Awaitable[_T]]",
    accounts_first: bool = False,
) -> "tuple[Person, Person, _T]":
    """The player before and after the order, and its result."""
    from noughts.server.admin import players

    who = _identify(where, typed, accounts_first)

    async def act(at: "Direct") -> "tuple[Person, Person, _T]":
        result = await order(at, who)
        return who, next(iter(await players.read_people(at, [who.id])), who), result

    return in_realm(*where, act)
