"""From a button going down to the last of 50 phones having the new board, and the memory of 300 streams.

Twelve of the phones have seats, and so a board of their own. The rest watch. All is on loopback.

With `--beside PYTHON`, the release that this interpreter has is run too, and the two take each press in
turn, so that both meet the same load. A release with a lower cap holds as many streams as it will.
"""

import argparse
import socket
import statistics
import sys
import time
from contextlib import ExitStack, closing

import psutil

from benchmarks.client import Client
from benchmarks.harness.figures import percentile, spread
from benchmarks.harness.phones import Phones
from benchmarks.harness.play import NAMES
from benchmarks.served import Served, served

SEATS, WATCHERS, STREAMS = 12, 38, 300
PRESSES_A_STREAM = 50
BOARD = "/live/board"


class Crowd:
    """One table with its phones, and what has been measured on it."""

    def __init__(self, table: Served, stack: ExitStack) -> None:
        self.table, self._stack = table, stack
        self.times: list[float] = []
        self.processor_seconds = 0.0
        table.start(players=NAMES[:SEATS])
        self._screens = [self._seated(name) for name in NAMES[:SEATS]] + [Client(table.port)] * WATCHERS
        self._phones = Phones([])
        stack.callback(lambda: self._phones.close())

    def connect(self) -> None:
        """Gives each phone a fresh stream, since a stream ends after five minutes."""
        self._phones.close()
        time.sleep(1.5)  # for the server to see that they have gone
        self._phones = Phones(screen.ask_for(BOARD) for screen in self._screens)
        self._phones.all_have(self.table.view["seq"])

    def press(self) -> None:
        """Times the second digit of a call. The call is then taken back."""
        table, before = self.table, self._processor_time()
        seq = table.press("5")["seq"]
        pressed_at = time.monotonic()
        table.post("/api/demo/finger", {"button": "3", "down": True}).accepted()
        self.times.append(self._phones.all_have(seq + 1) - pressed_at)
        table.post("/api/demo/finger", {"button": "3", "down": False}).accepted()
        self._phones.all_have(table.do("undo")["seq"])
        self.processor_seconds += self._processor_time() - before

    def fill(self) -> int:
        """Adds watchers, plays on, and returns how many streams are held."""
        held: list[socket.socket] = []
        for _ in range(STREAMS - SEATS - WATCHERS):
            stream = self._stack.enter_context(Client(self.table.port).ask_for(BOARD))
            if stream.recv(12).endswith(b"200"):
                held.append(stream)
        with closing(Phones(stream.dup() for stream in held)) as more:
            for _ in range(10):
                self.table.do("call", said="53")
                more.all_have(self.table.do("undo")["seq"])
        return SEATS + WATCHERS + len(held)

    def _seated(self, name: str) -> Client:
        phone = self.table.phone()
        phone.post("/join/seat", {"seat": name}).accepted()
        return phone

    def _processor_time(self) -> float:
        return sum(psutil.Process(self.table.process.pid).cpu_times()[:2])


def report(name: str, crowd: Crowd) -> list[float]:
    """Prints one table's figures, and returns those that are compared."""
    work = crowd.processor_seconds / len(crowd.times)
    print(f"{name}: {spread(crowd.times)}; {1000 * work:.0f} ms of processor time for a call and its undo")
    held, megabytes = crowd.fill(), crowd.table.megabytes("VmRSS")
    threads = psutil.Process(crowd.table.process.pid).num_threads()
    print(f"  {held} streams held in {megabytes:.0f} MB, with {threads} threads")
    return [statistics.median(crowd.times), percentile(crowd.times, 99), work, megabytes]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", metavar="PYTHON", help="an interpreter that has another release")
    parser.add_argument("--presses", type=int, default=200)
    asked = parser.parse_args()
    pythons = [sys.executable, *filter(None, [asked.beside])]
    with ExitStack() as stack:
        crowds = [Crowd(stack.enter_context(served("demo", python=python)), stack) for python in pythons]
        for press in range(asked.presses):
            for crowd in crowds:
                if press % PRESSES_A_STREAM == 0:
                    crowd.connect()
                crowd.press()
        figures = [report(name, crowd) for name, crowd in zip(("This", "Beside"), crowds, strict=False)]
    if asked.beside:
        names = "median", "99th percentile", "processor time", "memory"
        print("Ratios:", ", ".join(f"{n} {a / b:.2f}" for n, a, b in zip(names, *figures, strict=True)))


if __name__ == "__main__":
    main()
