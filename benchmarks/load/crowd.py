"""From a button going down to the last phone having the new board, on loopback.

Twelve of the phones have seats, and so a board of their own. The rest watch.
"""

import socket
import statistics
import time
from contextlib import ExitStack, closing

from benchmarks.client import Client
from benchmarks.harness.figures import spread, timed
from benchmarks.harness.phones import Phones
from benchmarks.harness.play import NAMES
from benchmarks.served import Served, served
from web.streams import MOST_FOR_WATCHERS

SEATS, WATCHERS, ABANDONED, PRESSES = 12, 38, 100, 200
BOARD = "/live/board"


def press_to_screens(table: Served, phones: Phones) -> float:
    """The second digit of a call. The call is then taken back."""
    seq = table.press("5")["seq"]
    pressed_at = time.monotonic()
    table.post("/api/demo/finger", {"button": "3", "down": True}).accepted()
    took = phones.all_have(seq + 1) - pressed_at
    table.post("/api/demo/finger", {"button": "3", "down": False}).accepted()
    phones.all_have(table.do("undo")["seq"])
    return took


def measure(name: str, table: Served, screens: list[Client]) -> float:
    with closing(Phones(screen.ask_for(BOARD) for screen in screens)) as phones:
        phones.all_have(table.view["seq"])
        times = [press_to_screens(table, phones) for _ in range(PRESSES)]
    print(f"{name}: {spread(times)}")
    time.sleep(1.5)  # for the server to see that they have gone
    return statistics.median(times)


def seated(table: Served, name: str) -> Client:
    phone = table.phone()
    phone.post("/join/seat", {"seat": name}).accepted()
    return phone


def stall(stranger: Client, stack: ExitStack) -> None:
    """Abandon many streams, then fill the watchers' cap with streams that nobody reads."""
    for _ in range(ABANDONED):
        stranger.ask_for(BOARD).close()
    time.sleep(1.5)
    for _ in range(MOST_FOR_WATCHERS + 10):
        stack.enter_context(stranger.ask_for(BOARD)).setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    assert stranger.get(BOARD).status == 503


def main() -> None:
    with served("demo") as table, ExitStack() as stack:
        table.start(players=NAMES[:SEATS])
        players, stranger = [seated(table, name) for name in NAMES[:SEATS]], Client(table.port)
        alone = measure(f"{SEATS} players", table, players)
        measure(f"{SEATS} players and {WATCHERS} watchers", table, players + [stranger] * WATCHERS)
        stall(stranger, stack)
        print(
            "A watcher past the cap polls:",
            spread([timed(lambda: stranger.get(f"{BOARD}/once").accepted()) for _ in range(100)]),
        )
        beside = measure(f"{SEATS} players beside {MOST_FOR_WATCHERS} stalled streams", table, players)
        print(f"Ratio of that to the players alone: {beside / alone:.2f}")
        print(f"Most memory: {table.megabytes():.0f} MB")


if __name__ == "__main__":
    main()
