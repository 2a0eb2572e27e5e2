"""What people paste, and what a server sends."""

import pytest

from noughts.protocol import MSGPACK
from noughts.terminal._address import Link, Venue
from noughts.terminal._plain import PLAIN_CODEC


@pytest.mark.parametrize(
    ("pasted", "site", "view", "code"),
    [
        ("", None, "", ""),
        (" ab12 cd34 ", None, "code", "ab12 cd34"),
        ("AB12-CD34.", None, "code", "AB12-CD34"),
        ("/join/AB12", None, "join", "AB12"),
        ("https://a.example/join/AB12?from=chat#x", "https://a.example", "join", "AB12"),
        ("Mr.X says: “http://a:81/JOIN/AB12/”.", "http://a:81", "join", "AB12"),
        ("localhost:81/game/x1", "http://localhost:81", "game", "x1"),
        ("<http://[::1]:81/replay/x1>", "http://[::1]:81", "game", "x1"),
        ("a.example/Tournament/7D2H-Q4W1/projector", "http://a.example", "tournament", "7D2H-Q4W1"),
        ("a.example/tournaments", "http://a.example", "tournaments", ""),
        ("a.example/tv", "http://a.example", "tv", ""),
        ("https://a.example/games/noughts/join/X/", "https://a.example/games/noughts", "join", "X"),
        ("a.example/Games/embed/game/x1?theme=dark", "http://a.example/Games", "game", "x1"),
        ("a.example/game/noughts/join/X", "http://a.example/game/noughts", "join", "X"),
        ("a.example/tv/embed/tv", "http://a.example/tv", "tv", ""),
        ("a.example/games/noughts/", "http://a.example/games/noughts", "", ""),
        ("http://tv", "http://tv", "", ""),
        ("10.0.0.2:81", "http://10.0.0.2:81", "", ""),
    ],
)
def test_a_link_is_found_in_what_was_pasted(pasted, site, view, code):
    link = Link.read(pasted)
    assert (link.venue and link.venue.site, link.view, link.code) == (site, view, code)


def test_spellings_of_one_server_share_an_identity_but_plain_and_secure_do_not():
    same = ("LOCALHOST", "http://127.0.0.1:80/join/x", "ws://localhost/ws")
    assert len({Venue.at(address).key for address in same}) == 1
    assert Venue.at("https://a:81").key != Venue.at("http://a:81").key


def test_each_prefix_has_its_own_identity():
    same = (
        "a.example/one",
        "http://a.example:80/one/",
        "ws://a.example/one/ws",
        "a.example/one/tv",
    )
    assert {Venue.at(address).key for address in same} == {"ws://a.example:80/one/ws"}
    assert Venue.at("a.example/two").key == "ws://a.example:80/two/ws"


def test_no_control_character_gets_past_the_codec():
    sent = {"seats": [{"name": "a\x1b[2J\x9b\u202e\nb"}], "text": b"\x07", "rules": "a\n\x00"}
    clean = {"seats": [{"name": "a�[2J�� b"}], "text": "�", "rules": "a\n�"}
    assert PLAIN_CODEC.decode(MSGPACK.encode(sent)) == clean
