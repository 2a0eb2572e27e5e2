"""Looks players up: who is online, who has a name, and whom an operator means."""

from collections.abc import AsyncIterator, Callable
from typing import Any

from msgspec import Struct

from noughts.server.codes import read_code
from noughts.server.errors import AdminError
from noughts.server.lookalikes import folded, skeleton
from noughts.server.names import TAGGED
from noughts.server.store.direct import Direct

_AT_ONCE = 200
_LONGEST = 512


class Person(Struct, frozen=True):
    """A person or a bot. `seen` is the Unix time of their last `hello`, if that is known."""

    id: str
    name: str
    kind: str
    registered: bool
    online: bool
    games: list[str]
    """Their unfinished ones."""
    seen: int | None
    locked: bool
    banned: bool
    reason: str | None


class Ambiguous(AdminError):
    def __init__(self, typed: str, people: list[Person]) -> None:
        ids = ", ".join(person.id for person in people[:5]) + ", ..." * (len(people) > 5)
        super().__init__(f"{len(people)} players could be {typed}. Give one's id: {ids}")
        self.people = people


async def read_people(realm: Direct, ids: list[str]) -> list[Person]:
    """Those that are stored."""
    people = []
    for start in range(0, len(ids), _AT_ONCE):
        part = ids[start : start + _AT_ONCE]
        found = await realm.run("admin", "players", part)
        people += [_person(id, *each) for id, each in zip(part, found, strict=True)]
    return [person for person in people if person]


async def online(realm: Direct) -> list[Person]:
    ids = {id.decode() for hosted in await realm.run("admin", "online") for id in hosted}
    return sorted(
        await read_people(realm, list(ids)), key=lambda each: (folded(each.name), each.id)
    )


async def search(
    realm: Direct, text: str, only_banned: bool, limit: int
) -> tuple[list[Person], int]:
    """Up to `limit` of those whose name has `text` or whose id it is, and how many there are."""
    text = _trimmed(text)
    letters, look = folded(text), skeleton(text)
    code, is_called = read_code(text), _called(text)
    found = {}
    async for id, name, is_banned in _all_names(realm):
        if only_banned and not is_banned:
            continue
        own = folded(name)
        has_id = len(code) >= 4 and id.startswith(code)
        if letters in own or has_id or is_called(id, own) or look in skeleton(name):
            found[id] = own != letters, own
    ids = sorted(found, key=lambda id: (found[id], id))
    return await read_people(realm, ids[:limit]), len(ids)


async def identify(realm: Direct, typed: str, accounts_first: bool = False) -> Person:
    """The one player with this id, link to a profile, name, or name and tag."""
    typed = _trimmed(typed)
    if not typed:
        raise AdminError("Name a player: their id, their name, or the link to their profile.")
    if "engine:" in typed.lower():
        raise AdminError("That is an engine. Remove or rename its plugin instead.")
    if (people := await read_people(realm, [read_code(typed)])) and people[0].id == typed:
        return people[0]
    # Somebody may have named themselves after a link to another's profile.
    is_called = _called(typed)
    ids = {id async for id, name, _ in _all_names(realm) if is_called(id, folded(name))}
    ids.update(person.id for person in people)
    people = await read_people(realm, sorted(ids))
    if accounts_first:
        people = [person for person in people if person.registered] or people
    if len(people) > 1:
        raise Ambiguous(typed, people)
    if not people:
        raise AdminError(f"No player has the id or name {typed!r}. Try `noughts admin find`.")
    return people[0]


async def _all_names(realm: Direct) -> AsyncIterator[tuple[str, str, bool]]:
    """A player may come twice."""
    cursor = b"0"
    while True:
        cursor, found = await realm.run("admin", "names", cursor)
        for id, name, is_banned in found:
            yield id.decode(), name.decode(errors="replace"), is_banned
        if cursor == b"0":
            return


def _called(typed: str) -> Callable[[str, str], bool]:
    """Whether the player with an id and a folded name is the one that was typed.

    That may be as a guest's name is shown: `Ada #k3v9`, or `Ada guest k3v9`.
    """
    whole, tagged = folded(typed), TAGGED.fullmatch(typed)
    if tagged is None:
        return lambda id, name: name == whole
    tag, untagged = read_code(tagged["tag"]), folded(tagged["name"])
    return lambda id, name: name == whole or (id.startswith(tag) and untagged in ("", name))


def _trimmed(typed: str) -> str:
    if len(typed) > _LONGEST:
        raise AdminError(f"A name, id or link has at most {_LONGEST} characters.")
    return typed.strip()


def _person(id: str, flat: list[bytes], is_online: bool, games: list[Any]) -> Person | None:
    texts = [item.decode(errors="replace") for item in flat]
    fields = dict(zip(texts[::2], texts[1::2], strict=True))
    if "name" not in fields or "erased" in fields:
        return None
    uses = [int(value) // 1000 for key, value in fields.items() if key.startswith("token:")]
    return Person(
        id,
        fields["name"],
        fields.get("kind", "human"),
        registered="password" in fields,
        online=is_online,
        games=sorted(game.decode() for game in games),
        seen=max(uses, default=None),
        locked="locked" in fields,
        banned="banned" in fields,
        reason=fields.get("banned") or None,
    )
