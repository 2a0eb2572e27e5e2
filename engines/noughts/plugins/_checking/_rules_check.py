"""Having a worker check a variant, and reporting what it found."""

from typing import Any

from noughts.plugins._checking._report import Fault, Report
from noughts.plugins._loading._source import Source
from noughts.plugins._running._process import Worker, WorkerFailed
from noughts.rules import Move

_GAME_SECONDS = 5
"""For each random game of a variant, or each hundred moves of a longer one."""
_DRAWS = {"repetition": "by repetition", "length": "at max_moves"}


async def check_rules(name: str, source: Source, positions: int, memory_mb: int) -> Report:
    report = Report(name, "variant")
    job = {"task": "examine", "variant": source, "history": [], "positions": positions}
    worker = Worker(memory_mb)
    try:
        found = await worker.run(job | {"seconds": _GAME_SECONDS})
    except WorkerFailed as failure:
        stack = (worker.take_output() + failure.traceback).splitlines()
        report.faults.append(Fault(f"The variant {name!r} {failure}."))
        report.notes += stack
        return report
    finally:
        await worker.stop()
    if (strays := found["strays"]) and (base := found["plays_as"]):
        headline = f"The variant {name!r} overrides no hook or setting, so it plays as {base}."
        report.faults.append(Fault(" ".join([headline, *strays])))
    elif strays:  # No fault, since a variant that works may keep any name for other code to use.
        report.notes += strays
    if found["fault"]:
        fault = Fault(f"The variant {name!r} is at fault: {found['fault']}.", tuple(found["rows"]))
        fault.last = found["last"] and Move(*found["last"])
        report.faults.append(fault)
    if report.ok:
        report.notes += _notes(found)
    return report


def _notes(found: dict[str, Any]) -> list[str]:
    games = "1 random game" if found["games"] == 1 else f"{found['games']:,} random games"
    notes = [
        f"In {games}, every game ended, every move was on the board "
        "and every hook gave the same answer twice."
    ]
    if draws := [f"{n:,} {_DRAWS[why]}" for why, n in found["draws"].items() if n]:
        notes.append(f"Games that had to be called a draw: {' and '.join(draws)}.")
    if found["unjudged"]:
        notes.append(
            f"On {'/'.join(found['unjudged'])}, play() has made a line that is not the mover's "
            "through the last move. The default outcome() judges only those, so override it."
        )
    if found["plays_as"]:
        notes.append(f"It overrides no hook or setting, so it plays as {found['plays_as']}.")
    return notes
