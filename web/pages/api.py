"""The routes that programs rely on, and the other things that a phone can do to a game."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, Response, abort, current_app, request
from flask.typing import ResponseReturnValue

from companion.games.core.parsing import parse
from companion.games.messages import Message
from companion.table.feed import Snapshot
from companion.vision import pictures
from companion.vision.reading import Picture
from web.guard import allow, body, sender
from web.parts import parts

blueprint = Blueprint("api", __name__, url_prefix="/api")
LARGEST_PHOTO = 25_000_000
_decoding = threading.Lock()


class Guess(Message):
    dice: list[int]


@blueprint.get("/state")
@allow("watcher")
def state() -> Response:
    return Response(parts().writer.feed.latest.view_json, mimetype="application/json")


@blueprint.get("/status")
@allow("watcher")
def status() -> ResponseReturnValue:
    return parts().writer.feed.latest.status


@blueprint.get("/events")
@allow("watcher")
def events() -> ResponseReturnValue:
    sent = -1

    def views(posts: list[Snapshot]) -> str:
        nonlocal sent
        fresh = {post.view["seq"]: post for post in posts if post.view["seq"] > sent}
        sent = posts[-1].view["seq"]
        return "".join(f"data: {post.view_json}\n\n" for post in fresh.values())

    response: Response = current_app.extensions["streams"].respond(parts().writer.feed, views)
    return response


@blueprint.post("/commands")
@allow("player")
def commands() -> ResponseReturnValue:
    return parts().writer.command(parse(request.get_data()), sender().label)


@blueprint.post("/timer")
@allow("player")
def timer() -> ResponseReturnValue:
    writer = parts().writer
    writer.call(writer.table.run_timer)
    return writer.feed.latest.status


@blueprint.post("/guess")
@allow("player")
def guess() -> ResponseReturnValue:
    """Accepts the reader's best guess, provided that it is still the one that the phone showed."""
    writer, dice, who = parts().writer, tuple(body(Guess).dice), sender().label
    writer.call(lambda: writer.table.accept_guess(dice, who))
    return writer.feed.latest.view


@blueprint.post("/photo")
@allow("player", largest=LARGEST_PHOTO)
def photo() -> ResponseReturnValue:
    """The body is a photo of the lifted cup's dice."""
    writer, who = parts().writer, sender().label
    challenge = writer.call(writer.table.open_challenge)
    with sent_picture() as picture:
        sighting = parts().eye.judge_photo(picture)
    writer.call(lambda: writer.table.judge_photo(challenge, sighting, who))
    return writer.feed.latest.view


@contextmanager
def sent_picture() -> Iterator[Picture]:
    """One at a time, since each may take tens of megabytes."""
    if not _decoding.acquire(timeout=1):
        abort(429, "Another photo is being read: try again in a moment.")
    try:
        yield pictures.decode(request.get_data(cache=False))
    finally:
        _decoding.release()
