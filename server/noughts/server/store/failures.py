"""What a failure of Redis means, in words for the operator."""

import errno
import re

from redis.exceptions import (
    AuthenticationError,
    NoPermissionError,
    OutOfMemoryError,
    ReadOnlyError,
    ResponseError,
)

NEEDS_7 = "Noughts needs Redis 7.0 or later, or Valkey."

_IN_SCRIPT = re.compile(r" script: [0-9a-f]{40}.*")


def explain(error: BaseException) -> str:
    """The cause and the cure, to follow a colon."""
    text = _IN_SCRIPT.sub("", " ".join(str(error).split())).rstrip(".")
    if isinstance(error, AuthenticationError):
        return "it did not accept the password. Give it as redis://:PASSWORD@HOST."
    if isinstance(error, TimeoutError):
        return "it did not answer in time."
    if isinstance(error, OutOfMemoryError):
        return "it is full. Raise its maxmemory, or delete keys that are not needed."
    if isinstance(error, ReadOnlyError):
        return "it is a replica. Give the URL of its primary."
    if text.startswith("MISCONF"):
        said = text.removeprefix("MISCONF ").partition(". ")[0]
        return f"it cannot write to its disk, which may be full ({said}). Make room there."
    if text.startswith("EXPELLED"):
        return "this server was silent for too long, or the realm has been restored or flushed."
    if text.startswith("FORMAT"):
        return f"its data has format {text.split()[1]}, which this release cannot read. Upgrade."
    if "unexpected symbol near '#'" in text:
        return f"it is too old. {NEEDS_7}"
    if text.startswith("unknown command"):
        return (
            f"{text.partition(', with args')[0]}. If it is a Sentinel, give "
            "redis+sentinel://HOSTS/NAME. Otherwise undo its rename-command."
        )
    if lacks_descriptors(error):
        return "this server has no file descriptors left. Raise its limit (ulimit -n)."
    if "connecting to" in text or "Connect call failed" in text:
        return f"{text}. Check that it is running and that the URL is right."
    if is_denial(error):
        return f"its ACL is too narrow ({text}). docs/redis.md has one that is enough."
    return f"{text}."


def is_denial(error: BaseException) -> bool:
    """Whether an ACL forbade a command, or one that a script runs."""
    in_script = ("ACL failure in script", "The user executing the script")
    return isinstance(error, NoPermissionError) or any(words in str(error) for words in in_script)


def is_refusal(error: BaseException) -> bool:
    """Whether there is more to say of it than that Redis cannot be reached."""
    return isinstance(error, ResponseError | AuthenticationError) or lacks_descriptors(error)


def lacks_descriptors(error: BaseException) -> bool:
    cause = error.__context__ or error  # redis-py raises its own error while handling the system's.
    return isinstance(cause, OSError) and cause.errno in (errno.EMFILE, errno.ENFILE)
