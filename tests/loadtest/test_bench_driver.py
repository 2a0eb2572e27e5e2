"""The benchmark's players, and proof that they notice a game that is not what it should be."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.support.playing import matched, play

PLAYERS = Path(__file__).parents[2] / "loadtest" / "bench" / "driver" / "noughts"
WIN = [(0, 0), (1, 1), (2, 2), (1, 0), (1, 2), (0, 2), (2, 0), (0, 1), (2, 1)]
REPLAY = """
import { readFileSync } from 'node:fs';
import { Seeker } from './seeker.mjs';

const events = JSON.parse(readFileSync(0, 'utf8'));
const [me, opponent] = events[0].seats;
const sent = [];
const send = ({ type }) => sent.push(type);
const connection = { id: me.id, send, ask: send };
const seeker = new Seeker(connection, new Set([opponent.id]));
for (const event of events) connection.onGame(event);
console.log(JSON.stringify({ sent, moves: seeker.moves }));
"""


def replay(events):
    """Give the events to a seeker in the first seat."""
    command = ["node", "--input-type=module", "--eval", REPLAY]
    return subprocess.run(
        command, cwd=PLAYERS, input=json.dumps(events), capture_output=True, text=True
    )


@pytest.fixture
async def events(world, server):
    """Every state of a real rated game, played as the driver plays it."""
    sides = await matched(await world.client(server), await world.client(server))
    states = [sides[0].state]
    for cell in WIN:
        await play(sides, [cell])
        states.append(sides[0].state)
    return [state.model_dump(mode="json") for state in states]


def test_a_seeker_plays_counts_the_opponents_moves_and_seeks_again(events):
    done = replay(events)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {"sent": ["move"] * 5 + ["seek"], "moves": 4}


def test_a_seeker_catches_what_is_planted(events):
    first, *_, last = events
    unchanged = [seat | {"change": 0} for seat in last["seats"]]
    stranger = [first["seats"][0], first["seats"][1] | {"id": "stranger"}]
    for planted, complaint in [
        ([first | {"rated": False}], "no rating or no clock"),
        ([first | {"clock": None}], "no rating or no clock"),
        ([first, events[1] | {"rows": first["rows"]}], "a wrong state"),
        ([first, events[2], events[1]], "an older state"),
        ([first, first | {"game": "next"}], "before the last one had ended"),
        ([*events[:-1], last | {"seats": unchanged}], "changed no rating"),
        ([*events, first | {"game": "next"}], "was not kept"),
        ([*events, first | {"game": "next", "seats": stranger}], "the wrong opponent"),
    ]:
        done = replay(planted)
        assert done.returncode != 0
        assert complaint in done.stderr
