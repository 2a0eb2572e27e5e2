"""Rewrites a page's links so that a first visit needs fewer requests and round trips."""

import posixpath
import re
from collections.abc import Mapping

_STYLESHEET = re.compile(r'<link rel="stylesheet" href="/static/(css/[^"/]+)">\s*')
_MODULE = re.compile(r'<script type="module" src="/static/([^"]+)"></script>')
_IMPORT = re.compile(rb'^(?:import|export)\b(?:[^;"]*\bfrom)? "(\.[^"]+)";', re.MULTILINE)


def join_stylesheets(page: str, name: str, files: Mapping[str, bytes]) -> tuple[str, bytes]:
    """The page with one stylesheet, `name`, in the place of its first, and that one's text."""
    before, *sheets = _STYLESHEET.split(page)
    link = f'<link rel="stylesheet" href="/static/{name}">' if sheets else ""
    return before + link + "".join(sheets[1::2]), b"\n".join(files[each] for each in sheets[::2])


def preload_modules(page: str, files: Mapping[str, bytes]) -> str:
    """The page with a link to every module that its scripts import, however indirectly.

    Without them a browser learns of each module only once its importer has arrived.
    """

    def with_links(script: re.Match[str]) -> str:
        modules = [script[1]]
        for module in modules:
            for relative in _IMPORT.findall(files.get(module, b"")):
                name = posixpath.normpath(f"{module}/../{relative.decode()}")
                if name not in modules:
                    modules.append(name)
        links = (f'<link rel="modulepreload" href="/static/{name}">' for name in modules[1:])
        return "\n".join((script[0], *links))

    return _MODULE.sub(with_links, page)
