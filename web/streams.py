"""Server-sent events. One thread writes the text of every stream, and the server's event loop sends it.

A route opens a stream like any other answer, behind the guard. It leaves a `Stream` in the request's ASGI
scope, and `web.server` then keeps the connection open with no thread.
"""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from flask import Response, abort, g, request

from companion.table.feed import Feed, Snapshot

log = logging.getLogger(__name__)

MOST_FOR_WATCHERS = 320
MOST_STREAMS = 400
HEARTBEAT = 5.0
LONGEST_SECONDS = 300.0
UNREAD_BYTES = 250_000  # a stream whose reader has fallen this far behind is ended
_GLANCE = 0.5  # seconds between looks at whether a phone's rights have changed

Writing = Callable[[list[Snapshot]], str]


class Stream:
    """One reader's place in the feed, and the events that are waiting to be sent to it."""

    def __init__(self, write: Writing, number: int, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        self.ended = asyncio.Event()
        self._write, self._number = write, number
        self._began = self._spoke = time.monotonic()
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue()
        self._unsent = 0

    def news(self, feed: Feed) -> bytes | None:
        """The events since the last call, which may be none; or None when the stream is to end."""
        snapshots, now = feed.after(self._number, 0), time.monotonic()
        if feed.closed or now > self._began + LONGEST_SECONDS:
            return None
        self._number = snapshots[-1].number if snapshots else self._number
        text = self._write(snapshots)
        if not text and now <= self._spoke + HEARTBEAT:
            return b""
        self._spoke = now
        return (text or f"event: heartbeat\ndata: {now}\n\n").encode()

    def put(self, events: bytes | None) -> None:
        """Queues what `news` gave. Call it on the event loop."""
        if events is None or self._unsent > UNREAD_BYTES:
            self.ended.set()
        else:
            self._unsent += len(events)
            self._outbox.put_nowait(events)

    async def get(self) -> bytes:
        events = await self._outbox.get()
        self._unsent -= len(events)
        return events


class Streams:
    """The open streams of the feed, with room kept for players. Their thread runs while there are any."""

    def __init__(self) -> None:
        self._streams: list[Stream] = []
        self._lock = threading.Lock()

    @property
    def open(self) -> int:
        return sum(not stream.ended.is_set() for stream in self._streams)

    def respond(self, feed: Feed, write: Writing) -> Response:
        """Opens a stream. `write` turns snapshots into events: the current one, and then each batch.

        The first has no cues. While nothing happens `write` gets an empty batch twice a second, and may give
        no text.
        """
        scope = request.environ["asgi.scope"]
        with self._lock:  # held while the first is written, so that the thread cannot pass this stream by
            if self.open >= (MOST_STREAMS if g.phone else MOST_FOR_WATCHERS):
                abort(503, "Too many screens are watching: ask for /api/state now and then instead.")
            latest = feed.latest
            first = write([latest.quiet()]) + "retry: 500\n\n"
            if request.method == "GET":
                scope["stream"] = Stream(write, latest.number, scope["loop"])
                self._add(scope["stream"], feed, latest.number)
        return Response(iter([first]), mimetype="text/event-stream")

    def _add(self, stream: Stream, feed: Feed, number: int) -> None:
        if not self._streams:
            threading.Thread(target=self._follow, args=(feed, number), name="streams", daemon=True).start()
        self._streams = [*self._streams, stream]

    def _follow(self, feed: Feed, number: int) -> None:
        while True:
            feed.after(number, _GLANCE)
            with self._lock:
                number = feed.latest.number
                streams = [stream for stream in self._streams if not stream.ended.is_set()]
                self._streams = staying = [] if feed.closed else streams
            if news := [(stream, _news_for(stream, feed)) for stream in streams]:
                with suppress(RuntimeError):  # the server has stopped
                    streams[0].loop.call_soon_threadsafe(_deliver, news)
            if not staying:
                return


def _news_for(stream: Stream, feed: Feed) -> bytes | None:
    try:
        return stream.news(feed)
    except Exception:  # one page that cannot be drawn must not stop the others
        log.exception("A stream could not be written")
        return None


def _deliver(news: list[tuple[Stream, bytes | None]]) -> None:
    for stream, events in news:
        if events != b"":
            stream.put(events)
