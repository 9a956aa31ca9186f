"""Talks to a table on a loopback port: as a script with the key, a phone with a cookie, or a stranger."""

import http.client
import json
import socket
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from email.message import Message
from typing import IO, Any

from companion.games.core.protocol import View

PLAYERS = ["Ada", "Bram", "Cora", "Dov"]
PATIENCE = 30


@dataclass
class Reply:
    """What the server sent back."""

    status: int
    headers: Message
    data: bytes

    @property
    def json(self) -> Any:
        return json.loads(self.data)

    @property
    def text(self) -> str:
        return self.data.decode()

    def accepted(self) -> View:
        assert self.status == 200, self.text
        return dict(self.json)


class Client:
    """One sender. It keeps any cookie that it is given."""

    def __init__(self, port: int, key: str | None = None) -> None:
        self.port = port
        self.headers = {"Authorization": f"Bearer {key}"} if key else {}

    def request(
        self, method: str, path: str, body: Any = None, headers: dict[str, str] | None = None
    ) -> Reply:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        data = json.dumps(body) if isinstance(body, dict | list) else body
        try:
            connection.request(method, path, data, self.headers | (headers or {}))
            response = connection.getresponse()
            if cookie := response.getheader("Set-Cookie"):
                self.headers["Cookie"] = cookie.partition(";")[0]
            streams = response.getheader("Content-Type", "").startswith("text/event-stream")
            return Reply(
                response.status, response.headers, response.readline() if streams else response.read()
            )
        finally:
            connection.close()

    def get(self, path: str, headers: dict[str, str] | None = None) -> Reply:
        return self.request("GET", path, None, headers)

    def post(self, path: str, body: Any = None, headers: dict[str, str] | None = None) -> Reply:
        return self.request("POST", path, {} if body is None else body, headers)

    def send(self, do: str, **fields: object) -> Reply:
        return self.post("/api/commands", {"do": do, **fields})

    def do(self, do: str, **fields: object) -> View:
        return self.send(do, **fields).accepted()

    def start(
        self,
        game: str = "dishonest_dice",
        players: Sequence[str] = PLAYERS,
        amount: int = 5,
        unit: str = "gold",
        on_tab: bool = False,
        **rules: object,
    ) -> View:
        wager = {"amount": amount, "unit": unit, "on_tab": on_tab}
        return self.do("start", game=game, players=players, wager=wager, rules=rules)

    def press(self, *buttons: str, seconds: float = 0.05) -> View:
        taps = [
            self.post("/api/demo/press", {"button": each, "seconds": seconds}).accepted() for each in buttons
        ]
        return taps[-1]

    @property
    def view(self) -> View:
        return self.get("/api/state").accepted()

    def ask_for(self, path: str) -> socket.socket:
        """Sends a request, and leaves its answer unread."""
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=PATIENCE)
        headers = "".join(f"{name}: {value}\r\n" for name, value in self.headers.items())
        connection.sendall(f"GET {path} HTTP/1.0\r\nHost: localhost\r\n{headers}\r\n".encode())
        return connection

    def stream(self, path: str = "/api/events") -> IO[str]:
        with self.ask_for(path) as connection:
            return connection.makefile("r")


def messages(stream: IO[str]) -> Iterator[View]:
    return (json.loads(line[6:]) for line in stream if line.startswith("data: {"))
