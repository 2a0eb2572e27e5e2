"""The published JSON Schema describes what a real server accepts and sends."""

import json
import shutil
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator

from noughts.protocol import JSON, MSGPACK, commands, events
from noughts.server.admin import orders
from tests.support.gated import Gated
from tests.support.operator import order
from tests.support.playing import X_WINS
from tests.support.relay import NEW_VALUES, PAUSED, replaced
from tools.protocol_files import ROOT, SCHEMA, TYPES

TEXT = (ROOT / SCHEMA).read_text()


def close(node):
    """Allow only the fields and the values that the schema lists."""
    if "title" in node and "properties" in node:
        return node | {"additionalProperties": False}
    if any("enum" in option for option in node.get("anyOf", ())):
        return node | {"anyOf": [item for item in node["anyOf"] if item != {"type": "string"}]}
    return node


PUBLISHED, CLOSED = json.loads(TEXT), json.loads(TEXT, object_hook=close)


def validator(schema, path):
    return Draft202012Validator({"$defs": schema["$defs"], "$ref": f"#/$defs/{path}"})


class Conversation:
    """Sends commands that are checked against the schema, and keeps each with its reply."""

    def __init__(self):
        self.exchanges = []

    async def ask(self, raw, type, **fields):
        validator(CLOSED, "ClientMessage").validate({"type": type, **fields})
        reply = await raw.ask(type, **fields)
        self.exchanges.append((type, reply))
        return reply

    async def move(self, raw, game, x, y):
        await self.ask(raw, "move", game=game, seq=raw.games[game]["seq"], x=x, y=y)


async def use_every_command(ask, move, ada, bob, eve):
    for raw in (ada, bob, eve):
        await ask(raw, "hello", bot=raw is eve)
    for name in ("ping", "catalog", "transfer", "unseek"):
        await ask(ada, name)
    await ask(ada, "rename", name="Ada")

    opened = await ask(ada, "create", variant="classic", opponent="friend")
    game = opened["game"]
    await ask(bob, "join", invite=opened["invite"])
    await ask(eve, "watch", game=game, follow=True)
    await ask(eve, "watch_lobby")
    await eve.expect(lambda message: message["type"] == "lobby" and message["games"])
    for number, cell in enumerate(X_WINS):
        mover = (ada, bob)[number % 2]
        await mover.expect(lambda m, n=number: m.get("legal") and len(m["history"]) == n)
        await move(mover, game, *cell)
    await move(ada, game, 2, 2)
    await ask(ada, "rematch", game=game)
    await ask(bob, "rematch", game=game, accept=False)
    await ask(bob, "say", game=game, phrase="good_game")
    await ask(ada, "qr_code", text=opened["invite"])
    await ask(ada, "analysis", game=game)
    await ask(eve, "watch_tv")
    for name in ("value", "watchers", "tv"):
        await eve.expect(name)
    await ask(eve, "next_tv", game=game)
    await ask(eve, "unwatch", game=game)
    await ask(eve, "unwatch_lobby")
    await ask(eve, "unwatch_tv")

    clock = {"initial": 600, "increment": 1.5}
    await ask(ada, "seek", variants=["classic"], clock=clock)
    await ask(bob, "watch_activity")
    [seeker] = (await bob.expect("activity"))["seekers"]
    await ask(bob, "unwatch_activity")
    await ask(bob, "accept_seek", player=seeker["player"]["id"], variant="classic", clock=clock)
    rated = (await ada.expect("seek_ended"))["game"]
    seats = (await ada.state(rated))["seats"]
    movers = (ada, bob) if seats[0]["name"] == "Ada" else (bob, ada)
    for number, mover in enumerate(movers):
        await mover.expect(
            lambda m, n=number: m.get("legal") and m["game"] == rated and len(m["history"]) == n
        )
        await move(mover, rated, number, 0)
    await ask(bob, "resign", game=rated)
    assert (await ask(ada, "leaderboard", variant="classic"))["standings"]
    assert (await ask(ada, "profile"))["ratings"]
    assert (await ask(ada, "history"))["games"]
    assert (await ask(ada, "rating_history"))["points"]

    practice = (await ask(ada, "create", variant="ultimate", opponent="self"))["game"]
    await move(ada, practice, 4, 4)
    await ask(ada, "undo", game=practice, seq=ada.games[practice]["seq"])
    await ask(ada, "abort", game=practice)
    await ask(ada, "analysis", game=practice, verdicts=False)
    await ask(ada, "analysis", game=practice)
    for _ in range(3):
        slow = await ask(
            ada, "create", variant="ultimate", opponent="engine", engine="gated", seat=1
        )
    await ask(eve, "watch", game=slow["game"])
    for name in ("estimate", "busy"):
        await eve.expect(name)
    created = await ask(ada, "create", variant="classic", opponent="engine", engine="easy")
    await ask(ada, "hint", game=created["game"])
    await ask(ada, "scoreboard", variant="classic", engine="easy")
    await ada.send("no_such_command")
    await ada.expect(lambda message: message["type"] == "error" and "id" not in message)


