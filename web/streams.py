"""Server-sent events. Each stream holds a server thread, so there is a cap, with room kept for players."""

import threading
import time
from collections.abc import Callable, Iterator

from flask import Response, abort, g, request

from companion.table.feed import Feed, Snapshot

MOST_FOR_WATCHERS = 64
MOST_STREAMS = 88
HEARTBEAT = 5.0
LONGEST_SECONDS = 300.0
_GLANCE = 0.5  # between looks at whether the reader is still there

Writing = Callable[[list[Snapshot]], str]


class Streams:
    """Opens streams of the feed, and counts those that are open."""

    def __init__(self) -> None:
        self.open = 0
        self._lock = threading.Lock()

    def respond(self, feed: Feed, write: Writing) -> Response:
        """`write` turns snapshots into events: first the current one, without its cues, and then each batch.

        While nothing happens it gets an empty batch twice a second, and may give no text.
        """
        with self._lock:
            if self.open >= (MOST_STREAMS if g.phone else MOST_FOR_WATCHERS):
                abort(503, "Too many screens are watching: ask for /api/state now and then instead.")
            self.open += 1
        gone = request.environ.get("waitress.client_disconnected", lambda: False)
        response = Response(_events(feed, write, gone), mimetype="text/event-stream")
        response.call_on_close(self._closed)
        return response

    def _closed(self) -> None:
        with self._lock:
            self.open -= 1


def _events(feed: Feed, write: Writing, gone: Callable[[], bool]) -> Iterator[str]:
    latest, began = feed.latest, time.monotonic()
    yield write([latest.quiet()]) + "retry: 500\n\n"
    spoke = began
    while not (feed.closed or gone()) and spoke < began + LONGEST_SECONDS:
        snapshots = feed.after(latest.number, _GLANCE)
        text = write(snapshots)
        latest, now = snapshots[-1] if snapshots else latest, time.monotonic()
        if text or now > spoke + HEARTBEAT:
            yield text or f"event: heartbeat\ndata: {now}\n\n"
            spoke = now
