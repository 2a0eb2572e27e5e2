"""The sentences and figures that the arena's terminal output and its page have in common."""

from noughts.cli._drawing import printable
from noughts.cli._plural import count
from noughts.plugins._for_cli import Elo, Plan, Score, Summary

_NONE = "-"
_DRAWS = {"repetition": "by repetition", "length": "at the move limit"}


def announcement(plan: Plan) -> str:
    games = count(plan.total, "game")
    if plan.sprt:
        games = f"until the test decides, or for {games}"
    elif len(plan.pairings) > 1:
        games += f", {plan.games:,} for each of {len(plan.pairings):,} pairs"
    said = f"{len(plan.engines)} engines will play {plan.variant.name}: {games}."
    if plan.left_out:
        said += f" Left out: {printable(', '.join(name for name, _ in plan.left_out))}."
    return f"{said} Ctrl-C keeps what has been played."


def heading(summary: Summary) -> str:
    plan = summary.plan
    games = count(summary.games, "game") + (" from varied openings" if plan.openings else "")
    return f"{plan.variant.name}: {games}, seed {plan.seed}, {plan.seconds:g} s a move."


def partial_notice(summary: Summary) -> str:
    played = summary.games + summary.uncounted
    of = (
        count(played, "game")
        if summary.plan.sprt
        else f"{played:,} of {summary.plan.total:,} games"
    )
    return f"Partial results: stopped after {of}."


def findings(summary: Summary) -> list[str]:
    """What there is to say beyond the tables."""
    said = []
    if len(summary.standings) == 2 and (elo := summary.pairings[0, 1].elo):
        said.append(_difference(summary, elo))
    if summary.plan.sprt:
        said.append(_verdict(summary))
    if summary.distinct:
        said.append(_repeats(summary, summary.distinct))
    if draws := [
        f"{summary.draws[why]:,} {how}" for why, how in _DRAWS.items() if summary.draws[why]
    ]:
        said.append(f"Games that had to be called a draw: {' and '.join(draws)}.")
    if summary.uncounted:
        said.append(
            f"{count(summary.uncounted, 'game')} could not be finished, and counted for nobody."
        )
    return said


def share(score: Score) -> str:
    return f"{score.share:.1%}" if score.games else _NONE


def share_interval(score: Score) -> str:
    return "{:.1%} to {:.1%}".format(*score.interval) if score.games else _NONE


def record(score: Score) -> str:
    return f"{score.wins}-{score.draws}-{score.losses}"


def elo_value(elo: Elo | None) -> str:
    return _NONE if elo is None or elo.value is None else _signed(elo.value)


def elo_interval(elo: Elo | None) -> str:
    match elo:
        case Elo(_, float(low), float(high)):
            return f"{_signed(low)} to {_signed(high)}"
        case Elo(_, float(low), None):
            return f"{_signed(low)} or more"
        case Elo(_, None, float(high)):
            return f"{_signed(high)} or less"
    return "unknown"


def _signed(number: float) -> str:
    return f"{round(number):+}" if round(number) else "0"


def _difference(summary: Summary, elo: Elo) -> str:
    first, second = map(printable, summary.plan.labels)
    score = share(summary.pairings[0, 1].score)
    value = elo_value(elo) if elo.value is not None else f"no estimate at a score of {score}"
    said = (
        f"Elo difference of {first} against {second}: {value} (95% interval: {elo_interval(elo)})."
    )
    if summary.plan.sprt:  # Its verdict follows, and is the one to go by.
        return said
    if elo.low is not None and elo.low > 0:
        return f"{said} {first} is stronger."
    if elo.high is not None and elo.high < 0:
        return f"{said} {second} is stronger."
    return f"{said} These games do not show which is stronger."


def _verdict(summary: Summary) -> str:
    assert summary.plan.sprt
    (elo0, elo1), (first, second) = summary.plan.sprt, map(printable, summary.plan.labels)
    test = f"SPRT {elo0:g},{elo1:g} (LLR {summary.llr:z.2f}, bounds ±{summary.plan.sprt.bound:.2f})"
    if summary.verdict == "H1":
        claim = "stronger than" if elo0 == 0 else f"above {elo0:+g} Elo against"
        return f"{test}: H1 accepted. {first} is {claim} {second}."
    if summary.verdict == "H0":
        claim = "weaker than" if elo1 == 0 else f"below {elo1:+g} Elo against"
        return f"{test}: H0 accepted. {first} is {claim} {second}."
    if summary.is_stuck:
        return f"{test}: undecided, since more games would tell nothing new."
    if summary.is_partial:
        return f"{test}: undecided."
    return f"{test}: undecided at the limit. Allow more --games, or set the two further apart."


def _repeats(summary: Summary, distinct: int) -> str:
    cure = "The openings have all been used." if summary.plan.openings else "Try --openings."
    if len(summary.standings) == 2:
        said = f"Only {distinct:,} of the games differ from one another"
    else:
        said = f"{summary.games - distinct:,} of the games only repeat others"
    return f"{said}, and the intervals count each once. {cure}"
