"""`noughts serve`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from noughts.cli._mistake import Mistake


def serve(
    host: Annotated[
        str | None, Option(help="Address to listen on.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[
        int | None, Option(help="Port; 0 picks a free one.", show_default="8000")
    ] = None,
    redis: Annotated[
        str | None, Option(metavar="URL", help="Redis to use.", show_default="a private one")
    ] = None,
    data_dir: Annotated[
        Path | None,
        Option(
            metavar="DIR", help="Where the private Redis keeps games.", show_default="user data"
        ),
    ] = None,
    workers: Annotated[int | None, Option(help="Server processes.", show_default="1")] = None,
    engine_pause: Annotated[
        float | None, Option(help="Seconds until the computer's move appears.", show_default="0.4")
    ] = None,
    engine_time: Annotated[
        float | None, Option(help="Seconds that an engine may think.", show_default="1.0")
    ] = None,
    plugin: Annotated[
        list[str] | None,
        Option(metavar="FILE.py", help="Also offer this engine or variant. Repeatable."),
    ] = None,
    plugin_dir: Annotated[
        Path | None,
        Option(metavar="DIR", help="Offer each NAME.py and NAME.toml in it, as they are saved."),
    ] = None,
    no_rate_limits: Annotated[
        bool, Option("--no-rate-limits", help="Lift rates and counts, for load tests.")
    ] = False,
) -> None:
    """Run the server. Every setting is also a NOUGHTS_* variable."""
    from noughts import web
    from noughts.server import StartError, read_settings, run_server

    try:
        settings = read_settings(
            host=host,
            port=port,
            redis=redis,
            data_dir=data_dir,
            workers=workers,
            engine_pause=engine_pause,
            engine_time=engine_time,
            plugins=plugin or None,
            plugin_dir=plugin_dir,
            no_rate_limits=no_rate_limits or None,
        )
        run_server(settings, web.STATIC, web.VIEWS)
    except StartError as error:
        raise Mistake(str(error)) from None
