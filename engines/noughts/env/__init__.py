"""Every variant as a PettingZoo environment, and a trained policy as an engine."""

try:
    from noughts.env._environment import env
    from noughts.env._policy import policy_move
except ModuleNotFoundError as error:
    if error.name not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        f"noughts.env needs {error.name}, from the extra noughts[learn]. "
        "In your checkout of Noughts, run: pip install -e '.[learn]'",
        name=error.name,
    ) from None

__all__ = ["env", "policy_move"]
