"""A number with its noun. It is apart from `_drawing`, which is slow to import."""


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
