"""What can be told from the client's files alone."""

import re

from noughts import web
from noughts.plugins import Registry


def test_the_server_is_told_of_every_view_that_the_client_has():
    source = (web.STATIC / "js/main.js").read_text()
    names = re.findall(r"\w+", re.search(r"const VIEWS = \{(.*?)\}", source, re.DOTALL)[1])
    assert sorted(names) == sorted(["home", *web.VIEWS])


def test_the_client_names_no_variant_or_level_and_no_other_host():
    registry = Registry.load()
    names = {*registry.variants, *registry.engines} - {"random", "medium"}  # A seat; a date style.
    for path in web.STATIC.rglob("*.*"):
        source = path.read_text()
        assert names.isdisjoint(re.findall(r"[\"'`]([\w-]+)[\"'`]", source)), path
        assert set(re.findall(r"https?://[\w.]+", source)) <= {"http://www.w3.org"}, path


# Each would reach the browser, or come from it, without passing through prefix.js.
UNPREFIXED = re.compile(
    r"""
      \.(href|src|action)\ =\ | setAttribute\("(href|src)" | \b(src|action|icon):\ ["`]/
    | location\.(pathname|origin)\b | \.pathname\b
    | (fetch|open|assign|replace|import)\(["`]/ | from\ "/ | url\(["']?/ | \[href="/
    | (Storage\.\w+|BroadcastChannel)\(["`]
    """,
    re.VERBOSE,
)
ALLOWED = {
    "prefix.js": {"location.origin"},
    "history.js": {"location.origin"},
    "router.js": {"location.origin"},
    "scheme.js": {'Storage.getItem("', "Storage.getItem(`"},
}


def test_no_script_or_style_goes_round_the_path_prefix():
    sources = [*web.STATIC.rglob("*.js"), *web.STATIC.rglob("*.css")]
    assert sources
    for path in sources:
        found = {match[0] for match in UNPREFIXED.finditer(path.read_text())}
        assert found <= ALLOWED.get(path.name, set()), path
