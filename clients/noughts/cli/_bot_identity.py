"""What a bot's identity is saved under. A key that changed would cost a bot its rating."""

import shlex
from pathlib import Path

from noughts.plugins import EnginePlugin
from noughts.plugins._for_cli import main_file


def named_key(name: str) -> str:
    return f"name:{name.strip()}"


def identity_key(engine: EnginePlugin, name: str | None) -> str:
    """`name` is the bot's `--name`. Without one, all ways to write an engine give the same key."""
    if name is not None:
        return named_key(name)
    source = engine._source
    if program := source.program:
        if (main := main_file(program)) is None:  # As in `java Bot`, which depends on its folder.
            return f"{program.protocol}:{shlex.join([program.folder, *program.words])}"
        words = (
            str(main.resolve()) if Path(program.folder, w) == main else w for w in program.words
        )
        return f"{program.protocol}:{shlex.join(words)}"
    if not source.code and not source.options:
        return engine._spec
    options = ",".join(f"{option}={value}" for option, value in sorted(source.options))
    return ":".join(filter(None, (source.module, source.attribute, options)))
