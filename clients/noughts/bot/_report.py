"""A bot's game as one line."""

from noughts.bot._playing import Played

_REASONS = {
    "resigned": " by resignation",
    "timeout": " on time",
    "abandoned": " by absence",
    "engine_failed": " by engine failure",
}
_DRAWS = {"repetition": " by repetition", "length": " at the move limit"}


def report(played: Played, site: str) -> str:
    """Such as `Won classic against Hard (computer, 1500): 1500 -> 1662 (+162)  LINK`."""
    state, seat = played.game.state, played.game.seat or 0
    outcome, own, other = state.outcome, state.seats[seat], state.seats[1 - seat]
    assert outcome and own and other, "the game was played and is over"
    result = {None: "Drew", seat: "Won", 1 - seat: "Lost"}[outcome.winner]
    if outcome.reason == "aborted":
        result = "Aborted"
    kind = {"engine": "computer", "human": "person"}.get(other.kind, other.kind)
    name = f"{other.name} #{other.tag}" if other.tag else other.name
    standing = kind if other.rating is None else f"{kind}, {other.rating}"
    rating = "not rated"
    if own.rating is not None and own.change is not None:
        rating = f"{own.rating} -> {own.rating + own.change} ({own.change:+})"
    cause = _REASONS.get(outcome.reason) or _DRAWS.get(outcome.draw or "", "")
    return (
        f"{result} {state.variant} against {name} ({standing})"
        f"{cause}: {rating}  {site}/game/{state.game}"
    )
