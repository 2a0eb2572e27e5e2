"""Why a server cannot start, or an operator's command cannot be carried out."""


class StartError(Exception):
    """One line for the operator that names the cause and the cure."""


class AdminError(Exception):
    """The same, from `noughts admin` or `noughts export`."""
