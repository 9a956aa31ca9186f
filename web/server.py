"""waitress, set up for many long streams and for refusing large bodies before they arrive."""

import copy
import io
import json
import logging
import socket
import tempfile
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from typing import Any

from flask import Flask
from waitress.buffers import FileBasedBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server
from waitress.utilities import Error, RequestEntityTooLarge
from werkzeug.exceptions import HTTPException

from companion.store.database import NotStored
from web.guard import cookie_in, identify, may
from web.streams import MOST_STREAMS

SPARE_THREADS = 12
SWALLOWED = 6_000_000  # a body up to this size is read even if refused, so that its sender hears why
KEPT_IN_TMP = 100_000_000  # a route that takes more has its bodies on the card: a Pi's /tmp may be its memory
UNANSWERED_MS = 30_000  # a peer that takes nothing for this long is dropped
UNREAD_BYTES = 250_000  # and so is a stream whose reader has fallen this far behind


class _JsonRefusal(Error):
    """An answer from the server itself, in the same form as the app's."""

    def __init__(self, status: HTTPStatus, why: str) -> None:
        super().__init__(why)
        self.code, self.reason = status.value, status.phrase

    def to_response(self, ident: str | None = None) -> Any:
        answer = json.dumps({"error": self.body}).encode()
        return f"{self.code} {self.reason}", [("Content-Type", "application/json")], answer


class _BodyOnTheCard(FileBasedBuffer):
    """A body in the data folder. If the disk refuses it, the rest is dropped, so its sender hears why."""

    def __init__(self, folder: Path) -> None:
        super().__init__(io.BytesIO())
        self.file: Any
        self.fault: OSError | None = None
        try:
            self.file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115  (waitress closes it)
        except OSError as fault:
            self.fault = fault

    def append(self, s: Any) -> None:
        try:
            if self.fault is None:
                super().append(s)
        except OSError as fault:
            with suppress(OSError):
                self.file.close()
            self.file, self.fault = io.BytesIO(), fault


class _Channel(HTTPChannel):
    def check_client_disconnected(self) -> bool:  # type: ignore[override]
        return not self.connected or self.total_outbufs_len > UNREAD_BYTES


def listen(host: str, port: int) -> socket.socket:
    """Raises OSError. Call it before anything else is opened, so that a busy port changes nothing."""
    listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, UNREAD_BYTES)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNANSWERED_MS)
    return listener


def make_server(app: Flask, listener: socket.socket) -> Any:
    """Its `run()` serves until SystemExit or KeyboardInterrupt is raised in that thread."""
    logging.getLogger("waitress").setLevel(logging.ERROR)
    server: Any = create_server(
        app,
        sockets=[listener],
        threads=MOST_STREAMS + SPARE_THREADS,
        connection_limit=800,
        channel_timeout=30,
        cleanup_interval=5,
        channel_request_lookahead=1,  # lets a stream see that its reader has gone
        asyncore_use_poll=True,
        max_request_header_size=16_384,
        outbuf_overflow=262_144,
        outbuf_high_watermark=UNREAD_BYTES,  # a stream's buffer keeps all that it has sent, up to this
        log_socket_errors=False,  # phones leave without a word all evening
        ident="tavern",
    )
    server.channel_class = type("Channel", (_Channel,), {"parser_class": _parser_for(app)})
    return server


def _parser_for(app: Flask) -> type[HTTPRequestParser]:
    """waitress stores a whole body before the app sees the request, so the limit is chosen at its headers."""

    class Parser(HTTPRequestParser):
        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            if self.chunked or self.content_length:
                self.adj = copy.copy(self.adj)
                largest = _largest_body(app, self)
                self.adj.max_request_body_size = max(SWALLOWED, largest + 1)
                if largest > KEPT_IN_TMP and self.body_rcv is not None:
                    folder = app.extensions["parts"]["store"].folder
                    self.body_rcv.buf = _BodyOnTheCard(folder)  # type: ignore[assignment]

        def received(self, data: bytes) -> int:
            consumed = super().received(data)
            if isinstance(self.error, RequestEntityTooLarge):
                why = "That is too large for this address."
                self.error = _JsonRefusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, why)
            elif self.completed and (fault := getattr(getattr(self.body_rcv, "buf", None), "fault", None)):
                self.error = _JsonRefusal(HTTPStatus.SERVICE_UNAVAILABLE, str(NotStored(fault)))
            return consumed

    return Parser


def _largest_body(app: Flask, request: Any) -> int:
    try:
        endpoint, _ = app.url_map.bind("").match(request.path, request.command)
    except HTTPException:
        return 0
    route, cookie = app.view_functions[endpoint], cookie_in(request.headers.get("COOKIE", ""))
    phone = identify(
        app.extensions["parts"]["table"].phones, request.headers.get("AUTHORIZATION", ""), cookie
    )
    return getattr(route, "largest", 0) if may(phone, getattr(route, "role", None)) else 0
