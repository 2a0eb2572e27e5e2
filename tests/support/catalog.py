"""Changing the catalogue that a client gets from a real server, and adding notes to its games."""

LONG_NOTE = "<b>[red]" + "x" * 189 + "end"


class Rewriter:
    """Call it on each message from the server. It gives the message to pass on."""

    def __init__(self):
        self.variants, self.engines = {}, {}
        """By name: the fields to change or to add, or `None` to remove the plugin."""
        self.notes = {}
        """By move, for a replay."""
        self.catalogs = 0
        self.refusal = None
        """Takes the place of each reply that names a game, such as that to `undo`."""

    def __call__(self, message):
        if self.refusal and message["type"] == "ok" and "game" in message:
            return message | {"type": "error", "code": "forbidden", "message": self.refusal}
        if "engines" in message:
            self.catalogs += 1
            return message | {
                "variants": _changed(message["variants"], self.variants),
                "engines": _changed(message["engines"], self.engines),
            }
        if "steps" in message:
            steps = enumerate(message["steps"])
            return message | {"steps": [step | {"note": self.notes.get(n)} for n, step in steps]}
        return message

    def add_class(self):
        """Thirty engines, two of them with one title."""
        self.engines |= {f"team-{n:02}": {"title": f"Team {n:02}"} for n in range(28)}
        self.engines |= {name: {"title": "[b]My <i>bot"} for name in ("ada", "bob")}


def _changed(listed, changes):
    old = {plugin["name"]: plugin for plugin in listed}
    added = {name: listed[0] | {"name": name} for name in changes if name not in old}
    plugins = ((plugin, changes.get(name, {})) for name, plugin in (old | added).items())
    return [plugin | change for plugin, change in plugins if change is not None]
