"""The quick decoders accept nothing that the commands' models do not, and read it the same."""

import json

import msgpack
import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from noughts.protocol import JSON, MSGPACK
from noughts.protocol.commands import BY_TYPE
from noughts.server.net.decoders import DECODERS
from noughts.server.net.parse import parse_in_full

ENCODERS = {JSON: lambda message: json.dumps(message).encode(), MSGPACK: msgpack.packb}
USUAL = {
    "game": "7d2hq4w1zc",
    "seq": 3,
    "x": 1,
    "y": 2,
    "name": "Zoë",
    "password": "correct horse",
    "new": "battery staple",
    "variant": "classic",
    "variants": ["classic"],
    "phrase": "good_game",
    "player": "k3v9x0q2mf",
    "text": "http://192.168.1.5:8000/join/7D2H-Q4W1-ZC8A",
    "opponent": "friend",
    "invite": "7D2H-Q4W1-ZC8A",
    "tournament": "7D2H-Q4W1",
    "format": "swiss",
    "what": "games",
    "accept": True,
}
EDGES = [0, 1, 2, -1, 0.5, 1.0, 3_601, 86_401, 10**6 + 1, 2**53 - 1, 2**53, -(2**53)]
scalars = (
    st.sampled_from([None, True, False, float("nan"), float("inf"), *EDGES])
    | st.sampled_from(["", "1", "random", "engine", "ais", "é" * 64, "x" * 65, "x" * 513])
    | st.text(max_size=3)
)
values = (
    scalars
    | st.lists(scalars, max_size=2)
    | st.just(["classic"] * 33)
    | st.dictionaries(st.sampled_from(["initial", "increment", "other"]), scalars)
)


def usual(name):
    fields = BY_TYPE[name].model_fields
    return {"type": name} | {field: USUAL[field] for field in fields.keys() & USUAL.keys()}


def assert_read_alike(payload, codec):
    quick = msgspec.to_builtins(DECODERS[codec](payload))
    assert quick == parse_in_full(payload, codec, 2).model_dump()


@pytest.mark.parametrize("codec", ENCODERS, ids=lambda codec: codec.name)
@pytest.mark.parametrize("name", BY_TYPE)
def test_the_usual_form_of_every_command_is_read_quickly(name, codec):
    assert_read_alike(ENCODERS[codec](usual(name)), codec)


@given(name=st.sampled_from(list(BY_TYPE)), codec=st.sampled_from(list(ENCODERS)), data=st.data())
@settings(max_examples=3000, deadline=None)
def test_any_other_form_is_read_alike_or_left_to_the_model(name, codec, data):
    field = data.draw(st.sampled_from([*BY_TYPE[name].model_fields, "other"]))
    payload = ENCODERS[codec](usual(name) | {field: data.draw(values)})
    try:
        DECODERS[codec](payload)
    except msgspec.DecodeError:
        return
    assert_read_alike(payload, codec)
