"""Every setting. Each is also an environment variable: `NOUGHTS_` and its name in capitals."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

import platformdirs
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    HttpUrl,
    IPvAnyNetwork,
    SecretStr,
    ValidationError,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from noughts.server.errors import StartError

_DAY = 86_400


def _split(value: object) -> object:
    if isinstance(value, str):
        return [part.strip() for part in value.split(",") if part.strip()]
    return value


def _split_plugins(value: object) -> object:
    """A comma before `NAME=` goes on with an engine's options."""
    if isinstance(value, str):
        return [part.strip() for part in re.split(r",(?!\s*[\w-]+=)", value) if part.strip()]
    return value


def _fold(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


_Commas = BeforeValidator(_split)
_Seconds = Annotated[float, Field(gt=0, le=3650 * _DAY)]
_Pause = Annotated[float, Field(ge=0, le=60)]
_Count = Annotated[int, Field(ge=1)]


class Settings(BaseSettings):
    """Times are in seconds. `docs/operations.md` explains each setting."""

    model_config = SettingsConfigDict(env_prefix="NOUGHTS_", env_ignore_empty=True, frozen=True)

    host: str = "127.0.0.1"
    port: Annotated[int, Field(ge=0, le=65_535)] = 8000
    public_url: HttpUrl | None = None
    workers: _Count = 1
    origins: Annotated[list[str], NoDecode, _Commas] = []
    trusted_proxies: Annotated[list[IPvAnyNetwork], NoDecode, _Commas] = []
    banned_words: Annotated[list[str], NoDecode, _Commas] = []
    drain_time: _Seconds = 5
    log_format: Annotated[Literal["text", "json"], BeforeValidator(_fold)] = "text"
    log_level: Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(_fold)] = (
        "info"
    )

    redis: SecretStr | None = None
    realm: Annotated[str, Field(pattern=r"^[A-Za-z0-9_.-]{1,32}$")] = "noughts"
    data_dir: Path = Field(default_factory=lambda: platformdirs.user_data_path("noughts"))
    fetch_redis: bool = True
    redis_timeout: _Seconds = 2
    redis_replicas: Annotated[int, Field(ge=0)] = 0
    node_timeout: Annotated[float, Field(ge=2, le=3600)] = 5

    plugins: Annotated[list[str], NoDecode, BeforeValidator(_split_plugins)] = []
    plugin_dir: (
        Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())] | None
    ) = None
    engine_pause: _Pause = 0.4
    engine_time: _Seconds = 1.0
    engine_memory: Annotated[int, Field(ge=64)] = 1024
    engine_workers: _Count | None = None
    solve_at_start: bool = True
    variant_time: Annotated[float, Field(ge=0.2, le=60)] = 2

    computer_wait: _Pause = 3
    widen_time: _Seconds = 10
    first_move_time: _Seconds = 20
    absence_time: _Seconds = 30
    silence_time: Annotated[float, Field(ge=0.25, le=3600)] = 5
    quiet_time: _Seconds = 120
    practice_quiet_time: _Seconds = 15
    exhibition_pause: _Pause = 0.9
    exhibitions_kept: _Count = 200
    tv_linger: _Pause = 3
    tv_patience: _Seconds = 15
    challenge_time: _Seconds = 60
    tournament_wait: _Seconds = 10

    no_rate_limits: bool = False
    max_message: Annotated[int, Field(ge=256)] = 4096
    max_depth: Annotated[int, Field(ge=2)] = 8
    command_rate: Annotated[float, Field(gt=0)] = 30
    command_burst: _Count = 100
    max_connections_per_address: _Count = 256
    guests_per_minute: _Count = 120
    games_per_minute: _Count = 1200
    lookups_per_minute: _Count = 600
    guesses_per_minute: _Count = 60
    password_guesses: _Count = 10
    api_requests_per_minute: _Count = 600
    hello_time: _Seconds = 10
    keepalive_time: _Seconds = 20
    max_games: _Count = 20
    max_watched: _Count = 32
    max_unsent: Annotated[int, Field(ge=4096)] = 256 * 1024
    max_entrants: Annotated[int, Field(ge=2, le=5000)] = 2000
    max_entered: _Count = 10
    max_tournaments: _Count = 5
    max_tournaments_per_address: _Count = 100
    max_tournaments_in_all: _Count = 1000
    max_name: _Count = 24
    guest_expiry: _Seconds = 30 * _DAY
    invite_expiry: _Seconds = _DAY
    idle_expiry: _Seconds = 7 * _DAY
    finished_expiry: _Seconds = 90 * _DAY


def read_settings(**flags: Any) -> Settings:
    """Settings from the environment, overridden by those flags that are not `None`."""
    given = {name: value for name, value in flags.items() if value is not None}
    try:
        return Settings(**given)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        name = str(error["loc"][0])
        source = f"--{name.replace('_', '-')}" if name in given else f"NOUGHTS_{name.upper()}"
        raise StartError(f"{source} cannot be {error['input']!r}. {error['msg']}.") from None
