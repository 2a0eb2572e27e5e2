"""The prefix, and the addresses that pages give their files."""

import re

import pytest
from pydantic import HttpUrl

from noughts import web
from noughts.server.errors import StartError
from noughts.server.net.assets import Assets
from noughts.server.net.prefix import Prefix


def prefix(path):
    return Prefix(HttpUrl(f"https://school.example{path}"), web.VIEWS)


@pytest.mark.parametrize("typed", ["", "/", "/a/b//", "/game", "/tv", "/~ada/Schüler 9", "/game/x"])
def test_each_path_is_found_with_the_prefix_and_without(typed):
    under = prefix(typed)
    assert not under.path.endswith("/")
    assert under.remove(under.path or "/") == "/"
    for path in ("/", "/ws", "/game/k3v9", "/embed/tv", "/api/games/k3v9", "/static/icon.svg"):
        assert under.remove(under.path + path) == under.remove(path) == path
    assert prefix("/a").remove("/aws") == "/aws"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("/a?b=c", "leave out the ?"),
        ("/a#", "leave out the ?"),
        ("//a", "single slashes"),
        ("/a'b", "letters, digits"),
        ("/100%", "letters, digits"),
        ("/API/noughts", "begin with /api"),
        (":secret@school.example/", "name and password"),
    ],
)
def test_a_prefix_that_cannot_work_is_refused(typed, cause):
    with pytest.raises(StartError, match=f"NOUGHTS_PUBLIC_URL.*{re.escape(cause)}"):
        prefix(typed)


def links(assets):
    return re.findall(r'"(/static/[^"]+)"', assets.pages["index.html"].body.decode())


def test_only_the_bytes_of_the_version_that_is_asked_for_are_kept_for_ever(tmp_path):
    (tmp_path / "index.html").write_text('<script src="/static/a.js"></script>')
    (tmp_path / "a.js").write_text("old")
    old, twin = Assets(tmp_path, ""), Assets(tmp_path, "")
    (tmp_path / "a.js").write_text("new")
    new, [link] = Assets(tmp_path, ""), links(old)
    assert links(twin) == [link] != links(new)
    assert "immutable" in twin.find(link)[1]
    assert (new.find(link)[0].body, new.find(link)[1]) == (b"new", "no-store")
    assert new.find("/static/a.js")[1] == "no-cache"


def test_the_joined_stylesheet_has_every_one_in_order():
    assets = Assets(web.STATIC, "")
    named = re.findall(r'"/static/(css/[^"]+)"', (web.STATIC / "index.html").read_text())
    [joined] = [link for link in links(assets) if link.endswith(".css")]
    assert len(named) > 1
    assert assets.find(joined)[0].body == b"\n".join((web.STATIC / n).read_bytes() for n in named)
