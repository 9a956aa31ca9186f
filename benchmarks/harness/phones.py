"""Many phones' streams, read by one thread that notes when each new board arrives."""

import re
import selectors
import socket
import threading
import time
from collections import defaultdict
from collections.abc import Iterable

_SEQ = re.compile(rb'^data: \{"snapshot": \d+, "seq": (\d+)')


class Phones:
    """Reads every stream that it is given, until it is closed."""

    def __init__(self, streams: Iterable[socket.socket]) -> None:
        self._selector = selectors.DefaultSelector()
        for stream in streams:
            self._selector.register(stream, selectors.EVENT_READ, bytearray())
        self.count = len(self._selector.get_map())
        self._arrivals: dict[int, dict[int, float]] = defaultdict(dict)
        self._news = threading.Condition()
        self._closing = False
        self._thread = threading.Thread(target=self._read, daemon=True)
        self._thread.start()

    def all_have(self, seq: int) -> float:
        """When the last of them had the whole of this board."""
        with self._news:
            if not self._news.wait_for(lambda: len(self._arrivals[seq]) == self.count, 10):
                raise TimeoutError(f"Only {len(self._arrivals[seq])} of {self.count} phones got board {seq}.")
            return max(self._arrivals[seq].values())

    def close(self) -> None:
        self._closing = True
        self._thread.join()
        for key in list(self._selector.get_map().values()):
            assert isinstance(key.fileobj, socket.socket)
            key.fileobj.close()
        self._selector.close()

    def _read(self) -> None:
        while not self._closing:
            for key, _ in self._selector.select(0.2):
                assert isinstance(key.fileobj, socket.socket)
                self._take(key.fd, key.data, key.fileobj.recv(1 << 20))

    def _take(self, phone: int, unfinished: bytearray, data: bytes) -> None:
        *lines, unfinished[:] = (unfinished + data).split(b"\n")
        with self._news:
            for found in filter(None, map(_SEQ.match, lines)):
                self._arrivals[int(found[1])].setdefault(phone, time.monotonic())
            self._news.notify_all()
