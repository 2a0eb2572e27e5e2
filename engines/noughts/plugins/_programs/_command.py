"""Reading what follows `exec:` and the others, and saying why it could not run."""

import os
import re
import shlex
import shutil
import tokenize
from pathlib import Path

from noughts.plugins._errors import PluginError
from noughts.plugins._programs._program import Program, is_file

LONGEST_COMMAND = 4000
LARGEST_AGENT_MB = 20

_INTERPRETERS = {
    ".py": "python3",
    ".js": "node",
    ".mjs": "node",
    ".cjs": "node",
    ".jar": "java -jar",
    ".java": "java",
    ".rb": "ruby",
    ".pl": "perl",
    ".php": "php",
    ".lua": "lua",
    ".jl": "julia",
    ".sh": "sh",
}
_COMPILED = (".c", ".cc", ".cpp", ".cs", ".go", ".hs", ".kt", ".rs")
_SHELL_WORD = re.compile(r"\|\|?|&&?|;|[12&]?>>?(&[12]|/.*)?|<")


def parse(protocol: str, text: str, folder: str | Path) -> Program:
    """Raises `PluginError`, with a clause that can follow "Cannot load X: "."""
    text, folder = text.strip(), str(Path(folder).absolute())
    if len(text) > LONGEST_COMMAND or "\0" in text:
        raise PluginError(f"a command is text of at most {LONGEST_COMMAND:,} characters")
    if protocol == "kaggle":
        return _read_agent(text, folder)
    words = _split(text, folder)
    if words[:1] == ["cd"] and words[2:3] == ["&&"]:
        folder, words = os.path.normpath(Path(folder, words[1])), words[3:]
        if not os.path.isdir(folder):  # noqa: PTH112 (Path's raises on a very long name)
            raise PluginError(f"there is no folder {folder!r}; check the path after cd")
    if not words or not words[0]:
        raise PluginError(f"the command is missing; write {protocol}:./bot, or the like")
    if any(map(_SHELL_WORD.fullmatch, words)) or re.match(r"\w+=", words[0]):
        raise PluginError(
            f"no shell reads the command; put it in a script, or write {protocol}:sh -c '...'"
        )
    if "/" not in words[0] and is_file(folder, words[0]):
        local = Path(folder, words[0])
        if os.access(local, os.X_OK) or not shutil.which(words[0]):
            words[0] = f"./{words[0]}"
    program = Program(protocol, tuple(words), folder)
    if problem := obstacle(program):
        raise PluginError(problem)
    return program


def obstacle(program: Program) -> str | None:
    """Why the command cannot run, and the cure, where its files show it."""
    first, *rest = program.words
    if "/" in first:
        return _file_obstacle(program) or _missing_script(program)
    if not shutil.which(first):
        cure = "write python3" if first == "python" else "install it, or give its path"
        return f"there is no program {first!r} here or on PATH; {cure}"
    return _missing_script(program) if rest else None


def _split(text: str, folder: str) -> list[str]:
    """As a shell would, except that a path at the end needs no quotes."""
    for head, path in (((), text), (text.split()[:1], text.partition(" ")[2].strip())):
        if is_file(folder, _expanded(path)) and not re.search("['\"]", "".join(head)):
            return [*map(_expanded, head), _expanded(path)]
    try:
        return [_expanded(word) for word in shlex.split(text)]
    except ValueError:
        raise PluginError("a quote is not closed; close it, or put \\ before it") from None


def _expanded(word: str) -> str:
    return os.path.expanduser(word)  # noqa: PTH111 (Path's raises, and drops a leading ./)


def _file_obstacle(program: Program) -> str | None:
    word, protocol = program.words[0], program.protocol
    path, typed = Path(program.folder, word), shlex.quote(word.removeprefix("./"))
    if not is_file(program.folder, word):
        cure = "check the path, and quote it if it has spaces"
        return f"there is no file {str(path)!r}; {cure}"
    try:
        with path.open("rb") as file:
            start = file.readline(200)
    except OSError as error:
        return None if os.access(path, os.X_OK) else f"{typed} cannot be read: {error.strerror}"
    if start.startswith(b"MZ"):
        cure = f"build it for this system, or write '{protocol}:wine {typed}'"
        return f"{typed} is a Windows program; {cure}"
    if start.startswith(b"\xef\xbb\xbf#!"):
        return f"{typed} has a byte order mark before its #! line; save it as UTF-8 without one"
    if start.startswith(b"#!"):
        if start.endswith(b"\r\n"):
            return f"{typed} has Windows line ends, which spoil its #! line; save it with LF"
        runner = os.fsdecode(start[2:]).split()[:2]
        for name in runner if runner[:1] == ["/usr/bin/env"] else runner[:1]:
            if not name.startswith("-") and not shutil.which(name):
                return f"the #! line of {typed} names {name!r}, which is not installed; correct it"
    elif interpreter := _INTERPRETERS.get(path.suffix.lower()):
        return f"{typed} needs an interpreter; write '{protocol}:{interpreter} {typed}'"
    elif path.suffix.lower() in _COMPILED:
        return f"{typed} is source code; compile it, and name the program that this makes"
    if not os.access(path, os.X_OK):
        return f"{typed} is not executable; run chmod +x {typed}"
    return None


def _missing_script(program: Program) -> str | None:
    script = next((word for word in program.words[1:3] if word != "-jar"), "")
    is_script = Path(script).suffix in _INTERPRETERS and not script.startswith("-")
    if is_script and not is_file(program.folder, script):
        return f"there is no file {str(Path(program.folder, script))!r}; check the path"
    return None


def _read_agent(text: str, folder: str) -> Program:
    words = _split(text, folder)
    if len(words) not in (1, 2) or not is_file(folder, words[-1]):
        raise PluginError(f"there is no file {text!r}; write kaggle:FILE.py, with the agent's file")
    if len(words) == 2 and (problem := obstacle(Program("kaggle", (words[0],), folder))):
        raise PluginError(problem)
    path = Path(folder, words[-1])
    if path.suffix in (".ipynb", ".gz", ".zip"):
        raise PluginError("an agent is one Python file; name its submission.py or main.py")
    try:
        if path.stat().st_size > LARGEST_AGENT_MB << 20:
            cure = "keep its data in a file beside it"
            raise PluginError(f"an agent's file has at most {LARGEST_AGENT_MB} MB; {cure}")
        with tokenize.open(path) as file:
            code = file.read()
        compile(code, path.name, "exec", dont_inherit=True)
    except OSError as error:
        raise PluginError(f"it cannot be read: {error.strerror}") from None
    except SyntaxError as error:
        line = f" (line {error.lineno})" if error.lineno else ""
        raise PluginError(f"SyntaxError: {error.msg}{line}") from None
    except (ValueError, RecursionError, MemoryError):
        raise PluginError("it is not Python source; save it as UTF-8 text") from None
    if not code.strip():
        raise PluginError("the file is empty; define agent(observation, configuration) in it")
    return Program("kaggle", tuple(words), folder, code)
