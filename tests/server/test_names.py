"""Which names are the same, which a site refuses, and what a password may be."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from noughts.protocol import Refused
from noughts.server.codes import read_code
from noughts.server.lookalikes import name_keys
from noughts.server.names import NameRules
from noughts.server.passwords import hash_password, is_password, require_good_password
from noughts.server.settings import Settings


def are_same(one, other):
    return not set(name_keys(one)).isdisjoint(name_keys(other))


@pytest.mark.parametrize(
    "names",
    [
        ("Ada Lovelace", "adalovelace", "ADA  LOVELACE", "ada_lovelace", "Ada-Lovelace"),
        ("Ada", "Аdа", "Αda", "Ａｄａ", "𝐀𝐝𝐚", "A\u200dda", "Ada\ufe0f", "Ada\u3164"),
        ("Al", "A\u17b4l", "A\u2065l", "Al\ufff0", "Al\U000e0080", "A\u034fl", "A\u00adl"),
        ("Bill", "BiII", "Bi11", "B|ll", "Віll"),
        ("Tom", "T0m", "Torn", "Тоm", "TOM", "ТОМ"),
        ("José", "Jose\u0301", "JOSÉ", "jose"),
        ("Straße", "STRASSE"),
        ("Нина", "нина", "НИНА"),
        ("Σοφίας", "ΣΟΦΙΑΣ"),
        ("Işık", "ISIK", "İsik"),
        ("Søren", "Soren"),
    ],
    ids=lambda names: names[0],
)
def test_names_that_read_alike_are_the_same(names):
    assert [name for name in names if not are_same(names[0], name)] == []


@pytest.mark.parametrize(
    "names",
    [
        ("Ada", "Adam"),
        ("Bot 2", "Bot 3"),
        ("v1.1", "v11"),
        ("かき", "がき"),
        ("李雷", "李蕾"),
        ("राम", "रमा"),
        ("علي", "عمر"),
        ("🐱", "🐶"),
        ("---", "___"),
        ("Вера", "Vera"),
    ],
    ids=lambda names: names[0],
)
def test_names_that_differ_are_not(names):
    assert not are_same(*names)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text(min_size=1, max_size=24))
def test_any_name_has_keys_that_can_be_stored(name):
    assert all(len(key.encode()) > 1 for key in name_keys(name))


def test_banned_words_are_found_however_they_are_written():
    rules = NameRules(Settings(banned_words="Poop, дурак, otter, ., 💩"), list)
    for name in ("poop", "Mr POOPY", "p.o.o.p", "P 0 0 P", "рoор", "pöop", "ДУРАК", "a💩"):
        with pytest.raises(Refused, match="word that this site does not allow"):
            rules.require_allowed(name)
    rules.require_allowed("Pop. Ada")
    assert not any("Otter" in rules.for_guest() for _ in range(500))


async def test_no_account_may_look_like_an_engine_or_a_guest():
    rules = NameRules(Settings(), lambda: ["Hard", "my-bot"])
    for name in ("Наrd", "My Bot", "deleted player"):
        with pytest.raises(Refused, match="keeps the name"):
            await rules.keys_to_claim(name)
    for name in ("Cy #08xk", "Cy guest 08xk"):
        with pytest.raises(Refused, match="guest's tag"):
            await rules.keys_to_claim(name)
    assert await rules.keys_to_claim("Hardy") == name_keys("hardy")


def test_a_password_is_the_same_however_its_accents_and_ends_are_typed():
    hashed = hash_password("café au lait")
    assert hashed.startswith("$argon2id$")
    assert is_password(hashed, " cafe\u0301 au lait\r\n")
    assert not is_password(hashed, "Café au lait")
    for typed in ("seven77", " seven77 ", "x" * 129):
        with pytest.raises(Refused, match="8 to 128 characters"):
            require_good_password(typed)


@pytest.mark.parametrize("site", ["", "/game", "/game/noughts", "/join/us"])
def test_a_link_is_read_under_any_prefix(site):
    assert read_code(f"https://school.example{site}/join/7D2H-Q4W1?from=/game/x") == "7d2hq4w1"
