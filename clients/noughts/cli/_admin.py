"""`noughts admin`: the group, and its commands that look and that concern the whole site."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from noughts.cli._admin_backup import backup, restore
from noughts.cli._admin_players import ban, erase, rename, reset_password, unban
from noughts.cli._mistake import Mistake
from noughts.cli._realm import DataDirOption, JsonOption, RealmOption, RedisOption, in_realm, report

if TYPE_CHECKING:
    from noughts.server.admin import Direct
    from noughts.server.admin.actions import Action
    from noughts.server.admin.players import Person

_WEEK = 7 * 24 * 60


def who(
    redis: RedisOption = None,
    data_dir: DataDirOption = None,
    realm: RealmOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the players who are online, on all servers."""
    from noughts.cli import _admin_view as view
    from noughts.server.admin import players

    people = in_realm(redis, data_dir, realm, players.online)
    view.show_people(people, as_json, f"{len(people)} online.")


def find(
    text: Annotated[
        str, Argument(help="Part of a name, an id or a link.", show_default="everyone")
    ] = "",
    banned: Annotated[bool, Option("--banned", help="Only those who are banned.")] = False,
    limit: Annotated[int, Option(min=1, max=100_000, help="The most to list.")] = 100,
    redis: RedisOption = None,
    data_dir: DataDirOption = None,
    realm: RealmOption = None,
    as_json: JsonOption = False,
) -> None:
    """Search all players, whatever the letter case, accents or look-alike letters."""
    from noughts.cli import _admin_view as view
    from noughts.server.admin import players

    people, total = in_realm(
        redis, data_dir, realm, lambda direct: players.search(direct, text, banned, limit)
    )
    more = f"The first {limit} of {total:,} are listed. Raise --limit for more."
    view.show_people(people, as_json, f"{total} found.", more if total > limit else None)


def end_game(
    game: Annotated[str, Argument(help="Its id or link.")],
    redis: RedisOption = None,
    data_dir: DataDirOption = None,
    realm: RealmOption = None,
    as_json: JsonOption = False,
) -> None:
    """Abort a game, with no result and no change to any rating."""
    from noughts.server.admin import orders

    id, ended = in_realm(redis, data_dir, realm, lambda direct: orders.end_game(direct, game))
    text = f"Aborted the game {id}." if ended else f"The game {id} was over already."
    report(as_json, {"game": id, "ended": ended}, text)


def end_tournament(
    tournament: Annotated[str, Argument(help="Its id, code or link.")],
    name: Annotated[str | None, Option(help="Also replace its name.")] = None,
    redis: RedisOption = None,
    data_dir: DataDirOption = None,
    realm: RealmOption = None,
    as_json: JsonOption = False,
) -> None:
    """End a tournament as its organiser could."""
    from noughts.server.admin import orders

    if name is not None and not name.strip():
        raise Mistake("A name needs at least one visible character.")
    ended = in_realm(
        redis, data_dir, realm, lambda direct: orders.end_tournament(direct, tournament, name)
    )
    text = "Ended the tournament." if ended else "The tournament was over already."
    report(as_json, {"ended": ended, "name": name}, text + " It has the new name." * bool(name))


def announce(
    text: Annotated[str, Argument(help="Up to 300 characters.", show_default=False)] = "",
    minutes: Annotated[float, Option(help="For how long it is shown, up to a week.")] = 10,
    clear: Annotated[bool, Option("--clear", help="Withdraw the last one.")] = False,
    redis: RedisOption = None,
    data_dir: DataDirOption = None,
    realm: RealmOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show a message to everyone who is connected, or connects while it lasts."""
    from noughts.server.admin import orders

    if bool(text.strip()) == clear:
        raise Mistake("Give the text to announce, in quotes, or else --clear.")
    if not 0.1 <= minutes <= _WEEK:
        raise Mistake(f"--minutes is from 0.1 to {_WEEK}, which is a week.")
    in_realm(redis, data_dir, realm, lambda direct: orders.announce(direct, text, minutes * 60))
    said = "Withdrew the announcement." if clear else f"Announced, for {minutes:g} min."
    report(as_json, {"text": text.strip(), "minutes": 0 if clear else minutes}, said)


def log(
    limit: Annotated[int, Option(min=1, max=10_000, help="How many of the latest.")] = 50,
    redis: RedisOption = None,
    data_dir: DataDirOption = None,
    realm: RealmOption = None,
    as_json: JsonOption = False,
) -> None:
    """List what operators have done, oldest first."""
    from noughts.cli import _admin_view as view
    from noughts.server.admin import actions, players

    async def read(direct: "Direct") -> "tuple[list[Action], list[Person]]":
        latest = await actions.latest_actions(direct, limit)
        ids = {action.player for action in latest if action.player}
        return latest, await players.read_people(direct, list(ids))

    view.show_actions(*in_realm(redis, data_dir, realm, read), as_json)


admin = Typer(help="Look after a running site, through its Redis.")
for _command in (
    *(who, find, rename, ban, unban, erase, reset_password),
    *(end_game, end_tournament, announce, log, backup, restore),
):
    admin.command()(_command)
