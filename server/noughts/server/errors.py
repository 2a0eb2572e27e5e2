"""Why a server cannot start."""


class StartError(Exception):
    """One line for the operator that names the cause and the cure."""
