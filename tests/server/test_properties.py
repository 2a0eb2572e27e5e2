"""Seeded property tests against a real server: arbitrary input, and a model of one game."""

import pytest
from hypothesis import strategies as st

from noughts.protocol import JSON, MSGPACK, Code, commands
from tests.support.playing import raw_friends
from tests.support.properties import for_all

CODES = set(Code.__args__) - {"unavailable"}
FIELDS = sorted({name for command in commands.BY_TYPE.values() for name in command.model_fields})
WORDS = [
    "classic",
    "wild",
    "self",
    "friend",
    "engine",
    "random",
    "ais",
    "engine:hard",
    "X",
    "%s\r\n",
]
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def messages(game):
    """Any values under any command, and values of the right type at the edge of their range."""
    text = st.text(max_size=30) | st.sampled_from([*WORDS, game])
    number = st.integers(-(2**63), 2**64 - 1) | st.integers(-1, 3)
    plain = st.none() | st.booleans() | number | st.floats() | text
    values = st.recursive(plain, lambda x: st.lists(x) | st.dictionaries(text, x), max_leaves=4)
    wild = st.builds(
        lambda name, fields: fields | {"type": name},
        st.sampled_from(sorted(commands.BY_TYPE)),
        st.dictionaries(st.sampled_from(FIELDS), values, max_size=6),
    )
    clocks = st.fixed_dictionaries({"initial": st.floats(0, 1e5), "increment": st.floats(0, 1e4)})
    fitting = dict.fromkeys(["seq", "x", "y", "page", "before", "seat"], number)
    fitting |= dict.fromkeys(["bot", "private", "accept", "computer", "reset"], st.booleans())
    fitting |= {
        "clock": clocks,
        "variants": st.lists(text, max_size=3),
        "game": text | st.just(game),
    }

    def plausible(name):
        fields = {
            field: (info.is_required(), fitting.get(field, text))
            for field, info in commands.BY_TYPE[name].model_fields.items()
            if field not in ("type", "id")
        }
        required = {field: value for field, (needed, value) in fields.items() if needed}
        optional = {field: value for field, (needed, value) in fields.items() if not needed}
        return st.fixed_dictionaries({"type": st.just(name), **required}, optional=optional)

    return wild | st.one_of([plausible(name) for name in commands.BY_TYPE])


@pytest.mark.parametrize("codec", [JSON, MSGPACK], ids=lambda codec: codec.name)
async def test_any_input_gets_an_answer_and_changes_no_strangers_game(world, server, codec):
    x, o = await world.raw(server), await world.raw(server)
    game = await raw_friends(x, o)
    fuzzer = await world.raw(server, codec=codec)

    async def any_bytes(payload):
        fuzzer.received.clear()
        await fuzzer.socket.send(payload)
        await fuzzer.ok("ping")
        assert fuzzer.received[0]["code"] == "bad_message"

    async def any_message(message):
        fuzzer.received.clear()
        message.pop("id", None)
        code = await fuzzer.code(**message)
        assert code in {"ok", *CODES}
        if code == "ok" and message["type"] in ("sign_out", "delete_account"):
            await fuzzer.hello()

    move = codec.encode({"type": "nove", "game": "g", "seq": 1, "x": 0, "y": [0.5, None]})
    damaged = st.builds(
        lambda at, junk: move[:at] + junk + move[at + 1 :],
        st.integers(0, 60),
        st.binary(max_size=3),
    )
    await for_all(st.binary(max_size=40) | damaged, any_bytes, 400)
    await for_all(messages(game), any_message, 800)
    await x.ok("watch", game=game)
    assert {event["rev"] for event in x.all("game")} == {0, 1}


async def test_any_bytes_on_the_socket_end_in_a_clean_close(world, server):
    async def any_frames(junk):
        raw = await world.raw(server, hello=False)
        raw.socket.transport.write(junk)
        raw.socket.transport.write_eof()
        assert await raw.closed() in (1000, 1002, 1005, 1006, 1007, 1009)

    await for_all(st.binary(min_size=1, max_size=30), any_frames, 150)
    assert await server.is_ready()


class Model:
    """A game of classic between friends, as simply as it can be put."""

    def __init__(self):
        self.cells, self.seq, self.winner, self.over, self.resigned = [], 1, None, False, None

    def move(self, who, seq, cell):
        if who == 2:
            return "forbidden"
        if seq != self.seq:
            repeat = 0 < seq <= len(self.cells) and (who, cell) == (
                (seq - 1) % 2,
                self.cells[seq - 1],
            )
            return "ok" if repeat else "stale"
        if self.over:
            return "game_over"
        if who != len(self.cells) % 2:
            return "not_your_turn"
        if cell > 8 or cell in self.cells:
            return "illegal_move"
        self.cells.append(cell)
        self.seq += 1
        if any(set(line) <= set(self.cells[who::2]) for line in LINES):
            self.winner = who
        self.over = self.winner is not None or len(self.cells) == 9
        return "ok"

    def resign(self, who):
        if who == 2:
            return "forbidden"
        if self.over:
            return "ok" if who == self.resigned else "game_over"
        self.seq, self.winner, self.over, self.resigned = self.seq + 1, 1 - who, True, who
        return "ok"


async def test_random_commands_on_two_servers_agree_with_a_model(world):
    _, one, two = await world.two_servers()
    clients = [await world.raw(server) for server in (one, two, two)]
    seen = set()

    async def agrees(steps):
        for client in clients:
            client.received.clear()
        game, model = await raw_friends(*clients[:2]), Model()
        for offset, back, cell in steps:
            who = 2 if offset == 2 else (len(model.cells) + offset) % 2
            if cell == 10:
                expected, code = model.resign(who), await clients[who].code("resign", game=game)
            else:
                seq = model.seq - back
                fields = {"game": game, "seq": seq, "x": cell % 3, "y": cell // 3}
                expected, code = (
                    model.move(who, seq, cell),
                    await clients[who].code("move", **fields),
                )
            assert code == expected
            seen.add(code)
        for client in clients[:2]:
            state = await client.state(game, seq=model.seq)
            assert [x + 3 * y for x, y, _ in state["history"]] == model.cells
            assert (state["outcome"] or {}).get("winner") == model.winner
            assert (state["status"] == "over") == model.over

    step = st.tuples(
        st.sampled_from([0, 0, 0, 0, 1, 2]),
        st.sampled_from([0, 0, 0, 0, 1, 2, -1]),
        st.sampled_from([*range(10), *range(9), *range(9), 10]),
    )
    await for_all(st.lists(step, min_size=10, max_size=40), agrees, 60)
    assert seen == {"ok", "forbidden", "stale", "game_over", "not_your_turn", "illegal_move"}
