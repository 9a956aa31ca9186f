import socket
from contextlib import ExitStack

from benchmarks.client import messages
from web.streams import MOST_FOR_WATCHERS


def test_the_current_view_comes_first_and_then_each_one_in_order(live):
    first = live.start()
    with live.stream() as lines:
        views = messages(lines)
        assert next(views) == first
        live.press("3")  # half a call is no change of the view
        sent = [live.do("call", said=said) for said in ("21", "31", "32")]
        assert [next(views) for _ in sent] == sent


def test_a_quiet_stream_has_a_named_heartbeat(live, monkeypatch):
    monkeypatch.setattr("web.streams.HEARTBEAT", 0)
    with live.stream() as lines:
        assert "event: heartbeat\n" in lines


def test_a_cue_is_sent_once_and_a_reconnect_repeats_none(live):
    with live.stream("/live/tv") as lines:
        drawings = messages(lines)
        next(drawings)
        live.start()
        assert "Ada" in next(message["sounds"] for message in drawings if message["sounds"])[0]["words"]
    with live.stream("/live/tv") as lines:
        assert next(messages(lines))["sounds"] == []


def test_with_twelve_streams_open_and_a_hundred_abandoned_a_command_still_answers(live):
    with ExitStack() as stack:
        kept = [messages(stack.enter_context(live.stream())) for _ in range(12)]
        assert [next(views)["seq"] for views in kept] == [0] * 12
        for _ in range(100):
            live.stream().close()
        assert live.start()["seq"] == 1
        assert [next(views)["seq"] for views in kept] == [1] * 12


def test_a_stream_that_nobody_reads_is_ended(live):
    live.start()
    live.do("call", said="53")
    streams = live.app.extensions["parts"]["streams"]
    with live.ask_for("/live/board") as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        stalled.recv(1)
        for _ in range(2000):
            live.do("fold")
            live.do("undo")
            if not streams.open:
                break
        assert streams.open == 0


def test_past_the_cap_watchers_are_turned_to_polling_and_players_still_get_a_stream(live):
    with ExitStack() as stack:
        for _ in range(MOST_FOR_WATCHERS):
            next(messages(stack.enter_context(live.stream())))  # and never read again
        assert live.stranger().get("/api/events").status == 503
        assert live.start()["seq"] == live.stranger().get("/live/board/once").json["seq"]
        assert live.phone().get("/api/events").text.startswith("data: {")
