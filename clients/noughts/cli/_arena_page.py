"""An arena's results as one page that needs no other file. Its script is in `web/report/`."""

import html
import json
import re
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from importlib.resources import files
from string import Template

from noughts.cli import _arena_words as words
from noughts.cli._arena_page_games import PageGames
from noughts.cli._drawing import printable
from noughts.cli._plural import count
from noughts.plugins._for_cli import Standing, Summary

PAGE_START = "<!doctype html>\n<!-- Written by noughts arena. -->"

_STYLES = ("static/css/theme.css", "report/page.css", "report/viewer.css")
_SCRIPTS = (
    "static/js/prefix.js",
    "static/js/ui/dom.js",
    *(f"report/{n}.js" for n in ("games", "board", "viewer", "main")),
)


def as_page(summary: Summary, games: PageGames) -> str:
    plan = summary.plan
    # A page on file:// cannot import a module, so the modules are joined into one.
    script = re.sub(r"^import [^;]*;\n", "", "".join(map(_read, _SCRIPTS)), flags=re.MULTILINE)
    data = {
        "engines": list(map(printable, plan.labels)),
        "ranking": [row.player for row in summary.standings],
        **games.data(),
    }
    notices = [words.partial_notice(summary)] if summary.is_partial else []
    if games.left_off:
        notices.append(f"The last {count(games.left_off, 'game')} did not fit on this page.")
    against = "the average engine" if len(plan.engines) > 2 else "the other engine"
    left_out = (f"<b>{_text(name)}</b>: {_text(reason)}" for name, reason in plan.left_out)
    return Template(_read("report/page.html")).substitute(
        title=_text(plan.variant.title),
        heading=_text(words.heading(summary)),
        notices="".join(f'<p class="notice">{_text(notice)}</p>' for notice in notices),
        findings="".join(f"<p>{_text(finding)}</p>" for finding in words.findings(summary)),
        against=against,
        standings="".join(map(_standing, summary.standings)),
        columns="".join(_column(row, summary) for row in summary.standings),
        cross="".join(_cross_row(row, summary) for row in summary.standings),
        left_out=_section("Left out", left_out),
        failures=_section("Failures", _failures(summary)),
        style=f"<style>{''.join(map(_read, _STYLES))}</style>",
        data='<script type="application/json" id="data">'
        + json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
        + "</script>",
        script=f'<script type="module">{script}</script>',
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _read(path: str) -> str:
    return files("noughts.web").joinpath(path).read_text(encoding="utf-8")


def _text(text: str) -> str:
    return html.escape(printable(text))


def _standing(row: Standing) -> str:
    score = row.score
    cells = (
        f'<td class="score">{words.share(score)}</td>',
        f'<td class="minor wide">{words.share_interval(score)}</td>',
        f'<td class="wide">{words.record(score)}</td>',
        f"<td>{words.elo_value(row.elo)}</td>",
        f'<td class="minor">{words.elo_interval(row.elo)}</td>',
        f'<td class="failed wide">{row.failures or ""}</td>',
    )
    link = f'<a href="#games" data-engine="{row.player}">{_text(row.label)}</a>'
    return (
        f'<tr><td class="minor">{row.rank}</td><th scope="row">{link}</th>{"".join(cells)}</tr>\n'
    )


def _column(row: Standing, summary: Summary) -> str:
    upright = ' class="upright"' if len(summary.standings) > 4 else ""
    return f'<th scope="col"{upright}><span>{_text(row.label)}</span></th>'


def _cross_row(row: Standing, summary: Summary) -> str:
    def cell(other: Standing) -> str:
        pairing = summary.pairings.get((row.player, other.player))
        if not pairing or not pairing.score.games:
            return "<td></td>"
        score, elo = pairing
        lean = "ahead" if score.share > 0.5 else "behind" if score.share < 0.5 else "level"
        lean += " far" if abs(score.share - 0.5) > 0.25 else ""
        title = (
            f"Against {_text(other.label)}: Elo {words.elo_value(elo)} ({words.elo_interval(elo)})"
        )
        return (
            f'<td class="{lean}"><a href="#games" data-engine="{row.player}" '
            f'data-against="{other.player}" title="{title}">{words.record(score)}</a></td>'
        )

    cells = "".join(map(cell, summary.standings))
    return f'<tr><th scope="row"><span>{_text(row.label)}</span></th>{cells}</tr>\n'


def _failures(summary: Summary) -> Iterable[str]:
    for player, (commonest, *others) in summary.failures_by_engine().items():
        games = count(commonest.games + sum(failure.games for failure in others), "game")
        link = f'<a href="#games" data-engine="{player}" data-result="Failures">{games}</a>'
        more = f" And {count(len(others), 'other message')}." if others else ""
        yield f"{link}: {_text(commonest.message)}{more}"


def _section(title: str, items: Iterable[str]) -> str:
    listed = "".join(f"<li>{item}</li>\n" for item in items)
    return listed and f'<section><h2>{title}</h2><ul class="card">{listed}</ul></section>'
