"""`noughts admin backup` and `noughts admin restore`."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from noughts.cli._long_job import named_file, run_job, tell
from noughts.cli._piped import print_any_text
from noughts.cli._plural import count
from noughts.cli._realm import DataDirOption, JsonOption, RealmOption, RedisOption, print_json

if TYPE_CHECKING:
    from noughts.server.admin.backup import Summary


def backup(
    file: Annotated[Path, Argument(metavar="FILE", help="It may replace an earlier backup.")],
    redis: RedisOption = None,
    data_dir: DataDirOption = None,
    realm: RealmOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write one instant of the realm to a file, while games go on."""
    from noughts.server.admin.backup import back_up

    path = named_file(file)
    summary = run_job(redis, data_dir, realm, lambda settings: back_up(settings, path, tell))
    _report("Wrote", path, summary, as_json)


def restore(
    file: Annotated[Path, Argument(metavar="FILE", help="A backup.")],
    force: Annotated[
        bool, Option("--force", help="Delete the players and games that the realm has now.")
    ] = False,
    redis: RedisOption = None,
    data_dir: DataDirOption = None,
    realm: RealmOption = None,
    as_json: JsonOption = False,
) -> None:
    """Put a backup into a realm, whether or not its servers are running."""
    from noughts.server.admin.restore import restore as work

    path = named_file(file)
    summary = run_job(redis, data_dir, realm, lambda settings: work(settings, path, force, tell))
    _report("Restored", path, summary, as_json)


def _report(verb: str, path: Path, summary: "Summary", as_json: bool) -> None:
    if as_json:
        print_json({"file": str(path), **summary._asdict()})
        return
    print_any_text()
    print(
        f"{verb} {path}: {count(summary.players, 'player')} and {count(summary.games, 'game')} "
        f"of the realm {summary.realm}, as of {datetime.fromtimestamp(summary.time)}."
    )
