"""Kills the real server at random moments in random games, and checks it against the rules after each.

It also kills it while it upgrades or restores a store, and after taking the store's files from under it.
A kill leaves the system's cache whole: `benchmarks.durability.cuts` shows what happens when that is lost too.
"""

import argparse
import http.client
import itertools
import json
import multiprocessing
import os
import re
import shutil
import signal
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from multiprocessing.process import BaseProcess
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.client import Client
from benchmarks.durability.books import FORMAT_1, exported, require_totals_follow_from_the_log
from benchmarks.harness.bare import BareTable
from benchmarks.harness.figures import timed
from benchmarks.harness.play import Fields, Model, random_command
from companion.access.entrance import host_key
from companion.app import Setup, running
from companion.config import Config
from companion.store.checking import reading
from companion.store.recovery import NOTICE, open_to_read
from companion.store.schema import version_of
from companion.store.store import LIVE
from web.app import create_app
from web.server import Listeners, listen, serving

MOST_COMMANDS = 40  # before a kill
LONGEST_PLAY = 0.12  # seconds, before a file is taken away
ONE_OTHER_IN = 5  # kills in games, for one kill of each other kind


def serve(listeners: Listeners, data: Path) -> None:
    with (
        running(Setup(Config(), data, listeners.address, demo=True)) as parts,
        serving(create_app(parts), listeners) as server,
    ):
        server.join()


@contextmanager
def forked(data: Path) -> Iterator[tuple[Client, BaseProcess]]:
    """A server that is killed when the block ends, if not before."""
    with listen("127.0.0.1", 0) as listeners:
        table = Client(listeners.address[1], host_key(data))
        server = multiprocessing.get_context("fork").Process(target=serve, args=(listeners, data))
        server.start()
    try:
        yield table, server
    finally:
        server.kill()
        server.join()


class KilledGames:
    """Random play on one store, through many lives of the server."""

    def __init__(self, data: Path, chance: Random) -> None:
        self._data, self._chance, self._model = data, chance, Model()
        self._unanswered: Fields | None = None
        self._answered: Fields | None = None
        self._payment: Fields | None = None
        self.counts: Counter[str] = Counter()

    def one_life(self) -> None:
        with forked(self._data) as (table, server):
            self._check_what_survived(table)
            self._pay_a_debt(table)
            self._play_until_killed(table, server)

    def _pay_a_debt(self, table: Client) -> None:
        """The last life's payment is marked again first, as by a second phone."""
        if self._payment:
            assert table.post("/tab/pay", self._payment).status == 409, "a payment was booked twice"
        if button := re.search(r"""data-body='({[^']*"payer"[^']*})'""", table.get("/tab").text):
            self._payment = json.loads(button[1])
            table.post("/tab/pay", self._payment).accepted()
            self.counts["payments"] += 1

    def _check_what_survived(self, table: Client) -> None:
        """Then retry the last two commands, as phones that lost their answers would."""
        seq = table.view["seq"]
        assert seq >= self._model.seq, "a command was lost"  # the model's check finds one that was doubled
        if self._answered:
            assert table.post("/api/commands", self._answered).accepted()["seq"] == seq, "a retry was applied"
        if self._unanswered:
            self.counts["stored but not yet answered"] += int(seq > self._model.seq)
            self._send(table, self._unanswered)
        self._model.check(table.view)

    def _play_until_killed(self, table: Client, server: BaseProcess) -> None:
        """The moment is counted in commands, so that a busy machine plays as much as an idle one."""
        view, began = table.view, time.monotonic()
        count = self._chance.randint(1, MOST_COMMANDS)
        for _ in range(count):
            view = self._send_one(table, view)
        killer = threading.Timer(self._chance.uniform(0, 2 * (time.monotonic() - began) / count), server.kill)
        killer.start()
        try:
            while True:
                view = self._send_one(table, view)
        except (OSError, http.client.HTTPException):
            killer.join()
            server.join()
            assert server.exitcode == -signal.SIGKILL, "the server died by itself"

    def _send_one(self, table: Client, view: Fields) -> Fields:
        command = random_command(view, self._chance) | {"id": f"{self._chance.getrandbits(64):x}"}
        return self._send(table, command) or view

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


