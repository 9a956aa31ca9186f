import http.client
import json
import os
import socket
import ssl
import threading
from contextlib import ExitStack, closing

from benchmarks.client import messages
from tests.live import live_table
from web.certificate import NAME, certificate_in
from web.server import THREADS


def test_https_gives_the_same_table_under_the_certificate_in_the_data_folder(plain):
    view = plain.start()
    trusting = ssl.create_default_context(cafile=plain.data / "https.pem")
    with (
        socket.create_connection(("127.0.0.1", plain.app.config["HTTPS_PORT"])) as wire,
        trusting.wrap_socket(wire, server_hostname=NAME) as secure,
    ):
        secure.sendall(b"GET /api/events HTTP/1.0\r\nHost: tavern.local\r\n\r\n")
        assert next(messages(secure.makefile())) == view


def test_the_certificate_is_secret_and_is_kept_until_it_is_damaged_or_old(tmp_path):
    path = certificate_in(tmp_path)
    first = path.read_text()
    assert (path.stat().st_mode & 0o077, certificate_in(tmp_path).read_text()) == (0, first)
    os.utime(path, (0, 0))
    second = certificate_in(tmp_path).read_text()
    path.write_text(second[:300])
    assert len({first, second, second[:300], certificate_in(tmp_path).read_text()}) == 4


def test_a_table_that_cannot_keep_a_certificate_still_plays(tmp_path):
    (tmp_path / "https.pem").mkdir()
    with live_table(tmp_path, camera=None) as table:
        assert (table.start()["seq"], "HTTPS_PORT" in table.app.config) == (1, False)


def test_streams_and_bodies_that_never_come_hold_no_thread(plain):
    with ExitStack() as stack:
        threads = threading.active_count()
        for _ in range(3 * THREADS):
            next(messages(stack.enter_context(plain.stream())))
            slow = stack.enter_context(socket.create_connection(("127.0.0.1", plain.port)))
            slow.sendall(b"POST /join HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{")
        assert plain.start()["seq"] == 1
        assert threading.active_count() < threads + THREADS


def test_a_huge_body_is_refused_with_the_limit_before_it_has_come(plain):
    with closing(http.client.HTTPConnection("127.0.0.1", plain.port)) as connection:
        headers = {"Content-Length": str(10**10)} | plain.headers
        connection.request("POST", "/api/photo", None, headers)
        answer = connection.getresponse()
        assert (answer.status, "25,000,000 bytes" in json.load(answer)["error"]) == (413, True)


def test_a_body_in_chunks_is_read_whole_and_has_the_same_limit(plain):
    plain.start()
    assert plain.post("/api/commands", iter([b'{"do": ', b'"fold"}'])).accepted()["seq"] == 2
    assert plain.post("/api/commands", iter([b'{"do": "fold"}', b" " * 20_000])).status == 413


def test_a_sender_cannot_name_another_address_as_its_own(plain):
    tries = [plain.stranger().get("/enter/wrong", {"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(7)]
    assert tries[-1].status == 429
