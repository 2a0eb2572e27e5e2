"""Hands an order to the realm's servers, and waits until one has carried it out."""

import asyncio
from time import monotonic

from msgspec import msgpack

from noughts.server.admin.actions import operator
from noughts.server.admin.players import Person
from noughts.server.codes import new_code, read_code, spell_out
from noughts.server.errors import AdminError
from noughts.server.passwords import hash_password
from noughts.server.store import orders
from noughts.server.store.direct import Direct
from noughts.server.store.orders import Order, Outcome

_POLL = 0.02
_PATIENCE = 15
"""Seconds for a server to take an order, or for another to take it from one that has died."""
_LONGEST_TEXT = 2000
_NO_SERVER = "No server of this realm is running, and nothing was done. Start one first."


async def rename(realm: Direct, person: Person, name: str, locked: bool | None) -> Outcome:
    return await _carry_out(realm, orders.Rename(operator(), person.id, _text(name), locked))


async def ban(realm: Direct, person: Person, reason: str) -> Outcome:
    """Someone who is banned already keeps their reason, unless there is a new one."""
    reason = _text(reason) or person.reason or ""
    return await _carry_out(realm, orders.Ban(operator(), person.id, reason))


async def unban(realm: Direct, person: Person) -> Outcome:
    return await _carry_out(realm, orders.Unban(operator(), person.id))


async def erase(realm: Direct, person: Person) -> Outcome:
    return await _carry_out(realm, orders.Erase(operator(), person.id))


async def reset_password(realm: Direct, person: Person) -> str:
    """Returns the new one, which is easy to read aloud. Only its hash leaves this process."""
    password = spell_out(new_code(12)).lower()
    await _carry_out(realm, orders.ResetPassword(operator(), person.id, hash_password(password)))
    return password


async def end_game(realm: Direct, typed: str) -> tuple[str, bool]:
    """Returns its id, and whether it was still unfinished."""
    id = read_code(_text(typed))
    return id, (await _carry_out(realm, orders.EndGame(operator(), id))).games > 0


async def end_tournament(realm: Direct, typed: str, name: str | None) -> bool:
    """Returns whether it was still unfinished."""
    order = orders.EndTournament(operator(), read_code(_text(typed)), name and _text(name))
    return (await _carry_out(realm, order)).tournaments > 0


async def announce(realm: Direct, text: str, seconds: float) -> None:
    await _carry_out(realm, orders.Announce(operator(), _text(text), seconds))


async def _carry_out(realm: Direct, order: Order) -> Outcome:
    id = new_code()
    subject = getattr(order, "player", "")
    stored = await realm.run("admin", "order", id, msgpack.encode(order), subject)
    if stored == b"older":
        raise AdminError("A server of the first release is running. Upgrade it first.")
    if stored == b"stopped":
        raise AdminError(_NO_SERVER)
    lease, since = 0, monotonic()
    while True:
        await asyncio.sleep(_POLL)
        is_late = monotonic() > since + _PATIENCE
        found = await realm.run("admin", "result", id, is_late)
        if isinstance(found, list):
            return _outcome(found)
        if found != lease:
            lease, since = found, monotonic()
        elif is_late:
            text = "The server stopped part-way. The next one that runs will finish the work."
            raise AdminError(text if lease else _NO_SERVER)


def _outcome(found: list[bytes]) -> Outcome:
    if not found:
        raise AdminError("Redis lost the order, which may have been carried out. Give it again.")
    outcome = msgpack.decode(found[0], type=Outcome)
    if outcome.refusal:
        raise AdminError(outcome.refusal)
    return outcome


def _text(typed: str) -> str:
    """On one line. The server that takes the order applies its own, lower limit."""
    if len(typed) > _LONGEST_TEXT:
        raise AdminError(f"That text has {len(typed):,} characters, which is far too many.")
    if any("\ud800" <= character <= "\udfff" for character in typed):
        raise AdminError("That text is not valid UTF-8. Check your terminal's encoding.")
    return " ".join(typed.split())
