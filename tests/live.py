"""A whole table in this process, on a loopback port, with the real server, store and mock pins."""

import http.client
import json
import threading
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from waitress import wasyncore

from companion.app import Setup, running
from companion.config import Config
from hardware.cameras.stage import Stage
from web.app import create_app
from web.server import listen, make_server

PLAYERS = ["Ada", "Bram", "Cora", "Dov"]


@dataclass
class Answer:
    status: int
    headers: object
    data: bytes

    @property
    def json(self):
        return json.loads(self.data)

    @property
    def text(self):
        return self.data.decode()


class Client:
    """Talks to one loopback port, as a script with the key, a phone with a cookie, or a stranger."""

    def __init__(self, port, key=None):
        self.port = port
        self.headers = {"Authorization": f"Bearer {key}"} if key else {}

    def request(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        data = json.dumps(body) if isinstance(body, dict | list) else body
        try:
            connection.request(method, path, data, self.headers | (headers or {}))
            response = connection.getresponse()
            if cookie := response.getheader("Set-Cookie"):
                self.headers["Cookie"] = cookie.partition(";")[0]
            streams = response.getheader("Content-Type", "").startswith("text/event-stream")
            return Answer(
                response.status, response.headers, response.readline() if streams else response.read()
            )
        finally:
            connection.close()

    def get(self, path, **more):
        return self.request("GET", path, **more)

    def post(self, path, body=None, **more):
        return self.request("POST", path, {} if body is None else body, **more)

    def send(self, do, **fields):
        return self.post("/api/commands", {"do": do, **fields})

    def do(self, do, **fields):
        answer = self.send(do, **fields)
        assert answer.status == 200, answer.text
        return answer.json

    def start(self, game="dishonest_dice", players=PLAYERS, amount=5, unit="gold", on_tab=False, **rules):
        wager = {"amount": amount, "unit": unit, "on_tab": on_tab}
        return self.do("start", game=game, players=players, wager=wager, rules=rules)

    def press(self, *buttons, seconds=0.05):
        for button in buttons:
            answer = self.post("/api/demo/press", {"button": button, "seconds": seconds})
            assert answer.status == 200, answer.text
        return answer.json

    @property
    def view(self):
        return self.get("/api/state").json


class Live(Client):
    """The host's script, with the parts of the table to hand."""

    def __init__(self, companion, app, port, data):
        super().__init__(port, (data / "host.key").read_text())
        self.companion, self.app, self.parts, self.data = companion, app, app.extensions["parts"], data

    def stranger(self):
        return Client(self.port)

    def secret_for(self, role):
        return self.parts.door.host_link if role == "host" else self.parts.door.invite()

    def phone(self, role="player"):
        if role == "player" and not self.parts.door.phones:
            self.phone("host")
        phone = self.stranger()
        assert phone.get(f"/enter/{self.secret_for(role)}").status == 302
        return phone

    def until(self, wanted, seconds=20):
        """The first post, from now on, of which `wanted` holds."""
        feed = self.parts.writer.feed
        posts = [feed.latest]
        while not any(map(wanted, posts)):
            posts = feed.after(posts[-1].number, seconds)
            assert posts, f"the table stayed at {feed.latest.view['phase']}: {feed.latest.status}"
        return next(filter(wanted, posts))


@contextmanager
def live_table(data, camera="stage", config=None, demo=True):
    """`camera` is "stage", None, or a function that opens one."""
    stage = Stage() if camera == "stage" else None
    with ExitStack() as stack:
        listener = stack.enter_context(listen("127.0.0.1", 0))
        opener = (lambda: stage) if stage else camera
        companion = stack.enter_context(
            running(Setup(config or Config(), data, listener.getsockname(), opener, demo, stage))
        )
        app = create_app(companion.parts)
        server = make_server(app, listener)
        serving = threading.Thread(target=server.run, daemon=True)
        serving.start()
        try:
            yield Live(companion, app, listener.getsockname()[1], data)
        finally:
            companion.writer.feed.close()
            server.task_dispatcher.shutdown()
            server.trigger.pull_trigger(lambda: wasyncore.close_all(server._map))
            serving.join(5)
