"""One blocking WebSocket connection that checks every position that it is sent."""

import time
from collections.abc import Callable
from typing import Any

from websockets.sync.client import connect
from websockets.typing import Subprotocol

from noughts.plugins import Registry
from noughts.protocol import MSGPACK
from noughts.rules import Board, IllegalMove, Move

TIMEOUT = 10
Message = dict[str, Any]

_VARIANTS = Registry.load().variants


class Wrong(Exception):
    """The server sent what it should not have."""


class Line:
    def __init__(self, url: str) -> None:
        self._socket = connect(
            url,
            subprotocols=[Subprotocol(MSGPACK.subprotocol)],
            compression=None,
            proxy=None,
            open_timeout=TIMEOUT,
            close_timeout=1,
            ping_interval=None,
            legacy=True,
        )
        self._id = 0
        self._boards: dict[str, tuple[int, list[list[Any]], Board]] = {}
        self.games: dict[str, Message] = {}
        self.latest: dict[str, Message] = {}
        """The last message of each type."""
        self.player: str = self.ask("hello")["player"]["id"]

    def close(self) -> None:
        self._socket.close()

    def forget(self, game: str) -> None:
        self.games.pop(game, None)
        self._boards.pop(game, None)

    def board(self, game: str) -> Board:
        return self._boards[game][2]

    def ask(self, type: str, **fields: Any) -> Message:
        self._id += 1
        self._socket.send(MSGPACK.encode({"type": type, "id": self._id, **fields}))
        return self.next(lambda message: message.get("id") == self._id)

    def state(
        self, game: str, wanted: Callable[[Message], bool], seconds: float = TIMEOUT
    ) -> Message:
        """The game's latest state, once it is as wanted."""
        if game not in self.games or not wanted(self.games[game]):
            self.next(lambda m: m["type"] == "game" and m["game"] == game and wanted(m), seconds)
        return self.games[game]

    def next(self, wanted: Callable[[Message], bool], seconds: float = TIMEOUT) -> Message:
        deadline = time.monotonic() + seconds
        while True:
            frame = self._socket.recv(max(0, deadline - time.monotonic()), decode=False)
            message: Message = MSGPACK.decode(frame)
            self.latest[message["type"]] = message
            if message["type"] == "error":
                raise Wrong(f"{message['code']}: {message['message']}")
            if message["type"] == "game":
                self._check(message)
                self.games[message["game"]] = message
            if wanted(message):
                return message

    def _check(self, event: Message) -> None:
        """The position must be what the rules make of its history, and never go back."""
        if event["variant"] not in _VARIANTS:
            return
        start = _VARIANTS[event["variant"]].variant.start()
        rev, seen, board = self._boards.get(event["game"], (0, [], start))
        history = event["history"]
        if event["rev"] < rev or history[: len(seen)] != seen:
            raise Wrong("a game went backwards")
        try:
            for move in history[len(seen) :]:
                board = board.play(Move(*move))
        except IllegalMove:
            raise Wrong("a history holds an illegal move") from None
        legal = board.moves if event["status"] == "playing" else ()
        if (event["rows"], event["legal"]) != (list(board.rows), [list(move) for move in legal]):
            raise Wrong("a position does not follow from its history")
        if board.outcome and (event["outcome"] or {}).get("winner", -1) != board.outcome.winner:
            raise Wrong("a result does not follow from its history")
        self._boards[event["game"]] = event["rev"], history, board