def in_games(data: Path, kills: int, chance: Random) -> Counter[str]:
    games = KilledGames(data, chance)
    for _ in range(kills):
        games.one_life()
    with closing(BareTable(data)) as table:
        assert not list(data.glob("damaged-*")), "a kill damaged the store"
        assert table.store.db.one("PRAGMA integrity_check") == ("ok",)
        assert len(table.store.tab.payments()) == games.counts["payments"], "a payment was lost"
        require_totals_follow_from_the_log(table.store)
    return games.counts


def in_an_upgrade(data: Path, chance: Random) -> str:
    """The kill falls at a random moment after the file has been kept as it was."""
    shutil.copytree(FORMAT_1 / "data", data)
    began = time.monotonic()
    with closing((old := open_to_read(data)).db):
        seconds = time.monotonic() - began  # of the same upgrade, in memory
        whole = exported(old)
    with forked(data) as (_, server):
        while not (data / "tavern.format-1.db").exists():
            server.join(0.001)
        server.join(chance.uniform(0, 3 * seconds))
    with closing(reading(data / LIVE)) as connection:
        found = version_of(connection)
    with closing(BareTable(data)) as table:
        assert exported(table.store) == whole and table.service.setting(NOTICE) is None
    assert (data / "tavern.format-1.db").read_bytes() == (FORMAT_1 / "data" / LIVE).read_bytes()
    return f"upgrades killed with the store in format {found}"


def in_a_restore(data: Path, chance: Random) -> str:
    data.mkdir()
    backup = (FORMAT_1 / "backup.zip").read_bytes()
    with forked(data) as (table, server):
        seconds = timed(lambda: table.post("/host/restore", backup).accepted())
        restored = table.get("/chronicle/nights.json").json
        table.do("end")
        replaced, answered = table.get("/chronicle/nights.json").json, False
        threading.Timer(chance.uniform(0, 1.5 * seconds), server.kill).start()
        with suppress(OSError, http.client.HTTPException):
            answered = table.post("/host/restore", backup).status == 200
        server.join()
    with closing(BareTable(data)) as bare:
        found = exported(bare.store)
        assert found == restored or (found == replaced and not answered), "a restore was half done or lost"
    return "restores killed once they were stored" if found == restored else "restores killed before that"


def without_its_files(data: Path, chance: Random) -> str:
    """A file is deleted or emptied during play. What is sent afterwards must be refused, or be kept."""
    data.mkdir()
    path = data / chance.choice([LIVE, f"{LIVE}-wal"])
    take_away = chance.choice([partial(os.unlink, path), partial(os.truncate, path, 0)])
    mishap = threading.Timer(chance.uniform(0, LONGEST_PLAY), take_away)
    accepted, sent_since = [], 0
    with forked(data) as (table, _):
        table.start("twelve_coins")
        mishap.start()
        for number in itertools.count():
            has_happened = mishap.finished.is_set()
            status = table.send("look", id=number).status
            assert status in (200, 503), f"a move was answered {status}"
            accepted += [str(number)] if has_happened and status == 200 else []
            if (sent_since := sent_since + has_happened) == 3:
                break
    with closing(BareTable(data)) as bare:
        assert all(map(bare.store.log.sent_as, accepted)), "a move was answered, and a restart lost it"
    return "files taken from under a table"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance = Random(options.seed)
    with TemporaryDirectory() as data:
        counts = in_games(Path(data), options.count, chance)
    print(f"{options.count} kills: no answered command or payment lost, none applied twice, totals right")
    for other in (in_an_upgrade, in_a_restore, without_its_files):
        for _ in range(max(1, options.count // ONE_OTHER_IN)):
            with TemporaryDirectory() as scratch:
                counts[other(Path(scratch, "data"), chance)] += 1
    for name, count in sorted(counts.items()):
        print(f"{count:7} {name}")


if __name__ == "__main__":
    main()