async def challenge_and_hold_a_tournament(ask, ada, bob, eve):
    await ask(eve, "set_challenges", accept=True, variants=["classic"])
    [bot] = (await ask(ada, "bots"))["bots"]
    made = await ask(ada, "create", variant="classic", player=bot["player"]["id"], rated=True)
    await ask(eve, "decline", game=made["game"], reason="Busy")

    made = await ask(ada, "create_tournament", name="Cup", format="swiss", variant="classic")
    named = {"tournament": made["tournament"]}
    for raw in (ada, bob, eve):
        await ask(raw, "join_tournament", **named)
    await ask(ada, "start_tournament", **named)
    await ask(ada, "watch_tournament", **named)
    await ada.expect(lambda message: message["type"] == "tournament_boards" and message["games"])
    await ask(bob, "pause_tournament", **named)
    await ask(bob, "leave_tournament", **named)
    await ask(ada, "remove_entrant", player=bot["player"]["id"], **named)
    await ada.expect(lambda message: message["type"] == "tournament" and message["games"] == 3)
    await ask(ada, "end_tournament", **named)
    for name in ("watch_tournament", "unwatch_tournament", "crosstable", "tournament_games"):
        await ask(ada, name, **named)
    await ask(ada, "export_tournament", what="games", **named)
    assert (await ask(ada, "tournaments"))["finished"]


async def use_an_account(ask, ada, bob, eve, phone):
    await ask(ada, "register", name="Ada", password="the first")
    await ask(phone, "hello", name="Ada", password="the first")
    await ask(ada, "change_password", password="the first", new="the second")
    await phone.expect("signed_out")
    await ask(ada, "sign_out_others")
    await ask(ada, "sign_out")
    await ask(bob, "delete_account")


@pytest.mark.parametrize("codec", [JSON, MSGPACK], ids=lambda codec: codec.name)
async def test_every_message_of_a_real_server_fits(world, tmp_path, codec):
    (folder := tmp_path / "plugins").mkdir()
    flags = Gated(tmp_path).flags
    server = await world.server(*flags, plugin_dir=folder, engine_workers=3, engine_time=600)
    clients = [await world.raw(server, hello=False, codec=codec) for _ in range(3)]
    conversation = Conversation()
    await use_every_command(conversation.ask, conversation.move, *clients)
    await challenge_and_hold_a_tournament(conversation.ask, *clients)
    ada, _, eve = clients
    (folder / "chatty.py").write_text("play = lambda board, ctx: ctx.note(1, 1) or board.moves[0]")
    await ada.expect("catalog_changed")
    chatty = await ada.ok("create", variant="classic", opponent="engine", engine="chatty", seat=1)
    await eve.ok("watch", game=chatty["game"])
    await eve.expect("noted")
    await order(server, orders.announce, "Lunch", 60)
    await ada.expect("announcement")
    clients.append(await world.raw(server, hello=False, codec=codec))
    await use_an_account(conversation.ask, *clients)

    accepted = [(name, reply) for name, reply in conversation.exchanges if reply["type"] == "ok"]
    assert {name for name, _ in accepted} == set(commands.BY_TYPE)
    for name, reply in accepted:
        path = f"Replies/properties/{name}"
        validator(PUBLISHED, path).validate(reply)
        fields = {key: value for key, value in reply.items() if key not in ("type", "id")}
        if fields:
            validator(CLOSED, path).validate(fields)

    received = [message for client in clients for message in client.received]
    assert {message["type"] for message in received} == {"ok", "error", *events.BY_TYPE}
    for message in received:
        validator(CLOSED, "ServerMessage").validate(message)
        from_a_newer_server = replaced(message, NEW_VALUES | PAUSED) | {"new_field": 1}
        Draft202012Validator(PUBLISHED).validate(from_a_newer_server)


def test_the_schema_is_valid():
    Draft202012Validator.check_schema(PUBLISHED)


@pytest.mark.parametrize(
    "message",
    [
        {},
        {"type": "move", "game": "abc", "seq": 0, "x": 1},
        {"type": "create", "variant": "classic", "opponent": "nobody"},
        {"type": "game", "game": "abc"},
        {"type": "watchers", "game": "abc", "count": "many"},
        {"type": "error", "code": "stale"},
        {"type": "ok"},
    ],
)
def test_a_wrong_message_does_not_fit(message):
    assert not Draft202012Validator(PUBLISHED).is_valid(message)


@pytest.mark.parametrize("stale", [SCHEMA, TYPES], ids=lambda path: path.name)
def test_the_check_names_the_one_file_that_is_out_of_date(stale, tmp_path):
    for name in (SCHEMA, TYPES):
        (tmp_path / name).parent.mkdir(parents=True)
        shutil.copy(ROOT / name, tmp_path / name)
    (tmp_path / stale).write_text((ROOT / stale).read_text().replace("rematch", "revenge"))
    command = [sys.executable, "-m", "tools.protocol_files", "--check", "--root", tmp_path]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ran.returncode == 1
    assert ran.stderr == f"{stale} does not match noughts.protocol. Run `make protocol`.\n"
