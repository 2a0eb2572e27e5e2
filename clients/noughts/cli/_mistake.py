"""How a command reports something that the user can put right."""


class Mistake(Exception):
    """Printed as one line, with exit status 1. The message names the cause and the cure."""
