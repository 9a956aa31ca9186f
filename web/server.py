"""The web server: uvicorn on http and https, with the Flask app on a pool of threads.

A stream waits on the event loop and holds no thread. So does a small body that is slow to come.
"""

import asyncio
import logging
import socket
import threading
from collections.abc import Awaitable, Callable, Iterator, MutableMapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

import uvicorn
from a2wsgi import WSGIMiddleware
from flask import Flask

from companion.helper import HelperError
from web.certificate import certificate_in
from web.streams import UNREAD_BYTES, Stream

log = logging.getLogger(__name__)

THREADS = 16
MOST_CONNECTIONS = 800
PATIENCE_SECONDS = 30  # a peer that sends or takes nothing for this long is dropped
READ_AHEAD = 64_000  # bytes of a body that arrive before it gets a thread: more than any stranger may send
_TCP_OPTIONS = {  # each system has some of these
    "TCP_NODELAY": 1,
    "TCP_KEEPIDLE": PATIENCE_SECONDS,
    "TCP_USER_TIMEOUT": 1000 * PATIENCE_SECONDS,
}

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


@dataclass(frozen=True)
class Listeners:
    """The sockets for http and for https."""

    plain: socket.socket
    secure: socket.socket

    @property
    def address(self) -> tuple[str, int]:
        host, port = self.plain.getsockname()[:2]
        return host, port


@contextmanager
def listen(host: str, port: int) -> Iterator[Listeners]:
    """Opens both ports, or raises OSError. Call it first, so that a busy port changes nothing.

    https is on 443 beside 80, on 8443 beside 8000 and so on, or on any free port if that one is taken.
    """
    with ExitStack() as stack:
        plain = stack.enter_context(_listener(host, port))
        try:
            secure = _listener(host, {0: 0, 80: 443}.get(port, min(port + 443, 65535)))
        except OSError:
            secure = _listener(host, 0)
        yield Listeners(plain, stack.enter_context(secure))


def _listener(host: str, port: int) -> socket.socket:
    listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, UNREAD_BYTES)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)  # phones leave without a word all evening
    for name in _TCP_OPTIONS.keys() & vars(socket).keys():
        listener.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), _TCP_OPTIONS[name])
    return listener


@contextmanager
def serving(app: Flask, listeners: Listeners) -> Iterator[threading.Thread]:
    """Serves the app until the block ends, on the thread that it gives."""
    parts, bridge = app.extensions["parts"], _Bridge(app)
    servers = {listeners.plain: _server(bridge, None)}
    try:
        servers[listeners.secure] = _server(bridge, certificate_in(parts["store"].folder))
        app.config["HTTPS_PORT"] = listeners.secure.getsockname()[1]
    except (OSError, HelperError) as error:
        log.warning("There is no https, since its certificate could not be made: %r.", error)
        listeners.secure.close()

    async def serve() -> None:
        await asyncio.gather(*(server.serve([listener]) for listener, server in servers.items()))

    thread = threading.Thread(target=lambda: asyncio.run(serve()), name="server", daemon=True)
    thread.start()
    try:
        yield thread
    finally:
        parts["table"].feed.close()  # ends the streams, which the server would otherwise wait for
        for server in servers.values():
            server.should_exit = True
        thread.join()
        bridge.flask.executor.shutdown(wait=False, cancel_futures=True)


def _server(bridge: "_Bridge", certificate: Path | None) -> uvicorn.Server:
    config = uvicorn.Config(
        bridge,
        ssl_certfile=certificate,
        http="h11",
        ws="none",
        lifespan="off",
        proxy_headers=False,  # or a sender on this machine could name any address
        server_header=False,
        log_config=None,
        log_level=logging.ERROR,
        access_log=False,
        limit_concurrency=MOST_CONNECTIONS,
        timeout_keep_alive=PATIENCE_SECONDS,
        timeout_graceful_shutdown=1,
        h11_max_incomplete_event_size=16_384,
    )
    config.load()
    return uvicorn.Server(config)


class _Bridge:
    """The ASGI app. It gives each request to Flask, and keeps sending if the route opened a stream."""

    def __init__(self, app: Flask) -> None:
        self.flask = WSGIMiddleware(cast(Any, app), workers=THREADS)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        async def send_but_keep_open(message: Message) -> None:
            await send({**message, "more_body": True} if "stream" in scope else message)

        scope["loop"] = asyncio.get_running_loop()
        try:
            await cast(Any, self.flask)(scope, await _read_ahead(scope, receive), send_but_keep_open)
            if "stream" in scope:
                await _carry(scope["stream"], receive, send)
        finally:
            if "stream" in scope:
                scope["stream"].ended.set()


async def _read_ahead(scope: Message, receive: Receive) -> Receive:
    """Waits for a small body, and returns what gives it. A large one is left for the guard to refuse."""

    async def patiently() -> Message:
        try:
            return await asyncio.wait_for(receive(), PATIENCE_SECONDS)
        except TimeoutError:
            return {"type": "http.disconnect"}

    if int(dict(scope["headers"]).get(b"content-length", 0)) > READ_AHEAD:
        return patiently
    start, has_more = bytearray(), True
    while has_more and len(start) < READ_AHEAD:
        message = await patiently()
        start += message.get("body", b"")
        has_more = message.get("more_body", False)
    held = [{"type": "http.request", "body": bytes(start), "more_body": has_more}]

    async def receive_all() -> Message:
        return held.pop() if held else await patiently()

    return receive_all


async def _carry(stream: Stream, receive: Receive, send: Send) -> None:
    """Sends a stream's events until it ends or its reader goes."""

    async def keep_sending() -> None:
        while True:
            await send({"type": "http.response.body", "body": await stream.get(), "more_body": True})

    async def await_leaving() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        stream.ended.set()

    tasks = [asyncio.create_task(keep_sending()), asyncio.create_task(await_leaving())]
    try:
        await stream.ended.wait()
    finally:
        for task in tasks:
            task.cancel()
    await send({"type": "http.response.body"})
