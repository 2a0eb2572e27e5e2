"""Why a program failed, and the cure. Each message follows "The engine 'name'"."""

import errno
import re
import signal

from noughts.plugins import _child
from noughts.plugins._errors import ProgramFailed
from noughts.plugins._programs._command import obstacle
from noughts.plugins._programs._program import Program

TO_STANDARD_ERROR = "Send other text to standard error"

_NO_MEMORY = re.compile(
    r"MemoryError|bad_alloc|out ?of ?memory|cannot allocate|allocation (of .* )?failed"
    r"|insufficient memory|could not reserve",
    re.IGNORECASE,
)
_COMPLAINT = re.compile(r"error|exception|panic|fatal|assert", re.IGNORECASE)
_SHORTAGES = (errno.EAGAIN, errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.ENOSPC, errno.ETXTBSY)


def quoted(text: str, most: int = 80) -> str:
    """A program's text, short and with no control characters."""
    return repr(text if len(text) <= most else text[:most] + "...")


def not_started(program: Program, error: OSError) -> ProgramFailed:
    if error.errno in _SHORTAGES:
        return ProgramFailed(f"could not be started: {error.strerror}", from_outside=True)
    cause = None if program.protocol == "kaggle" else obstacle(program)
    if error.errno == errno.ENOEXEC:
        cause = "it is no program for this system; build it here, or give a script a #! line"
    return ProgramFailed(f"could not be started: {cause or error}")


def ended(status: int, last_errors: bytes) -> ProgramFailed:
    what, errors = _child.ending(status), last_errors.decode(errors="replace")
    if status in (-signal.SIGKILL, -signal.SIGTERM):
        return ProgramFailed(what, from_outside=True)
    if status and _child.memory_cap() and _NO_MEMORY.search(errors):
        return out_of_memory()
    lines = [line for line in errors.splitlines() if line.strip()]
    complaints = [line for line in lines if _COMPLAINT.search(line) and not line[0].isspace()]
    if lines and (status or complaints):
        what += f" after writing {quoted((complaints or lines)[-1].strip(), 160)}"
    if status == 0:
        return ProgramFailed(f"{what} before the game was over. Keep reading input in a loop")
    may_lack_memory = status == -signal.SIGSEGV or (status == -signal.SIGABRT and not complaints)
    if may_lack_memory and (cap := _child.memory_cap()):
        return ProgramFailed(f"{what}. If it needs over {cap} MB, raise --engine-memory")
    return ProgramFailed(what)


def out_of_memory() -> ProgramFailed:
    cap = _child.memory_cap()
    return ProgramFailed(f"ran out of its {cap} MB of memory. Use less, or raise --engine-memory")


def silence(unfinished: bytes, is_asleep: bool) -> str | None:
    """Why a program that has not answered may think that it has."""
    if text := unfinished.decode(errors="replace").strip():
        return f"It wrote {quoted(text)} with no line end: add a newline"
    if is_asleep:
        return "It was idle: flush standard output after each answer, or raise --engine-time"
    return None
