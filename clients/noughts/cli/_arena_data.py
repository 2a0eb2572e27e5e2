"""An arena's results for other programs: JSON and CSV."""

import csv
import io
import json

from noughts.cli._drawing import printable
from noughts.plugins._for_cli import Elo, Failure, Score, Summary, not_a_formula

CSV_START = '\N{BYTE ORDER MARK}"rank","engine"'
"""Without the mark, Excel does not read a file as UTF-8."""

_COLUMNS = (
    *("rank", "engine", "games", "wins", "draws", "losses", "points"),
    *("score", "score_low", "score_high", "elo", "elo_low", "elo_high", "failures", "partial"),
)


def as_json_text(summary: Summary) -> str:
    plan, labels = summary.plan, summary.plan.labels
    document = {
        "variant": plan.variant.name,
        "seed": plan.seed,
        "engine_time": plan.seconds,
        "games": summary.games,
        "standings": [
            {"engine": row.label, **_fields(row.score, row.elo), "rank": row.rank}
            for row in summary.standings
        ],
        "pairs": [
            {"engine": labels[a], "against": labels[b], **_fields(*summary.pairings[a, b])}
            for a, b in sorted(plan.pairings)
        ],
        "failures": _failures(summary),
        "openings": plan.openings,
        "partial": summary.is_partial,
        "uncounted": summary.uncounted,
        "repeats": summary.games - (summary.distinct or summary.games),
        "left_out": [{"entry": name, "error": reason} for name, reason in plan.left_out],
        "sprt": plan.sprt
        and {
            **plan.sprt._asdict(),
            "llr": round(summary.llr, 2) + 0.0,
            "bound": round(plan.sprt.bound, 2),
            "verdict": summary.verdict,
        },
    }
    return json.dumps(document, indent=2)


def as_csv(summary: Summary) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_COLUMNS)
    for row in summary.standings:
        score = row.score
        writer.writerow(
            [
                *(row.rank, not_a_formula(printable(row.label))),
                *(score.games, score.wins, score.draws, score.losses, score.points),
                *_shares(score),
                *_elos(row.elo),
                *(row.failures, "yes" if summary.is_partial else "no"),
            ]
        )
    return "\N{BYTE ORDER MARK}" + text.getvalue()


def _fields(score: Score, elo: Elo | None) -> dict[str, object]:
    (share, *interval), (value, *elo_interval) = _shares(score), _elos(elo)
    counts = {"wins": score.wins, "draws": score.draws, "losses": score.losses}
    return {
        **counts,
        "score": share,
        "interval": interval,
        "elo": value,
        "elo_interval": elo_interval,
    }


def _shares(score: Score) -> list[float | None]:
    if not score.games:
        return [None] * 3
    return [round(share, 4) for share in (score.share, *score.interval)]


def _elos(elo: Elo | None) -> list[float | None]:
    # Adding zero turns -0.0 into 0.0.
    return [None if each is None else round(each, 1) + 0.0 for each in elo or [None] * 3]


def _failures(summary: Summary) -> list[dict[str, object]]:
    """One for each message. An engine that is entered twice has the same name in both."""
    by_message: dict[str, list[Failure]] = {}
    for failure in summary.failures:
        by_message.setdefault(failure.message, []).append(failure)
    return [
        {
            "error": message,
            "games": sum(failure.games for failure in alike),
            "engine": summary.plan.labels[alike[0].player],
            "counted": alike[0].example.counts,
            "rows": alike[0].example.board.rows,
            "ask": alike[0].ask,
        }
        for message, alike in by_message.items()
    ]
