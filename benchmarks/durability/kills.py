"""Kills the real server at random moments in random games, and checks it against the rules after each.

A kill leaves the system's cache whole: `benchmarks.durability.cuts` shows what happens when that is lost too.
"""

import argparse
import http.client
import json
import multiprocessing
import signal
import socket
import threading
from collections import Counter
from multiprocessing.process import BaseProcess
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.client import Client
from benchmarks.harness.play import Fields, Model, random_command
from companion.access.phones import host_key
from companion.app import Setup, running
from companion.config import Config
from companion.store.recovery import open_to_read
from web.app import create_app
from web.server import listen, make_server

LONGEST_LIFE = 0.12  # seconds of play before each kill


def serve(listener: socket.socket, data: Path) -> None:
    with running(Setup(Config(), data, listener.getsockname(), demo=True)) as parts:
        make_server(create_app(parts), listener).run()


class Trial:
    def __init__(self, data: Path, chance: Random) -> None:
        self._data, self._chance, self._model = data, chance, Model()
        self._unanswered: Fields | None = None
        self._answered: Fields | None = None
        self.counts: Counter[str] = Counter()

    def one_life(self) -> None:
        with listen("127.0.0.1", 0) as listener:
            table = Client(listener.getsockname()[1], host_key(self._data))
            server = multiprocessing.get_context("fork").Process(target=serve, args=(listener, self._data))
            server.start()
        try:
            self._check_what_survived(table)
            self._play_until_killed(table, server)
        finally:
            server.kill()
            server.join()

    def _check_what_survived(self, table: Client) -> None:
        """Then retry the last two commands, as phones that lost their answers would."""
        seq = table.view["seq"]
        assert seq - self._model.seq in (0, bool(self._unanswered)), "a command was lost or doubled"
        if self._answered:
            assert table.post("/api/commands", self._answered).accepted()["seq"] == seq, "a retry was applied"
        if self._unanswered:
            self.counts["stored but not yet answered"] += seq - self._model.seq
            self._send(table, self._unanswered)
        self._model.check(table.view)

    def _play_until_killed(self, table: Client, server: BaseProcess) -> None:
        view = table.view
        killer = threading.Timer(self._chance.uniform(0, LONGEST_LIFE), server.kill)
        killer.start()
        try:
            while True:
                command = random_command(view, self._chance) | {"id": f"{self._chance.getrandbits(64):x}"}
                view = self._send(table, command) or view
        except (OSError, http.client.HTTPException):
            killer.join()
            server.join()
            assert server.exitcode == -signal.SIGKILL, "the server died by itself"

    def _send(self, table: Client, command: Fields) -> Fields | None:
        self._unanswered = command
        answer = table.post("/api/commands", command)
        self._unanswered = None
        assert answer.status in (200, 400, 409), answer.text
        if answer.status != 200:
            return None
        self._answered = command
        self._model.play(json.dumps(command))
        self._model.check(answer.json)
        self.counts[f"answered commands of {answer.json['game'] or 'no game'}"] += 1
        return answer.accepted()


def trial(data: Path, kills: int, seed: int) -> Counter[str]:
    games = Trial(data, Random(seed))
    for _ in range(kills):
        games.one_life()
    assert not list(data.glob("damaged-*")), "a kill damaged the store"
    assert open_to_read(data).db.one("PRAGMA integrity_check") == ("ok",)
    return games.counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with TemporaryDirectory() as data:
        counts = trial(Path(data), options.count, options.seed)
    print(f"{options.count} kills: no answered command lost, none applied twice, stakes conserved")
    for name, count in sorted(counts.items()):
        print(f"{count:7} {name}")


if __name__ == "__main__":
    main()
