"""Players' names, with the label that tells a guest from an account and from other guests."""

from noughts.protocol import events


def called(player: events.Player) -> str:
    """For a sentence, or where room is short: `Ada #k3v9` for a guest."""
    return f"{player.name} #{player.tag}" if player.tag else player.name


def guest_label(player: events.Player) -> str:
    """`guest k3v9`, or nothing for an account or an engine."""
    return f"guest {player.tag}" if player.tag else ""
