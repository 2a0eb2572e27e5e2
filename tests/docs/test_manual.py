"""The manual says what the code does."""

import re
from pathlib import Path

import pytest

from noughts.protocol import Code, commands, events, replies
from noughts.server import metrics
from noughts.server.game.model import Game, Seat
from noughts.server.game.ratings import Rating
from noughts.server.settings import Settings
from noughts.server.tournament.entries import Entry

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def table(page, heading):
    """The rows of the first table under a heading, each cell as the list of its `words`."""
    section = (ROOT / "docs" / page).read_text().partition(f"# {heading}\n")[2]
    lines = re.search(r"(?:^\|.*\n)+", section, re.MULTILINE)[0].splitlines()[2:]
    return [[re.findall(r"`([^`]+)`", cell) for cell in line.split("|")[1:-1]] for line in lines]


def fields(model):
    return [name for name in model.model_fields if name != "type"]


def test_every_command_is_listed_with_its_fields_and_its_reply():
    listed = {name: (given, ok) for [name], given, ok, _ in table("protocol.md", "Commands")}
    assert listed == {
        name: (
            [
                field + ("" if info.is_required() else "?")
                for field, info in command.model_fields.items()
                if field not in ("type", "id")
            ],
            fields(replies.BY_COMMAND.get(name, events.Model)),
        )
        for name, command in commands.BY_TYPE.items()
    }


def test_every_event_part_and_code_is_listed():
    listed = {name: given for [name], given, _ in table("protocol.md", "Events")}
    assert listed == {name: fields(event) for name, event in events.BY_TYPE.items()}

    models = [m for m in (vars(events) | vars(replies)).values() if isinstance(m, type)]
    whole = {events.Model, replies.Value, *replies.BY_COMMAND.values()}
    parts = {m for m in models if issubclass(m, events.Model) and not issubclass(m, events.Event)}
    listed = {name: given for [name], given, _ in table("protocol.md", "Parts of messages")}
    assert listed == {part.__name__: fields(part) for part in parts - whole}

    assert tuple(code for [code], _ in table("protocol.md", "Errors")) == Code.__args__


def test_every_setting_is_listed_with_its_default(monkeypatch):
    monkeypatch.delenv("NOUGHTS_SOLVE_AT_START")
    rows = table("operations.md", "Settings") + table("operations.md", "Limits")
    listed = {names[0].lower(): default for names, default, _ in rows}
    assert listed.keys() | {"no_rate_limits"} == {*Settings.model_fields, "plugin_import_time"}
    del listed["plugin_import_time"]
    usual = Settings()
    for name, default in listed.items():
        if default:
            assert Settings(**{name: default[0]}) == usual, name
        else:
            assert name == "data_dir" or not getattr(usual, name), name


def test_every_metric_is_listed():
    listed = {
        re.sub(r"(_total)?(\{.*)?$", "", name)
        for names, _ in table("operations.md", "Metrics")
        for name in names
    }
    found = [
        value.describe()[0].name
        for name, value in vars(metrics).items()
        if hasattr(value, "labels") and name.isupper()
    ]
    assert {f"noughts_{name}" for name in listed} == set(found)


def test_every_key_and_record_is_listed():
    lua = (ROOT / "server/noughts/server/store/lua/keys.lua").read_text()
    rows = table("storage.md", "Lasting keys") + table("storage.md", "Keys that live with a server")
    listed = {key.partition(":")[0] for keys, _, _ in rows for key in keys}
    assert listed == {"realm", *re.findall(r"^  \w+ = .*'([\w-]+)[':]", lua, re.MULTILINE)}

    records = [
        list(dict.fromkeys(w for w in words if w.isidentifier()))
        for _, words in table("storage.md", "Records")
    ]
    for record in (Game, Seat, Rating):
        assert list(record.__annotations__) in records


def test_every_entry_of_a_tournaments_log_is_listed():
    listed = {tag: words for [tag], words, _ in table("storage.md", "Tournaments")}
    assert listed == {
        entry.__struct_config__.tag: list(entry.__struct_fields__[1:]) for entry in Entry.__args__
    }


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text())
    broken = []
    for path, anchor in links:
        target = page.parent / path if path else page
        if not target.exists():
            broken.append(path)
        elif anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            if anchor not in [
                re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings
            ]:
                broken.append(f"{path}#{anchor}")
    assert broken == []
